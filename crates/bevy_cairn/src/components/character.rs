//! A character that walks.

use bevy::prelude::*;
use cairn_solver::{Character, builders};

use crate::{Collider, Mass, RigidBody, SpatialHit};

/// Makes a dynamic body walk. It slides along walls, climbs steps and slopes, rides on what it
/// stands on, and pushes and is pushed by other dynamic bodies. Steer it by its [`CharacterInput`].
///
/// Unless you give it others, it has a capsule 1.8 m tall around its origin, and weighs 80 kg. It
/// stays upright; write its `Transform`'s rotation to face it. For a kinematic body, use
/// [`MoveAndSlide`](crate::MoveAndSlide).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(RigidBody, Collider = Collider::capsule(0.3, 1.2), Mass(80.0), CharacterInput, CharacterState)]
#[non_exhaustive]
pub struct CharacterController {
    /// The way up, which it falls against. With none, the default, it is against the gravity
    /// where it is.
    pub up: Option<Dir3>,
    /// The steepest ground that it stands on, in rad; 50° by default.
    pub max_slope: f32,
    /// The tallest step that it walks up, in m; 0.35 by default.
    pub step_height: f32,
    /// The deepest step that it walks down with no fall, in m; 0.35 by default.
    pub snap_distance: f32,
    /// How fast it gains and loses speed on the ground, in m/s²; 40 by default. That times its mass
    /// is the hardest that it pushes.
    pub acceleration: f32,
    /// The same in the air; 8 by default.
    pub air_acceleration: f32,
    /// For this many seconds after it has left the ground it may still jump, and a jump that is asked for
    /// this long before it lands is kept; 0.1 by default.
    pub jump_grace: f32,
    /// How often it may jump in the air before it lands again; 0 by default.
    pub air_jumps: u32,
    /// Its height when it crouches, as a share of its own; 0.6 by default.
    pub crouch_height: f32,
}

builders!(CharacterController {
    with_up(up: Dir3),
    with_max_slope(max_slope: f32),
    with_step_height(step_height: f32),
    with_snap_distance(snap_distance: f32),
    with_acceleration(acceleration: f32),
    with_air_acceleration(air_acceleration: f32),
    with_jump_grace(jump_grace: f32),
    with_air_jumps(air_jumps: u32),
    with_crouch_height(crouch_height: f32),
});

impl Default for CharacterController {
    fn default() -> Self {
        let Character {
            max_slope,
            step_height,
            snap_distance,
            acceleration,
            air_acceleration,
            jump_grace,
            air_jumps,
            crouch_height,
            ..
        } = default();
        Self {
            up: None,
            max_slope,
            step_height,
            snap_distance,
            acceleration,
            air_acceleration,
            jump_grace,
            air_jumps,
            crouch_height,
        }
    }
}

impl CharacterController {
    pub(crate) fn to_engine(self) -> Character {
        let mut character = Character::default()
            .with_max_slope(self.max_slope)
            .with_step_height(self.step_height)
            .with_snap_distance(self.snap_distance)
            .with_acceleration(self.acceleration)
            .with_air_acceleration(self.air_acceleration)
            .with_jump_grace(self.jump_grace)
            .with_air_jumps(self.air_jumps)
            .with_crouch_height(self.crouch_height);
        character.up = self.up.map(Vec3::from);
        character
    }
}

/// What a character tries to do. Write it from any schedule.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CharacterInput {
    /// The velocity to walk at over its ground, in m/s and world axes. The part along its up is
    /// ignored, unless it is free.
    pub velocity: Vec3,
    /// The speed of a jump, in m/s. The next tick takes it, and jumps if the character may.
    pub jump: Option<f32>,
    /// Whether to crouch. It stands up again only where there is room, and its origin stays where it is.
    pub crouch: bool,
    /// Frees it of gravity, water and the ground, as on a ladder, when swimming or in flight.
    pub is_free: bool,
}

builders!(CharacterInput { with_velocity(velocity: Vec3), with_jump(jump: f32), with_crouch(crouch: bool), with_free(is_free: bool) });

/// How a character stood at the end of the last step.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CharacterState {
    /// What it stands on.
    #[entities]
    pub ground: Option<SpatialHit>,
    /// The last thing that was in its way and too steep to walk on.
    #[entities]
    pub wall: Option<SpatialHit>,
    /// The way that was up.
    pub up: Dir3,
    /// Whether it is down, by its own wish or for lack of room.
    pub is_crouching: bool,
}

impl Default for CharacterState {
    fn default() -> Self {
        Self {
            ground: None,
            wall: None,
            up: Dir3::Y,
            is_crouching: false,
        }
    }
}

impl CharacterState {
    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }
}
