//! One Gauss-Seidel sweep over sixteen manifolds.

use cairn_collision::contact::MAX_POINTS;
use cairn_math::{Mask, Part, Real, Simd, Vector, Wide};

use super::contact_block::{ContactBlock, coupling_index};
use super::group::Job;
use super::parameters::Pass;
use crate::graph::Members;
use crate::tuning::{LEAST_BOUNCE_SPEED, MAX_PUSH_OUT_SPEED};

/// Sweeps over one manifold's points in a bounce: enough for a box to land flat with no spin.
const BOUNCE_ITERATIONS: usize = 8;

/// Whether a point that was closing at `impact` when the step began has arrived, fast enough to bounce.
#[inline(always)]
pub(super) fn has_struck<T: Real>(impact: T, separation: T, impulse: T, substep: f32) -> T::Mask {
    let arrived = separation.less(impact * (0.5 * substep)) | impulse.above(0.0);
    arrived & impact.above(LEAST_BOUNCE_SPEED)
}

impl ContactBlock {
    /// The part of `motion`, a push and two tilts, at one point.
    #[inline(always)]
    fn at_point<S: Simd>(&self, part: Part<S>, point: usize, motion: Vector<Wide<S>>) -> Wide<S> {
        let point = &self.points[point];
        motion.x + motion.y * point.x.load(part) + motion.z * point.y.load(part)
    }

    /// The push and tilts that impulses at the points add up to.
    #[inline(always)]
    fn combine<S: Simd>(&self, part: Part<S>, impulses: [Wide<S>; MAX_POINTS]) -> Vector<Wide<S>> {
        let mut press = self.points[0].weights(part) * impulses[0];
        for (point, &impulse) in self.points[1..].iter().zip(&impulses[1..]) {
            press += point.weights(part) * impulse;
        }
        press
    }

    #[inline(always)]
    pub(super) fn sweep<S: Simd>(
        &mut self,
        part: Part<S>,
        members: &Members,
        pass: Pass,
        job: Job,
    ) {
        let (frame, parameters) = (self.frame(part), job.parameters);
        if pass.after_move {
            let (lift, _) = frame.project(job.slots.shifts(part, &members.slots));
            for k in 0..MAX_POINTS {
                let separation =
                    self.start_separations[k].load(part) + self.at_point(part, k, lift);
                self.points[k].separation.store(part, separation);
            }
        }
        let velocities = job.slots.velocities(part, &members.slots);
        let (closing, slip) = frame.project(velocities);

        let softness = if members.is_anchored {
            parameters.anchored_contact
        } else {
            parameters.contact
        };
        let zero = part.splat(0.0);
        let (mut speeds, mut scales) = ([zero; MAX_POINTS], [part.splat(1.0); MAX_POINTS]);
        for k in 0..MAX_POINTS {
            let gap = self.points[k].separation.load(part);
            let mut bias = gap.positive_part() * parameters.substep_rate;
            if pass.biased {
                (bias, scales[k]) =
                    softness.one_sided(gap, parameters.substep_rate, MAX_PUSH_OUT_SPEED);
            }
            speeds[k] = self.at_point(part, k, closing) + bias;
        }
        let (mut impulses, mut changes) = ([zero; MAX_POINTS], [zero; MAX_POINTS]);
        for k in 0..MAX_POINTS {
            (impulses[k], changes[k]) =
                self.solve_point(part, k, speeds[k], scales[k], &changes[..k]);
        }
        // One way only leaves a landing box tilted, and friction turns that into a skid.
        if pass.friction {
            for k in (0..MAX_POINTS - 1).rev() {
                (impulses[k], changes[k]) =
                    self.solve_point(part, k, speeds[k], scales[k], &changes);
            }
        }
        if !pass.dry_run {
            for (point, impulse) in self.points.iter_mut().zip(impulses) {
                point.impulse.store(part, impulse);
            }
        }
        let press = self.combine(part, changes);

        let mut grip_change = None;
        if pass.friction {
            let (old, new) = (
                self.grip.load(part),
                self.solve_friction(part, slip, press, impulses),
            );
            grip_change = Some(new - old);
            if !pass.dry_run {
                self.grip.store(part, new);
            }
        }
        let impulse = self.frame(part).impulse(press, grip_change);
        if pass.dry_run {
            self.residual.store(part, impulse.linear.length());
        } else {
            self.apply(part, members, velocities, impulse, job);
        }
    }

