//! How a character walks, and how it stands.

use cairn_math::glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::builders;
use crate::collide::QueryHit;
use crate::error::{Error, require, require_amount};
use crate::features::slide::Slide;
use crate::tuning::features::{MAX_SLOPE, STEP_HEIGHT};

/// How a body walks. See [`World::set_character`](crate::World::set_character).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Character {
    /// The way up, which the body's y is turned to and which it falls against. With none, the default, it is against the
    /// gravity where the body is.
    pub up: Option<Vec3>,
    /// The steepest ground that it stands on, in rad. The default is 0.87, or 50°.
    pub max_slope: f32,
    /// The tallest step that it walks up, in m. The default is 0.35.
    pub step_height: f32,
    /// The deepest step that it walks down with no fall, in m. The default is 0.35.
    pub snap_distance: f32,
    /// How fast it gains and loses speed on the ground, in m/s². That times its mass is the
    /// hardest that it pushes. The default is 40.
    pub acceleration: f32,
    /// The same in the air. The default is 8.
    pub air_acceleration: f32,
    /// For this many seconds after it has left the ground it may still jump, and a jump that is asked for
    /// this long before it lands is kept. The default is 0.1.
    pub jump_grace: f32,
    /// How often it may jump in the air before it lands again. The default is 0.
    pub air_jumps: u32,
    /// Its height when it crouches, as a share of its own. The default is 0.6.
    pub crouch_height: f32,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            up: None,
            max_slope: MAX_SLOPE,
            step_height: STEP_HEIGHT,
            snap_distance: STEP_HEIGHT,
            acceleration: 40.0,
            air_acceleration: 8.0,
            jump_grace: 0.1,
            air_jumps: 0,
            crouch_height: 0.6,
        }
    }
}

builders!(Character {
    with_up(up: Vec3),
    with_max_slope(max_slope: f32),
    with_step_height(step_height: f32),
    with_snap_distance(snap_distance: f32),
    with_acceleration(acceleration: f32),
    with_air_acceleration(air_acceleration: f32),
    with_jump_grace(jump_grace: f32),
    with_air_jumps(air_jumps: u32),
    with_crouch_height(crouch_height: f32),
});

impl Character {
    pub(crate) fn slide(&self) -> Slide {
        Slide {
            up: self.up,
            max_slope: self.max_slope,
            step_height: self.step_height,
            snap_distance: self.snap_distance,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.slide().validate()?;
        let share = self.crouch_height;
        require(
            (0.01..=1.0).contains(&share),
            "a crouch's height",
            "from 0.01 to 1",
            share,
        )?;
        require_amount("a jump's grace", self.jump_grace)?;
        require_amount("a character's acceleration", self.acceleration)?;
        require_amount("a character's air acceleration", self.air_acceleration)
    }
}

/// How a character stood at the end of the last step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CharacterState {
    /// What it stands on. The distance is the small gap that it keeps.
    pub ground: Option<QueryHit>,
    /// The last thing that was in its way and too steep to walk on.
    pub wall: Option<QueryHit>,
    /// The unit vector that was up.
    pub up: Vec3,
    /// Whether it is down, by its own wish or for lack of room.
    pub is_crouching: bool,
}
