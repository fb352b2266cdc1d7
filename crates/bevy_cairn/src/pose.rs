//! The part of a [`Transform`] that the simulation moves.

use bevy::prelude::*;
use cairn_solver::BodyState;

/// The cosine of half of 0.2 rad. Within it a straight blend of rotations is off by under 0.0001 rad.
const SMALL_TURN: f32 = 0.995;

/// A place and a rotation, with no scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub translation: Vec3,
    pub rotation: Quat,
}

impl Pose {
    /// This pose, with whatever the game changed between `before` and `after`.
    ///
    /// Each coordinate counts alone. A game that sets only the rotation, or only z, has not asked
    /// for the rest of a pose that is by now out of date.
    #[inline]
    pub fn with_edits(self, before: Self, after: Self) -> Self {
        let unedited = before.translation.cmpeq(after.translation);
        Self {
            translation: Vec3::select(unedited, self.translation, after.translation),
            rotation: if before.rotation == after.rotation {
                self.rotation
            } else {
                after.rotation
            },
        }
    }

    /// The pose `fraction` of the way to `end`. What is the same in both stays exact.
    #[inline]
    pub fn towards(self, end: Self, fraction: f32) -> Self {
        Self {
            translation: self.translation + (end.translation - self.translation) * fraction,
            rotation: if self.rotation == end.rotation {
                end.rotation
            } else if self.rotation.dot(end.rotation) > SMALL_TURN {
                self.rotation.lerp(end.rotation, fraction)
            } else {
                self.rotation.slerp(end.rotation, fraction)
            },
        }
    }

    /// Moves `transform` here, and marks it as changed only if it was elsewhere.
    #[inline]
    pub fn write_to(self, transform: &mut Mut<Transform>) {
        transform.set_if_neq(self.with_scale(transform.scale));
    }

    #[inline]
    pub fn with_scale(self, scale: Vec3) -> Transform {
        Transform {
            translation: self.translation,
            rotation: self.rotation,
            scale,
        }
    }
}

impl From<&Transform> for Pose {
    fn from(transform: &Transform) -> Self {
        Self {
            translation: transform.translation,
            rotation: transform.rotation,
        }
    }
}

impl From<BodyState> for Pose {
    fn from(state: BodyState) -> Self {
        Self {
            translation: state.position,
            rotation: state.rotation,
        }
    }
}
