//! A vehicle, its wheels and its controls.

use core::f32::consts::FRAC_PI_2;

use cairn_collision::Shape;
use cairn_math::glam::{Quat, Vec3};
use cairn_math::{Real, atan2, sin_cos};
use serde::{Deserialize, Serialize};

use super::Drivetrain;
use crate::builders;
use crate::collide::QueryHit;
use crate::error::{Error, checked_vector, require, require_amount, require_positive};

/// A wheel and its suspension. It is no body: it feels for the ground with its own shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wheel {
    /// Of its centre when it hangs free, from the body's origin. The vehicle faces −z, with y up.
    pub position: Vec3,
    /// In m.
    pub radius: f32,
    /// In m. The default is 0.6 of the radius.
    pub width: f32,
    /// How far it can rise, in m. The default is 0.3.
    pub travel: f32,
    /// At which its share of the body bounces on it, in Hz. The default is 1.5, which sags 11 cm.
    pub frequency: f32,
    /// The share of critical damping. The default is 0.5.
    pub damping_ratio: f32,
    /// The stiffness of a bar to the wheel opposite, as a share of its spring's. With `a` on every
    /// wheel, the body rolls 1 + 2a times less. The default is 0.
    pub anti_roll: f32,
    /// The slip at which the tyre grips hardest: the tread's speed over the ground as a share of the
    /// wheel's, or the slip angle in rad. The default is 0.1. At 0 it runs as on rails until it skids.
    pub peak_slip: f32,
    /// The share of its grip that is left when it slides far past that. The default is 1, which is
    /// the easiest to catch.
    pub sliding_grip: f32,
    /// The tyre's coefficient on ground of the default friction or more. Slipperier ground lowers
    /// it in proportion. The default is 1.
    pub friction: f32,
    /// How far it steers, in rad. A negative angle steers against the others. The default is 0.
    pub max_steering: f32,
    /// At full throttle, in N·m. The default is 0.
    pub drive_torque: f32,
    /// At full brake, in N·m. The default is 3,000.
    pub brake_torque: f32,
}

builders!(Wheel {
    with_width(width: f32),
    with_travel(travel: f32),
    with_frequency(frequency: f32),
    with_damping_ratio(damping_ratio: f32),
    with_anti_roll(anti_roll: f32),
    with_peak_slip(peak_slip: f32),
    with_sliding_grip(sliding_grip: f32),
    with_friction(friction: f32),
    with_max_steering(max_steering: f32),
    with_drive_torque(drive_torque: f32),
    with_brake_torque(brake_torque: f32),
});

impl Wheel {
    /// A wheel that neither steers nor drives.
    pub fn new(position: Vec3, radius: f32) -> Self {
        Self {
            position,
            radius,
            width: 0.6 * radius,
            travel: 0.3,
            frequency: 1.5,
            damping_ratio: 0.5,
            anti_roll: 0.0,
            peak_slip: 0.1,
            sliding_grip: 1.0,
            friction: 1.0,
            max_steering: 0.0,
            drive_torque: 0.0,
            brake_torque: 3000.0,
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape::cylinder(self.radius, self.width)
    }

    fn validate(&self) -> Result<(), Error> {
        checked_vector("a wheel's position", self.position)?;
        self.shape().validate()?;
        require(
            (0.0..=1e6).contains(&self.travel),
            "a wheel's travel",
            "from 0 to 1,000,000 m",
            self.travel,
        )?;
        require(
            (1e-3..=1e3).contains(&self.frequency),
            "a wheel's frequency",
            "from 0.001 to 1,000 Hz",
            self.frequency,
        )?;
        require_amount("a wheel's damping ratio", self.damping_ratio)?;
        require_amount("a wheel's anti-roll bar", self.anti_roll)?;
        for (name, share) in [
            ("a tyre's peak slip", self.peak_slip),
            ("a tyre's sliding grip", self.sliding_grip),
        ] {
            require((0.0..=1.0).contains(&share), name, "from 0 to 1", share)?;
        }
        require_amount("a tyre's friction", self.friction)?;
        require(
            self.max_steering.abs() < FRAC_PI_2,
            "a wheel's steering",
            "within ±π/2",
            self.max_steering,
        )?;
        require_amount("a wheel's drive torque", self.drive_torque)?;
        require_amount("a wheel's brake torque", self.brake_torque)
    }
}

/// Wheels for a dynamic body. See [`World::set_vehicle`](crate::World::set_vehicle).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vehicle {
    /// From 1 to 64.
    pub wheels: Vec<Wheel>,
    /// With no drivetrain, the drive's torque falls evenly to nothing at this speed of a tyre, in m/s.
    /// The default is 50.
    pub top_speed: f32,
    /// With none, the default, each wheel has a motor of its own.
    pub drivetrain: Option<Drivetrain>,
}

