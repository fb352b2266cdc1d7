//! Where a pair's second body is in the first one's axes, now and when they were last collided.
//!
//! A manifold is reused while the two agree closely. This contact recycling is Erin Catto's idea.

use cairn_math::{Part, Quad, Quaternion, Real, Simd, Space, Vector, Wide};
use serde::{Deserialize, Serialize};

use crate::state::body::Kinematics;
use crate::tuning::collision::SIDEWAYS_SHARE;
use crate::tuning::{MAX_RECYCLE_ANGLE, RECYCLE_ANGLE, RECYCLE_TIME};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Placement<T> {
    pub position: Vector<T>,
    pub rotation: Quaternion<T>,
}

impl<T: Real> Placement<T> {
    #[inline(always)]
    pub fn between(first: &Kinematics<T>, second: &Kinematics<T>) -> Self {
        Self::within(Space::Volume, first, second)
    }

    /// [`between`](Self::between), for less work in the plane.
    #[inline(always)]
    pub fn within(space: Space, first: &Kinematics<T>, second: &Kinematics<T>) -> Self {
        Self {
            position: space.unrotate(first.rotation, second.position - first.position),
            rotation: space.compose(first.rotation.conjugate(), second.rotation),
        }
    }

    /// The shift, and the turn as a rotation vector while it is small, from `earlier` to here.
    #[inline(always)]
    pub fn since(self, space: Space, earlier: Self) -> (Vector<T>, Vector<T>) {
        let turn = space.compose(self.rotation, earlier.rotation.conjugate());
        let twice = turn.w.constant(2.0).copysign(turn.w);
        (
            space.linear(self.position - earlier.position),
            space.angular(turn.vector() * twice),
        )
    }
}

/// How the second body is about to move on the first, in world axes.
#[inline(always)]
pub(crate) fn coming_motion<T: Real>(
    space: Space,
    [a, b]: &[Kinematics<T>; 2],
    dt: f32,
) -> (Vector<T>, Vector<T>) {
    let linear = b.linear - a.linear - space.swing(a.angular, b.position - a.position);
    (linear.scaled(dt), (b.angular - a.angular).scaled(dt))
}

/// Marks a bearing that is no rotation.
const APART: f32 = 2.0;

/// How a pair lay when it was last collided.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Encounter<T> {
    pub placement: Placement<T>,
    /// If they touched, the first body's rotation in the world. If not, the normal of a plane
    /// between them or else zero, and [`APART`].
    pub bearing: Quaternion<T>,
    /// The result holds until the shapes have moved this far on each other, in m.
    pub slack: T,
}

impl<T: Real> Encounter<T> {
    /// The same if they touch. If not, it lasts until half the `margin` is left of the `gap` along
    /// `normal`, which is zero if no one plane lies between them.
    #[inline(always)]
    pub fn found(self, touching: T::Mask, normal: Vector<T>, gap: T, margin: T) -> Self {
        let apart = Quaternion::new(normal, gap.constant(APART));
        Self {
            bearing: Quaternion::select(touching, self.bearing, apart),
            slack: T::select(touching, self.slack, (gap - margin * 0.5).positive_part()),
            ..self
        }
    }

    /// The normal of the plane between them, if they were apart.
    #[inline(always)]
    pub fn normal_or(self, otherwise: Vector<T>) -> Vector<T> {
        Vector::select(
            self.bearing.w.above(APART - 0.5),
            self.bearing.vector(),
            otherwise,
        )
    }

