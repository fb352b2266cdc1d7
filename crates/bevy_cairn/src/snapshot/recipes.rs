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
use crate::compat::{Add, Remove};
use crate::disabling::{CustomDisabled, build_queries};
use crate::face::Face;
use crate::hierarchy::{MAX_DEPTH, Nodes};
use crate::membership::membership_in;
use crate::simulation::WorldId;
use crate::space::Space;
use crate::sync::changes::Changes;
use crate::sync::pending::List;
use crate::sync::watch::in_turn;
use crate::worlds::{Directory, PhysicsWorlds, home_in, simulation_in};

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
    worlds: PhysicsWorlds,
    transforms: Changes<Transform>,
    parents: Changes<ChildOf>,
    velocities: Nodes<Velocities<F>>,
) {
    let Recipes {
        filed,
        outdated,
        unlinked,
        ..
    } = &mut *recipes;
    let is_linked = |entity| {
        worlds
            .home(List::Bodies, entity)
            .bodies
            .get(entity)
            .is_some()
    };
    outdated.extend(unlinked.iter().filter(|&&entity| {
        let is_edited = |(linear, angular): (Ref<F::LinearVelocity>, Ref<F::AngularVelocity>)| {
            linear.is_changed() || angular.is_changed()
        };
        is_linked(entity) || velocities.get(entity).is_ok_and(is_edited)
    }));
    transforms.for_each(|entity, _| {
        outdated.extend((!is_linked(entity) && filed.contains_key(&entity)).then_some(entity));
    });
    parents.for_each(|entity, _| outdated.extend(filed.contains_key(&entity).then_some(entity)));
}

/// The world whose snapshots hold an entity. A joint's is that of its bodies.
fn owner_of(world: &World, entity: Entity) -> WorldId {
    let holder = |list| {
        let home = simulation_in(world, home_in(world, list, entity))?;
        home.pending.list(list).has(entity).then_some(home.world)
    };
    let as_joint = holder(List::Joints).filter(|_| holder(List::Bodies).is_none());
    as_joint.unwrap_or_else(|| membership_in(world, entity))
}

/// Whether anything below an entity belongs to another world than `id`, and would be despawned with it.
fn holds_other_worlds(world: &World, entity: Entity, id: WorldId) -> bool {
    let (mut due, mut seen) = (vec![entity], EntityHashSet::new());
    while let Some(parent) = due
        .pop()
        .filter(|_| world.resource::<Directory>().has_named())
    {
        let children = world.get::<Children>(parent).into_iter().flatten();
        for &child in children.filter(|&&own| seen.insert(own)) {
            if membership_in(world, child) != id {
                return true;
            }
            due.push(child);
        }
    }
    false
}

impl Recipes {
    /// Starts to watch the components, unless that has been done.
    fn start(world: &mut World) {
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
    }

    /// The book of one physics world, as that is now.
    pub fn read(world: &mut World, id: WorldId) -> Arc<Book> {
        Self::start(world);
        world.run_schedule(FindChanges);
        world.resource_scope(|world, mut recipes: Mut<Self>| {
            let recipes = &mut *recipes;
            let revision = world.resource::<Directory>().revision;
            if std::mem::replace(&mut recipes.revision, revision) != revision {
                let moved = (recipes.filed.iter())
                    .filter(|&(&entity, (before, _))| owner_of(world, entity) != *before);
                recipes.outdated.extend(moved.map(|(&entity, _)| entity));
            }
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
                        .filter(|parent| !recipes.filed.contains_key(parent));
                }
            }
            recipes.books.get(&id).cloned().unwrap_or_default()
        })
    }

    /// Returns the entity's parent, if that is in the same world.
    fn copy(&mut self, world: &World, entity: Entity) -> Option<Entity> {
        self.unlinked.remove(&entity);
        let old = self.filed.remove(&entity);
        if let Some((id, _)) = &old
            && let Some(book) = self.books.get_mut(id)
        {
            Arc::make_mut(book).remove(&entity);
            if book.is_empty() {
                self.books.remove(id);
            }
        }
        let own = world.get_entity(entity).ok()?;
        let home = simulation_in(world, home_in(world, List::Bodies, entity));
        let is_linked = home.is_some_and(|home| home.bodies.get(entity).is_some());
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
        let recipe = Arc::new(Recipe {
            components,
            parent,
            serial: old.map_or(self.serials, |(_, old)| old.serial),
        });
        let id = owner_of(world, entity);
        Arc::make_mut(self.books.entry(id).or_default()).insert(entity, recipe.clone());
        self.filed.insert(entity, (id, recipe));
        parent.filter(|&parent| owner_of(world, parent) == id)
    }

    /// Makes one physics world's entities and components those of `wanted`, which was `taken` at that tick.
    /// Those that the game had `disabled` in a way of its own cannot come back as they were.
    pub fn restore(
        world: &mut World,
        id: WorldId,
        (wanted, disabled): (&Arc<Book>, &EntityHashSet),
        taken: Tick,
        stand_ins: impl IntoIterator<Item = (Entity, Entity)>,
    ) -> Renewal {
        let mut renewal = Renewal {
            renamed: default(),
            spawned: default(),
        };
        Self::start(world);
        for (gone, stand_in) in stand_ins {
            if world.get_entity(gone).is_err() {
                world.resource_mut::<Self>().remember(gone, stand_in);
            }
        }
        let present = Self::read(world, Self::living_world(world, id));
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
            // It may be in another world by now.
            let filed = world.resource::<Self>().filed.get(&entity);
            let present = filed.map(|(_, own)| own.clone());
            if let Ok(mut own) = world.get_entity_mut(entity) {
                recipe.apply(&mut own, present.as_ref(), &mut renewal.renamed);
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
            let is_needed = holds_other_worlds(world, entity, Self::living_world(world, id));
            match world.get_entity_mut(entity) {
                Ok(own) if own.spawn_tick().is_newer_than(taken, now) && !is_needed => {
                    own.despawn()
                }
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

    /// The world itself, or the one that took its place.
    pub fn living_world(world: &World, id: WorldId) -> WorldId {
        id.map(|own| Self::living(world, own).unwrap_or(own))
    }

    /// The entity itself, or the last of those that took its place, if it exists.
    fn living(world: &World, entity: Entity) -> Option<Entity> {
        let stand_ins = &world.get_resource::<Self>()?.stand_ins;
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
