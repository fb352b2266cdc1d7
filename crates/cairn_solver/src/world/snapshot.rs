//! Copies of a world's state, for rollback.

use super::World;

/// All that a [`World`] needs to go on from some step. It lives in memory only, and shares the
/// world's shapes.
#[derive(Debug, Default)]
pub struct Snapshot(World);

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        self.0.snapshot()
    }
}

impl Snapshot {
    /// What [`World::state_hash`] was.
    pub fn state_hash(&self) -> u64 {
        self.0.state_hash()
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
        snapshot.0.copy_state(self);
    }

    /// Goes back or forward to a snapshot, settings included. The same calls then give the same
    /// bits and the same ids as they did after it was taken.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.copy_state(&snapshot.0);
    }

    fn copy_state(&mut self, source: &Self) {
        macro_rules! copy {
            ($($lasting:ident),*; $($passing:ident),*) => {
                // Naming every field makes whoever adds one say which kind it is.
                let Self { $($lasting,)* $($passing: _,)* } = source;
                $(self.$lasting.clone_from($lasting);)*
            };
        }
        copy!(
            settings, pace, bodies, joints, fields, pushes, glides, seats, characters, vehicles, edits,
            broad_phase, pairs, events, contact_coloring, sleepers, stats, residuals,
            broken_joints, overflows;
            narrow_phase, chooser, plan, plan_is_current, solver, forces, scratch, suspects, tidying,
            contact_index
        );
        self.chooser.clock = source.chooser.clock;
        self.plan.groups.clear();
        self.plan_is_current = false;
        self.contact_index.take();
    }
}
