//! A view of [`JointKind`] that Cairn's other crates can match with no wildcard.

use super::{Axis, BallJoint, GenericJoint, JointKind, JointRow};

/// A new kind must be added here, and then fails to compile until it is drawn.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is that of `JointKind`")]
pub enum JointVariant<'a> {
    Ball(&'a BallJoint),
    Hinge(&'a Axis),
    Slider(&'a Axis),
    Fixed,
    Distance(&'a Axis),
    Gear(f32),
    Generic(&'a GenericJoint),
    Custom(&'a [JointRow]),
}

impl<'a> From<&'a JointKind> for JointVariant<'a> {
    fn from(kind: &'a JointKind) -> Self {
        match kind {
            JointKind::Ball(ball) => Self::Ball(ball),
            JointKind::Hinge(axis) => Self::Hinge(axis),
            JointKind::Slider(axis) => Self::Slider(axis),
            JointKind::Fixed => Self::Fixed,
            JointKind::Distance(axis) => Self::Distance(axis),
            JointKind::Gear(ratio) => Self::Gear(*ratio),
            JointKind::Generic(axes) => Self::Generic(axes),
            JointKind::Custom(rows) => Self::Custom(rows),
        }
    }
}
