//! Where a pair's second body is in the first one's axes, now and when they were last collided.
//!
//! A manifold is reused while the two agree closely. This contact recycling is Erin Catto's idea.

use cairn_math::{Part, Quad, Quaternion, Real, Simd, Vector, Wide};

use crate::body::Kinematics;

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

    #[inline(always)]
    fn from_fields([position, rotation]: [[T; 4]; 2]) -> Self {
        Self {
            position: Vector::truncate(position),
            rotation: Quaternion::from_array(rotation),
        }
    }

    /// The shift, and the turn as a rotation vector while it is small, from `earlier` to here.
    #[inline(always)]
    pub fn since(self, earlier: Self) -> (Vector<T>, Vector<T>) {
        let turn = self.rotation * earlier.rotation.conjugate();
        let twice = turn.w.constant(2.0).copysign(turn.w);
        (self.position - earlier.position, turn.vector() * twice)
    }

    /// The fields of an [`Anchor`] here, good for `slack` metres of motion.
    #[inline(always)]
    pub fn anchor_fields(self, slack: T) -> [[T; 4]; 2] {
        [self.position.extend(slack), self.rotation.to_array()]
    }
}

/// The placement at the last collision, and how far from it the result still holds.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Anchor(pub [Quad; 2]);

impl Anchor {
    pub const EXPIRED: Self = Self([Quad([0.0, 0.0, 0.0, -1.0]), Quad([0.0, 0.0, 0.0, 1.0])]);

    /// The placement and the slack.
    #[inline(always)]
    pub fn gather<S: Simd>(
        part: Part<S>,
        record: impl Fn(usize) -> Self,
    ) -> (Placement<Wide<S>>, Wide<S>) {
        let fields = part.gather_record(|lane| record(lane).0);
        (Placement::from_fields(fields), fields[0][3])
    }

    pub fn placement(self) -> Placement<f32> {
        Placement::from_fields(self.0.map(|quad| quad.0))
    }
}
