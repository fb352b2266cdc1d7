//! How a character walks, and how it stands.

use core::f32::consts::FRAC_PI_2;

use cairn_math::glam::Vec3;

use crate::builders;
use crate::collide::QueryHit;
use crate::error::{Error, require, require_amount};

/// How a body walks. See [`World::set_character`](crate::World::set_character).
#[derive(Clone, Copy, Debug, PartialEq)]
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
}

impl Default for Character {
    fn default() -> Self {
        Self {
            up: None,
            max_slope: 50_f32.to_radians(),
            step_height: 0.35,
            snap_distance: 0.35,
            acceleration: 40.0,
            air_acceleration: 8.0,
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
});

impl Character {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let up = self.up.unwrap_or(Vec3::Y);
        require(
            up.length_squared().is_normal(),
            "a character's up",
            "finite and not zero",
            up,
        )?;
        let slope = self.max_slope;
        require(
            (0.0..FRAC_PI_2).contains(&slope),
            "a character's slope",
            "from 0 to under π/2",
            slope,
        )?;
        for (name, length) in [
            ("a step's height", self.step_height),
            ("a snap's distance", self.snap_distance),
        ] {
            require(
                (0.0..=1e6).contains(&length),
                name,
                "from 0 to 1,000,000 m",
                length,
            )?;
        }
        require_amount("a character's acceleration", self.acceleration)?;
        require_amount("a character's air acceleration", self.air_acceleration)
    }
}

/// How a character stood at the end of the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterState {
    /// What it stands on. The distance is the small gap that it keeps.
    pub ground: Option<QueryHit>,
    /// The last thing that was in its way and too steep to walk on.
    pub wall: Option<QueryHit>,
    /// The unit vector that was up.
    pub up: Vec3,
}
