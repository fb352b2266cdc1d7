//! All that lasts from one step to the next.

use cairn_common::Sleepers;

use super::islands::Islands;
use super::pairs::Pairs;
use super::rest::RestWatch;
use crate::collide::{BroadPhase, Pair};
use crate::solve::Solver;
use crate::store::{Bodies, Joints, Motion};
use crate::{Settings, Stats};

/// Four-dimensional bodies, the joints between them, and all that lasts from one step to the next.
#[derive(Debug, Default)]
pub struct World {
    pub(super) settings: Settings,
    pub(super) bodies: Bodies,
    pub(super) joints: Joints,
    pub(super) broad_phase: BroadPhase,
    pub(super) pairs: Pairs,
    pub(super) sleepers: Sleepers<Pair>,
    pub(super) islands: Islands,
    pub(super) rest: RestWatch,
    pub(super) solver: Solver,
    pub(super) awake_joints: Vec<u32>,
    /// The bodies of the last step, and where they began it.
    pub(super) moved: Vec<(u32, Motion)>,
    pub(super) stats: Stats,
}