    /// The speed at a point, once the other points have had `impulses`.
    #[inline(always)]
    fn coupled<S: Simd>(
        &self,
        part: Part<S>,
        point: usize,
        mut speed: Wide<S>,
        impulses: &[Wide<S>],
    ) -> Wide<S> {
        for (other, &impulse) in impulses.iter().enumerate() {
            if other != point {
                speed += self.couplings[coupling_index(point.max(other), point.min(other))]
                    .load(part)
                    * impulse;
            }
        }
        speed
    }

    /// A point's new impulse and its change, after the `changes` at other points.
    #[inline(always)]
    fn solve_point<S: Simd>(
        &self,
        part: Part<S>,
        index: usize,
        speed: Wide<S>,
        scale: Wide<S>,
        changes: &[Wide<S>],
    ) -> (Wide<S>, Wide<S>) {
        let (point, speed) = (
            &self.points[index],
            self.coupled(part, index, speed, changes),
        );
        let old = point.impulse.load(part);
        let new = (old * scale - point.mass.load(part) * scale * speed).positive_part();
        (new, new - old)
    }

    /// The new impulses of the slides and the twist, once `press` has been added to the normal's.
    #[inline(always)]
    fn solve_friction<S: Simd>(
        &self,
        part: Part<S>,
        slip: Vector<Wide<S>>,
        press: Vector<Wide<S>>,
        impulses: [Wide<S>; MAX_POINTS],
    ) -> Vector<Wide<S>> {
        let mut slip = slip;
        for (drag, amount) in self.drag.iter().zip(press.to_array()) {
            slip += drag.load(part) * amount;
        }
        let (mut load, mut moment) = (impulses[0], impulses[0] * self.levers[0].load(part));
        for (lever, &impulse) in self.levers[1..].iter().zip(&impulses[1..]) {
            load += impulse;
            moment += impulse * lever.load(part);
        }
        let (friction, old) = (self.friction.load(part), self.grip.load(part));
        let (limit, twist_limit) = (friction * load, friction * moment);

        let coupling = self.twist.load(part);
        let twist = (old.z - coupling.z * slip.z).clamped(-twist_limit, twist_limit);
        let (x, y) = (
            slip.x + coupling.x * (twist - old.z),
            slip.y + coupling.y * (twist - old.z),
        );

        let mass = self.slide_mass.load(part);
        let stick = [
            old.x - (mass.x * x + mass.y * y),
            old.y - (mass.y * x + mass.z * y),
        ];
        let sticks = (stick[0] * stick[0] + stick[1] * stick[1]).less(limit * limit);
        // Sliding friction opposes the slip itself, which the 2×2 mass would turn aside.
        let least_mass = self.least_slide_mass.load(part);
        let slide = [old.x - least_mass * x, old.y - least_mass * y];
        let size = (slide[0] * slide[0] + slide[1] * slide[1]).sqrt();
        let share = (limit / size)
            .lesser(part.splat(1.0))
            .or_zero(limit.above(0.0));
        Vector::new(
            Wide::select(sticks, stick[0], slide[0] * share),
            Wide::select(sticks, stick[1], slide[1] * share),
            twist,
        )
    }

    /// Gives the points that struck in this step their rebound. It is not carried to the next.
    #[inline(always)]
    pub(super) fn bounce<S: Simd>(&self, part: Part<S>, members: &Members, job: Job) {
        let (frame, zero) = (self.frame(part), part.splat(0.0));
        let velocities = job.slots.velocities(part, &members.slots);
        let (closing, _) = frame.project(velocities);
        let (restitution, approach) = (self.restitution.load(part), self.approach.load(part));
        let (mut excesses, mut masses) = ([zero; MAX_POINTS], [zero; MAX_POINTS]);
        let mut any_struck = zero.above(0.0);
        for (k, point) in self.points.iter().enumerate() {
            let impact = -self.at_point(part, k, approach);
            let (separation, impulse) = (point.separation.load(part), point.impulse.load(part));
            let struck = restitution.above(0.0)
                & has_struck(impact, separation, impulse, job.parameters.substep);
            excesses[k] = self.at_point(part, k, closing) - impact * restitution;
            masses[k] = point.mass.load(part).or_zero(struck);
            any_struck = any_struck | struck;
        }
        if !any_struck.any() {
            return;
        }
        let mut impulses = [zero; MAX_POINTS];
        for _ in 0..BOUNCE_ITERATIONS {
            for k in 0..MAX_POINTS {
                impulses[k] =
                    (-masses[k] * self.coupled(part, k, excesses[k], &impulses)).positive_part();
            }
        }
        self.apply(
            part,
            members,
            velocities,
            frame.impulse(self.combine(part, impulses), None),
            job,
        );
    }
}
