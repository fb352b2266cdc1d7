//! The public description of a joint, and of what it carries.

use cairn_math::glam::{DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::JointKind;
use crate::id::{BodyId, JointId};

/// A joint's place on a body, in that body's own axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JointFrame {
    /// From the body's origin, in m. On [`BodyId::WORLD`], from the [world's](crate::World::set_origin)
    /// as it is when the joint is added or set.
    pub anchor: Vec3,
    /// The joint's axes. Hinges, sliders, gears and twists use x. In the plane, all that turns
    /// does so about z.
    pub basis: Quat,
}

/// A joint to be added to a [`World`](crate::World).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JointDef {
    /// What it allows.
    pub kind: JointKind,
    /// What it joins. One may be [`BodyId::WORLD`].
    pub bodies: [BodyId; 2],
    /// Where it is on each. By default, at their origins.
    pub frames: [JointFrame; 2],
    /// In place of the anchor on [`BodyId::WORLD`]: in m from the world's centre.
    pub exact_anchor: Option<DVec3>,
    /// Whether the two bodies still collide with each other. False by default.
    pub collide: bool,
    /// It breaks when [`JointState::force`] is larger, in N. Infinite by default.
    pub break_force: f32,
    /// It breaks when [`JointState::torque`] is larger, in N·m. Infinite by default.
    pub break_torque: f32,
    /// Against sliding in N·s/m, and against turning in N·m·s/rad, on each axis that is not rigid
    /// and has no motor. Zero by default.
    pub damping: [f32; 2],
    /// How far its locked axes give: in m/N, and in rad/(N·m). Limits stay hard. Zero by default.
    pub compliance: [f32; 2],
}

crate::builders!(JointDef { with_exact_anchor(exact_anchor: DVec3) });

impl JointDef {
    /// A joint between the origins of two bodies.
    pub fn new(kind: JointKind, first: BodyId, second: BodyId) -> Self {
        Self {
            kind,
            bodies: [first, second],
            frames: [JointFrame::default(); 2],
            exact_anchor: None,
            collide: false,
            break_force: f32::INFINITY,
            break_torque: f32::INFINITY,
            damping: [0.0; 2],
            compliance: [0.0; 2],
        }
    }

    /// Sets [`frames`](Self::frames).
    pub fn with_frames(self, first: JointFrame, second: JointFrame) -> Self {
        let frames = [first, second];
        Self { frames, ..self }
    }

    /// Sets [`break_force`](Self::break_force) and [`break_torque`](Self::break_torque).
    pub fn with_strength(self, break_force: f32, break_torque: f32) -> Self {
        Self {
            break_force,
            break_torque,
            ..self
        }
    }
}

/// Where a joint is, and its mean load over the last step in which it was awake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JointState {
    /// On the second body, in world axes, in N. Limits and motors are included.
    pub force: Vec3,
    /// On the second body about its anchor, in world axes, in N·m.
    pub torque: Vec3,
    /// In world space. For joined anchors, their distance is the joint's error.
    pub anchors: [Vec3; 2],
    /// The second frame's turn about x, or in the plane about z, in rad. With a limit or motor on it,
    /// it counts whole turns.
    pub angle: f32,
    /// The second anchor along the first frame's axes, in m. A slider's travel is its x.
    pub offset: Vec3,
}

/// A joint that carried more than its strength, and was removed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BrokenJoint {
    /// It names nothing now.
    pub id: JointId,
    /// What it joined.
    pub bodies: [BodyId; 2],
    /// Its place and load in the step that broke it.
    pub state: JointState,
}
