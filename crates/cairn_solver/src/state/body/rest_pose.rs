//! Where a slow body was, to tell later whether it has stayed there.

use cairn_math::{Quaternion, Vector};

use super::Kinematics;
use crate::tuning::rest_drift;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RestPose {
    position: Vector,
    rotation: Quaternion,
    /// The body's, when it was there.
    slow_time: f32,
}

impl RestPose {
    /// It never holds.
    pub const NONE: Self = Self {
        position: Vector::ZERO,
        slow_time: f32::MAX,
        rotation: Quaternion::IDENTITY,
    };

    pub fn new(now: &Kinematics) -> Self {
        Self {
            position: now.position,
            slow_time: now.slow_time,
            rotation: now.rotation,
        }
    }

    /// In s. Negative if the body has been fast since.
    pub fn age(&self, now: &Kinematics) -> f32 {
        now.slow_time - self.slow_time
    }

    /// Whether a body of this `radius` has drifted by no more than it may in so many `seconds`.
    pub fn holds(&self, now: &Kinematics, radius: f32, seconds: f32) -> bool {
        let shift = now.position - self.position;
        let turn = now.rotation * self.rotation.conjugate();
        let drift = shift.length() + 2.0 * turn.vector().length() * radius;
        let rounding = f32::EPSILON * (now.position.length() + 4.0 * radius);
        self.age(now) >= 0.0 && drift <= rest_drift(radius) * seconds + rounding
    }
}
