//! The iterations over one block of contacts.

use cairn_common::tuning::{LEAST_BOUNCE_SPEED, MAX_PUSH_OUT_SPEED};
use cairn_common::{Softness, rebound};
use cairn_math::four::Vector4;
use cairn_math::{Mask, Part, Real, Simd, Vector, Wide};

use super::contact_block::{ContactBlock, Point, across};
use super::inertia::Mobilities;
use super::{Parameters, Twist, TwistRecord};

/// Iterations over one pair's points in a bounce: enough for a tesseract to land flat with little spin.
const BOUNCE_ITERATIONS: usize = 16;

/// Bodies that part faster than this, in m/s, are let go of harder. A stack at rest stays under it.
const PARTING_SPEED: f32 = 0.1;

type Twists<S> = [Twist<Wide<S>>; 2];

/// How a block's points push in one iteration.
struct Law<T> {
    softness: Softness,
    substep_rate: f32,
    release: T,
    most_sag: Option<T>,
}

impl Point {
    /// The second body's motion at this point, less the first's.
    #[inline(always)]
    fn relative<S: Simd>(&self, part: Part<S>, twists: &Twists<S>) -> Vector4<Wide<S>> {
        twists[1].at(self.arms[1].load(part)) - twists[0].at(self.arms[0].load(part))
    }

    #[inline(always)]
    fn opening<S: Simd>(&self, part: Part<S>, twists: &Twists<S>) -> Wide<S> {
        self.relative(part, twists).dot(self.normal.load(part))
    }

    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        part: Part<S>,
        mobilities: &[Mobilities; 2],
        velocities: &mut Twists<S>,
        impulse: Vector4<Wide<S>>,
    ) {
        velocities[0] +=
            mobilities[0].response(part, Twist::of_push(self.arms[0].load(part), -impulse));
        velocities[1] +=
            mobilities[1].response(part, Twist::of_push(self.arms[1].load(part), impulse));
    }

    /// The push that follows the present one, given the speed at which the point is `opening`.
    #[inline(always)]
    fn pressed<S: Simd>(&self, part: Part<S>, opening: Wide<S>, law: &Law<Wide<S>>) -> Wide<S> {
        let (gap, push, mass) = (
            self.separation.load(part),
            self.push.load(part),
            self.mass.load(part),
        );
        let softness = law.softness;
        let (mut bias, mut scale) = softness.one_sided(gap, law.substep_rate, MAX_PUSH_OUT_SPEED);
        if let Some(sag) = law.most_sag {
            // A spring sags by its load over the body's own mass, which would let a heavy body
            // press a thin one through the floor. So it bottoms out.
            let (stop, leak) = (
                sag * softness.bias_rate,
                push * (1.0 / softness.scale - 1.0),
            );
            let bottoms = (mass * stop).less(leak) & !gap.above(0.0);
            bias += stop.or_zero(bottoms);
            scale = Wide::select(bottoms, part.splat(1.0), scale);
        }
        let speed = opening + bias;
        let parting = (speed - bias.positive_part() - PARTING_SPEED).positive_part();
        ((push - mass * (speed + law.release * parting)) * scale).positive_part()
    }

    /// The friction that follows `old`, given the `slip`, held to a ball of radius `limit`.
    #[inline(always)]
    fn friction<S: Simd>(
        &self,
        part: Part<S>,
        old: Vector<Wide<S>>,
        slip: Vector<Wide<S>>,
        limit: Wide<S>,
    ) -> Vector<Wide<S>> {
        let stick = old - self.grip_mass.load(part) * slip;
        // Sliding friction opposes the slip itself, which the 3×3 mass would turn aside.
        let slide = old - slip * self.least_grip_mass.load(part);
        let share = (limit / slide.length())
            .lesser(part.splat(1.0))
            .or_zero(limit.above(0.0));
        Vector::select(
            stick.length_squared().less(limit * limit),
            stick,
            slide * share,
        )
    }
}

impl ContactBlock {
    #[inline(always)]
    fn gather<S: Simd>(&self, part: Part<S>, records: &[TwistRecord]) -> Twists<S> {
        [
            Twist::gather(part, records, &self.bodies[0]),
            Twist::gather(part, records, &self.bodies[1]),
        ]
    }

    #[inline(always)]
    fn scatter<S: Simd>(&self, part: Part<S>, records: &mut [TwistRecord], velocities: Twists<S>) {
        velocities[0].scatter(part, records, &self.bodies[0], self.dynamic[0]);
        velocities[1].scatter(part, records, &self.bodies[1], self.dynamic[1]);
    }

    #[inline(always)]
    pub fn warm_start<S: Simd>(&self, part: Part<S>, records: &mut [TwistRecord]) {
        let mut velocities = self.gather(part, records);
        let zero = Vector4::ZERO.broadcast(part.splat(0.0));
        let mut sums = [Twist::of_push(zero, zero); 2];
        for point in &self.points {
            let impulse = point.impulse.load(part);
            sums[0] += Twist::of_push(point.arms[0].load(part), -impulse);
            sums[1] += Twist::of_push(point.arms[1].load(part), impulse);
        }
        velocities[0] += self.mobilities[0].response(part, sums[0]);
        velocities[1] += self.mobilities[1].response(part, sums[1]);
        self.scatter(part, records, velocities);
    }

