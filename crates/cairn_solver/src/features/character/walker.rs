//! What a character keeps between steps.

use cairn_math::Vector;

use super::{Character, CharacterState};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    pub settings: Character,
    pub state: CharacterState,
    /// The velocity that it is steered at, over its ground.
    pub wish: Vector,
    /// The speed of a jump to make in the next step.
    pub jump: Option<f32>,
    /// The velocity of its ground, or in the air that of the last ground along the level.
    pub base: Vector,
    /// It is caught between slopes too steep to stand on, and may jump out.
    pub is_wedged: bool,
}

impl Walker {
    /// What gravity does to it: nothing while it stands, and otherwise all along its own down.
    pub fn fall(&self, gravity: Vector) -> Vector {
        Vector::from(self.state.up) * (-gravity.length() * f32::from(self.state.ground.is_none()))
    }
}
