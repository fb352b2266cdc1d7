//! The entities to look at in the next pass.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use crate::hierarchy::Descent;
use crate::sync::rename::{Rename, rename_keys};

/// One of the worklists of [`Pending`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum List {
    Bodies,
    Joints,
    Fields,
}

impl List {
    pub const ALL: [Self; 3] = [Self::Bodies, Self::Joints, Self::Fields];
}

#[derive(Clone, Default)]
pub(crate) struct Pending {
    pub bodies: Worklist,
    pub joints: Worklist,
    /// Fields and blasts.
    pub fields: Worklist,
    /// Bodies whose riders need a look.
    pub carriers: Descent,
}

impl Pending {
    /// Asks for a look at `entity`, as far as it is a body or a joint.
    pub fn touch(&mut self, entity: Entity) {
        self.bodies.touch(entity);
        self.joints.touch(entity);
    }

    pub fn list(&self, list: List) -> &Worklist {
        [&self.bodies, &self.joints, &self.fields][list as usize]
    }

    pub fn list_mut(&mut self, list: List) -> &mut Worklist {
        match list {
            List::Bodies => &mut self.bodies,
            List::Joints => &mut self.joints,
            List::Fields => &mut self.fields,
        }
    }

    pub fn rename(&mut self, rename: Rename) {
        for list in List::ALL {
            let list = self.list_mut(list);
            rename_keys(&mut list.ranks, rename);
            list.touched
                .iter_mut()
                .for_each(|entity| *entity = rename(*entity));
        }
    }
}

/// The game's key, then the order of arrival.
pub(crate) type Rank = (u64, u64);

/// Hands out entities in the order in which they first got their components.
///
/// The engine's results depend on the order of the calls made to it. This order is the game's own
/// doing, whereas [`Entity`] values and query order change with unrelated entities.
#[derive(Clone, Default)]
pub(crate) struct Worklist {
    pub ranks: EntityHashMap<Rank>,
    pub arrivals: u64,
    pub touched: Vec<Entity>,
}

impl Worklist {
    /// Makes `entity` a member, if it is not one, and asks for a look at it.
    pub fn enlist(&mut self, entity: Entity) {
        self.ranks
            .entry(entity)
            .or_insert((u64::MAX, self.arrivals));
        self.arrivals += 1;
        self.touch(entity);
    }

    /// Asks for a look at `entity`, if it is a member.
    pub fn touch(&mut self, entity: Entity) {
        // While no pass empties the list, repeats must not pile up.
        if self.touched.len() > 8 * self.ranks.len() {
            self.sort();
        }
        if self.ranks.contains_key(&entity) {
            self.touched.push(entity);
        }
    }

    pub fn touch_all(&mut self) {
        self.touched.clear();
        self.touched.extend(self.ranks.keys());
    }

    pub fn has(&self, entity: Entity) -> bool {
        self.ranks.contains_key(&entity)
    }

    /// In no order.
    pub fn members(&self) -> impl Iterator<Item = Entity> {
        self.ranks.keys().copied()
    }

    pub fn rank(&self, entity: Entity) -> Option<Rank> {
        self.ranks.get(&entity).copied()
    }

    pub fn set_key(&mut self, entity: Entity, key: u64) {
        if let Some(rank) = self.ranks.get_mut(&entity) {
            rank.0 = key;
        }
    }

    pub fn forget(&mut self, entity: Entity) {
        self.ranks.remove(&entity);
    }

    /// Those to look at so far, in no order.
    pub fn touched(&self) -> &[Entity] {
        &self.touched
    }

    /// Moves the entities to look at into `due`, each once and in order.
    pub fn take_due(&mut self, due: &mut Vec<Entity>) {
        self.sort();
        due.append(&mut self.touched);
    }

    fn sort(&mut self) {
        self.touched
            .sort_by_cached_key(|entity| self.ranks.get(entity).copied());
        self.touched.dedup();
    }
}
