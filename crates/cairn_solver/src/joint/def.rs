//! The public description of a joint.

use cairn_math::glam::{Quat, Vec3};

use crate::BodyId;
use crate::error::{Error, require};

/// A joint's place on a body, in that body's own axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointFrame {
    /// From the body's origin, in m.
    pub anchor: Vec3,
    /// The joint's axes. A hinge turns about x.
    pub basis: Quat,
}

/// Holds two anchors together, and leaves all turning free.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BallJoint {}

/// Holds two anchors and their x axes together. Its angle is 0 where the frames coincide.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HingeJoint {
    /// The least and greatest angle, in rad. They may be more than a turn apart.
    pub limits: Option<[f32; 2]>,
}

/// What a joint allows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// Any turn about the anchor.
    Ball(BallJoint),
    /// A turn about one axis.
    Hinge(HingeJoint),
    /// Nothing: the frames coincide.
    Fixed,
}

impl JointKind {
    /// A ball joint.
    pub fn ball() -> Self {
        Self::Ball(BallJoint::default())
    }

    /// A hinge with no limits.
    pub fn hinge() -> Self {
        Self::Hinge(HingeJoint::default())
    }

    /// A hinge whose angle stays from `low` to `high` rad.
    pub fn limited_hinge(low: f32, high: f32) -> Self {
        let limits = Some([low, high]);
        Self::Hinge(HingeJoint { limits })
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let Self::Hinge(HingeJoint {
            limits: Some([low, high]),
        }) = *self
        else {
            return Ok(());
        };
        require(
            low.is_finite() && high.is_finite() && low <= high,
            "a hinge's limits",
            "finite, with the lower first",
            format_args!("[{low}, {high}]"),
        )
    }
}

/// A joint to be added to a [`World`](crate::World).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointDef {
    /// What it allows.
    pub kind: JointKind,
    /// What it joins.
    pub bodies: [BodyId; 2],
    /// Where it is on each. By default, at their origins.
    pub frames: [JointFrame; 2],
    /// Whether the two bodies still collide with each other. False by default.
    pub collide: bool,
}

impl JointDef {
    /// A joint between the origins of two bodies.
    pub fn new(kind: JointKind, first: BodyId, second: BodyId) -> Self {
        Self {
            kind,
            bodies: [first, second],
            frames: [JointFrame::default(); 2],
            collide: false,
        }
    }

    /// Sets [`frames`](Self::frames).
    pub fn with_frames(self, first: JointFrame, second: JointFrame) -> Self {
        let frames = [first, second];
        Self { frames, ..self }
    }
}

/// What a joint carried at the end of the last step in which it was awake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// On the second body, in world axes, in N.
    pub force: Vec3,
    /// On the second body about its anchor, in world axes, in N·m.
    pub torque: Vec3,
    /// In world space. For joined anchors, their distance is the joint's error.
    pub anchors: [Vec3; 2],
    /// The second frame's turn about x, in rad. With limits it counts whole turns.
    pub angle: f32,
}
