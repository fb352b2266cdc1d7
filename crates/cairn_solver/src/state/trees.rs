//! The broad phase's bounding volume hierarchies, and the bodies that are due a search in them.

use cairn_common::BodyKind;
use cairn_math::{SimdLevel, clone_in_place};

use super::body::Bodies;
use super::{Forest, SectorAabb};

/// What is known of a body's neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    /// Its box when they were last found. Two bodies whose boxes met then have the pair that they
    /// need, so it is empty after any change but a move.
    pub settled: SectorAabb,
    pub is_queued: bool,
}

impl Search {
    pub const NONE: Self = Self {
        settled: SectorAabb::EMPTY,
        is_queued: false,
    };
}

#[derive(Debug, Default)]
pub(crate) struct Trees {
    pub fixed: Forest,
    /// Dynamic and kinematic bodies, asleep or not.
    pub movable: Forest,
    /// Bodies whose neighbours are to be looked for.
    pub queue: Vec<u32>,
    pub searches: Vec<Search>,
}

clone_in_place!(Trees {
    fixed,
    movable,
    queue,
    searches
});

impl Trees {
    /// Lets queries find a body in `bounds`, until its next [`update`](Self::update).
    pub fn show(&mut self, bodies: &Bodies, body: u32, bounds: SectorAabb) {
        match (bodies.filters[body as usize].form, bodies.kind(body)) {
            (None, _) => {}
            (_, BodyKind::Static) => self.fixed.set(body, bounds),
            _ => self.movable.set(body, bounds),
        }
    }

    /// Takes in the new box of a body that has been edited.
    pub fn update(&mut self, bodies: &Bodies, body: u32) {
        self.follow(bodies, body);
        self.search_of(body).settled = SectorAabb::EMPTY;
    }

    /// Takes in the new box of a body that has only moved.
    pub fn follow(&mut self, bodies: &Bodies, body: u32) {
        self.show(bodies, body, bodies.aabb(body));
        if bodies.filters[body as usize].is_solid() {
            self.enqueue(body);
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
        self.enqueue(body);
        self.search_of(body).settled = SectorAabb::EMPTY;
    }

    fn enqueue(&mut self, body: u32) {
        if !core::mem::replace(&mut self.search_of(body).is_queued, true) {
            self.queue.push(body);
        }
    }

    fn search_of(&mut self, body: u32) -> &mut Search {
        if self.searches.len() <= body as usize {
            self.searches.resize(body as usize + 1, Search::NONE);
        }
        &mut self.searches[body as usize]
    }

    /// The dynamic and kinematic bodies whose boxes meet `region`, in no set order.
    pub fn movable_in(&mut self, simd: SimdLevel, region: SectorAabb, visit: impl FnMut(u32)) {
        self.movable.commit();
        self.movable.query(simd, region, visit);
    }
}
