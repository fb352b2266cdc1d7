//! Copies of a world's state, for rollback.

use super::{Report, World};
use crate::features::Features;
use crate::state::State;

/// All that a [`World`] needs to go on from some step. It shares the world's shapes, and can be
/// [written to bytes](Self::to_bytes).
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub(super) state: State,
    pub(super) features: Features,
    pub(super) report: Report,
}

impl Snapshot {
    /// What [`World::state_hash`] was.
    pub fn state_hash(&self) -> u64 {
        self.state.hash()
    }
}

impl World {
    /// A copy of the present state, with the edits made since the last step.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// [`snapshot`](Self::snapshot) into the memory of an old one, which is faster.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.state.clone_from(&self.state);
        snapshot.features.clone_from(&self.features);
        snapshot.report.clone_from(&self.report);
    }

    /// Goes back or forward to a snapshot, settings and origin included. The same calls then give the same
    /// bits and the same ids as they did after it was taken.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        if self.state.bodies.space != snapshot.state.bodies.space {
            // Planar kernels rely on zeros in the lanes that they never write.
            self.scratch = Default::default();
        }
        self.state.clone_from(&snapshot.state);
        self.features.clone_from(&snapshot.features);
        self.report.clone_from(&snapshot.report);
        // No step has led here, so no body has moved.
        self.scratch.planner.plan.groups.clear();
    }
}
