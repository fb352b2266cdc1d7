//! A blast.

use cairn_math::glam::Vec3;

use super::Falloff;
use crate::builders;
use crate::error::{Error, checked_vector, require, require_positive};

/// A blast that pushes each body by the area that it shows to it. See
/// [`World::explode`](crate::World::explode).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explosion {
    /// In m.
    pub position: Vec3,
    /// The impulse on each square metre before any falloff, in N·s/m². A negative one pulls.
    pub strength: f32,
    /// Nothing farther than this is pushed, in m.
    pub radius: f32,
    /// By default linear, to nothing at the radius.
    pub falloff: Falloff,
    /// The layers that it pushes. The default is all.
    pub mask: u32,
    /// The layers whose static and kinematic bodies shelter what is behind them. The default is none.
    pub blocked_by: u32,
}

builders!(Explosion { with_falloff(falloff: Falloff), with_mask(mask: u32), with_blocked_by(blocked_by: u32) });

impl Explosion {
    /// A blast that no wall blocks.
    pub const fn new(position: Vec3, strength: f32, radius: f32) -> Self {
        Self {
            position,
            strength,
            radius,
            falloff: Falloff::Linear(radius),
            mask: u32::MAX,
            blocked_by: 0,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        checked_vector("an explosion's position", self.position)?;
        require(
            self.strength.abs() <= 1e12,
            "an explosion's strength",
            "within ±1e12",
            self.strength,
        )?;
        require_positive("an explosion's radius", self.radius)?;
        self.falloff.validate()
    }
}
