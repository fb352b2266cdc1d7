//! Copies of each physics entity's components, made anew only for those that have changed.
//!
//! Snapshots share them. What a step moves is not read here: the links hold that.

use std::{any::TypeId, sync::Arc};

use bevy::{
    ecs::{
        change_detection::Tick,
        entity::{EntityHashMap, EntityHashSet},
        entity_disabling::Disabled,
        schedule::{ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor},
        system::ScheduleSystem,
    },
    prelude::*,
};

use super::Renewal;
use crate::{
    components::{for_all_inherited, for_all_others, for_all_traits, joint::for_all_joints},
    hierarchy::MAX_DEPTH,
    prelude::*,
    ragdoll::{Limb, LimbOf},
    sync::watch::Changes,
};

/// How many stand-ins are remembered, at least.
const KEPT_STAND_INS: usize = 1 << 16;

/// A copy of a component.
trait Kept: Send + Sync {
    fn kind(&self) -> TypeId;
    fn put_on(&self, entity: &mut EntityWorldMut, renamed: &mut EntityHashMap<Entity>);
    fn take_off(&self, entity: &mut EntityWorldMut);
    fn names_any(&self, renamed: &EntityHashMap<Entity>) -> bool;
}

impl<T: Component + Clone> Kept for T {
    fn kind(&self) -> TypeId {
        TypeId::of::<T>()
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
    components: Vec<Box<dyn Kept>>,
    parent: Option<Entity>,
    /// When it was first seen, by which respawned children get their old order.
    serial: u64,
}

pub(super) type Book = EntityHashMap<Arc<Recipe>>;

/// It exists from the first snapshot on.
#[derive(Resource, Default)]
pub(super) struct Recipes {
    book: Arc<Book>,
    outdated: Vec<Entity>,
    serials: u64,
    /// For entities that are gone, those that took their place: the latest, and the ones before.
    stand_ins: [EntityHashMap<Entity>; 2],
}

/// For one list of components: how to copy them, and how to notice their changes.
macro_rules! kept_list {
    ($module:ident: $($component:ident),*) => {
        mod $module {
            use super::*;

            pub(super) type All = ($($component,)*);

            pub(super) fn copy(entity: EntityRef, into: &mut Vec<Box<dyn Kept>>) {
                $(into.extend(entity.get::<$component>().map(|own| Box::new(own.clone()) as Box<dyn Kept>));)*
            }

            pub(super) fn find_changes() -> ScheduleConfigs<ScheduleSystem> {
                ($(find_changes_to::<$component>,)*).chain()
            }
        }
    };
}
macro_rules! inherited { ($($component:ident),*) => { kept_list!(inherited: $($component),*); }; }
macro_rules! traits { ($($component:ident),*) => { kept_list!(traits: $($component),*); }; }
macro_rules! joints { ($($component:ident),*) => { kept_list!(joints: $($component),*); }; }
macro_rules! others { ($($component:ident),*) => { kept_list!(others: $($component),*); }; }
for_all_inherited!(inherited);
for_all_traits!(traits);
for_all_joints!(joints);
for_all_others!(others);
kept_list!(limbs: Limb, LimbOf);

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FindChanges;

type Physical = (
    inherited::All,
    traits::All,
    joints::All,
    others::All,
    limbs::All,
);

fn find_changes_to<T: Component>(mut recipes: ResMut<Recipes>, changes: Changes<T>) {
    changes.for_each(|entity, _| recipes.outdated.push(entity));
}

/// Those that Bevy owns count only on entities that are in the book for another reason.
fn find_moves(
    mut recipes: ResMut<Recipes>,
    simulation: Res<Simulation>,
    transforms: Changes<Transform>,
    parents: Changes<ChildOf>,
) {
    let Recipes { book, outdated, .. } = &mut *recipes;
    transforms.for_each(|entity, _| {
        outdated.extend(
            (simulation.bodies.get(entity).is_none() && book.contains_key(&entity))
                .then_some(entity),
        );
    });
    parents.for_each(|entity, _| outdated.extend(book.contains_key(&entity).then_some(entity)));
}

fn outdate<E: EntityEvent, B: Bundle>(event: On<E, B>, mut recipes: ResMut<Recipes>) {
    let entity = event.event_target();
    if recipes.book.contains_key(&entity) {
        recipes.outdated.push(entity);
    }
}

impl Recipes {
    /// The book as the world is now.
    pub fn read(world: &mut World) -> Arc<Book> {
        if !world.contains_resource::<Self>() {
            world.init_resource::<Self>();
            world.add_observer(outdate::<Remove, (Physical, Transform, ChildOf, Disabled)>);
            world.add_observer(outdate::<Add, Disabled>);
            let mut schedule = Schedule::new(FindChanges);
            let lists = (
                others::find_changes(),
                joints::find_changes(),
                traits::find_changes(),
                inherited::find_changes(),
                limbs::find_changes(),
            );
            schedule
                .set_executor(SingleThreadedExecutor::new())
                .add_systems((lists.chain(), find_moves).chain());
            world.add_schedule(schedule);
        }
        world.run_schedule(FindChanges);
        world.resource_scope(|world, mut recipes: Mut<Self>| {
            let mut seen = EntityHashSet::new();
            for entity in std::mem::take(&mut recipes.outdated) {
                // An ancestor is part of where a body is.
                let mut next = Some(entity);
                for _ in 0..MAX_DEPTH {
                    let Some(entity) = next.filter(|&entity| seen.insert(entity)) else {
                        break;
                    };
                    next = recipes
                        .copy(world, entity)
                        .filter(|parent| !recipes.book.contains_key(parent));
                }
            }
            recipes.book.clone()
        })
    }

