//! Joints that govern how bodies turn on each other.

use bevy::math::DQuat;
use bevy::prelude::*;
use cairn_solver::{JointKind, builders};

use super::turn;
use crate::JointMotor;
use crate::components::joint::Joint;
use crate::components::joint::attachment::Attachment;
use crate::space::Space;
use crate::sync::refusals::Refused;

/// Welds two bodies, so that the frame on one stays on the frame on the other.
///
/// To weld them as they lie, give [`with_anchor`](Self::with_anchor) and
/// [`with_basis`](Self::with_basis), which is an angle in rad.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "FixedJoint2d"]
pub struct FixedJoint {
    #[entities]
    pub(super) attachment: Attachment,
}

impl FixedJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self { attachment }
    }
}

impl Joint for FixedJoint {
    fn kind_and_turn(&self, _: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        Ok((JointKind::Fixed, DQuat::IDENTITY))
    }
}

/// A pin: holds two anchors together, and lets the bodies turn.
///
/// Its angle is that of the second body, counter-clockwise, and is zero where the two bases
/// coincide. With limits or a motor it counts whole turns.
///
/// Like every joint, it waits until both entities are bodies, and is idle while either is gone.
/// Despawn it, remove the component or add [`JointDisabled`](crate::JointDisabled) to let go. An
/// entity holds one joint.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "RevoluteJoint2d"]
pub struct RevoluteJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// The least and the greatest angle, in rad. They may be more than a turn apart.
    pub angle_limits: Option<(f32, f32)>,
    /// What drives it.
    pub motor: Option<JointMotor>,
}

builders!(RevoluteJoint { with_motor(motor: JointMotor) });

impl RevoluteJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            angle_limits: None,
            motor: None,
        }
    }

    /// Sets [`angle_limits`](Self::angle_limits).
    #[must_use]
    pub const fn with_angle_limits(mut self, min: f32, max: f32) -> Self {
        self.angle_limits = Some((min, max));
        self
    }
}

impl Joint for RevoluteJoint {
    fn kind_and_turn(&self, scale: Vec3, space: Space) -> Result<(JointKind, DQuat), Refused> {
        let axis = turn(self.angle_limits, self.motor, scale, space);
        Ok((JointKind::Hinge(axis), DQuat::IDENTITY))
    }
}

/// Ties the turning of two bodies together, as teeth or a belt would.
///
/// It holds nothing else, so give each wheel a [`RevoluteJoint`] too. The rates are taken against
/// the world, not against what carries the axles.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "GearJoint2d"]
pub struct GearJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// Turns of the second body for one of the first; -1 by default. Meshing teeth make it
    /// negative, and a belt positive.
    pub ratio: f32,
}

builders!(GearJoint { with_ratio(ratio: f32) });

impl GearJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            ratio: -1.0,
        }
    }
}

impl Joint for GearJoint {
    fn kind_and_turn(&self, _: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        Ok((JointKind::Gear(self.ratio), DQuat::IDENTITY))
    }
}
