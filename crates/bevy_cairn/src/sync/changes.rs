//! Finds changed components quickly.

use bevy::{
    ecs::{change_detection::Tick, query::ArchetypeFilter, system::SystemParam},
    prelude::*,
};

use crate::disabling::Disablers;

/// The components `T` that have changed since the system last ran.
///
/// It reads each table's change ticks as one slice, which for entities at rest takes a fraction of
/// the time of a [`Changed`] filter.
#[derive(SystemParam)]
pub(crate) struct Changes<'w, 's, T: Component, F: ArchetypeFilter + 'static = ()> {
    /// Naming these takes in disabled entities, which may have enabled bodies below them.
    query: Query<'w, 's, (Entity, Ref<'static, T>, Disablers), F>,
}

impl<T: Component, F: ArchetypeFilter> Changes<'_, '_, T, F> {
    /// Ticks that are tested together, without a branch.
    const BLOCK: usize = 64;

    pub fn for_each(&self, visit: impl FnMut(Entity, &T)) {
        self.for_each_but(None, visit);
    }

    /// Leaves out what was written at the tick `own`.
    pub fn for_each_but(&self, own: Option<Tick>, mut visit: impl FnMut(Entity, &T)) {
        let Ok(tables) = self.query.contiguous_iter() else {
            // The game has a sparse component that disables entities, so tables are mixed.
            for (entity, value, _) in &self.query {
                if value.is_changed() {
                    visit(entity, &value);
                }
            }
            return;
        };
        for (entities, values, _) in tables {
            let (last_run, this_run) = (values.last_run_tick(), values.this_run_tick());
            for (block, ticks) in values.changed_ticks_slice().chunks(Self::BLOCK).enumerate() {
                let changed = ticks
                    .iter()
                    .map(|&t| t.is_newer_than(last_run, this_run) & (Some(t) != own));
                if changed.clone().fold(false, |any, changed| any | changed) {
                    let rows = (block * Self::BLOCK..).zip(changed);
                    for (row, _) in rows.filter(|&(_, changed)| changed) {
                        visit(entities[row], &values[row]);
                    }
                }
            }
        }
    }
}
