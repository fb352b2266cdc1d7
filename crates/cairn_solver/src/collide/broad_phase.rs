//! Finds the bodies whose boxes have come to overlap. Only a box that changed is looked at.

use std::sync::Mutex;

use cairn_collision::bvh::{Aabb, Bvh};
use cairn_math::{Real, SimdLevel, Vector, clone_in_place, dispatch};
use smallvec::SmallVec;

use super::crowd;
use crate::BodyKind;
use crate::body::Bodies;
use crate::parallel::{Executor, lock, share};
use crate::tuning::bounds_margin;

const QUERIES_PER_BATCH: usize = 64;

/// A body with more moving neighbours than this is in traffic.
const TRAFFIC: usize = 4;

/// What a search found out about a body, besides its pairs.
#[derive(Clone, Copy, Debug, Default)]
struct Outcome {
    is_in_traffic: bool,
    /// Some of its neighbours were left out, and it must look again in the next step.
    is_partial: bool,
}

/// What is known of a body's neighbours.
#[derive(Clone, Copy, Debug)]
struct Search {
    /// Its box when they were last found. Two bodies whose boxes met then have the pair that they
    /// need, so it is empty after any change but a move.
    settled: Aabb,
    is_queued: bool,
}

impl Search {
    const NONE: Self = Self {
        settled: Aabb::EMPTY,
        is_queued: false,
    };
}

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    fixed: Bvh,
    /// Dynamic and kinematic bodies, asleep or not.
    movable: Bvh,
    /// Bodies whose neighbours are to be looked for.
    queue: Vec<u32>,
    searches: Vec<Search>,
    found: Vec<[u32; 2]>,
    outcomes: Vec<Outcome>,
}

clone_in_place!(BroadPhase {
    fixed,
    movable,
    queue,
    searches,
    found,
    outcomes
});

impl BroadPhase {
    /// Lets queries find a body in `bounds`, until its next [`update`](Self::update).
    pub fn show(&mut self, bodies: &Bodies, body: u32, bounds: Aabb) {
        match (bodies.filters[body as usize].form, bodies.kind(body)) {
            (None, _) => {}
            (_, BodyKind::Static) => self.fixed.set(body, bounds),
            _ => self.movable.set(body, bounds),
        }
    }

