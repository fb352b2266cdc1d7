//! The entities to look at in the next tick.

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use crate::hierarchy::Descent;

#[derive(Resource, Default)]
pub(crate) struct Pending {
    pub bodies: Worklist,
    pub joints: Worklist,
    /// Entities that have had a body below them, and the transform that each was last seen with.
    pub ancestors: EntityHashMap<Transform>,
    /// Ancestors that have changed, so that every body below them needs a look.
    pub subtrees: Descent,
}

impl Pending {
    /// Asks for a look at `entity` and all below it, as far as they are bodies.
    pub fn touch_with_descendants(&mut self, entity: Entity) {
        self.bodies.touch(entity);
        if self.ancestors.contains_key(&entity) {
            self.subtrees.add_root(entity);
        }
    }
}

/// Hands out entities in the order in which they first got their components.
///
/// The engine's results depend on the order of the calls made to it. This order is the game's own
/// doing, whereas [`Entity`] values and query order change with unrelated entities.
#[derive(Default)]
pub(crate) struct Worklist {
    ranks: EntityHashMap<u64>,
    next_rank: u64,
    touched: Vec<(u64, Entity)>,
}

impl Worklist {
    /// Makes `entity` a member, if it is not one, and asks for a look at it.
    pub fn enlist(&mut self, entity: Entity) {
        let rank = *self.ranks.entry(entity).or_insert(self.next_rank);
        self.next_rank += 1;
        self.push(rank, entity);
    }

    /// Asks for a look at `entity`, if it is a member.
    pub fn touch(&mut self, entity: Entity) {
        if let Some(&rank) = self.ranks.get(&entity) {
            self.push(rank, entity);
        }
    }

    pub fn forget(&mut self, entity: Entity) {
        self.ranks.remove(&entity);
    }

    /// Moves the entities to look at into `due`, each once and in order.
    pub fn take_due(&mut self, due: &mut Vec<Entity>) {
        self.sort();
        due.extend(self.touched.drain(..).map(|(_, entity)| entity));
    }

    fn push(&mut self, rank: u64, entity: Entity) {
        // While the game is paused no tick empties the list, so repeats must not pile up.
        if self.touched.len() > 8 * self.ranks.len() {
            self.sort();
        }
        self.touched.push((rank, entity));
    }

    fn sort(&mut self) {
        self.touched.sort_unstable_by_key(|&(rank, _)| rank);
        self.touched.dedup();
    }
}
