//! What a step reports about itself.

use cairn_common::StageTimes;
use serde::{Deserialize, Serialize};

/// Counts and times of the last step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// Bodies of every kind.
    pub bodies: usize,
    /// Bodies that were moved: awake dynamic ones, and kinematic ones with a velocity.
    pub awake_bodies: usize,
    /// Joints, awake or not.
    pub joints: usize,
    /// Pairs of nearby bodies, of which one or both are awake.
    pub pairs: usize,
    /// Pairs that touch, and were solved.
    pub contacts: usize,
    /// Sets of awake bodies linked by contacts and joints.
    pub islands: usize,
    /// Islands that were solved directly, wholly or in part.
    pub direct_islands: usize,
    /// The bodies in those parts.
    pub direct_bodies: usize,
    /// Bodies whose islands took more substeps than the settings ask, to hold their loads.
    pub refined_bodies: usize,
    /// The longest run of constraint batches that must be solved one after another.
    pub colors: usize,
    /// Wall time of each stage.
    #[serde(skip)]
    pub times: StageTimes,
}

/// What one iteration left unsolved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Residual {
    /// The substep, counted from 0.
    pub substep: u32,
    /// Whether it was a relax iteration.
    pub relaxing: bool,
    /// The unbalanced impulse in N·s: the size of what each contact and joint would still apply
    /// if it were solved next, summed over all of them. Directly solved ones have none.
    pub impulse: f32,
}
