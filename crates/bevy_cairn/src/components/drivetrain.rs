//! A vehicle's engine, gearbox and differential.

use bevy::prelude::*;
use cairn_solver::{self as engine, builders};

/// On a [`Vehicle`](crate::Vehicle): an engine that drives its wheels through gears. Each wheel's
/// `drive_torque` then only gives its share of the engine's, and `top_speed` plays no part.
///
/// The default is a family car's: 300 N·m, 170 kW and five gears.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(DrivetrainState)]
#[non_exhaustive]
pub struct Drivetrain {
    /// From 2 to 64 points of rpm, which must rise, and the torque at full throttle in N·m. Below the
    /// first the clutch slips, and the last is the limit.
    pub torque_curve: Vec<(f32, f32)>,
    /// The engine's turns for each of the gearbox's, from first gear up: 1 to 64 of them.
    pub gears: Vec<f32>,
    /// The same in reverse, as a positive number.
    pub reverse: f32,
    /// The gearbox's turns for each of the wheels'.
    pub final_drive: f32,
    /// The seconds for which a change of gear cuts the drive.
    pub shift_time: f32,
    /// The torque against the engine with the throttle shut and at the limit, in N·m.
    pub engine_braking: f32,
    /// How firmly the differential takes torque from a wheel that spins; 1 by default. At 0 it is open.
    pub limited_slip: f32,
}

builders!(Drivetrain {
    with_torque_curve(torque_curve: Vec<(f32, f32)>),
    with_gears(gears: Vec<f32>),
    with_reverse(reverse: f32),
    with_final_drive(final_drive: f32),
    with_shift_time(shift_time: f32),
    with_engine_braking(engine_braking: f32),
    with_limited_slip(limited_slip: f32),
});

impl Default for Drivetrain {
    fn default() -> Self {
        let usual = engine::Drivetrain::default();
        Self {
            torque_curve: usual.torque_curve,
            gears: usual.gears,
            reverse: usual.reverse,
            final_drive: usual.final_drive,
            shift_time: usual.shift_time,
            engine_braking: usual.engine_braking,
            limited_slip: usual.limited_slip,
        }
    }
}

impl Drivetrain {
    pub(crate) fn to_engine(&self) -> engine::Drivetrain {
        engine::Drivetrain::default()
            .with_torque_curve(self.torque_curve.clone())
            .with_gears(self.gears.clone())
            .with_reverse(self.reverse)
            .with_final_drive(self.final_drive)
            .with_shift_time(self.shift_time)
            .with_engine_braking(self.engine_braking)
            .with_limited_slip(self.limited_slip)
    }
}

/// What a [`Drivetrain`] did in the last step.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DrivetrainState {
    /// The engine's turns in a minute.
    pub rpm: f32,
    /// From 1 up; 0 for neutral, and −1 for reverse.
    pub gear: i32,
}
