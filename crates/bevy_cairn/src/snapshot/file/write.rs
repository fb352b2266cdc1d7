//! From a snapshot to a file.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;
use cairn_solver::SavedSnapshot;

use super::codecs::Codecs;
use super::layout::{FORMAT, File, Measure, SavedEntity};
use super::links::SavedLinks;
use super::values::{Id, Writer};
use crate::Limb;
use crate::ragdoll::{humanoid::Bones, pose::Posed};
use crate::snapshot::PhysicsSnapshot;
use crate::snapshot::kept::{Book, Kept, Recipe, copy};
use crate::space::Space;

impl PhysicsSnapshot {
    /// A file from which the run goes on with the same bits, in any process and on any CPU. Read it
    /// with [`SavedPhysics`](crate::SavedPhysics). Equal shapes are stored once.
    ///
    /// `world` is the one that the snapshot was taken from. It gives what a rollback leaves alone, as
    /// that is now: the entities' `Name`s, the order of children, and the bones of ragdolls. No file
    /// holds a `ContactHook`.
    pub fn to_bytes(&self, world: &World) -> Vec<u8> {
        FORMAT.write(&self.to_file(world))
    }

    fn to_file(&self, world: &World) -> Option<File> {
        let codecs = self.taken.and(world.get_resource::<Codecs>())?;
        let mut writer = Writer::new(codecs);
        let engine = SavedSnapshot::of(&self.engine, writer.shapes.get_mut());
        let bones = bones_outside(&self.book, world);
        let kept = self.book.iter().map(|(&entity, own)| (entity, &**own));
        let mut recipes = Vec::from_iter(kept.chain(bones.iter().map(|(k, v)| (*k, v))));
        let places = places_among_siblings(recipes.iter().filter_map(|own| own.1.parent), world);
        recipes.sort_by_key(|(entity, own)| (places.get(entity), own.serial, *entity));

        let entities = recipes.into_iter().map(|(entity, recipe)| {
            let live = world.get_entity(entity).into_iter();
            let more =
                Vec::from_iter(live.flat_map(|own| [copy::<Bones>(own), copy::<Posed>(own)]));
            let components = recipe.components.iter().chain(more.iter().flatten());
            let components = components.filter_map(|own| {
                let own: &dyn Kept = &**own;
                Some(writer.add((codecs.get(own.kind())?.show)(own)?))
            });
            SavedEntity {
                id: Id(entity),
                parent: recipe.parent.map(Id),
                name: world.get::<Name>(entity).map(Name::to_string),
                components: components.collect(),
                is_disabled: self.disabled.contains(&entity),
            }
        });
        let entities = entities.collect();
        let links = SavedLinks::of(&self.links, &mut writer);
        let settings = writer.add(&self.settings.1);
        let (shapes, values) = writer.finish();
        Some(File {
            measure: Measure::of(*world.get_resource::<Space>()?),
            shapes,
            engine,
            values,
            entities,
            links,
            world: self.world.map(Id),
            origin: self.origin.into(),
            gravity: self.settings.0.into(),
            settings,
            elapsed: self.elapsed,
            pace: self.pace.pace(),
        })
    }
}

/// The bones that the book's ragdolls have, and what is above those, as far as the book lacks them.
fn bones_outside(book: &Book, world: &World) -> Vec<(Entity, Recipe)> {
    let mut due = Vec::new();
    for &entity in book.keys() {
        due.extend(world.get::<Limb>(entity).map(Limb::bone));
        due.extend(world.get::<Bones>(entity).iter().flat_map(|own| &own.0));
    }
    let (mut bones, mut seen) = (Vec::new(), EntityHashSet::new());
    while let Some(entity) = due.pop() {
        if !book.contains_key(&entity)
            && seen.insert(entity)
            && let Ok(bone) = world.get_entity(entity)
        {
            let recipe = Recipe {
                components: Vec::from_iter(copy::<Transform>(bone)),
                parent: bone.get().map(ChildOf::parent),
                serial: u64::MAX,
            };
            due.extend(recipe.parent);
            bones.push((entity, recipe));
        }
    }
    bones
}

/// The parts of a compound are in this order, so it decides bits.
fn places_among_siblings(
    parents: impl Iterator<Item = Entity>,
    world: &World,
) -> EntityHashMap<usize> {
    let families = EntityHashSet::from_iter(parents).into_iter();
    let families = families.filter_map(|parent| world.get::<Children>(parent));
    families.flat_map(|own| own.iter().zip(0..)).collect()
}
