//! One register of pairs, as they lie now.

use cairn_collision::contact::{Hints, Manifold, Pairing, most_points};
use cairn_collision::general::FLUSH;
use cairn_math::{LANES, Mask, Part, Real, Simd, Space, Vector, Wide};

use super::sweep_ball::SweepBall;
use crate::picks::pick;
use crate::state::body::{Bodies, Kinematics, Motion, Properties, StoredProperties};
use crate::state::contact::{Encounter, Placement, coming_motion};
use crate::tuning::collision::{PAIR_HYSTERESIS, SPIN_LOOK_AHEAD, SPIN_MARGINS};
use crate::tuning::{contact_margin, recycle_distance};

pub(super) struct Meeting<T> {
    pub pairing: Pairing<T>,
    pub motions: [Kinematics<T>; 2],
    pub properties: [Properties<T>; 2],
    swing_radii: [T; 2],
    /// The parts of the pairing's margin: for the shapes' size, and for their turning.
    pub margin: T,
    pub swing: T,
}

/// The friction and restitution between two materials.
#[inline(always)]
pub(super) fn mix<T: Real>([first, second]: &[Properties<T>; 2]) -> (T, T) {
    (
        (first.friction * second.friction).sqrt(),
        first.restitution.greater(second.restitution),
    )
}

/// How far two bodies may move on each other before their manifold is found anew. On ground that
/// does not give way it is less than the margin, so that no ledge is met unawares.
#[inline(always)]
pub(super) fn reuse_distance<T: Real>(thickness: T, both_dynamic: T::Mask) -> T {
    let distance = recycle_distance(thickness);
    T::select(
        both_dynamic,
        distance,
        distance.lesser(contact_margin(thickness)),
    )
}

#[inline(always)]
pub(super) fn gather_motions<S: Simd>(
    bodies: &Bodies,
    part: Part<S>,
    ends: &[[u32; LANES]; 2],
) -> [Kinematics<Wide<S>>; 2] {
    let (first, second) = (
        pick(part, &bodies.motions, &ends[0]),
        pick(part, &bodies.motions, &ends[1]),
    );
    [
        Motion::gather(part, |lane| first[lane]),
        Motion::gather(part, |lane| second[lane]),
    ]
}

impl<S: Simd> Meeting<Wide<S>> {
    #[inline(always)]
    pub fn gather(bodies: &Bodies, part: Part<S>, ends: &[[u32; LANES]; 2], dt: f32) -> Self {
        let motions = gather_motions(bodies, part, ends);
        let properties = [
            pick(part, &bodies.properties, &ends[0]),
            pick(part, &bodies.properties, &ends[1]),
        ];
        let space = part.space();
        let Placement { position, rotation } = Placement::within(space, &motions[0], &motions[1]);
        let (travel, spin) = coming_motion(space, &motions, dt);
        let first = StoredProperties::gather(part, |lane| properties[0][lane]);
        let second = StoredProperties::gather(part, |lane| properties[1][lane]);
        let margin = contact_margin(first.thickness.lesser(second.thickness));
        let radii = [
            pick(part, &bodies.swing_radii, &ends[0]),
            pick(part, &bodies.swing_radii, &ends[1]),
        ];
        let swing_radii = [
            part.gather_float(|lane| radii[0][lane]),
            part.gather_float(|lane| radii[1][lane]),
        ];
        let swing = space.angle(spin).lesser(part.splat(1.0)) * swing_radii[1];
        Self {
            pairing: Pairing {
                first: first.shape,
                second: second.shape,
                position,
                rotation,
                travel: space.unrotate(motions[0].rotation, travel),
                margin: margin + swing,
            },
            motions,
            properties: [first, second],
            swing_radii,
            margin,
            swing,
        }
    }
}

impl<T: Real> Meeting<T> {
    /// How long a manifold of flat faces lasts, in m.
    #[inline(always)]
    pub fn slack(&self) -> T {
        let [first, second] = [
            self.properties[0].inverse_mass,
            self.properties[1].inverse_mass,
        ];
        let thickness = self.properties[0]
            .thickness
            .lesser(self.properties[1].thickness);
        reuse_distance(thickness, first.above(0.0) & second.above(0.0))
    }

