//! Joints that let bodies turn.

use bevy::math::DQuat;
use bevy::prelude::*;
use cairn_solver::{BallJoint, JointKind};

use super::attachment::Attachment;
use super::{Joint, turn_to};
use crate::hierarchy::mirror_axis;
use crate::space::Space;
use crate::sync::refusals::Refused;
use crate::{JointAxis, JointMotor, SphericalMotor};

/// Holds a point of one body to a point of another, and lets them turn: a ball and socket.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn hang(mut commands: Commands) {
///     let below = Transform::from_xyz(0.0, 2.0, 0.0);
///     let lamp = commands.spawn((RigidBody::Dynamic, Collider::sphere(0.3), below)).id();
///     commands.spawn(SphericalJoint::to_world(lamp).with_anchor(Vec3::Y * 4.0));
/// }
/// ```
///
/// Like every joint, it waits until both entities are bodies, and is idle while either is gone.
/// Despawn it, remove the component or add [`JointDisabled`](crate::JointDisabled) to let go. An entity holds one joint.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct SphericalJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// The middle of the cone, in the axes of each body's basis; y by default.
    pub twist_axis: Vec3,
    /// The greatest angle between the two bodies' twist axes, from 0 to π rad.
    pub swing_limit: Option<f32>,
    /// The least and the greatest turn about the twist axis, in rad.
    pub twist_limits: Option<(f32, f32)>,
    /// What turns it.
    pub motor: Option<SphericalMotor>,
}

impl SphericalJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            twist_axis: Vec3::Y,
            swing_limit: None,
            twist_limits: None,
            motor: None,
        }
    }

    /// Sets [`twist_axis`](Self::twist_axis).
    #[must_use]
    pub const fn with_twist_axis(mut self, axis: Vec3) -> Self {
        self.twist_axis = axis;
        self
    }

    /// Sets [`swing_limit`](Self::swing_limit).
    #[must_use]
    pub const fn with_swing_limit(mut self, half_angle: f32) -> Self {
        self.swing_limit = Some(half_angle);
        self
    }

    /// Sets [`twist_limits`](Self::twist_limits).
    #[must_use]
    pub const fn with_twist_limits(mut self, min: f32, max: f32) -> Self {
        self.twist_limits = Some((min, max));
        self
    }

    /// Sets [`motor`](Self::motor).
    #[must_use]
    pub const fn with_motor(mut self, motor: SphericalMotor) -> Self {
        self.motor = Some(motor);
        self
    }
}

impl Joint for SphericalJoint {
    fn kind_and_turn(&self, scale: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        let turn = turn_to("twist", mirror_axis(self.twist_axis.as_dvec3(), scale))?;
        let mut ball = BallJoint::default();
        ball.cone = self.swing_limit;
        ball.twist = self.twist_limits.map(Into::into);
        ball.motor = self.motor.map(|motor| motor.to_engine(scale, turn));
        Ok((JointKind::Ball(ball), turn))
    }
}

/// A hinge: holds two anchors together, and lets the bodies turn about one axis.
///
/// Its angle is that of the second body about the axis, by the right-hand rule, and is zero where
/// the two bases coincide. With limits or a motor it counts whole turns.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct RevoluteJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// In the axes of each body's basis; z by default.
    pub hinge_axis: Vec3,
    /// The least and the greatest angle, in rad. They may be more than a turn apart.
    pub angle_limits: Option<(f32, f32)>,
    /// What drives it.
    pub motor: Option<JointMotor>,
}

impl RevoluteJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            hinge_axis: Vec3::Z,
            angle_limits: None,
            motor: None,
        }
    }

    /// Sets [`hinge_axis`](Self::hinge_axis).
    #[must_use]
    pub const fn with_hinge_axis(mut self, axis: Vec3) -> Self {
        self.hinge_axis = axis;
        self
    }

    /// Sets [`angle_limits`](Self::angle_limits).
    #[must_use]
    pub const fn with_angle_limits(mut self, min: f32, max: f32) -> Self {
        self.angle_limits = Some((min, max));
        self
    }

    /// Sets [`motor`](Self::motor).
    #[must_use]
    pub const fn with_motor(mut self, motor: JointMotor) -> Self {
        self.motor = Some(motor);
        self
    }
}

impl Joint for RevoluteJoint {
    fn kind_and_turn(&self, scale: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        let turn = turn_to("hinge", mirror_axis(self.hinge_axis.as_dvec3(), scale))?;
        let axis = JointAxis::new(self.angle_limits, self.motor);
        Ok((JointKind::Hinge(axis.to_engine(1.0)), turn))
    }
}

/// Ties the turning of two bodies together, as teeth or a belt would.
///
/// It holds nothing else, so give each wheel a [`RevoluteJoint`] too. The rates are taken against
/// the world, not against what carries the axles.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct GearJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// The axle, in the axes of each body's basis; z by default.
    pub axis: Vec3,
    /// Turns of the second body for one of the first; -1 by default. Meshing teeth make it
    /// negative, and a belt positive.
    pub ratio: f32,
}

impl GearJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            axis: Vec3::Z,
            ratio: -1.0,
        }
    }

    /// Sets [`axis`](Self::axis).
    #[must_use]
    pub const fn with_axis(mut self, axis: Vec3) -> Self {
        self.axis = axis;
        self
    }

    /// Sets [`ratio`](Self::ratio).
    #[must_use]
    pub const fn with_ratio(mut self, ratio: f32) -> Self {
        self.ratio = ratio;
        self
    }
}

impl Joint for GearJoint {
    fn kind_and_turn(&self, scale: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        let turn = turn_to("gear", mirror_axis(self.axis.as_dvec3(), scale))?;
        Ok((JointKind::Gear(self.ratio), turn))
    }
}
