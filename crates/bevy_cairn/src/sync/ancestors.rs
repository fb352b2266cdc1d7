//! The entities that bodies and colliders hang from. One may have several worlds below it.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use crate::hierarchy::{Ancestry, Descent};

/// An entity that has had a collider or a body below it.
#[derive(Clone, Copy)]
pub(crate) struct Ancestor {
    /// As it was last seen.
    pub transform: Transform,
    /// Whether one of those keeps its own place in the world when this one is moved by a step.
    pub has_body_below: bool,
}

#[derive(Default)]
pub(crate) struct Ancestors {
    pub known: EntityHashMap<Ancestor>,
    /// Those that have changed, so that every body below them needs a look.
    pub changed: Descent,
}

impl Ancestors {
    pub fn touch(&mut self, entity: Entity) {
        if self.known.contains_key(&entity) {
            self.changed.add_root(entity);
        }
    }

    pub fn note(&mut self, ancestry: &Ancestry, of_body: bool) {
        for &(entity, transform) in ancestry.ancestors() {
            let known = self.known.entry(entity).or_insert(Ancestor {
                transform,
                has_body_below: false,
            });
            known.transform = transform;
            known.has_body_below |= of_body;
        }
    }
}
