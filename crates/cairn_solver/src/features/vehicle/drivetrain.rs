//! An engine, a gearbox and a differential.

use core::f32::consts::TAU;

use cairn_math::{Real, Vector};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Controls;
use super::car::Car;
use super::ground::Road;
use crate::builders;
use crate::error::{Error, require, require_amount, require_positive};
use crate::state::body::Kinematics;
use crate::tuning::features::{DOWNSHIFT_GAIN, LIMITER_BAND, SHIFT_REVS, SLIP_SPEED};

/// The rpm of 1 rad/s.
const RPM: f32 = 60.0 / TAU;

/// An engine that drives a vehicle's wheels through gears. Each wheel's
/// [`drive_torque`](crate::Wheel::drive_torque) then only gives its share of the engine's.
///
/// The default is a family car's: 300 N·m, 170 kW and five gears.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// How firmly the differential takes torque from a wheel that spins. At 0 it is open, and a wheel
    /// in the air stops the vehicle. The default is 1.
    pub limited_slip: f32,
}

impl Default for Drivetrain {
    fn default() -> Self {
        Self {
            torque_curve: vec![(1000.0, 220.0), (4000.0, 300.0), (6500.0, 250.0)],
            gears: vec![3.2, 2.1, 1.5, 1.15, 0.9],
            reverse: 3.2,
            final_drive: 3.7,
            shift_time: 0.25,
            engine_braking: 40.0,
            limited_slip: 1.0,
        }
    }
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

/// What a [`Drivetrain`] did in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DrivetrainState {
    /// The engine's turns in a minute.
    pub rpm: f32,
    /// From 1 up; 0 for neutral, and −1 for reverse.
    pub gear: i32,
}

impl Drivetrain {
    pub(super) fn validate(&self) -> Result<(), Error> {
        let (points, gears) = (self.torque_curve.len(), self.gears.len());
        require(
            (2..=64).contains(&points),
            "a torque curve's points",
            "from 2 to 64",
            points,
        )?;
        require(
            (1..=64).contains(&gears),
            "the number of gears",
            "from 1 to 64",
            gears,
        )?;
        let mut last = -1.0;
        for &(rpm, torque) in &self.torque_curve {
            require_amount("an engine's rpm", rpm)?;
            require(
                rpm > last,
                "a torque curve's rpm",
                "above the one before",
                rpm,
            )?;
            require_amount("an engine's torque", torque)?;
            last = rpm;
        }
        for &ratio in self.gears.iter().chain([&self.reverse, &self.final_drive]) {
            require_positive("a gear's ratio", ratio)?;
        }
        require_amount("a shift's time", self.shift_time)?;
        require_amount("an engine's braking", self.engine_braking)?;
        require_amount("a differential's limited slip", self.limited_slip)
    }

    /// The least and the greatest rpm.
    fn range(&self) -> [f32; 2] {
        [0, self.torque_curve.len() - 1].map(|point| self.torque_curve[point].0)
    }

    /// At full throttle.
    fn torque(&self, rpm: f32) -> f32 {
        let ([_, limit], curve) = (self.range(), &self.torque_curve);
        let next = curve
            .partition_point(|point| point.0 < rpm)
            .clamp(1, curve.len() - 1);
        let [(low, from), (high, to)] = [curve[next - 1], curve[next]];
        let cut = ((limit - rpm) / (LIMITER_BAND * limit)).clamped(0.0, 1.0);
        (from + (to - from) * ((rpm - low) / (high - low)).clamped(0.0, 1.0)) * cut
    }

    /// The engine's turns for each of the wheels'.
    fn ratio(&self, gear: i32) -> f32 {
        self.final_drive
            * match gear {
                ..0 => -self.reverse,
                0 => 0.0,
                _ => self.gears[gear as usize - 1],
            }
    }

    /// The forward gear that pulls hardest when the wheels roll at `spin`. The `present` one is kept
    /// until another is clearly better.
    fn best_gear(&self, present: i32, spin: f32) -> i32 {
        let pull = |gear: i32| {
            let (ratio, is_lower) = (self.ratio(gear), gear < present);
            let rpm = spin * ratio * RPM;
            let has_room = rpm < SHIFT_REVS[usize::from(!is_lower)] * self.range()[1];
            self.torque(rpm) * ratio * f32::from(has_room)
                / if is_lower { DOWNSHIFT_GAIN } else { 1.0 }
        };
        let top = self.gears.len() as i32;
        (1..top).fold(
            top,
            |best, gear| if pull(gear) > pull(best) { gear } else { best },
        )
    }
}

/// What a drivetrain knows of one wheel.
#[derive(Clone, Copy)]
pub(super) struct Shaft {
    /// Of the engine's torque, in any unit.
    share: f32,
    radius: f32,
    spin: f32,
    /// The spin at which it would roll with no slip.
    rolling: f32,
    throttle: f32,
}

