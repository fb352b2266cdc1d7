//! The broad phase's bounding volume hierarchies, and the bodies that are due a search in them.

use cairn_common::BodyKind;
use cairn_math::{SimdLevel, clone_in_place};

use super::body::Bodies;
use super::{Candidates, Forest, SectorAabb};

#[derive(Debug, Default)]
pub(crate) struct Trees {
    pub fixed: Forest,
    /// Dynamic and kinematic bodies, asleep or not.
    pub movable: Forest,
    /// Bodies whose neighbours are to be looked for.
    pub queue: Vec<u32>,
    pub is_queued: Vec<bool>,
    pub candidates: Candidates,
}

clone_in_place!(Trees {
    fixed,
    movable,
    queue,
    is_queued,
    candidates
});

impl Trees {
    /// Lets queries find a body in `bounds`, until its next [`follow`](Self::follow).
    pub fn show(&mut self, bodies: &Bodies, body: u32, bounds: SectorAabb) {
        match (bodies.filters[body as usize].form, bodies.kind(body)) {
            (None, _) => {}
            (_, BodyKind::Static) => self.fixed.set(body, bounds),
            _ => self.movable.set(body, bounds),
        }
    }

    /// Takes in the new box of a body.
    pub fn follow(&mut self, bodies: &Bodies, body: u32) {
        self.show(bodies, body, bodies.aabb(body));
        if bodies.filters[body as usize].is_solid() {
            self.search_again(body);
        }
    }

    pub fn remove(&mut self, body: u32) {
        self.fixed.remove(body);
        self.movable.remove(body);
    }

    /// Makes the changes so far visible in the trees.
    pub fn commit(&mut self) {
        self.fixed.commit();
        self.movable.commit();
    }

    pub fn both(&self) -> [&Forest; 2] {
        [&self.fixed, &self.movable]
    }

    /// Has all of a body's neighbours found again.
    pub fn search_again(&mut self, body: u32) {
        if self.is_queued.len() <= body as usize {
            self.is_queued.resize(body as usize + 1, false);
        }
        if !core::mem::replace(&mut self.is_queued[body as usize], true) {
            self.queue.push(body);
        }
    }

    /// The dynamic and kinematic bodies whose boxes meet `region`, in no set order.
    pub fn movable_in(&mut self, simd: SimdLevel, region: SectorAabb, visit: impl FnMut(u32)) {
        self.movable.commit();
        self.movable.query(simd, region, visit);
    }
}
