//! The sets of awake bodies that constraints link, by union-find.

use core::ops::Range;

use super::Edge;
use crate::body::{Activity, Bodies};

#[derive(Clone, Debug, Default)]
pub(crate) struct Island {
    /// Its places in [`Islands::bodies`].
    pub bodies: Range<u32>,
    pub constraints: u32,
    /// It touches a moving kinematic body, and so may not sleep.
    pub is_driven: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Islands {
    pub list: Vec<Island>,
    /// The awake bodies, island by island.
    bodies: Vec<u32>,
    /// By place in the awake list: a parent while building, and then the island.
    labels: Vec<u32>,
}

impl Islands {
    pub fn rebuild(&mut self, store: &Bodies, edge_lists: [&[Edge]; 2]) {
        self.labels.clear();
        self.labels.extend(0..store.awake.len() as u32);
        for edge in edge_lists.into_iter().flatten() {
            if let [Activity::Awake(a), Activity::Awake(b)] = edge.bodies.map(|b| store.activity(b))
            {
                let (a, b) = (self.root(a), self.root(b));
                self.labels[a.max(b) as usize] = a.min(b);
            }
        }
        self.number();
        self.bodies.resize(store.awake.len(), 0);
        for (&body, &island) in store.awake.iter().zip(&self.labels) {
            let range = &mut self.list[island as usize].bodies;
            self.bodies[range.end as usize] = body;
            range.end += 1;
        }
        for edge in edge_lists.into_iter().flatten() {
            let index = self.of_edge(store, edge);
            let driven = |&body: &u32| matches!(store.activity(body), Activity::Driven(_));
            self.list[index].constraints += 1;
            self.list[index].is_driven |=
                !store.driven.is_empty() && edge.bodies.iter().any(driven);
        }
    }

    pub fn bodies_of(&self, island: &Island) -> &[u32] {
        &self.bodies[island.bodies.start as usize..island.bodies.end as usize]
    }

    #[inline(always)]
    pub fn of_edge(&self, store: &Bodies, edge: &Edge) -> usize {
        match edge.bodies.map(|body| store.activity(body)) {
            [_, Activity::Awake(place)] | [Activity::Awake(place), _] => {
                self.labels[place as usize] as usize
            }
            _ => unreachable!("an edge has an awake body"),
        }
    }

    fn root(&mut self, mut place: u32) -> u32 {
        while self.labels[place as usize] != place {
            let grandparent = self.labels[self.labels[place as usize] as usize];
            self.labels[place as usize] = grandparent;
            place = grandparent;
        }
        place
    }

    /// Turns parents into islands, and leaves each island's range empty at its start.
    fn number(&mut self) {
        self.list.clear();
        for place in 0..self.labels.len() {
            // A parent comes before its child, so it has its island already.
            let parent = self.labels[place] as usize;
            if parent == place {
                self.labels[place] = self.list.len() as u32;
                self.list.push(Island::default());
            } else {
                self.labels[place] = self.labels[parent];
            }
            self.list[self.labels[place] as usize].bodies.end += 1;
        }
        let mut start = 0;
        for island in &mut self.list {
            let len = core::mem::replace(&mut island.bodies, start..start).end;
            start += len;
        }
    }
}