impl Car {
    pub(super) fn shafts(&self, road: &Road, motion: &Kinematics) -> SmallVec<[Shaft; 4]> {
        let forward = -motion.rotation.rotate(Vector::Z);
        let shafts =
            self.each_wheel()
                .zip(&road.wheels)
                .map(|((wheel, own, controls), (_, ground))| {
                    let under = ground
                        .as_ref()
                        .map_or(Vector::ZERO, |ground| ground.patch.ground_velocity);
                    Shaft {
                        share: wheel.drive_torque,
                        radius: wheel.radius,
                        spin: own.state.spin,
                        rolling: (motion.linear - under).dot(forward) / wheel.radius,
                        throttle: controls.throttle,
                    }
                });
        shafts.collect()
    }
}

/// What a drivetrain keeps between steps.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Gearbox {
    pub state: DrivetrainState,
    /// The fastest that the engine can spin one wheel, in rad/s.
    pub top_spin: f32,
    /// The seconds left of a shift.
    shifting: f32,
}

impl Default for Gearbox {
    fn default() -> Self {
        Self {
            state: DrivetrainState::default(),
            top_spin: f32::MAX,
            shifting: 0.0,
        }
    }
}

impl Gearbox {
    /// Returns the torque on each wheel.
    pub fn run(
        &mut self,
        train: &Drivetrain,
        mut shafts: SmallVec<[Shaft; 4]>,
        controls: Controls,
        dt: f32,
    ) -> SmallVec<[f32; 4]> {
        let mean = |shafts: &[Shaft], of: fn(&Shaft) -> f32| {
            let total: f32 = shafts.iter().map(|shaft| shaft.share).sum();
            shafts
                .iter()
                .map(|shaft| shaft.share * of(shaft))
                .sum::<f32>()
                * total.inverse_or_zero()
        };
        // By the road's speed, or a wheel that spins would run up through the gears.
        self.shift(train, controls, mean(&shafts, |shaft| shaft.rolling), dt);
        let ratio = train.ratio(self.state.gear);
        let rim_speed = |shaft: &Shaft| shaft.spin * shaft.radius * ratio.sign();
        let driven = shafts.iter().filter(|shaft| shaft.share > 0.0);
        let (slowest, count) = (
            driven.clone().map(rim_speed).fold(f32::MAX, f32::min),
            driven.count(),
        );
        for shaft in shafts.iter_mut().filter(|shaft| shaft.share > 0.0) {
            shaft.share /= 1.0 + train.limited_slip * (rim_speed(shaft) - slowest) / SLIP_SPEED;
        }

        // Weighted as the torque is, so that the wheels get just the engine's power.
        let ([idle, limit], rpm) = (
            train.range(),
            mean(&shafts, |shaft| shaft.spin) * ratio * RPM,
        );
        let is_engaged = self.shifting <= 0.0;
        self.state.rpm = match ratio {
            0.0 => idle + (limit - idle) * controls.throttle.abs(),
            _ => rpm.abs().clamped(idle, limit),
        };
        self.top_spin = count as f32 * limit / (RPM * ratio.abs()).max(1e-6);
        let drag = train.engine_braking * ((rpm - idle) / (limit - idle)).positive_part();
        let total: f32 = shafts.iter().map(|shaft| shaft.share).sum();
        let gain = ratio * f32::from(is_engaged) * total.inverse_or_zero();
        let torque = |shaft: &Shaft| {
            // A wheel with controls of its own may be driven against the gear, as a tank's is.
            let open = shaft.throttle
                * if controls.gear.is_some() {
                    1.0
                } else {
                    ratio.sign()
                };
            (train.torque(rpm * open.sign()) * open - drag * (1.0 - open.abs()))
                * shaft.share
                * gain
        };
        shafts.iter().map(torque).collect()
    }

    fn shift(&mut self, train: &Drivetrain, controls: Controls, spin: f32, dt: f32) {
        let (present, top) = (
            self.state.gear.min(train.gears.len() as i32),
            train.gears.len() as i32,
        );
        self.shifting -= dt;
        self.state.gear = match controls.gear {
            Some(gear) => gear.clamp(-1, top),
            None if controls.throttle < 0.0 || controls.throttle == 0.0 && present < 0 => -1,
            None if self.shifting > 0.0 && present > 0 => present,
            None => train.best_gear(present, spin),
        };
        // From rest the clutch takes up the drive, with no pause.
        let is_shift = self.state.gear != present && present > 0 && self.state.gear > 0;
        self.shifting = if is_shift {
            train.shift_time
        } else {
            self.shifting.positive_part()
        };
    }
}
