//! Gives a file's world the entities of this app.

use std::cell::RefCell;
use std::sync::Arc;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;

use super::codecs::Codecs;
use super::error::LoadError;
use super::read::SavedPhysics;
use crate::Limbs;
use crate::snapshot::PhysicsSnapshot;
use crate::snapshot::kept::{Book, KeptTypes, Recipe};

impl SavedPhysics {
    /// Makes the default world this one; or, if this was a [`PhysicsWorld`](crate::PhysicsWorld), the
    /// entity that stands for that. The same input then gives the bits that it gave where it was saved.
    ///
    /// `entities` maps those of the file to this app's, as it does for a Bevy scene. One that is
    /// mapped gets the file's physics components, `Transform`, `Name` and parent, and keeps the rest.
    /// One that is not is spawned with them, and added to the map. Other entities of that world lose
    /// their physics components.
    ///
    /// It fails, and changes nothing, only if the file was read for an app with another plugin.
    pub fn restore(
        &self,
        world: &mut World,
        entities: &mut EntityHashMap<Entity>,
    ) -> Result<(), LoadError> {
        self.measure.check(world.get_resource())?;
        let mut mapper = Mapper::new(world, entities);
        let mut snapshot = mapper.snapshot(&self.snapshot);
        let given = mapper.given;
        despawn_other_limbs(world, &snapshot.book);
        // No entity is younger than this, so none is despawned.
        world.increment_change_tick();
        snapshot.taken = Some(world.change_tick());
        let spawned = snapshot.restore(world);

        let mut serials = EntityHashMap::new();
        for (saved, recipe) in self.snapshot.book.iter() {
            let entity = *spawned.get(&given[saved]).unwrap_or(&given[saved]);
            // One that the game had disabled in a way of its own stays gone.
            if world.get_entity(entity).is_ok() {
                entities.insert(*saved, entity);
                serials.insert(entity, recipe.serial);
            } else {
                entities.remove(saved);
            }
        }
        sort_children(world, &serials);
        Ok(())
    }
}

/// Gives each entity of the file an id of its own in this app. One that the game has not mapped gets
/// that of an entity that is gone, which no other can come to have. A restore then brings it back.
struct Mapper<'w> {
    world: &'w mut World,
    given: EntityHashMap<Entity>,
}

impl EntityMapper for Mapper<'_> {
    fn get_mapped(&mut self, saved: Entity) -> Entity {
        *self.given.entry(saved).or_insert_with(|| {
            let gone = self.world.spawn_empty().id();
            self.world.despawn(gone);
            gone
        })
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

impl<'w> Mapper<'w> {
    fn new(world: &'w mut World, wanted: &EntityHashMap<Entity>) -> Self {
        let mut pairs = Vec::from_iter(wanted.iter().map(|(&saved, &live)| (live, saved)));
        pairs.retain(|own| world.get_entity(own.0).is_ok());
        pairs.sort_unstable();
        pairs.dedup_by(|(live, saved), (first, _)| {
            let is_taken = live == first;
            if is_taken {
                warn!(
                    "entity {live} stands for several of a file's, so {saved} counts as unmapped"
                );
            }
            is_taken
        });
        let mut given = EntityHashMap::from_iter(pairs.into_iter().map(|(k, v)| (v, k)));
        given.insert(Entity::PLACEHOLDER, Entity::PLACEHOLDER);
        Self { world, given }
    }

    fn snapshot(&mut self, saved: &PhysicsSnapshot) -> PhysicsSnapshot {
        let mut snapshot = saved.clone();
        let mut recipes = Vec::from_iter(saved.book.iter());
        recipes.sort_unstable_by_key(|own| own.1.serial);
        let recipes = recipes.into_iter().map(|(&entity, recipe)| {
            let entity = self.get_mapped(entity);
            (entity, Arc::new(self.recipe(entity, recipe, &saved.book)))
        });
        snapshot.book = Arc::new(recipes.collect());
        snapshot.world = saved.world.map(|own| self.get_mapped(own));
        snapshot.disabled = (saved.disabled.iter().map(|&own| self.get_mapped(own))).collect();
        let this = RefCell::new(self);
        (snapshot.links).rename(&|entity| this.borrow_mut().get_mapped(entity));
        snapshot
    }

    fn recipe(&mut self, entity: Entity, saved: &Recipe, book: &Book) -> Recipe {
        let mut components = Vec::from_iter(saved.components.iter().map(|own| own.mapped(self)));
        // What no file can hold stays as the game has it.
        if let Ok(live) = self.world.get_entity(entity) {
            let (types, codecs) = (
                self.world.resource::<KeptTypes>(),
                self.world.resource::<Codecs>(),
            );
            let present = types.0.iter().filter_map(|own| (own.copy)(live));
            components.extend(present.filter(|own| codecs.get(own.kind()).is_none()));
        }
        // A parent that is outside the file's world may be missing here.
        let parent = saved.parent.and_then(|parent| {
            let live = self.get_mapped(parent);
            (book.contains_key(&parent) || self.world.get_entity(live).is_ok()).then_some(live)
        });
        Recipe {
            components,
            parent,
            serial: saved.serial,
        }
    }
}

/// A ragdoll that the game already has may have built limbs, which are not the game's to clear away.
fn despawn_other_limbs(world: &mut World, book: &Book) {
    let ragdolls = book.keys().filter_map(|&own| world.get::<Limbs>(own));
    let limbs = ragdolls.flat_map(|own| own.iter());
    for limb in Vec::from_iter(limbs.filter(|own| !book.contains_key(own))) {
        _ = world.try_despawn(limb);
    }
}

/// Puts the children that have `serials` in that order, in the places that they have among the rest.
fn sort_children(world: &mut World, serials: &EntityHashMap<u64>) {
    let parents = serials
        .keys()
        .filter_map(|&own| world.get(own).map(ChildOf::parent));
    for parent in EntityHashSet::from_iter(parents) {
        let Some(mut children) = world.get_mut::<Children>(parent) else {
            continue;
        };
        let saved = children.iter().zip(0_usize..);
        let mut saved = Vec::from_iter(saved.filter(|own| serials.contains_key(&own.0)));
        let places = Vec::from_iter(saved.iter().map(|own| own.1));
        if !saved.is_sorted_by_key(|own| serials[&own.0]) {
            saved.sort_unstable_by_key(|own| serials[&own.0]);
            let mut wanted = EntityHashMap::from_iter(children.iter().zip(0..));
            wanted.extend(saved.iter().map(|own| own.0).zip(places));
            children.sort_by_key(|own| wanted[own]);
        }
    }
}
