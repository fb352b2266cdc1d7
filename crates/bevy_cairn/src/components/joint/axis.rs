//! One way in which a joint moves: its limits and its motor.

use bevy::prelude::*;
use cairn_solver::Axis;

use crate::JointMotor;

/// One of the six axes of a [`GenericJoint`](crate::GenericJoint).
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointAxis {
    /// The least and the greatest value, in m or rad. One may be infinite, and two zeros lock it.
    pub limits: Option<(f32, f32)>,
    /// What drives it.
    pub motor: Option<JointMotor>,
}

impl JointAxis {
    /// It moves freely.
    pub const FREE: Self = Self::new(None, None);
    /// It stays at zero.
    pub const LOCKED: Self = Self::limited(0.0, 0.0);

    /// It stays from `min` to `max`, in m or rad.
    pub const fn limited(min: f32, max: f32) -> Self {
        Self::new(Some((min, max)), None)
    }

    /// Sets [`motor`](Self::motor).
    #[must_use]
    pub const fn with_motor(self, motor: JointMotor) -> Self {
        Self::new(self.limits, Some(motor))
    }

    pub(crate) const fn new(limits: Option<(f32, f32)>, motor: Option<JointMotor>) -> Self {
        Self { limits, motor }
    }

    /// `sign` is -1 if the engine's axis runs the other way.
    pub(crate) fn to_engine(self, sign: f32) -> Axis {
        let mut axis = match self.limits {
            None => Axis::FREE,
            Some((0.0, 0.0)) => Axis::LOCKED,
            Some((min, max)) if sign < 0.0 => Axis::limited(-max, -min),
            Some((min, max)) => Axis::limited(min, max),
        };
        axis.motor = self.motor.map(|motor| motor.to_engine(sign));
        axis
    }
}
