//! Restitution, in the substep in which a gap would close.
//!
//! Impacts are taken one after another, each between two bodies, until none is left: that is how
//! a blow runs down Newton's cradle. The [direct solver](super::direct) takes its own all at once.

use cairn_collision::contact::{MAX_POINTS, most_points};
use cairn_common::rebound;
use cairn_math::{
    LANES, Lanes, Mask, Part, Real, Simd, Vector, Wide, dispatch_in, each_part_in, set_bits,
};

use super::body_block::BodyBlock;
use super::contact_block::ContactBlock;
use super::direct::{Blocks, DirectSolver};
use super::group::Job;
use super::pending::Pending;
use super::slots::Spatial;
use crate::graph::Members;
use crate::parameters::Parameters;
use crate::tuning::iterative::{
    BOUNCE_ITERATIONS, BOUNCE_ROUNDS, LEAST_FALL_STEPS, LEAST_REBOUND_SPEED,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Bounce {
    pub restitution: Lanes,
    /// How fast outside forces speed the closing, in m/s².
    pub fall: Lanes,
    /// A bit for each lane with restitution, and for each that has struck in this step.
    pub lanes: u32,
    pub struck: u32,
}

/// Whether a point will close its `gap` within the substep, fast enough to bounce.
#[inline(always)]
pub(super) fn is_impact<T: Real>(closing: T, gap: T, fall: T, parameters: &Parameters) -> T::Mask {
    let least = fall.abs() * (LEAST_FALL_STEPS * parameters.dt) + LEAST_REBOUND_SPEED;
    gap.less((closing + fall * parameters.substep) * parameters.substep) & least.less(closing)
}

impl ContactBlock {
    #[inline(always)]
    pub(super) fn prepare_bounce<S: Simd>(&mut self, part: Part<S>, members: &Members, job: Job) {
        let manifold = |lane: usize| job.manifolds[members.items[lane] as usize].get();
        let restitution = crate::state::contact::StoredManifold::gather(part, manifold).restitution;
        let (frame, bounces) = (self.frame(part), restitution.above(0.0));
        let mut fall = part.splat(0.0);
        if bounces.any() {
            for (end, sign) in [(0, 1.0), (1, -1.0)] {
                let body = |lane: usize| members.bodies[end][lane] as usize;
                let pull = match job.drives.is_empty() {
                    true => job.parameters.gravity.broadcast(fall),
                    false => Vector::truncate(part.gather(|lane| job.drives[body(lane)].0[0]))
                        .scaled(job.parameters.substep_rate),
                };
                // A body at rest is held up.
                let rests = part
                    .gather_float(|lane| job.slow_times[body(lane)].get())
                    .above(0.0);
                let falls = self.mobilities[end].load(part).linear.above(0.0) & !rests;
                fall += (pull.dot(frame.normal) * sign).or_zero(falls);
            }
        }
        let bounce = &mut self.bounce;
        bounce.lanes = bounce.lanes & ((1 << part.first()) - 1) | part.block_bits(bounces);
        bounce.struck = 0;
        bounce.restitution.store(part, restitution);
        bounce.fall.store(part, fall);
    }

    /// Returns a bit for each lane that struck, and leaves each body's change of velocity in `changes`.
    #[inline(always)]
    fn strike<S: Simd>(
        &self,
        part: Part<S>,
        members: &Members,
        turn: &Turn,
        changes: &mut [Spatial<Lanes>; 2],
        job: Job,
    ) -> u32 {
        let (frame, zero, substep) = (self.frame(part), part.splat(0.0), job.parameters.substep);
        let velocities = job.slots.velocities(part, &members.slots);
        let (motion, slip) = frame.project(velocities);
        let (restitution, fall) = (
            self.bounce.restitution.load(part),
            self.bounce.fall.load(part),
        );
        let is_due = restitution.above(0.0) & turn.due.load(part).above(0.0);
        let (mut excesses, mut masses) = ([zero; MAX_POINTS], [zero; MAX_POINTS]);
        let mut any_struck = zero.above(0.0);
        let rows = most_points(part.space());
        for (k, point) in self.points[..rows].iter().enumerate() {
            let (closing, mass) = (-self.at_point(part, k, rows, motion), point.mass.load(part));
            let gap = point.separation.load(part).positive_part();
            // A point that bears a load closes only by the solver's own error, unless it is hit.
            let is_free = point.impulse.load(part).less(mass * closing * 0.1)
                | turn.hit.load(part).above(0.0);
            let struck = is_due & is_free & is_impact(closing, gap, fall, job.parameters);
            excesses[k] =
                (-closing - rebound(closing, gap, restitution, fall, substep)).or_zero(struck);
            masses[k] = mass.or_zero(struck);
            any_struck = any_struck | struck;
        }
        if !any_struck.any() {
            return 0;
        }
        let mut impulses = [zero; MAX_POINTS];
        for _ in 0..if self.len == 1 { 1 } else { BOUNCE_ITERATIONS } {
            for k in 0..self.len {
                impulses[k] = (-masses[k] * self.coupled(part, k, excesses[k], &impulses[..rows]))
                    .positive_part();
            }
        }
        let press = self.combine(part, &impulses[..rows]);
        let grip = self.solve_friction(
            part,
            Vector::<Wide<S>>::uniform(zero),
            slip,
            press,
            &impulses[..rows],
            job,
        );
        Pending::write(
            part,
            &members.slots,
            self.pushed(part, velocities, frame.impulse(press, Some(grip)), job),
            job.slots,
        );
        let after = job.slots.velocities(part, &members.slots);
        changes[0].store(part, after[0].minus(velocities[0]));
        changes[1].store(part, after[1].minus(velocities[1]));
        part.block_bits(any_struck)
    }
}

/// A block's part in one round, as 1 or 0 in each lane.
#[derive(Default)]
struct Turn {
    /// It may strike.
    due: Lanes,
    /// One of its bodies has been struck in this substep.
    hit: Lanes,
}

impl Turn {
    /// None if no lane is due.
    #[inline(always)]
    fn new(
        round: u8,
        lanes: u32,
        members: &Members,
        (bodies, has_struck): (&[BodyBlock], bool),
    ) -> Option<Self> {
        let (mut turn, mut any) = (Self::default(), false);
        if round == 0 && !has_struck {
            turn.due = Lanes::splat(1.0);
            return (lanes != 0).then_some(turn);
        }
        for lane in set_bits(lanes) {
            let struck_in = |end: usize| {
                let slot = members.slots[end][lane] as usize;
                bodies
                    .get(slot / LANES)
                    .map_or(0, |block| block.struck_in[slot % LANES])
            };
            let latest = struck_in(0).max(struck_in(1));
            (turn.due.0[lane], turn.hit.0[lane]) =
                (f32::from(latest >= round), f32::from(latest > 0));
            any |= latest >= round;
        }
        any.then_some(turn)
    }
}

/// Takes the impacts of the coming substep.
pub(super) fn bounce(
    direct: &mut DirectSolver,
    blocks: &mut Blocks,
    members: &[Members],
    job: Job,
) {
    let own = job.slots.own / LANES;
    take_impacts(0, &mut blocks.bodies[..own], blocks.contacts, members, job);
    if direct.strike(blocks, job) {
        take_impacts(1, &mut blocks.bodies[..own], blocks.contacts, members, job);
    }
}

/// In round 0 any contact may strike, and later only those of the bodies that were just struck.
fn take_impacts(
    first_round: u8,
    bodies: &mut [BodyBlock],
    blocks: &mut [ContactBlock],
    members: &[Members],
    job: Job,
) {
    let mut changes = [Spatial::default(); 2];
    dispatch_in!(job.parameters.simd, job.parameters.space, simd, SPACE => for round in first_round..BOUNCE_ROUNDS {
        let mut is_quiet = true;
        for (block, members) in blocks.iter_mut().zip(members).filter(|(_, members)| !members.is_direct) {
            let lanes = block.bounce.lanes & ((1 << members.count) - 1);
            let Some(turn) = Turn::new(round, lanes, members, (bodies, !is_quiet)) else {
                continue;
            };
            let mut struck = 0;
            for part in each_part_in(SPACE, simd, members.count) {
                struck |= block.strike(part, members, &turn, &mut changes, job);
            }
            struck &= lanes;
            for (lane, end) in set_bits(struck).flat_map(|lane| [(lane, 0), (lane, 1)]) {
                let slot = members.slots[end][lane] as usize;
                if let Some(body) = bodies.get_mut(slot / LANES) {
                    let Spatial { linear, angular } = &changes[end];
                    body.keep_change(slot % LANES, Spatial { linear: linear.lane(lane), angular: angular.lane(lane) });
                    body.struck_in[slot % LANES] = round + 1;
                }
            }
            block.bounce.struck |= struck;
            is_quiet &= struck == 0;
        }
        if is_quiet {
            break;
        }
    });
    for block in bodies {
        block.struck_in = [0; LANES];
    }
}
