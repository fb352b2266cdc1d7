//! The motor of a ball joint.

use cairn_common::Motor;
use cairn_math::Quaternion;
use cairn_math::glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::{Error, checked_rotation};

/// Turns a ball joint. Its bounds apply about each of the first frame's axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BallMotor {
    target: Quat,
    about: [Motor; 3],
}

impl BallMotor {
    /// Holds `spin` rad/s, in the first frame's axes, with up to `max_torque` N·m.
    pub fn velocity(spin: Vec3, max_torque: f32) -> Self {
        Self {
            target: Quat::IDENTITY,
            about: spin
                .to_array()
                .map(|speed| Motor::velocity(speed, max_torque)),
        }
    }

    /// Turns the second frame to `target` in the first, as [`Motor::position`] does.
    pub fn position(target: Quat, max_speed: f32, max_torque: f32) -> Self {
        let about = [Motor::position(0.0, max_speed, max_torque); 3];
        Self { target, about }
    }

    /// Pulls toward `target` with a stiffness in N·m/rad and a damping in N·m·s/rad.
    pub fn spring(target: Quat, stiffness: f32, damping: f32) -> Self {
        let about = [Motor::spring(0.0, stiffness, damping); 3];
        Self { target, about }
    }

    /// The same motor with no more than `max_torque` N·m.
    pub fn with_max_torque(self, max_torque: f32) -> Self {
        let about = self.about.map(|motor| motor.with_max_force(max_torque));
        Self { about, ..self }
    }

    pub(crate) fn parts(self) -> (Quaternion, [Motor; 3]) {
        (Quaternion::from(self.target).normalize(), self.about)
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        checked_rotation("a motor's target", self.target)?;
        Ok(self.about.iter().try_for_each(Motor::validate)?)
    }
}