    /// Updates the separations, after the bodies have had the velocities `moves` for `seconds`.
    #[inline(always)]
    pub fn follow<S: Simd>(&mut self, part: Part<S>, moves: &[TwistRecord], seconds: f32) {
        let moves = self.gather(part, moves);
        for point in &mut self.points {
            let separation = point.separation.load(part) + point.opening(part, &moves) * seconds;
            point.separation.store(part, separation);
        }
    }

    #[inline(always)]
    pub fn iterate<S: Simd>(
        &mut self,
        part: Part<S>,
        records: &mut [TwistRecord],
        parameters: &Parameters,
        biased: bool,
    ) {
        let mut velocities = self.gather(part, records);
        let softness = match (biased, self.is_anchored) {
            (false, _) => Softness::RIGID,
            (true, true) => parameters.anchored_contact,
            (true, false) => parameters.contact,
        };
        let law = Law {
            softness,
            substep_rate: parameters.substep_rate,
            release: self.release.load(part),
            most_sag: (biased && self.is_anchored).then_some(self.most_sag.load(part)),
        };
        // The load is shared out first, or friction turns the tilt that one point gives a landing
        // box into a skid. A second soft pass would take the damping out of a stack, so only
        // pairs that bounce get one, where each bounce would enlarge the tilt.
        let lanes = self
            .restitution
            .load(part)
            .above(if biased { 0.0 } else { -1.0 });
        if lanes.any() {
            for point in self.points.iter_mut().skip(1).rev() {
                let (normal, old) = (point.normal.load(part), point.push.load(part));
                let push = point.pressed(part, point.opening(part, &velocities), &law);
                let (before, impulse) = (velocities, point.impulse.load(part));
                point.push.store(part, Wide::select(lanes, push, old));
                point.impulse.store(
                    part,
                    Vector4::select(lanes, impulse + normal * (push - old), impulse),
                );
                point.apply(
                    part,
                    &self.mobilities,
                    &mut velocities,
                    normal * (push - old),
                );
                velocities = [
                    Twist::select(lanes, velocities[0], before[0]),
                    Twist::select(lanes, velocities[1], before[1]),
                ];
            }
        }
        for point in &mut self.points {
            let (normal, velocity) = (point.normal.load(part), point.relative(part, &velocities));
            let push = point.pressed(part, normal.dot(velocity), &law);
            let (tangents, old, change) = (
                normal.tangents(),
                point.impulse.load(part),
                push - point.push.load(part),
            );
            point.push.store(part, push);
            let slip = across(tangents, velocity) + point.drag.load(part) * change;
            let grip = point.friction(
                part,
                across(tangents, old),
                slip,
                self.friction.load(part) * push,
            );
            let impulse = (normal * push + tangents[0] * grip.x)
                + (tangents[1] * grip.y + tangents[2] * grip.z);
            point.impulse.store(part, impulse);
            point.apply(part, &self.mobilities, &mut velocities, impulse - old);
        }
        self.scatter(part, records, velocities);
    }

    /// Sends back the points that would strike in the next substep. `moves` are the velocities of a
    /// move that the separations have yet to follow, if any.
    #[inline(always)]
    pub fn bounce<S: Simd>(
        &mut self,
        part: Part<S>,
        records: &mut [TwistRecord],
        moves: &[TwistRecord],
        parameters: &Parameters,
    ) {
        let (mut velocities, moves) = (self.gather(part, records), self.gather(part, moves));
        let (restitution, substep) = (self.restitution.load(part), parameters.substep);
        let gravity = parameters.gravity.broadcast(restitution) * self.falling.load(part);
        let lag = if self.is_current { 0.0 } else { substep };
        let mut any_struck = false;
        for point in &mut self.points {
            let (closing, fall) = (
                -point.opening(part, &velocities),
                point.normal.load(part).dot(gravity),
            );
            let gap =
                (point.separation.load(part) + point.opening(part, &moves) * lag).positive_part();
            let struck = gap.less((closing + fall * substep) * substep)
                & closing.above(LEAST_BOUNCE_SPEED)
                & restitution.above(0.0);
            let parting = rebound(closing, gap, restitution, fall, substep);
            point.parting.store(part, parting.or_zero(struck));
            any_struck |= struck.any();
        }
        if !any_struck {
            return;
        }
        for iteration in 0..if self.points.len() > 1 {
            BOUNCE_ITERATIONS
        } else {
            1
        } {
            for point in &mut self.points {
                let parting = point.parting.load(part);
                let old = if iteration == 0 {
                    part.splat(0.0)
                } else {
                    point.rebound.load(part)
                };
                let excess = point.opening(part, &velocities) - parting;
                let new = (old - point.mass.load(part) * excess)
                    .positive_part()
                    .or_zero(parting.above(0.0));
                point.rebound.store(part, new);
                point.apply(
                    part,
                    &self.mobilities,
                    &mut velocities,
                    point.normal.load(part) * (new - old),
                );
            }
        }
        self.scatter(part, records, velocities);
    }
}
