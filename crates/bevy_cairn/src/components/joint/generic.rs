//! Joints that govern all six axes.

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use cairn_solver::JointKind;

use super::Joint;
use super::attachment::Attachment;
use crate::JointAxis;
use crate::hierarchy::mirror_axis;
use crate::space::Space;
use crate::sync::refusals::Refused;

/// Welds two bodies, so that the frame on one stays on the frame on the other.
///
/// To weld them as they lie, give [`with_anchor`](Self::with_anchor) and
/// [`with_basis`](Self::with_basis).
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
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
    fn kind_and_turn(&self, _scale: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        Ok((JointKind::Fixed, DQuat::IDENTITY))
    }
}

/// Any mix of free, limited, locked and driven axes. All six start locked.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// /// A wheel that rolls about x, on a spring along y.
/// fn suspension(car: Entity, wheel: Entity) -> GenericJoint {
///     let spring = JointAxis::limited(-0.2, 0.2).with_motor(JointMotor::spring(0.0, 4e4, 3e3));
///     GenericJoint::new(car, wheel)
///         .with_linear_axes([JointAxis::LOCKED, spring, JointAxis::LOCKED])
///         .with_angular_axes([JointAxis::FREE, JointAxis::LOCKED, JointAxis::LOCKED])
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct GenericJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// Slides along the x, y and z of the first body's basis.
    pub linear_axes: [JointAxis; 3],
    /// The twist about x, of any size, then the swing of x about y and about z, which must stay
    /// short of half a turn.
    pub angular_axes: [JointAxis; 3],
}

impl GenericJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            linear_axes: [JointAxis::LOCKED; 3],
            angular_axes: [JointAxis::LOCKED; 3],
        }
    }

    /// Sets [`linear_axes`](Self::linear_axes).
    #[must_use]
    pub const fn with_linear_axes(mut self, axes: [JointAxis; 3]) -> Self {
        self.linear_axes = axes;
        self
    }

    /// Sets [`angular_axes`](Self::angular_axes).
    #[must_use]
    pub const fn with_angular_axes(mut self, axes: [JointAxis; 3]) -> Self {
        self.angular_axes = axes;
        self
    }
}

impl Joint for GenericJoint {
    fn kind_and_turn(&self, scale: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        let mirrored = |axes: [JointAxis; 3], signs: Vec3| {
            [0, 1, 2].map(|index| axes[index].to_engine(signs[index]))
        };
        let linear = mirrored(self.linear_axes, scale.signum());
        let angular = mirrored(self.angular_axes, mirror_axis(DVec3::ONE, scale).as_vec3());
        Ok((JointKind::generic(linear, angular), DQuat::IDENTITY))
    }
}