builders!(Vehicle { with_top_speed(top_speed: f32), with_drivetrain(drivetrain: Drivetrain) });

impl Vehicle {
    /// A vehicle on these wheels.
    pub fn new(wheels: impl IntoIterator<Item = Wheel>) -> Self {
        Self {
            wheels: wheels.into_iter().collect(),
            top_speed: 50.0,
            drivetrain: None,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let count = self.wheels.len();
        require(
            (1..=64).contains(&count),
            "the number of wheels",
            "from 1 to 64",
            count,
        )?;
        require_positive("a vehicle's top speed", self.top_speed)?;
        if let Some(drivetrain) = &self.drivetrain {
            drivetrain.validate()?;
            let is_driven = self.wheels.iter().any(|wheel| wheel.drive_torque > 0.0);
            require(
                is_driven,
                "with a drivetrain, some wheel's drive torque",
                "positive",
                0,
            )?;
        }
        self.wheels.iter().try_for_each(Wheel::validate)
    }

    /// The wheel on the other side of the same axle.
    pub(crate) fn partner_of(&self, index: usize) -> Option<usize> {
        let own = &self.wheels[index];
        let middle = self
            .wheels
            .iter()
            .map(|wheel| wheel.position.x)
            .sum::<f32>()
            / self.wheels.len() as f32;
        let mirrored = own.position.with_x(2.0 * middle - own.position.x);
        let miss = |other: &usize| self.wheels[*other].position.distance_squared(mirrored);
        (0..self.wheels.len())
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
            .filter(|other| *other != index && miss(other) < own.radius * own.radius)
    }

    /// A wheel's turn about y. By Ackermann's rule, all axles point at one centre on the line of
    /// the wheels that do not steer.
    pub(crate) fn steering_angle(&self, wheel: &Wheel, steering: f32) -> f32 {
        if steering * wheel.max_steering == 0.0 {
            return 0.0;
        }
        let fixed = self.wheels.iter().filter(|wheel| wheel.max_steering == 0.0);
        let (sum, count) = fixed.fold((Vec3::ZERO, 0.0), |(sum, count), wheel| {
            (sum + wheel.position, count + 1.0)
        });
        let offset = wheel.position - sum * f32::inverse_or_zero(count);
        let (sine, cosine) = sin_cos(-steering * wheel.max_steering);
        let inward = offset.x * sine * (-offset.z).inverse_or_zero();
        atan2(sine, (cosine + inward).max(0.1 * cosine))
    }
}

/// What the driver does. Each is held within its range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Controls {
    /// From −1 for reverse to 1.
    pub throttle: f32,
    /// From −1 for left to 1 for right.
    pub steering: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From 0 to 1. It brakes only the wheels that do not steer.
    pub handbrake: f32,
    /// For a [`Drivetrain`]: from 1 up, 0 for neutral, or −1 for reverse. With none, the default, it
    /// picks its own, and a negative throttle picks reverse.
    pub gear: Option<i32>,
}

builders!(Controls { with_throttle(throttle: f32), with_steering(steering: f32), with_brake(brake: f32), with_handbrake(handbrake: f32), with_gear(gear: i32) });

impl Controls {
    pub(crate) fn checked(self) -> Result<Self, Error> {
        let held = |name, value: f32, least: f32| {
            require(!value.is_nan(), name, "a number", value).map(|()| value.clamp(least, 1.0))
        };
        Ok(Self {
            throttle: held("the throttle", self.throttle, -1.0)?,
            steering: held("the steering", self.steering, -1.0)?,
            brake: held("the brake", self.brake, 0.0)?,
            handbrake: held("the handbrake", self.handbrake, 0.0)?,
            gear: self.gear,
        })
    }
}

/// Where a wheel is, and what it bears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WheelState {
    /// Of its centre, from the body's origin and in its axes.
    pub position: Vec3,
    /// From the body's axes, steered and rolled. Its axle is x.
    pub rotation: Quat,
    /// How fast it rolls forward, in rad/s.
    pub spin: f32,
    /// Where it touches. The distance is how far it has risen.
    pub ground: Option<QueryHit>,
    /// In N.
    pub load: f32,
    /// Whether its tyre is past its grip.
    pub is_skidding: bool,
}