    /// Whether the result still holds, and will for a step of `dt` seconds. The `swing_radius` is the
    /// second body's.
    #[inline(always)]
    pub fn holds(
        self,
        space: Space,
        motions: &[Kinematics<T>; 2],
        swing_radius: T,
        dt: f32,
    ) -> T::Mask {
        let [first, second] = motions;
        let (shift, turn) = Placement::within(space, first, second).since(space, self.placement);
        let (travel, spin) = coming_motion(space, motions, dt);
        let swing = (space.angle(turn) + space.angle(spin)) * swing_radius;
        let distance = space.length(shift) + space.length(travel);

        let (is_apart, normal) = (self.bearing.w.above(APART - 0.5), self.bearing.vector());
        let closing = (-space.dot(space.unrotate(first.rotation, travel), normal)).positive_part();
        let nearing = closing - space.dot(shift, normal) + distance * SIDEWAYS_SHARE;
        let has_plane = is_apart & space.dot(normal, normal).above(0.5);
        let distance = T::select(
            has_plane,
            nearing.greater(distance * SIDEWAYS_SHARE),
            distance,
        );
        let has_arms = !self.has_turned(space, first) & space.angle(turn).below(MAX_RECYCLE_ANGLE);
        (distance + swing).less(self.slack) & (is_apart | has_arms)
    }

    #[inline(always)]
    fn from_fields([position, rotation, bearing]: [[T; 4]; 3]) -> Self {
        Self {
            placement: Placement {
                position: Vector::truncate(position),
                rotation: Quaternion::from_array(rotation),
            },
            bearing: Quaternion::from_array(bearing),
            slack: position[3],
        }
    }

    #[inline(always)]
    pub fn fields(self) -> [[T; 4]; 3] {
        let Placement { position, rotation } = self.placement;
        [
            position.extend(self.slack),
            rotation.to_array(),
            self.bearing.to_array(),
        ]
    }

    /// The bearing, brought up to `rotation` about the local `normal` only. That turn is no sway,
    /// and arms that lagged it would creep a turntable's load outward.
    #[inline(always)]
    pub fn twisted_to(self, rotation: Quaternion<T>, normal: Vector<T>) -> Quaternion<T> {
        let turn = self.bearing.conjugate() * rotation;
        // The turn is small, so cos ≈ 1 − sin²/2.
        let sine = turn.vector().dot(normal) * turn.w.sign();
        self.bearing * Quaternion::new(normal * sine, sine * sine * -0.5 + 1.0)
    }

    /// Whether the first body has turned too far in the world for the lever arms to be reused.
    #[inline(always)]
    fn has_turned(self, space: Space, first: &Kinematics<T>) -> T::Mask {
        let zero = self.slack.constant(0.0);
        let angle = (space.angle(first.angular) * RECYCLE_TIME)
            .clamped(zero + RECYCLE_ANGLE, zero + MAX_RECYCLE_ANGLE);
        // Two unit quaternions an angle θ apart differ by about θ/2.
        let change = space.rotation(first.rotation - self.bearing);
        (angle * angle * 0.25).less(change.dot(change))
    }
}

/// No motion is within this slack.
const EXPIRED: f32 = -1.0;

/// An [`Encounter`], packed: what contact recycling needs to tell whether a manifold still holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactCache(pub [Quad; 3]);

impl ContactCache {
    pub const EXPIRED: Self = {
        let unturned = Quad([0.0, 0.0, 0.0, 1.0]);
        Self([Quad([0.0, 0.0, 0.0, EXPIRED]), unturned, unturned])
    };

    #[inline(always)]
    pub fn gather<S: Simd>(part: Part<S>, record: impl Fn(usize) -> Self) -> Encounter<Wide<S>> {
        Encounter::from_fields(part.gather_record(|lane| record(lane).0))
    }

    /// Keeps the placement, but has the pair collided again at the next step.
    pub fn expire(&mut self) {
        let encounter = self.unpack();
        self.0 = Quad::pack(
            Encounter {
                slack: EXPIRED,
                ..encounter
            }
            .fields(),
        );
    }

    pub fn unpack(self) -> Encounter<f32> {
        Encounter::from_fields(Quad::unpack(self.0))
    }

    pub fn placement(self) -> Placement<f32> {
        self.unpack().placement
    }
}
