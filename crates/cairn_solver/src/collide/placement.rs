//! Where a pair's second body is in the first one's axes, now and when they were last collided.
//!
//! A manifold is reused while the two agree closely. This contact recycling is Erin Catto's idea.

use cairn_math::{Part, Quad, Quaternion, Real, Simd, Vector, Wide};

use crate::body::Kinematics;
use crate::tuning::{MAX_RECYCLE_DISTANCE, RECYCLE_ANGLE};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement<T> {
    pub position: Vector<T>,
    pub rotation: Quaternion<T>,
}

impl<T: Real> Placement<T> {
    #[inline(always)]
    pub fn between(first: &Kinematics<T>, second: &Kinematics<T>) -> Self {
        Self {
            position: first.rotation.unrotate(second.position - first.position),
            rotation: first.rotation.conjugate() * second.rotation,
        }
    }

    /// The shift, and the turn as a rotation vector while it is small, from `earlier` to here.
    #[inline(always)]
    pub fn since(self, earlier: Self) -> (Vector<T>, Vector<T>) {
        let turn = self.rotation * earlier.rotation.conjugate();
        let twice = turn.w.constant(2.0).copysign(turn.w);
        (self.position - earlier.position, turn.vector() * twice)
    }
}

/// How a pair lay when it was last collided.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encounter<T> {
    pub placement: Placement<T>,
    /// The first body's rotation in the world.
    pub bearing: Quaternion<T>,
    /// The result holds until the shapes have moved this far on each other, in m.
    pub slack: T,
}

impl<T: Real> Encounter<T> {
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
    pub fn has_turned(self, rotation: Quaternion<T>) -> T::Mask {
        // Two unit quaternions an angle θ apart differ by about θ/2.
        let change = rotation - self.bearing;
        let has_turned = change
            .dot(change)
            .above(0.25 * RECYCLE_ANGLE * RECYCLE_ANGLE);
        // Only a pair that is apart, and so has no arms, gets more slack than this.
        has_turned & !self.slack.above(MAX_RECYCLE_DISTANCE)
    }
}

/// A [`Encounter`], packed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor(pub [Quad; 3]);

impl Anchor {
    pub const EXPIRED: Self = {
        let unturned = Quad([0.0, 0.0, 0.0, 1.0]);
        Self([Quad([0.0, 0.0, 0.0, -1.0]), unturned, unturned])
    };

    #[inline(always)]
    pub fn gather<S: Simd>(part: Part<S>, record: impl Fn(usize) -> Self) -> Encounter<Wide<S>> {
        Encounter::from_fields(part.gather_record(|lane| record(lane).0))
    }

    /// Keeps the placement, but has the pair collided again at the next step.
    pub fn expire(&mut self) {
        self.0[0].0[3] = Self::EXPIRED.0[0].0[3];
    }

    pub fn placement(self) -> Placement<f32> {
        Encounter::from_fields(self.0.map(|quad| quad.0)).placement
    }
}
