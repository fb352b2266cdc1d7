//! Joints that let anchors move apart. Their lengths are in metres, whatever the bodies' scale.

use bevy::math::DQuat;
use bevy::prelude::*;
use cairn_solver::JointKind;

use super::attachment::Attachment;
use super::{Joint, turn_to};
use crate::space::Space;
use crate::sync::refusals::Refused;
use crate::{JointAxis, JointMotor};

/// A slider: lets the second body move along one axis of the first, and not turn.
///
/// Its travel is zero where the two anchors coincide.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct PrismaticJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// In the axes of the first body's basis; x by default.
    pub slider_axis: Vec3,
    /// The least and the greatest travel, in m.
    pub limits: Option<(f32, f32)>,
    /// What drives it.
    pub motor: Option<JointMotor>,
}

impl PrismaticJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            slider_axis: Vec3::X,
            limits: None,
            motor: None,
        }
    }

    /// Sets [`slider_axis`](Self::slider_axis).
    #[must_use]
    pub const fn with_slider_axis(mut self, axis: Vec3) -> Self {
        self.slider_axis = axis;
        self
    }

    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub const fn with_limits(mut self, min: f32, max: f32) -> Self {
        self.limits = Some((min, max));
        self
    }

    /// Sets [`motor`](Self::motor).
    #[must_use]
    pub const fn with_motor(mut self, motor: JointMotor) -> Self {
        self.motor = Some(motor);
        self
    }
}

impl Joint for PrismaticJoint {
    fn kind_and_turn(&self, scale: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        let turn = turn_to("slider", (self.slider_axis * scale.signum()).as_dvec3())?;
        let axis = JointAxis::new(self.limits, self.motor);
        Ok((JointKind::Slider(axis.to_engine(1.0)), turn))
    }
}

/// A rod or a rope: keeps the distance between two anchors within limits. With a motor it is a
/// winch or a ram.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct DistanceJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// The least and the greatest distance, in m; both zero by default.
    pub limits: (f32, f32),
    /// What drives it.
    pub motor: Option<JointMotor>,
}

impl DistanceJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            limits: (0.0, 0.0),
            motor: None,
        }
    }

    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub const fn with_limits(mut self, min: f32, max: f32) -> Self {
        self.limits = (min, max);
        self
    }

    /// Makes it a rod of this length, in m.
    #[must_use]
    pub const fn with_length(mut self, length: f32) -> Self {
        self.limits = (length, length);
        self
    }

    /// Makes it a rope of this length, in m.
    #[must_use]
    pub const fn with_max_length(mut self, length: f32) -> Self {
        self.limits = (0.0, length);
        self
    }

    /// Sets [`motor`](Self::motor).
    #[must_use]
    pub const fn with_motor(mut self, motor: JointMotor) -> Self {
        self.motor = Some(motor);
        self
    }
}

impl Joint for DistanceJoint {
    fn kind_and_turn(&self, _scale: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        let axis = JointAxis::new(Some(self.limits), self.motor);
        Ok((JointKind::Distance(axis.to_engine(1.0)), DQuat::IDENTITY))
    }
}

/// Pulls and pushes between two anchors by Hooke's law.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct SpringJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// The length at which it has no force, in m; 0 by default.
    pub rest_length: f32,
    /// In N/m; 100 by default.
    pub stiffness: f32,
    /// In N·s/m; 0 by default.
    pub damping: f32,
}

impl SpringJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            rest_length: 0.0,
            stiffness: 100.0,
            damping: 0.0,
        }
    }

    /// Sets [`rest_length`](Self::rest_length).
    #[must_use]
    pub const fn with_rest_length(mut self, length: f32) -> Self {
        self.rest_length = length;
        self
    }

    /// Sets [`stiffness`](Self::stiffness).
    #[must_use]
    pub const fn with_stiffness(mut self, stiffness: f32) -> Self {
        self.stiffness = stiffness;
        self
    }

    /// Sets [`damping`](Self::damping).
    #[must_use]
    pub const fn with_damping(mut self, damping: f32) -> Self {
        self.damping = damping;
        self
    }
}

impl Joint for SpringJoint {
    fn kind_and_turn(&self, _scale: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        let kind = JointKind::spring(self.rest_length, self.stiffness, self.damping);
        Ok((kind, DQuat::IDENTITY))
    }
}
