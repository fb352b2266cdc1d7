//! Copies of each physics entity's components, made anew only for those that have changed.
//!
//! Snapshots share them. What a step moves is not read here: the links hold that, for the bodies
//! that are in the simulation.

use std::sync::Arc;

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use super::kept::{Book, KeptMotion, KeptTypes, Recipe, Recipes, copy, outdate};
use crate::Simulation;
use crate::compat::{Add, Remove};
use crate::disabling::{CustomDisabled, build_queries};
use crate::face::Face;
use crate::hierarchy::{MAX_DEPTH, Nodes};
use crate::space::Space;
use crate::sync::changes::Changes;
use crate::sync::watch::in_turn;

/// How many stand-ins are remembered, at least.
const KEPT_STAND_INS: usize = 1 << 16;

/// The entities that a restore gave new names.
pub(super) struct Renewal {
    pub renamed: EntityHashMap<Entity>,
    /// Those of them that it spawned itself.
    pub spawned: EntityHashMap<Entity>,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FindChanges;

type Velocities<F> = (
    Ref<'static, <F as Face>::LinearVelocity>,
    Ref<'static, <F as Face>::AngularVelocity>,
);

/// Those that Bevy owns count only on entities that are in the book for another reason.
pub(super) fn find_moves<F: Face>(
    mut recipes: ResMut<Recipes>,
    simulation: Res<Simulation>,
    transforms: Changes<Transform>,
    parents: Changes<ChildOf>,
    velocities: Nodes<Velocities<F>>,
) {
    let Recipes {
        book,
        outdated,
        unlinked,
        ..
    } = &mut *recipes;
    outdated.extend(unlinked.iter().filter(|&&entity| {
        let is_edited = |(linear, angular): (Ref<F::LinearVelocity>, Ref<F::AngularVelocity>)| {
            linear.is_changed() || angular.is_changed()
        };
        simulation.bodies.get(entity).is_some() || velocities.get(entity).is_ok_and(is_edited)
    }));
    transforms.for_each(|entity, _| {
        outdated.extend(
            (simulation.bodies.get(entity).is_none() && book.contains_key(&entity))
                .then_some(entity),
        );
    });
    parents.for_each(|entity, _| outdated.extend(book.contains_key(&entity).then_some(entity)));
}

impl Recipes {
    /// The book as the world is now.
    pub fn read(world: &mut World) -> Arc<Book> {
        if !world.contains_resource::<Self>() {
            world.init_resource::<Self>();
            world.add_observer(outdate::<Remove, (Transform, ChildOf, Disabled, CustomDisabled)>);
            world.add_observer(outdate::<Add, (Disabled, CustomDisabled)>);
            let mut schedule = Schedule::new(FindChanges);
            let mut finders = Vec::new();
            for kept in world.resource::<KeptTypes>().0.clone() {
                (kept.watch)(world, &mut finders);
            }
            let find_moves = world.resource::<KeptMotion>().find_moves;
            schedule
                .set_executor(SingleThreadedExecutor::new())
                .add_systems(in_turn(finders, find_moves()));
            world.add_schedule(schedule);
            build_queries(world, FindChanges);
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
        self.unlinked.remove(&entity);
        let Ok(own) = world.get_entity(entity) else {
            book.remove(&entity);
            return None;
        };
        let is_linked = world.resource::<Simulation>().bodies.get(entity).is_some();
        let velocities = world.resource::<KeptMotion>().copy_velocities;
        if !is_linked && velocities[0](own).is_some() {
            self.unlinked.insert(entity);
        }
        let copies = world.resource::<KeptTypes>().0.iter().map(|kept| kept.copy);
        let components = copies
            .chain([copy::<Transform>, copy::<Disabled>])
            .chain(velocities)
            .filter_map(|copy| copy(own))
            .collect();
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
    /// Those that the game had `disabled` in a way of its own cannot come back as they were.
    pub fn restore(
        world: &mut World,
        (wanted, disabled): (&Arc<Book>, &EntityHashSet),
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
        let lost = Self::lost(world, wanted, disabled);
        changed.retain(|(entity, _)| !lost.contains(*entity));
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
        for (_, &new) in renewal
            .spawned
            .iter()
            .filter(|(gone, _)| disabled.contains(*gone))
        {
            _ = world
                .get_entity_mut(new)
                .map(|mut own| _ = own.insert(Disabled));
        }
        let stand_ins = EntityHashSet::from_iter(renewal.renamed.values().copied());
        let mut extra =
            Vec::from_iter(present.iter().filter(|(entity, _)| {
                !wanted.contains_key(*entity) && !stand_ins.contains(*entity)
            }));
        extra.sort_unstable_by_key(|(_, recipe)| recipe.serial);
        let (now, types) = (world.change_tick(), world.resource::<KeptTypes>().0.clone());
        for (&entity, _) in extra {
            match world.get_entity_mut(entity) {
                Ok(own) if own.spawn_tick().is_newer_than(taken, now) => own.despawn(),
                Ok(mut own) => types.iter().for_each(|kept| (kept.remove)(&mut own)),
                Err(_) => {}
            }
        }
        renewal
    }

    /// The `disabled` entities that are gone, but for those that others need as ancestors.
    fn lost(world: &World, book: &Book, disabled: &EntityHashSet) -> EntityHashSet {
        let gone = disabled
            .iter()
            .filter(|&&own| Self::living(world, own).is_none());
        let mut lost = EntityHashSet::from_iter(gone.copied());
        if !lost.is_empty() {
            let others = book.iter().filter(|(entity, _)| !lost.contains(*entity));
            for mut above in Vec::from_iter(others.map(|(_, recipe)| recipe.parent)) {
                while let Some(parent) = above.filter(|parent| lost.remove(parent)) {
                    above = book.get(&parent).and_then(|recipe| recipe.parent);
                }
            }
        }
        lost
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
        let (space, before) = (
            *entity.resource::<Space>(),
            entity.get::<Transform>().copied(),
        );
        self.components
            .iter()
            .for_each(|own| own.put_on(entity, renamed));
        if let (Some(before), Some(mut transform)) = (before, entity.get_mut::<Transform>()) {
            space
                .keep_depth((&*transform).into(), &before)
                .write_to(&mut transform);
        }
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
