//! Where a slow body was, to tell later whether it has stayed there.

use cairn_math::Quaternion;
use serde::{Deserialize, Serialize};

use super::Kinematics;
use crate::position::Position;
use crate::tuning::rest_drift;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RestPose {
    position: Position,
    /// A quaternion's alignment would leave a gap.
    rotation: [f32; 4],
    /// The body's, when it was there.
    slow_time: f32,
}

impl RestPose {
    /// Its age is always negative.
    pub const NONE: Self = Self {
        position: Position::ZERO,
        slow_time: f32::MAX,
        rotation: [0.0, 0.0, 0.0, 1.0],
    };

    pub fn new(now: &Kinematics, slow_time: f32) -> Self {
        Self {
            position: now.position,
            slow_time,
            rotation: now.rotation.to_array(),
        }
    }

    /// In s. Negative if the body has been fast since.
    pub fn age(&self, slow_time: f32) -> f32 {
        slow_time - self.slow_time
    }

    /// Whether a body of this `radius` has drifted by no more than it may in so many `seconds`.
    pub fn holds(&self, now: &Kinematics, radius: f32, seconds: f32) -> bool {
        let shift = now.position - self.position;
        let turn = now.rotation * Quaternion::from_array(self.rotation).conjugate();
        let drift = shift.length() + 2.0 * turn.vector().length() * radius;
        let rounding = f32::EPSILON * (f32::EPSILON * now.position.high.length() + 4.0 * radius);
        drift <= rest_drift(radius) * seconds + rounding
    }
}
