//! What the choice of solver remembers from step to step.

use serde::{Deserialize, Serialize};

use cairn_math::Vector;

/// The last look at an island, kept with its lowest body.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Review {
    pub signature: u32,
    pub step: u32,
    /// The least inverse mass in the island.
    pub heaviest: f32,
    pub joints: u32,
    /// The outcome rested on velocities, which change with no change to the graph.
    pub is_provisional: bool,
    /// The last step after which a joint of this body was open, and the last after which it was
    /// still open from the step before. Any body may have these.
    pub open_in: Option<u32>,
    pub torn_in: Option<u32>,
    pub stay: Option<Stay>,
}

/// What the reviews count by.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ReviewClock {
    pub step: u32,
    /// Part of every signature.
    pub epoch: u32,
    /// Some joint was torn after the last step.
    pub has_tears: bool,
}

/// Where a body has been, from the first to the last step at which it was seen there.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stay {
    /// In its sector.
    pub place: Vector,
    pub steps: [u32; 2],
}
