//! Finds the bodies that have come near each other. The trees are searched only around a box that changed.

use std::sync::Mutex;

use cairn_common::BodyKind;
use cairn_math::{LANES, Real, SimdLevel, Vector, dispatch, each_part};

use super::crowd;
use super::screen::Screen;
use crate::compact::move_to_front;
use crate::parallel::{Executor, lock, share};
use crate::picks::pick;
use crate::state::body::{Bodies, Motion, StoredProperties};
use crate::state::{Candidates, State, Trees};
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

/// Room for one thread to work in.
#[derive(Debug, Default)]
struct Findings {
    /// What the batch at hand has found, and those of them that are near.
    fresh: Candidates,
    pairs: Vec<[u32; 2]>,
    /// The rest, of all its batches.
    candidates: Candidates,
}

/// Scratch for the searches.
#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    screen: Screen,
    findings: Mutex<Vec<Findings>>,
    found: Vec<[u32; 2]>,
    outcomes: Vec<Outcome>,
}

impl BroadPhase {
    /// Starts the pairs that are lacking.
    pub fn find_pairs(&mut self, state: &mut State, dt: f32, executor: &dyn Executor) {
        state.trees.commit();
        state
            .trees
            .is_queued
            .resize(state.bodies.filters.len(), false);
        if !state.trees.queue.is_empty() || state.trees.candidates.len() > 0 {
            self.screen.open(state, dt);
            self.find_overlaps(state, dt, executor);
            self.screen.close(state);
        }
        state.renew_datums();
        state.pairs.reserve(self.found.len());
        for pair in self.found.drain(..) {
            state.pairs.add(&state.bodies, pair);
        }
        self.settle(&mut state.trees, &mut state.bodies);
    }

    /// Finds the overlaps that need a pair: the lower index first, and sorted, so that neither the
    /// trees' shapes nor the threads decide the order. The others are left as candidates.
    fn find_overlaps(&mut self, state: &mut State, dt: f32, executor: &dyn Executor) {
        let mut old = core::mem::take(&mut state.trees.candidates);
        let (bodies, trees, simd) = (&state.bodies, &state.trees, state.settings.simd);
        let found = Mutex::new(&mut self.found);
        self.outcomes.clear();
        self.outcomes.resize(trees.queue.len(), Outcome::default());
        // While a level loads, each awake body finds its static neighbours by itself.
        let all_awake_queued = trees.queue.len() >= bodies.awake.len()
            && bodies
                .awake
                .iter()
                .all(|&body| trees.is_queued[body as usize]);
        let mut searches = (trees.queue.chunks(QUERIES_PER_BATCH))
            .zip(self.outcomes.chunks_mut(QUERIES_PER_BATCH));
        // The first batch is that of the old candidates.
        let mut of_old = Some(&mut old);
        let batches = (0..1 + searches.len()).map(move |_| match of_old.take() {
            None => (None, searches.next()),
            old => (old, None),
        });
        share(executor, batches, 3, |(old, search)| {
            let mut own = lock(&self.findings).pop().unwrap_or_default();
            if let Some(old) = old {
                self.screen.sift(simd, old, true, &mut own.pairs);
            }
            if let Some((batch, outcomes)) = search {
                for (&body, outcome) in batch.iter().zip(outcomes) {
                    if bodies.kind(body) != BodyKind::Static || !all_awake_queued {
                        *outcome = neighbours(trees, bodies, (simd, dt), body, &mut own.fresh);
                    }
                }
                self.screen
                    .sift(simd, &mut own.fresh, false, &mut own.pairs);
                own.candidates.append(&mut own.fresh);
            }
            let kept = move_to_front(&mut own.pairs, |pair| is_wanted(state, pair));
            lock(&found).extend(&own.pairs[..kept]);
            own.pairs.clear();
            lock(&self.findings).push(own);
        });
        for own in lock(&self.findings).iter_mut() {
            old.append(&mut own.candidates);
        }
        state.trees.candidates = old;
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
            trees.is_queued[body as usize] = is_partial;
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
    found: &mut Candidates,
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
        keep_those_on_path(bodies, (simd, dt), body, &mut near);
    }
    if filter.kind == BodyKind::Dynamic {
        trees.fixed.query(simd, aabb, |other| near.push(other));
    }
    is_partial |= !is_whole;
    is_partial |= near.len() > FEW_NEIGHBOURS && crowd::thin_out(bodies, body, &mut near);
    let is_one_of_many = is_one_of_many || near.spilled();
    let kept = move_to_front(&mut near, |other| {
        let theirs = bodies.filters[other as usize];
        // Of two queued bodies, the lower one reports the pair. One in a crowd may not have.
        let is_ours = (other > body)
            | !trees.is_queued[other as usize]
            | is_one_of_many
            | (theirs.kind == BodyKind::Static);
        is_ours & (other != body) & filter.meets(theirs)
    });
    found.add(body, &near[..kept]);
    Outcome {
        is_in_traffic,
        is_partial,
    }
}

/// Drops the neighbours that a body will not come near in this step, if both keep their course.
fn keep_those_on_path(
    bodies: &Bodies,
    (simd, dt): (SimdLevel, f32),
    body: u32,
    near: &mut crowd::Neighbours,
) {
    let (own, size) = (bodies.kinematics(body), bodies.size(body));
    let radius = size.lever() + bounds_margin(size.shape.thickness());
    let (others, mut kept) = (near.as_mut_slice(), 0);
    dispatch!(simd, simd => for first in (0..others.len()).step_by(LANES) {
        let (mut block, count) = ([body; LANES], LANES.min(others.len() - first));
        block[..count].copy_from_slice(&others[first..][..count]);
        let mut lanes = 0;
        for part in each_part(simd, count) {
            let (motions, properties) = (pick(part, &bodies.motions, &block), pick(part, &bodies.properties, &block));
            let theirs = Motion::gather(part, |lane| motions[lane]);
            let shape = StoredProperties::gather(part, |lane| properties[lane]).shape;
            let reach = shape.half_size.length() + shape.radius + radius;
            let travel = (theirs.linear - own.linear.broadcast(reach)).scaled(dt);
            lanes |= part.block_bits(may_meet(theirs.position - own.position.broadcast(reach), travel, reach));
        }
        for (lane, &other) in block[..count].iter().enumerate() {
            others[kept] = other;
            kept += (lanes >> lane & 1) as usize;
        }
    });
    near.truncate(kept);
}

/// Whether a point at `offset` comes within `distance` of the origin on a straight path.
#[inline(always)]
pub(crate) fn may_meet<T: Real>(offset: Vector<T>, travel: Vector<T>, distance: T) -> T::Mask {
    let share = -offset.dot(travel) * travel.length_squared().inverse_or_zero();
    let share = share.positive_part().lesser(share.constant(1.0));
    (offset + travel * share)
        .length_squared()
        .at_most(distance * distance)
}
