//! One Gauss-Seidel iteration over sixteen manifolds.

use cairn_collision::contact::MAX_POINTS;
use cairn_math::{Mask, Matrix, Part, Real, Simd, Space, Vector, Wide};

use super::contact_block::{ContactBlock, coupling_index};
use super::contact_frame::only_slide;
use super::group::Job;
use super::pass::Pass;
use super::slots::Spatial;
use crate::graph::Members;
use crate::tuning::iterative::{
    MOST_EXTRA_RELEASE, MOST_RELEASE_SPEED, MOST_WARM_KICK, PARTING_SPEED, UNSETTLED,
};
use crate::tuning::{MAX_PUSH_OUT_SPEED, RECYCLE_ANGLE, contact_margin};

/// How much harder than rigid a contact between these inverse masses takes back its impulse, once
/// the bodies part.
///
/// A row's mass is about the lighter body's. When that body lies on the floor under a heavy one,
/// the impulse of a landing builds up over many iterations, and would take as many to go. Meanwhile it
/// would throw the heavy body back up.
#[inline(always)]
pub(super) fn extra_release<T: Real>(first: T, second: T) -> T {
    let ratio = first.greater(second) * first.lesser(second).inverse_or_zero();
    ((ratio - 1.0) * 0.5).clamped(first.constant(0.0), first.constant(MOST_EXTRA_RELEASE))
}

/// The share of last step's `impulse` that a contact between these inverse masses starts from, when its
/// bodies `turn` so far on each other in a step.
///
/// A light body under a blow holds two great impulses in balance. If one contact has turned or
/// ended since, the other would fling it before any iteration could take that back.
#[inline(always)]
pub(super) fn trusted_share<T: Real>(impulse: T, [first, second]: [T; 2], turn: T) -> T {
    let most = impulse.constant(MOST_WARM_KICK);
    let kick = (impulse * first.greater(second)).or_zero(turn.above(RECYCLE_ANGLE));
    most / kick.greater(most)
}

/// A manifold's points during one iteration.
struct Round<T> {
    /// How many there are.
    len: usize,
    /// Before any of `changes`, and with their bias.
    speeds: [T; MAX_POINTS],
    scales: [T; MAX_POINTS],
    impulses: [T; MAX_POINTS],
    changes: [T; MAX_POINTS],
}

impl<T: Real> Round<T> {
    #[inline(always)]
    fn is_unsettled_by(&self, change: T) -> T::Mask {
        (sum(&self.impulses[..self.len]) * UNSETTLED).less(change)
    }
}

#[inline(always)]
fn sum<T: Real>(values: &[T]) -> T {
    let mut total = values[0];
    for &value in &values[1..] {
        total += value;
    }
    total
}

impl ContactBlock {
    /// The part of `motion`, a push and two tilts, at one of `len` points.
    #[inline(always)]
    pub(super) fn at_point<S: Simd>(
        &self,
        part: Part<S>,
        point: usize,
        len: usize,
        motion: Vector<Wide<S>>,
    ) -> Wide<S> {
        if len == 1 {
            return motion.x;
        }
        let point = &self.points[point];
        let on_line = motion.x + motion.y * point.x.load(part);
        match part.space() {
            Space::Plane => on_line,
            Space::Volume => on_line + motion.z * point.y.load(part),
        }
    }

    /// The push and tilts that impulses at the points add up to.
    #[inline(always)]
    pub(super) fn combine<S: Simd>(&self, part: Part<S>, impulses: &[Wide<S>]) -> Vector<Wide<S>> {
        let mut press = self.points[0].weights(part) * impulses[0];
        for (point, &impulse) in self.points[1..].iter().zip(&impulses[1..]) {
            press += point.weights(part) * impulse;
        }
        press
    }

    #[inline(always)]
    pub(super) fn update_separations<S: Simd>(
        &mut self,
        part: Part<S>,
        members: &Members,
        len: usize,
        job: Job,
    ) {
        let (lift, _) = self
            .frame(part)
            .project(job.slots.shifts(part, &members.slots));
        for k in 0..len {
            let separation =
                self.start_separations[k].load(part) + self.at_point(part, k, len, lift);
            self.points[k].separation.store(part, separation);
        }
    }