    /// Takes in the new box of a body that has been edited.
    pub fn update(&mut self, bodies: &Bodies, body: u32) {
        self.follow(bodies, body);
        self.search_of(body).settled = Aabb::EMPTY;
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

    /// Makes the changes so far visible in the [`trees`](Self::trees).
    pub fn commit(&mut self) {
        self.fixed.commit();
        self.movable.commit();
    }

    pub fn trees(&self) -> [&Bvh; 2] {
        [&self.fixed, &self.movable]
    }

    /// Has all of a body's neighbours found again.
    pub fn search_again(&mut self, body: u32) {
        self.enqueue(body);
        self.search_of(body).settled = Aabb::EMPTY;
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
    pub fn movable_in(&mut self, simd: SimdLevel, region: Aabb, mut visit: impl FnMut(u32)) {
        self.movable.commit();
        dispatch!(simd, simd => self.movable.query(simd, region, &mut visit));
    }

    /// The overlaps of the queued bodies that `is_wanted`: the lower index first, and sorted, so
    /// that neither the trees' shapes nor the threads decide the order.
    pub fn find_overlaps(
        &mut self,
        bodies: &Bodies,
        (simd, dt): (SimdLevel, f32),
        executor: &dyn Executor,
        is_wanted: impl Fn([u32; 2]) -> bool + Sync,
    ) -> &[[u32; 2]] {
        self.commit();
        self.searches.resize(bodies.filters.len(), Search::NONE);
        let mut found = core::mem::take(&mut self.found);
        found.clear();
        let (found, mut outcomes) = (Mutex::new(found), core::mem::take(&mut self.outcomes));
        outcomes.clear();
        outcomes.resize(self.queue.len(), Outcome::default());
        // While a level loads, each awake body finds its static neighbours by itself.
        let all_awake_queued = self.queue.len() >= bodies.awake.len()
            && bodies
                .awake
                .iter()
                .all(|&body| self.searches[body as usize].is_queued);
        let batches = self
            .queue
            .chunks(QUERIES_PER_BATCH)
            .zip(outcomes.chunks_mut(QUERIES_PER_BATCH));
        share(executor, batches, 2, |(batch, outcomes)| {
            let mut own = SmallVec::<[[u32; 2]; 256]>::new();
            for (&body, outcome) in batch.iter().zip(outcomes) {
                if bodies.kind(body) != BodyKind::Static || !all_awake_queued {
                    *outcome = self.neighbours(bodies, (simd, dt), body, |other| {
                        let pair = [body.min(other), body.max(other)];
                        if is_wanted(pair) {
                            own.push(pair);
                        }
                        if own.len() == own.inline_size() {
                            lock(&found).extend(own.drain(..));
                        }
                    });
                }
            }
            lock(&found).extend(own);
        });
        self.outcomes = outcomes;
        self.found = core::mem::take(&mut lock(&found));
        self.found
            .sort_unstable_by_key(|&[low, high]| u64::from(low) << 32 | u64::from(high));
        self.found.dedup();
        &self.found
    }

    /// Ends the searches of [`find_overlaps`](Self::find_overlaps).
    pub fn settle(&mut self, bodies: &mut Bodies) {
        let mut outcomes = self.outcomes.iter();
        self.queue.retain(|&body| {
            let Outcome {
                is_in_traffic,
                is_partial,
            } = outcomes.next().copied().unwrap_or_default();
            bodies.bounds[body as usize].set_traffic(is_in_traffic);
            self.searches[body as usize] = Search {
                settled: if is_partial {
                    Aabb::EMPTY
                } else {
                    bodies.aabb(body)
                },
                is_queued: is_partial,
            };
            is_partial
        });
    }

    fn neighbours(
        &self,
        bodies: &Bodies,
        (simd, dt): (SimdLevel, f32),
        body: u32,
        visit: impl FnMut(u32),
    ) -> Outcome {
        let (aabb, filter) = (bodies.aabb(body), bodies.filters[body as usize]);
        let mut near = crowd::Neighbours::new();
        let is_whole = crowd::gather(&self.movable, bodies, simd, body, &mut near);
        let is_in_traffic = !is_whole || near.len() > TRAFFIC + 1;
        let is_one_of_many = !is_whole || near.len() > crowd::FEW;
        let (motion, shape) = (
            bodies.kinematics(body),
            bodies.builds[body as usize].primitive(),
        );
        // Its box is new at every step, so it needs only the pairs of this one.
        let mut is_partial = is_in_traffic && motion.is_fast(shape, dt);
        if is_partial {
            let radius = motion.lever(shape) + bounds_margin(shape.thickness());
            near.retain(|&mut other| {
                let theirs = bodies.kinematics(other);
                let travel = (theirs.linear - motion.linear) * dt;
                may_meet(
                    theirs.position - motion.position,
                    travel,
                    radius + bodies.radius(other),
                )
            });
        }
        if filter.kind == BodyKind::Dynamic {
            dispatch!(simd, simd => self.fixed.query(simd, aabb, |other| near.push(other)));
        }
        is_partial |= !is_whole;
        is_partial |= near.len() > crowd::FEW && crowd::thin_out(bodies, body, &mut near);
        let (settled, is_one_of_many) = (
            self.searches[body as usize].settled,
            is_one_of_many || near.spilled(),
        );
        let (near, mut new) = (near.as_mut_slice(), 0);
        for index in 0..near.len() {
            let other = near[index];
            let theirs = &self.searches[other as usize];
            // Of two queued bodies, the lower one reports the pair. One in a crowd may not have.
            let is_ours = (other > body)
                | !theirs.is_queued
                | is_one_of_many
                | (bodies.kind(other) == BodyKind::Static);
            near[new] = other;
            new += usize::from(is_ours & !settled.meets(theirs.settled));
        }
        near[..new].iter().copied().for_each(visit);
        Outcome {
            is_in_traffic,
            is_partial,
        }
    }
}

/// Whether a point at `offset` comes within `distance` of the origin on a straight path.
#[inline(always)]
pub(crate) fn may_meet(offset: Vector, travel: Vector, distance: f32) -> bool {
    let share = (-offset.dot(travel) * travel.length_squared().inverse_or_zero()).clamped(0.0, 1.0);
    (offset + travel * share).length_squared() <= distance * distance
}
