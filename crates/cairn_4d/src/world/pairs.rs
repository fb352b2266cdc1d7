//! The pairs of nearby bodies.

use std::sync::Mutex;

use cairn_common::Coloring;
use rustc_hash::FxHashSet;

use crate::collide::{Pair, Touches};

#[derive(Debug, Default)]
pub(super) struct Pairs {
    /// Those with an awake body.
    pub list: Vec<Pair>,
    /// Their bodies, and those of sleeping pairs. It is never iterated.
    pub known: FxHashSet<[u32; 2]>,
    pub coloring: Coloring,
    /// The bodies whose pairs no longer hold, and by body whether it is one.
    pub stale: Vec<u32>,
    pub is_stale: Vec<bool>,
    pub new: Vec<[u32; 2]>,
    /// Room for each thread.
    pub touches: Mutex<Vec<Touches>>,
}

impl Pairs {
    /// Drops a body's pairs at the next step. None may be asleep.
    pub fn mark_stale(&mut self, body: u32) {
        self.is_stale
            .resize(self.is_stale.len().max(body as usize + 1), false);
        if !core::mem::replace(&mut self.is_stale[body as usize], true) {
            self.stale.push(body);
        }
    }

    pub fn is_stale(&self, pair: &Pair) -> bool {
        !self.stale.is_empty()
            && pair
                .bodies
                .iter()
                .any(|&body| self.is_stale.get(body as usize) == Some(&true))
    }

    pub fn remove(&mut self, index: usize) {
        let pair = self.list.swap_remove(index);
        self.known.remove(&pair.bodies);
        if let Some(color) = pair.color {
            self.coloring.release(pair.bodies, color);
        }
    }
}
