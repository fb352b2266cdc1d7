//! A row of a constraint that the user makes.

use cairn_math::glam::Vec3;
use cairn_math::{Quad, Vector};
use serde::{Deserialize, Serialize};

use super::kind::Axis;
use crate::error::{Error, checked_vector, require};

/// The most rows in one joint: two bodies have six ways to move on each other.
pub(super) const MOST_ROWS: usize = 6;

/// Holds, limits or drives the value `linear · slides + angular · turns − offset`.
///
/// The slides and turns are the six axes of a [`GenericJoint`](super::GenericJoint), in m and rad.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JointRow {
    /// The factors on the slides along the first frame's x, y and z.
    pub linear: Vec3,
    /// The factors on the twist about x, and on the swings about y and z.
    pub angular: Vec3,
    /// Zero by default.
    pub offset: f32,
    /// What the value may do. By default it is locked at zero.
    pub axis: Axis,
}

crate::builders!(JointRow { with_offset(offset: f32), with_axis(axis: Axis) });

impl JointRow {
    /// A row with these factors, which is held at zero.
    pub const fn new(linear: Vec3, angular: Vec3) -> Self {
        Self {
            linear,
            angular,
            offset: 0.0,
            axis: Axis::LOCKED,
        }
    }

    pub(super) fn quads(&self) -> [Quad; 2] {
        [
            Vector::from(self.linear).quad(self.offset),
            Vector::from(self.angular).quad(0.0),
        ]
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let size = Vec3::new(self.linear.length(), self.angular.length(), 0.0).length();
        require(
            (1e-4..=1e4).contains(&size),
            "the size of a row's factors",
            "from 0.0001 to 10,000",
            size,
        )?;
        checked_vector("a row's offset", Vec3::splat(self.offset))?;
        self.axis.validate()
    }
}