    /// Whether they are too far apart to need a pair.
    #[inline(always)]
    pub fn is_remote(&self, dt: f32) -> T::Mask {
        let first = SweepBall::new(&self.motions[0], &self.properties[0], dt);
        first.is_clear_of(
            SweepBall::new(&self.motions[1], &self.properties[1], dt),
            PAIR_HYSTERESIS,
        )
    }

    #[inline(always)]
    pub fn is_anchored(&self) -> T::Mask {
        !self.properties[0].inverse_mass.above(0.0)
    }

    #[inline(always)]
    pub fn hints(&self, guess: Vector<T>, last_gap: T) -> Hints<T> {
        let [first, second] = [
            self.properties[0].inverse_mass,
            self.properties[1].inverse_mass,
        ];
        Hints {
            guess,
            were_touching: last_gap.less(self.margin),
            thicknesses: [self.properties[0].thickness, self.properties[1].thickness],
            swing: self.swing,
            first_share: first / (first + second),
        }
    }

    /// Whether a point would brake a turning body that may in truth swing past.
    #[inline(always)]
    pub fn may_spin_past(&self, space: Space, manifold: &Manifold<T>, dt: f32) -> T::Mask {
        may_spin_past(
            space,
            (&self.motions, self.swing_radii),
            manifold,
            self.margin,
            dt,
        )
    }

    /// If they are `touching`, the manifold lasts for `slack`.
    #[inline(always)]
    pub fn encounter(
        &self,
        slack: T,
        touching: T::Mask,
        normal: Vector<T>,
        gap: T,
    ) -> Encounter<T> {
        let Pairing {
            position, rotation, ..
        } = self.pairing;
        let encounter = Encounter {
            placement: Placement { position, rotation },
            bearing: self.motions[0].rotation,
            slack,
        };
        encounter.found(touching, normal, gap, self.margin)
    }
}

/// Whether a point of `manifold` would close on its tangent, as the solver has it, while none surely
/// does on its arc. Only then is it worth following the true paths.
#[inline(always)]
pub(super) fn may_spin_past<T: Real>(
    space: Space,
    (motions, swing_radii): (&[Kinematics<T>; 2], [T; 2]),
    manifold: &Manifold<T>,
    margin: T,
    dt: f32,
) -> T::Mask {
    let [first, second] = motions;
    let spins_fast = (spins_fast(first, swing_radii[0], dt, margin)
        | spins_fast(second, swing_radii[1], dt, margin))
        & manifold.gap.above(0.0);
    if !spins_fast.any() {
        return spins_fast;
    }
    let (seconds, local) = (SPIN_LOOK_AHEAD * dt, first.rotation.conjugate().to_matrix());
    let (center, normal) = (local * (second.position - first.position), manifold.normal);
    let turns = [
        local * first.angular.scaled(seconds),
        local * second.angular.scaled(seconds),
    ];
    let travel = local * (second.linear - first.linear).scaled(seconds);
    let (mut on_tangent, mut on_arc) = (margin, margin);
    for point in &manifold.points[..most_points(space)] {
        let (a, b) = (
            turns[0].cross(point.position),
            turns[1].cross(point.position - center),
        );
        let straight = point.separation + (travel + b - a).dot(normal);
        let lift = (turns[1].cross(b) - turns[0].cross(a)).dot(normal) * 0.5;
        on_tangent = T::select(point.is_present(), straight.lesser(on_tangent), on_tangent);
        on_arc = T::select(point.is_present(), (straight + lift).lesser(on_arc), on_arc);
    }
    spins_fast & on_tangent.below(0.0) & (margin * -FLUSH).less(on_arc)
}

/// Whether a body turns so far in a step that its surface leaves its tangent by enough to see.
#[inline(always)]
fn spins_fast<T: Real>(body: &Kinematics<T>, swing_radius: T, dt: f32, margin: T) -> T::Mask {
    (margin * SPIN_MARGINS).less(body.angular.length_squared() * (0.5 * dt * dt) * swing_radius)
}