    /// Returns the entity's parent.
    fn copy(&mut self, world: &World, entity: Entity) -> Option<Entity> {
        let book = Arc::make_mut(&mut self.book);
        let Ok(own) = world.get_entity(entity) else {
            book.remove(&entity);
            return None;
        };
        let mut components = Vec::new();
        for copy in [
            inherited::copy,
            others::copy,
            traits::copy,
            joints::copy,
            limbs::copy,
        ] {
            copy(own, &mut components);
        }
        components.extend(
            own.get::<Transform>()
                .map(|&transform| Box::new(transform) as Box<dyn Kept>),
        );
        components.extend(
            own.get::<Disabled>()
                .map(|disabled| Box::new(disabled.clone()) as Box<dyn Kept>),
        );
        let parent = own.get::<ChildOf>().map(ChildOf::parent);
        self.serials += 1;
        let serial = book.get(&entity).map_or(self.serials, |old| old.serial);
        book.insert(
            entity,
            Arc::new(Recipe {
                components,
                parent,
                serial,
            }),
        );
        parent
    }

    /// Makes the world's entities and components those of `wanted`, which was `taken` at that tick.
    pub fn restore(
        world: &mut World,
        wanted: &Arc<Book>,
        taken: Tick,
        stand_ins: impl IntoIterator<Item = (Entity, Entity)>,
    ) -> Renewal {
        let (present, mut renewal) = (
            Self::read(world),
            Renewal {
                renamed: default(),
                spawned: default(),
            },
        );
        for (gone, stand_in) in stand_ins {
            if world.get_entity(gone).is_err() {
                world.resource_mut::<Self>().remember(gone, stand_in);
            }
        }
        if Arc::ptr_eq(&present, wanted) {
            return renewal;
        }
        let is_same = |entity: &Entity, recipe| {
            present
                .get(entity)
                .is_some_and(|own| Arc::ptr_eq(own, recipe))
        };
        let mut changed = Vec::from_iter(
            wanted
                .iter()
                .filter(|(entity, recipe)| !is_same(entity, recipe)),
        );
        changed.sort_unstable_by_key(|(_, recipe)| recipe.serial);
        for &(&entity, _) in &changed {
            let living = Self::living(world, entity).unwrap_or_else(|| {
                let new = world.spawn_empty().id();
                world.resource_mut::<Self>().remember(entity, new);
                renewal.spawned.insert(entity, new);
                new
            });
            renewal
                .renamed
                .extend((living != entity).then_some((entity, living)));
        }
        // What names a renamed entity has changed too.
        if !renewal.renamed.is_empty() {
            let names = |recipe: &Recipe| {
                recipe
                    .components
                    .iter()
                    .any(|own| own.names_any(&renewal.renamed))
            };
            changed.extend(
                wanted
                    .iter()
                    .filter(|(entity, recipe)| is_same(entity, recipe) && names(recipe)),
            );
        }
        for (entity, recipe) in changed {
            let entity = renewal.renamed.get(entity).copied().unwrap_or(*entity);
            if let Ok(mut own) = world.get_entity_mut(entity) {
                recipe.apply(&mut own, present.get(&entity), &mut renewal.renamed);
            }
        }
        let stand_ins = EntityHashSet::from_iter(renewal.renamed.values().copied());
        let mut extra =
            Vec::from_iter(present.iter().filter(|(entity, _)| {
                !wanted.contains_key(*entity) && !stand_ins.contains(*entity)
            }));
        extra.sort_unstable_by_key(|(_, recipe)| recipe.serial);
        let now = world.change_tick();
        for (&entity, _) in extra {
            match world.get_entity_mut(entity) {
                Ok(own) if own.spawn_tick().is_newer_than(taken, now) => own.despawn(),
                Ok(mut own) => _ = own.remove::<Physical>(),
                Err(_) => {}
            }
        }
        renewal
    }

    fn remember(&mut self, gone: Entity, stand_in: Entity) {
        if self.stand_ins[0].len() >= KEPT_STAND_INS {
            self.stand_ins = [default(), std::mem::take(&mut self.stand_ins[0])];
        }
        self.stand_ins[0].insert(gone, stand_in);
    }

    /// The entity itself, or the last of those that took its place, if it exists.
    fn living(world: &World, entity: Entity) -> Option<Entity> {
        let stand_ins = &world.resource::<Self>().stand_ins;
        let line = std::iter::successors(Some(entity), |gone| {
            stand_ins.iter().find_map(|map| map.get(gone)).copied()
        });
        line.take(MAX_DEPTH)
            .find(|&own| world.get_entity(own).is_ok())
    }
}

impl Recipe {
    fn apply(
        &self,
        entity: &mut EntityWorldMut,
        present: Option<&Arc<Self>>,
        renamed: &mut EntityHashMap<Entity>,
    ) {
        for own in present.iter().flat_map(|present| &present.components) {
            if !self
                .components
                .iter()
                .any(|wanted| wanted.kind() == own.kind())
            {
                own.take_off(entity);
            }
        }
        self.components
            .iter()
            .for_each(|own| own.put_on(entity, renamed));
        match self
            .parent
            .map(|parent| ChildOf(renamed.get(&parent).copied().unwrap_or(parent)))
        {
            parent if parent.as_ref() == entity.get::<ChildOf>() => {}
            Some(parent) => _ = entity.insert(parent),
            None => _ = entity.remove::<ChildOf>(),
        }
    }
}
