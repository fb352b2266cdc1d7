//! A pile driver, which drops a heavy weight on a light column again and again.
//!
//! Warm starting lets one iteration hold up any load that is steady. Iterations count when the
//! load changes: with the direct solver off, the column takes the blows at four and bursts at one.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

pub const SIZE: Vec3 = Vec3::new(1.3, 1.0, 1.3);
/// In kg; a cube of the column weighs 1.
pub const MASS: f32 = 30.0;
/// In m.
pub const DROP: f32 = 6.0;

/// A cycle is the lift and then the drop, in s.
const LIFT_TIME: f32 = 1.5;
pub const CYCLE_TIME: f32 = 3.5;

#[derive(Component)]
pub struct Hammer {
    /// Where it is dropped from.
    top: Vec3,
    /// Into the cycle, in s.
    time: f32,
}

impl Hammer {
    pub fn at(top: Vec3) -> Self {
        Self { top, time: 0.0 }
    }
}

type Driven<'a> = (
    &'a mut Hammer,
    &'a Transform,
    &'a mut RigidBody,
    &'a mut LinearVelocity,
    &'a mut AngularVelocity,
);

/// Lifts the hammer as a kinematic body, and drops it as a dynamic one.
pub fn drive(hammer: Single<Driven>, clock: Res<Time<Physics>>) {
    let (mut hammer, place, mut kind, mut velocity, mut spin) = hammer.into_inner();
    hammer.time = (hammer.time + clock.delta_secs()) % CYCLE_TIME;
    if hammer.time < LIFT_TIME {
        // The rate grows, so that the lift starts gently and ends right at the top.
        let rate = 16.0 * hammer.time / LIFT_TIME;
        velocity.0 = (hammer.top - place.translation) * rate;
        spin.0 = -place.rotation.to_scaled_axis() * rate;
        kind.set_if_neq(RigidBody::Kinematic);
    } else {
        kind.set_if_neq(RigidBody::Dynamic);
    }
}
