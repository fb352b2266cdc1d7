//! Gives entities the names of those that stand in for them after a restore.

use bevy::{ecs::entity::EntityHashMap, prelude::*};

/// Gives an entity the name of the one that now stands in for it.
pub(crate) type Rename<'a> = &'a dyn Fn(Entity) -> Entity;

pub(crate) fn rename_keys<T>(map: &mut EntityHashMap<T>, rename: Rename) {
    *map = map
        .drain()
        .map(|(entity, value)| (rename(entity), value))
        .collect();
}
