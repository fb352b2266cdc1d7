//! A constraint of the game's own.

use bevy::math::DQuat;
use bevy::prelude::*;
use cairn_solver::{JointKind, builders};

use super::Joint;
use super::attachment::Attachment;
use crate::JointAxis;
use crate::hierarchy::mirror_axis;
use crate::space::Space;
use crate::sync::refusals::Refused;

/// Holds, limits or drives the value `linear · slides + angular · turns − offset`.
///
/// The slides and turns are the six axes of a [`GenericJoint`](crate::GenericJoint), in m and rad.
/// So the factors are the row's Jacobian in the first body's basis.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointRow {
    /// The factors on the slides along x, y and z.
    pub linear: Vec3,
    /// The factors on the twist about x, and on the swings about y and z.
    pub angular: Vec3,
    /// Zero by default.
    pub offset: f32,
    /// What the value may do. By default it is locked at zero.
    pub axis: JointAxis,
}

builders!(JointRow { with_offset(offset: f32), with_axis(axis: JointAxis) });

impl JointRow {
    /// A row with these factors, which is held at zero.
    pub const fn new(linear: Vec3, angular: Vec3) -> Self {
        Self {
            linear,
            angular,
            offset: 0.0,
            axis: JointAxis::LOCKED,
        }
    }
}

/// A constraint of your own, as one to six rows. They are solved with all other joints, and may be
/// rewritten in every tick to follow a curve.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// /// A nut that travels `pitch` m along x for each radian that it turns.
/// fn screw(nut: Entity, pitch: f32) -> CustomJoint {
///     CustomJoint::to_world(nut).with_rows([
///         JointRow::new(Vec3::X, Vec3::X * -pitch),
///         JointRow::new(Vec3::Y, Vec3::ZERO),
///         JointRow::new(Vec3::Z, Vec3::ZERO),
///         JointRow::new(Vec3::ZERO, Vec3::Y),
///         JointRow::new(Vec3::ZERO, Vec3::Z),
///     ])
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct CustomJoint {
    #[entities]
    pub(super) attachment: Attachment,
    /// What it holds. All other motion is free.
    pub rows: Vec<JointRow>,
}

impl CustomJoint {
    pub(super) const fn from_attachment(attachment: Attachment) -> Self {
        Self {
            attachment,
            rows: Vec::new(),
        }
    }

    /// Sets [`rows`](Self::rows).
    #[must_use]
    pub fn with_rows(mut self, rows: impl IntoIterator<Item = JointRow>) -> Self {
        self.rows = rows.into_iter().collect();
        self
    }
}

impl Joint for CustomJoint {
    fn kind_and_turn(&self, scale: Vec3, _: Space) -> Result<(JointKind, DQuat), Refused> {
        let rows = self.rows.iter().map(|row| {
            let angular = mirror_axis(row.angular.as_dvec3(), scale).as_vec3();
            cairn_solver::JointRow::new(row.linear * scale.signum(), angular)
                .with_offset(row.offset)
                .with_axis(row.axis.to_engine(1.0))
        });
        Ok((JointKind::Custom(rows.collect()), DQuat::IDENTITY))
    }
}
