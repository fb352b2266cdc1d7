//! A character that runs and jumps.

use bevy::prelude::*;
use cairn_solver::builders;

use super::SpatialHit;
use super::hit::lower_hit;
use super::vectors::{direction_in_plane, lift};
use crate::face::{Lift, Lower};
use crate::space::Space;
use crate::{Mass, RigidBody};

/// Makes a dynamic body walk. It slides along walls, climbs steps and slopes, rides on what it
/// stands on, and pushes and is pushed by other dynamic bodies. Steer it by its [`CharacterInput`].
///
/// Give it a [`Collider`](super::Collider), best a capsule. It weighs 80 kg unless it has a [`Mass`].
/// The defaults are in true metres, and so suit any length unit. For a kinematic body, use
/// [`MoveAndSlide`](super::MoveAndSlide).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "CharacterController2d"]
#[require(RigidBody, Mass(80.0), CharacterInput, CharacterState)]
#[non_exhaustive]
pub struct CharacterController {
    /// The way up, which it falls against. With none, the default, it is against the gravity
    /// where it is.
    pub up: Option<Dir2>,
    /// The steepest ground that it stands on, in rad; 50° by default.
    pub max_slope: f32,
    /// The tallest step that it walks up, in units. With none, 0.35 m.
    pub step_height: Option<f32>,
    /// The deepest step that it walks down with no fall, in units. With none, 0.35 m.
    pub snap_distance: Option<f32>,
    /// How fast it gains and loses speed on the ground, in units/s². With none, 40 m/s². That times
    /// its mass is the hardest that it pushes.
    pub acceleration: Option<f32>,
    /// The same in the air. With none, 8 m/s².
    pub air_acceleration: Option<f32>,
    /// For this many seconds after it has left the ground it may still jump, and a jump that is asked for
    /// this long before it lands is kept; 0.1 by default.
    pub jump_grace: f32,
    /// How often it may jump in the air before it lands again; 0 by default.
    pub air_jumps: u32,
    /// Its height when it crouches, as a share of its own; 0.6 by default.
    pub crouch_height: f32,
}

builders!(CharacterController {
    with_up(up: Dir2),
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
        let usual = crate::CharacterController::default();
        Self {
            up: None,
            max_slope: usual.max_slope,
            step_height: None,
            snap_distance: None,
            acceleration: None,
            air_acceleration: None,
            jump_grace: usual.jump_grace,
            air_jumps: usual.air_jumps,
            crouch_height: usual.crouch_height,
        }
    }
}

impl Lift for CharacterController {
    type Lifted = crate::CharacterController;

    fn lift(&self, space: Space) -> Self::Lifted {
        let usual = crate::CharacterController::default();
        let or = |own: Option<f32>, usual| own.map_or(usual, |own| space.metres(own));
        crate::CharacterController {
            up: self.up.map(direction_in_plane),
            max_slope: self.max_slope,
            step_height: or(self.step_height, usual.step_height),
            snap_distance: or(self.snap_distance, usual.snap_distance),
            acceleration: or(self.acceleration, usual.acceleration),
            air_acceleration: or(self.air_acceleration, usual.air_acceleration),
            jump_grace: self.jump_grace,
            air_jumps: self.air_jumps,
            crouch_height: self.crouch_height,
        }
    }
}

/// What a character tries to do. Write it from any schedule.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "CharacterInput2d"]
#[non_exhaustive]
pub struct CharacterInput {
    /// The velocity to walk at over its ground, in units/s and world axes. The part along its up is
    /// ignored, unless it is free.
    pub velocity: Vec2,
    /// The speed of a jump, in units/s. The next tick takes it, and jumps if the character may.
    pub jump: Option<f32>,
    /// Whether to crouch. It stands up again only where there is room, and its origin stays where it is.
    pub crouch: bool,
    /// Frees it of gravity, water and the ground, as on a ladder, when swimming, or in a game that is
    /// seen from above.
    pub is_free: bool,
}

builders!(CharacterInput { with_velocity(velocity: Vec2), with_jump(jump: f32), with_crouch(crouch: bool), with_free(is_free: bool) });

impl Lift for CharacterInput {
    type Lifted = crate::CharacterInput;

    fn lift(&self, space: Space) -> Self::Lifted {
        crate::CharacterInput {
            velocity: lift(self.velocity, space),
            jump: self.jump.map(|speed| space.metres(speed)),
            crouch: self.crouch,
            is_free: self.is_free,
        }
    }
}

/// How a character stood at the end of the last step.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "CharacterState2d"]
#[non_exhaustive]
pub struct CharacterState {
    /// What it stands on.
    #[entities]
    pub ground: Option<SpatialHit>,
    /// The last thing that was in its way and too steep to walk on.
    #[entities]
    pub wall: Option<SpatialHit>,
    /// The way that was up.
    pub up: Dir2,
    /// Whether it is down, by its own wish or for lack of room.
    pub is_crouching: bool,
}

impl Default for CharacterState {
    fn default() -> Self {
        Self::lower(default(), default())
    }
}

impl CharacterState {
    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }
}

impl Lower for CharacterState {
    type Lifted = crate::CharacterState;

    fn lower(state: Self::Lifted, space: Space) -> Self {
        Self {
            ground: lower_hit(state.ground, space),
            wall: lower_hit(state.wall, space),
            up: Dir2::new(state.up.truncate()).unwrap_or(Dir2::Y),
            is_crouching: state.is_crouching,
        }
    }
}
