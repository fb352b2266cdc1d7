//! A vehicle on wheels.

use bevy::prelude::*;
use cairn_solver::{self as engine, builders};

use crate::{RigidBody, SpatialHit};

/// Puts a dynamic body on the [`Wheel`]s that are its children. It faces −z, with y up. Drive it
/// by its [`VehicleInput`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(RigidBody, VehicleInput)]
#[non_exhaustive]
pub struct Vehicle {
    /// The drive's torque falls evenly to nothing at this speed, in m/s; 50 by default.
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
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct VehicleInput {
    /// From −1 for reverse to 1.
    pub throttle: f32,
    /// From −1 for left to 1 for right.
    pub steering: f32,
    /// From 0 to 1.
    pub brake: f32,
}

builders!(VehicleInput { with_throttle(throttle: f32), with_steering(steering: f32), with_brake(brake: f32) });

/// A wheel and its suspension, on a child of a [`Vehicle`]. It needs no collider.
///
/// The plugin writes this entity's `Transform`: sprung, steered and rolled about its x.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform, WheelState)]
#[non_exhaustive]
pub struct Wheel {
    /// Of its centre when it hangs free, as a child's translation.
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
});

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
        }
    }

    pub(crate) fn to_engine(self, scale: Vec3) -> engine::Wheel {
        engine::Wheel::new(self.position * scale, self.radius * scale.y.abs())
            .with_width(self.width * scale.x.abs())
            .with_travel(self.travel * scale.y.abs())
            .with_frequency(self.frequency)
            .with_damping_ratio(self.damping_ratio)
            .with_friction(self.friction)
            .with_max_steering(self.max_steering)
            .with_drive_torque(self.drive_torque)
            .with_brake_torque(self.brake_torque)
    }
}

/// What a wheel did in the last step.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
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
