//! A body as a permanent magnet.

use cairn_math::glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::builders;
use crate::error::{Error, checked_vector, require};

/// A permanent magnet. It pushes, pulls and turns other magnets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Magnet {
    /// From its south pole to its north in the body's axes, in A·m². Neodymium has about a million
    /// for each cubic metre.
    pub moment: Vec3,
    /// Two magnets act on each other only within the lesser of their ranges, in m. The default is
    /// infinite.
    pub range: f32,
    /// They act on each other only if each is on a layer of the other's mask. The default is all.
    pub mask: u32,
}

builders!(Magnet { with_range(range: f32), with_mask(mask: u32) });

impl Magnet {
    /// A magnet with this moment.
    pub const fn new(moment: Vec3) -> Self {
        Self {
            moment,
            range: f32::INFINITY,
            mask: u32::MAX,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        checked_vector("a magnet's moment", self.moment)?;
        require(
            self.range >= 0.0,
            "a magnet's range",
            "zero or more",
            self.range,
        )
    }
}
