//! Finds the bodies whose boxes have come to overlap. Only a box that changed is looked at.

use std::sync::Mutex;

use cairn_common::BodyKind;
use cairn_math::{Real, SimdLevel, Vector};
use smallvec::SmallVec;

use super::crowd;
use crate::parallel::{Executor, lock, share};
use crate::state::body::Bodies;
use crate::state::{Search, SectorAabb, State, Trees};
use crate::tuning::bounds_margin;
use crate::tuning::collision::{FEW_NEIGHBOURS, TRAFFIC};

const QUERIES_PER_BATCH: usize = 64;

/// What a search found out about a body, besides its pairs.
#[derive(Clone, Copy, Debug, Default)]
struct Outcome {
    is_in_traffic: bool,
    /// Some of its neighbours were left out, and it must look again in the next step.
    is_partial: bool,
}

/// Scratch for the searches.
#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    found: Vec<[u32; 2]>,
    outcomes: Vec<Outcome>,
}

impl BroadPhase {
    /// Starts the pairs that the queued bodies lack.
    pub fn find_pairs(&mut self, state: &mut State, dt: f32, executor: &dyn Executor) {
        state.trees.commit();
        state
            .trees
            .searches
            .resize(state.bodies.filters.len(), Search::NONE);
        self.find_overlaps(state, dt, executor);
        state.renew_datums();
        state.pairs.reserve(self.found.len());
        for &pair in &self.found {
            state.pairs.add(&state.bodies, pair);
        }
        self.settle(&mut state.trees, &mut state.bodies);
    }

    /// The overlaps of the queued bodies that need a pair: the lower index first, and sorted, so
    /// that neither the trees' shapes nor the threads decide the order.
    fn find_overlaps(&mut self, state: &State, dt: f32, executor: &dyn Executor) {
        let (bodies, trees, simd) = (&state.bodies, &state.trees, state.settings.simd);
        let mut found = core::mem::take(&mut self.found);
        found.clear();
        let (found, mut outcomes) = (Mutex::new(found), core::mem::take(&mut self.outcomes));
        outcomes.clear();
        outcomes.resize(trees.queue.len(), Outcome::default());
        // While a level loads, each awake body finds its static neighbours by itself.
        let all_awake_queued = trees.queue.len() >= bodies.awake.len()
            && bodies
                .awake
                .iter()
                .all(|&body| trees.searches[body as usize].is_queued);
        let batches = trees
            .queue
            .chunks(QUERIES_PER_BATCH)
            .zip(outcomes.chunks_mut(QUERIES_PER_BATCH));
        share(executor, batches, 2, |(batch, outcomes)| {
            let mut own = SmallVec::<[[u32; 2]; 256]>::new();
            for (&body, outcome) in batch.iter().zip(outcomes) {
                if bodies.kind(body) != BodyKind::Static || !all_awake_queued {
                    *outcome = neighbours(trees, bodies, (simd, dt), body, |other| {
                        let pair = [body.min(other), body.max(other)];
                        if is_wanted(state, pair) {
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
    }

    /// Ends the searches of [`find_overlaps`](Self::find_overlaps).
    fn settle(&self, trees: &mut Trees, bodies: &mut Bodies) {
        let mut outcomes = self.outcomes.iter();
        trees.queue.retain(|&body| {
            let Outcome {
                is_in_traffic,
                is_partial,
            } = outcomes.next().copied().unwrap_or_default();
            bodies.bounds[body as usize].set_traffic(is_in_traffic);
            trees.searches[body as usize] = Search {
                settled: if is_partial {
                    SectorAabb::EMPTY
                } else {
                    bodies.aabb(body)
                },
                is_queued: is_partial,
            };
            is_partial
        });
    }
}

#[inline(always)]
fn is_wanted(
    State {
        bodies,
        joints,
        pairs,
        ..
    }: &State,
    [a, b]: [u32; 2],
) -> bool {
    a != b
        && bodies.filters[a as usize].admits(bodies.filters[b as usize])
        && !pairs.contains([a, b])
        && (bodies.activity(a).is_moving() || bodies.activity(b).is_moving())
        && !joints.forbid_contact(bodies, [a, b])
}

fn neighbours(
    trees: &Trees,
    bodies: &Bodies,
    (simd, dt): (SimdLevel, f32),
    body: u32,
    visit: impl FnMut(u32),
) -> Outcome {
    let (aabb, filter) = (bodies.aabb(body), bodies.filters[body as usize]);
    let mut near = crowd::Neighbours::new();
    let is_whole = crowd::gather(&trees.movable, bodies, simd, body, &mut near);
    let is_in_traffic = !is_whole || near.len() > TRAFFIC + 1;
    let is_one_of_many = !is_whole || near.len() > FEW_NEIGHBOURS;
    let (motion, size) = (bodies.kinematics(body), bodies.size(body));
    // Its box is new at every step, so it needs only the pairs of this one.
    let mut is_partial = is_in_traffic && motion.is_fast(size, dt);
    if is_partial {
        let radius = size.lever() + bounds_margin(size.shape.thickness());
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
        trees.fixed.query(simd, aabb, |other| near.push(other));
    }
    is_partial |= !is_whole;
    is_partial |= near.len() > FEW_NEIGHBOURS && crowd::thin_out(bodies, body, &mut near);
    let (settled, is_one_of_many) = (
        trees.searches[body as usize].settled,
        is_one_of_many || near.spilled(),
    );
    let (near, mut new) = (near.as_mut_slice(), 0);
    for index in 0..near.len() {
        let other = near[index];
        let theirs = &trees.searches[other as usize];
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

/// Whether a point at `offset` comes within `distance` of the origin on a straight path.
#[inline(always)]
pub(crate) fn may_meet(offset: Vector, travel: Vector, distance: f32) -> bool {
    let share = (-offset.dot(travel) * travel.length_squared().inverse_or_zero()).clamped(0.0, 1.0);
    (offset + travel * share).length_squared() <= distance * distance
}