    #[inline(always)]
    pub(super) fn iterate<S: Simd>(
        &mut self,
        part: Part<S>,
        members: &Members,
        len: usize,
        pass: Pass,
        job: Job,
    ) -> Option<[Spatial<Wide<S>>; 2]> {
        self.prefetch_next(part, len, pass.friction);
        let (frame, parameters) = (self.frame(part), job.parameters);
        if pass.after_move {
            self.update_separations(part, members, len, job);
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
        for k in 0..len {
            let gap = self.points[k].separation.load(part);
            let mut bias = gap.positive_part() * parameters.substep_rate;
            if pass.biased {
                (bias, scales[k]) =
                    softness.one_sided(gap, parameters.substep_rate, MAX_PUSH_OUT_SPEED);
                if members.is_anchored {
                    // A spring sags by its load over the body's own mass, which would let a heavy
                    // body press a thin one through the floor. So it bottoms out.
                    let (point, stop) = (
                        &self.points[k],
                        contact_margin(self.thickness.load(part)) * softness.bias_rate,
                    );
                    let leak = point.impulse.load(part) * (1.0 / softness.scale - 1.0);
                    let bottoms = (point.mass.load(part) * stop).less(leak) & !gap.above(0.0);
                    bias += stop.or_zero(bottoms);
                    scales[k] = Wide::select(bottoms, part.splat(1.0), scales[k]);
                }
            }
            speeds[k] = self.at_point(part, k, len, closing) + bias;
            if self.uneven != 0 {
                let parting = speeds[k] - bias.positive_part() - PARTING_SPEED;
                let extra = self.release.load(part) * parting.positive_part();
                speeds[k] += extra.lesser(part.splat(MOST_RELEASE_SPEED));
            }
        }
        let mut round = Round {
            len,
            speeds,
            scales,
            impulses: [zero; MAX_POINTS],
            changes: [zero; MAX_POINTS],
        };
        for k in 0..len {
            (round.impulses[k], round.changes[k]) = self.solve_point(part, k, &round, k);
        }
        let (press, grip) = match pass.friction {
            true => self.settle_with_friction(part, &mut round, slip, job),
            false => (
                self.combine(part, &round.changes[..len]),
                self.grip.load(part),
            ),
        };
        let grip_change = pass.friction.then_some(grip - self.grip.load(part));
        if !pass.dry_run {
            for (point, &impulse) in self.points[..len].iter_mut().zip(&round.impulses) {
                point.impulse.store(part, impulse);
            }
            if pass.friction {
                self.grip.store(part, grip);
            }
        }
        let mut impulse = self.frame(part).impulse(press, grip_change);
        if len == 1 {
            impulse.angular = Vector::uniform(zero);
        }
        if pass.dry_run {
            self.residual.store(part, impulse.linear.length());
            return None;
        }
        Some(self.pushed(part, velocities, impulse, job))
    }

    /// Returns the change of the push and tilts, and the new impulses of the slides and the twist.
    #[inline(always)]
    fn settle_with_friction<S: Simd>(
        &self,
        part: Part<S>,
        round: &mut Round<Wide<S>>,
        slip: Vector<Wide<S>>,
        job: Job,
    ) -> (Vector<Wide<S>>, Vector<Wide<S>>) {
        let (len, mut changed) = (round.len, round.changes[0].abs());
        for change in &round.changes[1..len] {
            changed += change.abs();
        }
        // One way only leaves a landing box tilted, and friction turns that into a skid.
        let unsettled = round.is_unsettled_by(changed);
        if unsettled.any() {
            for k in (0..len - 1).rev() {
                self.solve_again(part, k, round, unsettled);
            }
        }
        let (old, mut press) = (
            self.grip.load(part),
            self.combine(part, &round.changes[..len]),
        );
        let mut grip = self.solve_friction(part, old, slip, press, &round.impulses[..len], job);

        // At a corner, friction undoes much of the push. Left so, a heap slumps.
        let unsettled = round.is_unsettled_by((grip.x - old.x).abs() + (grip.y - old.y).abs());
        if unsettled.any() {
            let lift = self.lift_by(part, grip - old);
            for k in 0..len {
                round.speeds[k] += self.at_point(part, k, len, lift);
                self.solve_again(part, k, round, unsettled);
            }
            press = self.combine(part, &round.changes[..len]);
            // It goes on from the first answer, which the points have now leant on. From scratch, it
            // could leave a stick with more energy than it came with.
            let slip = slip + self.slip_by(part, grip - old, len);
            let again = self.solve_friction(part, grip, slip, press, &round.impulses[..len], job);
            grip = Vector::select(unsettled, again, grip);
        }
        (press, grip)
    }

    /// The slides and the twist that these impulses of theirs cause.
    #[inline(always)]
    fn slip_by<S: Simd>(
        &self,
        part: Part<S>,
        grip: Vector<Wide<S>>,
        len: usize,
    ) -> Vector<Wide<S>> {
        let Vector {
            x: xx,
            y: xy,
            z: yy,
        } = self.slide_mobility.load(part);
        if part.space().is_plane() {
            return only_slide(xx * grip.x);
        }
        let mut slip = Vector::new(
            xx * grip.x + xy * grip.y,
            xy * grip.x + yy * grip.y,
            part.splat(0.0),
        );
        if len > 1 {
            let Vector { x, y, z: mass } = self.twist.load(part);
            let turning = x * grip.x + y * grip.y + grip.z * mass.inverse_or_zero();
            slip += Vector::new(x * grip.z, y * grip.z, turning);
        }
        slip
    }

    #[inline(always)]
    fn solve_again<S: Simd>(
        &self,
        part: Part<S>,
        point: usize,
        round: &mut Round<Wide<S>>,
        lanes: <Wide<S> as Real>::Mask,
    ) {
        let (impulse, change) = self.solve_point(part, point, round, round.len);
        round.impulses[point] = Wide::select(lanes, impulse, round.impulses[point]);
        round.changes[point] = Wide::select(lanes, change, round.changes[point]);
    }

    /// The push and tilts that these impulses of the slides and the twist cause.
    #[inline(always)]
    fn lift_by<S: Simd>(&self, part: Part<S>, grip: Vector<Wide<S>>) -> Vector<Wide<S>> {
        let [push, x, y] = &self.drag;
        match part.space() {
            Space::Plane => Vector::in_plane(push.load(part).x, x.load(part).x) * grip.x,
            Space::Volume => Matrix::new(push.load(part), x.load(part), y.load(part)).project(grip),
        }
    }

    /// The speed at a point, once the other points have had `impulses`.
    #[inline(always)]
    pub(super) fn coupled<S: Simd>(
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

    /// A point's new impulse and its change, after the changes at the first `solved` points.
    #[inline(always)]
    fn solve_point<S: Simd>(
        &self,
        part: Part<S>,
        index: usize,
        round: &Round<Wide<S>>,
        solved: usize,
    ) -> (Wide<S>, Wide<S>) {
        let (point, scale) = (&self.points[index], round.scales[index]);
        let speed = self.coupled(part, index, round.speeds[index], &round.changes[..solved]);
        let old = point.impulse.load(part);
        let new = (old * scale - point.mass.load(part) * scale * speed).positive_part();
        (new, new - old)
    }

    /// The new impulses of the slides and the twist, once `press` has been added to the normal's.
    #[inline(always)]
    pub(super) fn solve_friction<S: Simd>(
        &self,
        part: Part<S>,
        old: Vector<Wide<S>>,
        mut slip: Vector<Wide<S>>,
        press: Vector<Wide<S>>,
        impulses: &[Wide<S>],
        job: Job,
    ) -> Vector<Wide<S>> {
        if job.parameters.has_surfaces {
            slip.x += self.belt[0].load(part);
            slip.y += self.belt[1].load(part);
        }
        slip += self.drag[0].load(part) * press.x;
        let friction = self.friction.load(part);
        let (limit, mut twist) = (friction * sum(impulses), part.splat(0.0));
        if part.space().is_plane() {
            if impulses.len() > 1 {
                slip.x += self.drag[1].load(part).x * press.y;
            }
            let stick = old.x - self.slide_mass.x.load(part) * slip.x;
            return only_slide(stick.clamped(-limit, limit));
        }
        // A lone point has no lever against twisting.
        let [mut x, mut y] = [slip.x, slip.y];
        if impulses.len() > 1 {
            slip = slip + self.drag[1].load(part) * press.y + self.drag[2].load(part) * press.z;
            let mut moment = impulses[0] * self.levers[0].load(part);
            for (lever, &impulse) in self.levers[1..].iter().zip(&impulses[1..]) {
                moment += impulse * lever.load(part);
            }
            let (coupling, twist_limit) = (self.twist.load(part), friction * moment);
            twist = (old.z - coupling.z * slip.z).clamped(-twist_limit, twist_limit);
            x = slip.x + coupling.x * (twist - old.z);
            y = slip.y + coupling.y * (twist - old.z);
        }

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
}
