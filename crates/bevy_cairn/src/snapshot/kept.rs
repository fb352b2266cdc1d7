//! Copies of components, whatever their type.

use std::any::{Any, TypeId};
use std::sync::Arc;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::TransformOrigin;
use crate::compat::{On, Remove};
use crate::components::far::Unrounded;
use crate::simulation::WorldId;
use crate::sync::changes::Changes;
use crate::sync::watch::Finders;

/// A copy of a component.
pub(super) trait Kept: Any + Send + Sync {
    fn kind(&self) -> TypeId;
    fn mapped(&self, mapper: &mut dyn EntityMapper) -> Box<dyn Kept>;
    fn put_on(&self, entity: &mut EntityWorldMut, renamed: &mut EntityHashMap<Entity>);
    fn take_off(&self, entity: &mut EntityWorldMut);
    fn names_any(&self, renamed: &EntityHashMap<Entity>) -> bool;
}

impl<T: Component + Clone> Kept for T {
    fn kind(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn mapped(&self, mut mapper: &mut dyn EntityMapper) -> Box<dyn Kept> {
        let mut copy = self.clone();
        T::map_entities(&mut copy, &mut mapper);
        Box::new(copy)
    }

    fn put_on(&self, entity: &mut EntityWorldMut, renamed: &mut EntityHashMap<Entity>) {
        let mut copy = self.clone();
        T::map_entities(&mut copy, renamed);
        entity.insert(copy);
    }

    fn take_off(&self, entity: &mut EntityWorldMut) {
        entity.remove::<T>();
    }

    fn names_any(&self, renamed: &EntityHashMap<Entity>) -> bool {
        let mut search = Search(renamed, false);
        T::map_entities(&mut self.clone(), &mut search);
        search.1
    }
}

/// Notes whether it is asked about one of some entities.
struct Search<'a>(&'a EntityHashMap<Entity>, bool);

impl EntityMapper for Search<'_> {
    fn get_mapped(&mut self, entity: Entity) -> Entity {
        self.1 |= self.0.contains_key(&entity);
        entity
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

pub(super) struct Recipe {
    pub components: Vec<Box<dyn Kept>>,
    pub parent: Option<Entity>,
    /// When it was first seen, by which respawned children get their old order.
    pub serial: u64,
}

pub(super) type Book = EntityHashMap<Arc<Recipe>>;

/// It exists from the first snapshot on.
#[derive(Resource, Default)]
pub(super) struct Recipes {
    /// Every copy, with the world whose book has it.
    pub filed: EntityHashMap<(WorldId, Arc<Recipe>)>,
    pub books: HashMap<WorldId, Arc<Book>>,
    /// That of the directory of worlds, when all were last known to be in the right book.
    pub revision: u64,
    pub outdated: Vec<Entity>,
    /// The bodies that were out of the simulation when they were copied, so that no link holds their motion.
    pub unlinked: EntityHashSet,
    pub serials: u64,
    /// For entities that are gone, those that took their place: the latest, and the ones before.
    pub stand_ins: [EntityHashMap<Entity>; 2],
}

type Copier = fn(EntityRef) -> Option<Box<dyn Kept>>;

/// What snapshots do with the velocities and the gravity of the app's face.
#[derive(Resource, Clone, Copy)]
pub(super) struct KeptMotion {
    pub copy_velocities: [Copier; 2],
    pub find_moves: fn() -> ScheduleConfigs<ScheduleSystem>,
    pub write: fn(&mut World, WorldId),
    pub gravity: fn(&World) -> Vec3,
    pub set_gravity: fn(&mut World, Vec3),
}

/// What snapshots do with one type of component.
#[derive(Clone, Copy)]
pub(super) struct KeptType {
    pub copy: Copier,
    pub remove: fn(&mut EntityWorldMut),
    pub watch: fn(&mut World, &mut Finders),
}

/// The types of component that snapshots hold.
#[derive(Resource, Clone, Default)]
pub(crate) struct KeptTypes(pub(super) Vec<KeptType>);

impl KeptTypes {
    pub fn add<T: Component + Clone>(&mut self) {
        self.0.push(KeptType {
            copy: copy::<T>,
            remove: |entity| _ = entity.remove::<T>(),
            watch: |world, finders| {
                world.add_observer(outdate::<Remove, T>);
                let find = |mut recipes: ResMut<Recipes>, edits: Changes<T>| {
                    // Scenery and cameras have these too, which makes them no part of a world.
                    let is_telling = ![TypeId::of::<Unrounded>(), TypeId::of::<TransformOrigin>()]
                        .contains(&TypeId::of::<T>());
                    edits.for_each(|entity, _| {
                        if is_telling || recipes.filed.contains_key(&entity) {
                            recipes.outdated.push(entity);
                        }
                    })
                };
                finders.push(find.into_configs());
            },
        });
    }
}

pub(super) fn copy<T: Component + Clone>(entity: EntityRef) -> Option<Box<dyn Kept>> {
    Some(Box::new(entity.get::<T>()?.clone()))
}

pub(super) fn outdate<E: EntityEvent, B: Bundle>(event: On<E, B>, mut recipes: ResMut<Recipes>) {
    let entity = event.event_target();
    if recipes.filed.contains_key(&entity) {
        recipes.outdated.push(entity);
    }
}
