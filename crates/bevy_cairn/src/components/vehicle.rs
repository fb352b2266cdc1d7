//! A vehicle on wheels.

use bevy::prelude::*;
use cairn_solver::{self as engine, builders};

use crate::{RigidBody, SpatialHit};

/// Puts a dynamic body on the [`Wheel`]s that are below it. It faces −z, with y up. Drive it
/// by its [`VehicleInput`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(RigidBody, VehicleInput)]
#[non_exhaustive]
pub struct Vehicle {
    /// With no [`Drivetrain`](crate::Drivetrain), the drive's torque falls evenly to nothing at this speed, in m/s; 50 by default.
    pub top_speed: f32,
}

builders!(Vehicle { with_top_speed(top_speed: f32) });

impl Default for Vehicle {
    fn default() -> Self {
        Self {
            top_speed: engine::Vehicle::new([]).top_speed,
        }
    }
}

/// What a vehicle's driver does. Each is held within its range.
///
/// On a [`Wheel`], it takes the place of the vehicle's for that wheel.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct VehicleInput {
    /// From −1 for reverse to 1.
    pub throttle: f32,
    /// From −1 for left to 1 for right.
    pub steering: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From 0 to 1. It brakes only the wheels that do not steer.
    pub handbrake: f32,
    /// For a [`Drivetrain`](crate::Drivetrain): from 1 up, 0 for neutral, or −1 for reverse. With none, the
    /// default, it picks its own, and a negative throttle picks reverse.
    pub gear: Option<i32>,
}

impl VehicleInput {
    pub(crate) fn to_engine(self) -> engine::Controls {
        let mut controls = engine::Controls::default()
            .with_throttle(self.throttle)
            .with_steering(self.steering)
            .with_brake(self.brake)
            .with_handbrake(self.handbrake);
        controls.gear = self.gear;
        controls
    }
}

builders!(VehicleInput { with_throttle(throttle: f32), with_steering(steering: f32), with_brake(brake: f32), with_handbrake(handbrake: f32), with_gear(gear: i32) });

/// A wheel and its suspension, on an entity at any depth below a [`Vehicle`]. It needs no collider.
///
/// The plugin writes this entity's `Transform`: sprung, steered and rolled about the vehicle's x.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, WheelState)]
#[non_exhaustive]
pub struct Wheel {
    /// Of its centre when it hangs free, as this entity's translation.
    pub position: Vec3,
    /// In m. Like the width and the travel, it takes the vehicle's scale.
    pub radius: f32,
    /// In m; 0.6 of the radius by default.
    pub width: f32,
    /// How far it can rise, in m; 0.3 by default.
    pub travel: f32,
    /// At which its share of the body bounces on it, in Hz; by default 1.5, which sags 11 cm.
    pub frequency: f32,
    /// The share of critical damping; 0.5 by default.
    pub damping_ratio: f32,
    /// The tyre's coefficient on ground of the default [`Friction`](crate::Friction) or more; 1 by default.
    /// Slipperier ground lowers it in proportion.
    pub friction: f32,
    /// How far it steers, in rad; 0 by default. A negative angle steers against the others.
    pub max_steering: f32,
    /// At full throttle, in N·m; 0 by default.
    pub drive_torque: f32,
    /// At full brake, in N·m; 3,000 by default.
    pub brake_torque: f32,
    /// The stiffness of a bar to the wheel opposite, as a share of its spring's; 0 by default. With `a` on
    /// every wheel, the body rolls 1 + 2a times less.
    pub anti_roll: f32,
    /// The slip at which the tyre grips hardest: the tread's speed over the ground as a share of the
    /// wheel's, or the slip angle in rad; 0.1 by default. At 0 it runs as on rails until it skids.
    pub peak_slip: f32,
    /// The share of its grip that is left when it slides far past that; 1 by default, which is the easiest
    /// to catch.
    pub sliding_grip: f32,
    /// This entity's pose from its hub while it is straight, in its parent's axes.
    pub(crate) rest: (Vec3, Quat),
}

builders!(Wheel {
    with_width(width: f32),
    with_travel(travel: f32),
    with_frequency(frequency: f32),
    with_damping_ratio(damping_ratio: f32),
    with_friction(friction: f32),
    with_max_steering(max_steering: f32),
    with_drive_torque(drive_torque: f32),
    with_brake_torque(brake_torque: f32),
    with_anti_roll(anti_roll: f32),
    with_peak_slip(peak_slip: f32),
    with_sliding_grip(sliding_grip: f32),
});

/// Of radius 0.35, at its parent's origin.
impl Default for Wheel {
    fn default() -> Self {
        Self::new(Vec3::ZERO, 0.35)
    }
}

impl Wheel {
    /// A wheel that neither steers nor drives.
    pub fn new(position: Vec3, radius: f32) -> Self {
        let engine::Wheel {
            width,
            travel,
            frequency,
            damping_ratio,
            friction,
            max_steering,
            drive_torque,
            brake_torque,
            anti_roll,
            peak_slip,
            sliding_grip,
            ..
        } = engine::Wheel::new(position, radius);
        Self {
            position,
            radius,
            width,
            travel,
            frequency,
            damping_ratio,
            friction,
            max_steering,
            drive_torque,
            brake_torque,
            anti_roll,
            peak_slip,
            sliding_grip,
            rest: (Vec3::ZERO, Quat::IDENTITY),
        }
    }

    /// Sets this entity's rotation while the wheel is straight, for a model's node that has one of its own.
    #[must_use]
    pub fn with_rest_rotation(self, rotation: Quat) -> Self {
        Self {
            rest: (self.rest.0, rotation),
            ..self
        }
    }

    /// At this `position` in the axes of a vehicle of this `scale`.
    pub(crate) fn to_engine(self, position: Vec3, scale: Vec3) -> engine::Wheel {
        engine::Wheel::new(position, self.radius * scale.y.abs())
            .with_width(self.width * scale.x.abs())
            .with_travel(self.travel * scale.y.abs())
            .with_frequency(self.frequency)
            .with_damping_ratio(self.damping_ratio)
            .with_friction(self.friction)
            .with_max_steering(self.max_steering)
            .with_drive_torque(self.drive_torque)
            .with_brake_torque(self.brake_torque)
            .with_anti_roll(self.anti_roll)
            .with_peak_slip(self.peak_slip)
            .with_sliding_grip(self.sliding_grip)
    }
}

/// What a wheel did in the last step.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WheelState {
    /// Where it touches. The distance is how far it has risen.
    #[entities]
    pub ground: Option<SpatialHit>,
    /// How fast it rolls forward, in rad/s.
    pub spin: f32,
    /// In N.
    pub load: f32,
    /// Whether its tyre is past its grip.
    pub is_skidding: bool,
}
