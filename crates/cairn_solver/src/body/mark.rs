//! Where a slow body was, to tell later whether it has stayed there.

use cairn_math::{Quad, Quaternion, Vector};

use super::Kinematics;
use crate::tuning::rest_drift;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    /// With the body's `slow_time` then.
    position: Quad,
    rotation: Quaternion,
}

impl Mark {
    /// It never holds.
    pub const NONE: Self = Self {
        position: Quad([f32::MAX; 4]),
        rotation: Quaternion::IDENTITY,
    };

    pub fn new(now: &Kinematics) -> Self {
        Self {
            position: now.position.quad(now.slow_time),
            rotation: now.rotation,
        }
    }

    /// In s. Negative if the body has been fast since.
    pub fn age(&self, now: &Kinematics) -> f32 {
        now.slow_time - self.position.0[3]
    }

    /// Whether a body of this `radius` has drifted by no more than it may in so many `seconds`.
    pub fn holds(&self, now: &Kinematics, radius: f32, seconds: f32) -> bool {
        let shift = now.position - Vector::truncate(self.position.0);
        let turn = now.rotation * self.rotation.conjugate();
        let drift = shift.length() + 2.0 * turn.vector().length() * radius;
        let rounding = f32::EPSILON * (now.position.length() + 4.0 * radius);
        self.age(now) >= 0.0 && drift <= rest_drift(radius) * seconds + rounding
    }
}
