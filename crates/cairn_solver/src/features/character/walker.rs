//! What a character keeps between steps.

use cairn_math::Vector;
use serde::{Deserialize, Serialize};

use super::{Character, CharacterState};
use crate::state::State;
use crate::state::body::Collider;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Walker {
    pub settings: Character,
    pub state: CharacterState,
    /// The velocity that it is steered at, over its ground.
    pub wish: Vector,
    /// The speed of a jump that was asked for, and how many seconds ago.
    pub jump: Option<(f32, f32)>,
    pub wants_to_crouch: bool,
    pub is_free: bool,
    /// As the game gave it. The body's own differs while it crouches, or has no room for this.
    #[serde(skip)]
    pub collider: Option<Collider>,
    /// The body has yet to take that collider's shape.
    pub has_new_shape: bool,
    /// The velocity of its ground, or in the air that of the last ground along the level.
    pub base: Vector,
    /// The part of that which it has only just landed on, and its legs have yet to take up. It does not
    /// count in the air, where steering would make speed of it.
    pub slip: Vector,
    /// It is caught between slopes too steep to stand on, and may jump out.
    pub is_wedged: bool,
    /// The seconds left in which it may jump as if from the ground.
    pub grace: f32,
    /// How many jumps it has made in the air since it last stood.
    pub air_jumps: u32,
    /// In N.
    pub weight: f32,
    /// Its velocity before its last walk met anything.
    pub approach: Vector,
}

impl Walker {
    pub fn new(state: &State, body: u32, settings: Character) -> Self {
        let rotation = state.bodies.kinematics(body).rotation;
        Self {
            settings,
            state: CharacterState {
                ground: None,
                wall: None,
                up: rotation.rotate(Vector::Y).into(),
                is_crouching: false,
            },
            wish: Vector::ZERO,
            jump: None,
            wants_to_crouch: false,
            is_free: false,
            collider: state.bodies.colliders[body as usize].clone(),
            has_new_shape: false,
            base: Vector::ZERO,
            slip: Vector::ZERO,
            is_wedged: false,
            grace: 0.0,
            air_jumps: 0,
            weight: 0.0,
            approach: Vector::ZERO,
        }
    }

    /// What gravity does to it: all along its own down, and nothing while it stands or is free.
    pub fn fall(&self, gravity: Vector) -> Vector {
        let falls = self.state.ground.is_none() && !self.is_free;
        Vector::from(self.state.up) * (-gravity.length() * f32::from(falls))
    }

    /// Forgets what it stood on and leant against, and how that moved.
    pub fn lose_footing(&mut self) {
        (self.state.ground, self.state.wall, self.is_wedged) = (None, None, false);
        (self.base, self.slip) = (Vector::ZERO, Vector::ZERO);
    }

    /// The body that its feet are on.
    pub fn ground(&self, state: &State) -> Option<u32> {
        let ground = self.state.ground.filter(|_| !self.is_free)?;
        state.bodies.index(ground.body).ok()
    }
}
