//! The public description of a joint, and of what it carries.

use cairn_common::Motor;
use cairn_math::four::{Bivector, Rotor};
use cairn_math::glam::Vec4;

use crate::BodyId;

/// What a joint allows. Every kind holds its two anchors together.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// It turns in all six planes.
    Ball,
    /// It turns only in its frames' xy plane, where a motor may drive it.
    Hinge(Option<Motor>),
    /// It turns in its frames' xy and zw planes, independently. Each may have a motor.
    DoubleHinge([Option<Motor>; 2]),
    /// It does not turn.
    Fixed,
}

impl JointKind {
    /// Those of the xy and zw planes.
    pub(crate) fn motors(self) -> [Option<Motor>; 2] {
        match self {
            Self::Hinge(motor) => [motor, None],
            Self::DoubleHinge(motors) => motors,
            Self::Ball | Self::Fixed => [None; 2],
        }
    }
}

/// A joint's place on a body, in that body's own axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointFrame {
    /// From the body's origin, in m.
    pub anchor: Vec4,
    /// The joint's axes.
    pub basis: Rotor,
}

impl JointFrame {
    /// The frame with this anchor and these axes.
    pub const fn new(anchor: Vec4, basis: Rotor) -> Self {
        Self { anchor, basis }
    }
}

/// A joint to be added to a [`World`](crate::World).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointDef {
    /// What it allows.
    pub kind: JointKind,
    /// What it joins. One may be [`BodyId::WORLD`].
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

/// Where a joint is, and its load at the end of the last step in which it was awake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// On the second body, in world axes, in N.
    pub force: Vec4,
    /// On the second body about its anchor, in world planes, in N·m. Motors are included.
    pub torque: Bivector,
    /// In world space. Their distance is the joint's error.
    pub anchors: [Vec4; 2],
    /// A hinge's turn in its xy and zw planes, in rad, counting whole turns.
    pub angles: [f32; 2],
}
