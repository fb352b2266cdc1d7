//! Keeps the homes of entities true to the lists of a world that is restored.

use bevy::prelude::*;

use crate::hierarchy::Places;
use crate::simulation::WorldId;
use crate::sync::pending::{List, Pending};
use crate::worlds::WorldsMut;

/// Before its lists are replaced.
pub(super) fn release_members(In(id): In<WorldId>, mut worlds: WorldsMut) {
    for list in List::ALL {
        for entity in Vec::from_iter(worlds.get(id).pending.list(list).members()) {
            worlds.directory.homes.release(list, entity, id);
        }
    }
}

/// After that. A world that has one of them meanwhile is told to let it go.
pub(super) fn claim_members(In(id): In<WorldId>, mut worlds: WorldsMut) {
    for list in List::ALL {
        for entity in Vec::from_iter(worlds.get(id).pending.list(list).members()) {
            if worlds.directory.homes.get(list, entity) != id {
                worlds.touch(list, entity);
                worlds.directory.homes.set(list, entity, id);
            }
        }
    }
    worlds.directory.revision += 1;
}

/// The bodies that the restore has changed may hang from other entities now.
pub(super) fn note_ancestors(In(id): In<WorldId>, mut worlds: WorldsMut, mut places: Places) {
    let (mut all, _, ancestors) = worlds.split();
    let Some(simulation) = all.find(|own| own.world == id) else {
        return;
    };
    for &entity in simulation.pending.bodies.touched() {
        let is_body = (simulation.bodies.get(entity)).is_some_and(|link| link.body == entity);
        ancestors.note(places.ancestry(entity), is_body);
    }
}

/// Enlists those of `present` that `restored` lacks: they came along, below an entity that was taken back.
pub(super) fn keep_arrivals(restored: &mut Pending, present: &Pending) {
    for list in List::ALL {
        let (restored, present) = (restored.list_mut(list), present.list(list));
        let new = present.members().filter(|&own| !restored.has(own));
        let mut new = Vec::from_iter(new.filter_map(|own| Some((present.rank(own)?, own))));
        new.sort_unstable();
        for ((key, _), entity) in new {
            restored.enlist(entity);
            restored.set_key(entity, key);
        }
    }
}
