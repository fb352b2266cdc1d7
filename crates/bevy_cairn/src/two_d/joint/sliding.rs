//! Joints that let anchors move apart. Their lengths are in units, whatever the bodies' scale.

use bevy::math::DQuat;
use bevy::prelude::*;
use cairn_solver::{Axis, JointKind, atan2, builders, turn_about_z};

use super::{slide, turn};
use crate::JointMotor;
use crate::components::joint::Joint;
use crate::components::joint::attachment::Attachment;
use crate::space::Space;
use crate::sync::refusals::Refused;

/// The turn that takes x to `axis`, as the mirrors of `scale` show that.
fn turn_to(name: &str, axis: Vec2, scale: Vec3) -> Result<DQuat, Refused> {
    match (axis * scale.truncate().signum()).try_normalize() {
        Some(way) => Ok(turn_about_z(atan2(way.y, way.x)).as_dquat()),
        None => Err(format!("the {name} axis must be a direction, but is {axis}").into()),
    }
}

/// A slider: lets the second body move along one axis of the first, and not turn.
///
/// Its travel is zero where the two anchors coincide.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "PrismaticJoint2d"]
pub struct PrismaticJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// In the axes of the first body's basis; x by default.
    pub slider_axis: Vec2,
    /// The least and the greatest travel.
    pub limits: Option<(f32, f32)>,
    /// What drives it.
    pub motor: Option<JointMotor>,
}

builders!(PrismaticJoint { with_slider_axis(slider_axis: Vec2), with_motor(motor: JointMotor) });

impl PrismaticJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            slider_axis: Vec2::X,
            limits: None,
            motor: None,
        }
    }

    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub const fn with_limits(mut self, min: f32, max: f32) -> Self {
        self.limits = Some((min, max));
        self
    }
}

impl Joint for PrismaticJoint {
    fn kind_and_turn(&self, scale: Vec3, space: Space) -> Result<(JointKind, DQuat), Refused> {
        let kind = JointKind::Slider(slide(self.limits, self.motor, space));
        Ok((kind, turn_to("slider", self.slider_axis, scale)?))
    }
}

/// A wheel on its suspension: the second body turns, and slides on a spring along one axis of the first.
///
/// The spring is at rest where the two anchors coincide.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::two_d::prelude::*;
/// fn mount(car: Entity, wheel: Entity, hub: Vec2) -> WheelJoint {
///     WheelJoint::new(car, wheel)
///         .with_anchor(hub)
///         .with_spring(30_000.0, 3_000.0)
///         .with_limits(-0.2, 0.2)
///         // Clockwise, and so to the right.
///         .with_motor(JointMotor::velocity(-20.0, 1_500.0))
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "WheelJoint2d"]
pub struct WheelJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// In the axes of the first body's basis; y by default.
    pub suspension_axis: Vec2,
    /// The least and the greatest travel along that. Two zeros make it rigid.
    pub limits: Option<(f32, f32)>,
    /// In kg/s², whatever the length unit; 100 by default. A mass m on it bounces at √(stiffness / m) rad/s.
    pub stiffness: f32,
    /// In kg/s; 10 by default. With 2·√(stiffness·m) it no longer bounces.
    pub damping: f32,
    /// What turns the wheel, counter-clockwise. At speed 0 it is a brake.
    pub motor: Option<JointMotor>,
}

builders!(WheelJoint { with_suspension_axis(suspension_axis: Vec2), with_motor(motor: JointMotor) });

impl WheelJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            suspension_axis: Vec2::Y,
            limits: None,
            stiffness: 100.0,
            damping: 10.0,
            motor: None,
        }
    }

    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub const fn with_limits(mut self, min: f32, max: f32) -> Self {
        self.limits = Some((min, max));
        self
    }

    /// Sets [`stiffness`](Self::stiffness) and [`damping`](Self::damping).
    #[must_use]
    pub const fn with_spring(mut self, stiffness: f32, damping: f32) -> Self {
        (self.stiffness, self.damping) = (stiffness, damping);
        self
    }
}

impl Joint for WheelJoint {
    fn kind_and_turn(&self, scale: Vec3, space: Space) -> Result<(JointKind, DQuat), Refused> {
        let spring = JointMotor::spring(0.0, self.stiffness, self.damping);
        let kind = JointKind::generic(
            [
                slide(self.limits, Some(spring), space),
                Axis::LOCKED,
                Axis::LOCKED,
            ],
            [
                Axis::LOCKED,
                Axis::LOCKED,
                turn(None, self.motor, scale, space),
            ],
        );
        Ok((kind, turn_to("suspension", self.suspension_axis, scale)?))
    }
}

/// A rod or a rope: keeps the distance between two anchors within limits. With a motor it is a
/// winch or a ram.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "DistanceJoint2d"]
pub struct DistanceJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// The least and the greatest distance; both zero by default.
    pub limits: (f32, f32),
    /// What drives it.
    pub motor: Option<JointMotor>,
}

builders!(DistanceJoint { with_motor(motor: JointMotor) });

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

    /// Makes it a rod of this length.
    #[must_use]
    pub const fn with_length(self, length: f32) -> Self {
        self.with_limits(length, length)
    }

    /// Makes it a rope of this length.
    #[must_use]
    pub const fn with_max_length(self, length: f32) -> Self {
        self.with_limits(0.0, length)
    }
}

impl Joint for DistanceJoint {
    fn kind_and_turn(&self, _: Vec3, space: Space) -> Result<(JointKind, DQuat), Refused> {
        let axis = slide(Some(self.limits), self.motor, space);
        Ok((JointKind::Distance(axis), DQuat::IDENTITY))
    }
}

/// Pulls and pushes between two anchors by Hooke's law.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "SpringJoint2d"]
pub struct SpringJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// The length at which it has no force; 0 by default.
    pub rest_length: f32,
    /// In kg/s², whatever the length unit; 100 by default.
    pub stiffness: f32,
    /// In kg/s; 0 by default.
    pub damping: f32,
}

builders!(SpringJoint { with_rest_length(rest_length: f32), with_stiffness(stiffness: f32), with_damping(damping: f32) });

impl SpringJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            rest_length: 0.0,
            stiffness: 100.0,
            damping: 0.0,
        }
    }
}

impl Joint for SpringJoint {
    fn kind_and_turn(&self, _: Vec3, space: Space) -> Result<(JointKind, DQuat), Refused> {
        let kind = JointKind::spring(space.metres(self.rest_length), self.stiffness, self.damping);
        Ok((kind, DQuat::IDENTITY))
    }
}
