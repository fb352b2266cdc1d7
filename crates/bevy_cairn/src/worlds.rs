//! All of an app's physics worlds, and which of them holds each entity.
//!
//! The default world's [`Simulation`] is a resource. The others are kept in one more, and not on their
//! entities, so that a `SpatialQuery` needs no query to reach them.

use std::time::Duration;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::Simulation;
use crate::simulation::{NOWHERE, WorldId};
use crate::space::Space;
use crate::sync::ancestors::Ancestors;
use crate::sync::links::Mover;
use crate::sync::pending::List;

/// For each [`List`], the worlds of the entities that are not in the default one.
///
/// An entity starts in the default world's list, and is routed from there. One that is on the list of
/// a world that is not its home is leaving that.
#[derive(Default)]
pub(crate) struct Homes([EntityHashMap<Entity>; 3]);

impl Homes {
    #[inline]
    pub fn get(&self, list: List, entity: Entity) -> WorldId {
        self.0[list as usize].get(&entity).copied()
    }

    pub fn set(&mut self, list: List, entity: Entity, home: WorldId) {
        match home {
            Some(world) => self.0[list as usize].insert(entity, world),
            None => self.0[list as usize].remove(&entity),
        };
    }

    /// Forgets an entity's home, if it is `world`.
    pub fn release(&mut self, list: List, entity: Entity, world: WorldId) {
        if self.get(list, entity) == world {
            self.set(list, entity, None);
        }
    }
}

/// The named worlds, and what spans all worlds.
#[derive(Resource, Default)]
pub(crate) struct Directory {
    /// The oldest first.
    named: Vec<Simulation>,
    slots: EntityHashMap<usize>,
    pub homes: Homes,
    pub ancestors: Ancestors,
    /// It grows whenever an entity may have changed its world.
    pub revision: u64,
    /// The wall time of the last tick's steps.
    pub step_time: Duration,
}

impl Directory {
    pub fn has_named(&self) -> bool {
        !self.named.is_empty()
    }

    #[inline]
    fn slot(&self, world: WorldId) -> Option<usize> {
        self.slots.get(&world?).copied()
    }

    /// Makes a world of an entity, unless it is one.
    pub fn open(&mut self, entity: Entity, space: Space) {
        let slot = *self.slots.entry(entity).or_insert(self.named.len());
        if slot == self.named.len() {
            self.named.push(Simulation::new(Some(entity), space));
        } else if !self.named[slot].is_closed {
            return;
        }
        (self.named[slot].is_closed, self.named[slot].is_new) = (false, true);
        self.revision += 1;
    }

    /// The world lasts to the end of the next pass, for its entities to leave.
    pub fn close(&mut self, entity: Entity) {
        if let Some(slot) = self.slot(Some(entity)) {
            self.named[slot].is_closed = true;
            self.revision += 1;
        }
    }

    pub fn take_closed(&mut self) -> Vec<Simulation> {
        let closed = Vec::from_iter(self.named.extract_if(.., |own| own.is_closed));
        if !closed.is_empty() {
            let worlds = self.named.iter().filter_map(|own| own.world);
            self.slots = worlds.zip(0..).collect();
        }
        for simulation in &closed {
            for list in List::ALL {
                for entity in simulation.pending.list(list).members() {
                    self.homes.release(list, entity, simulation.world);
                }
            }
        }
        closed
    }
}

/// One world, outside a system.
pub(crate) fn simulation_in(world: &World, id: WorldId) -> Option<&Simulation> {
    if id.is_none() {
        return world.get_resource();
    }
    let directory = world.get_resource::<Directory>()?;
    Some(&directory.named[directory.slot(id)?])
}

pub(crate) fn simulation_in_mut(world: &mut World, id: WorldId) -> Option<&mut Simulation> {
    if id.is_none() {
        return world.get_resource_mut().map(Mut::into_inner);
    }
    let directory = world.get_resource_mut::<Directory>()?.into_inner();
    let slot = directory.slot(id)?;
    Some(&mut directory.named[slot])
}

/// An entity's home, outside a system.
pub(crate) fn home_in(world: &World, list: List, entity: Entity) -> WorldId {
    world.get_resource::<Directory>()?.homes.get(list, entity)
}

/// The [`Simulation`] of each [`PhysicsWorld`](crate::PhysicsWorld), and that of the default world.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn report(worlds: PhysicsWorlds) {
///     for simulation in worlds.iter() {
///         info!("{:?} has {} bodies", simulation.world(), simulation.stats().bodies);
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct PhysicsWorlds<'w> {
    default: Res<'w, Simulation>,
    directory: Res<'w, Directory>,
}

impl PhysicsWorlds<'_> {
    /// That of a world's entity, or of the default world for `None`.
    pub fn get(&self, world: impl Into<Option<Entity>>) -> Option<&Simulation> {
        match world.into() {
            None => Some(&self.default),
            named => Some(&self.directory.named[self.directory.slot(named)?]).filter(is_open),
        }
    }

    /// The one that has this body, collider or joint, as of the start of this frame or tick.
    pub fn of(&self, entity: Entity) -> Option<&Simulation> {
        let holder =
            |list| Some(self.home(list, entity)).filter(|own| own.pending.list(list).has(entity));
        (holder(List::Bodies).or_else(|| holder(List::Joints))).filter(is_open)
    }

    /// The default world, and then the others, the oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Simulation> {
        std::iter::once(&*self.default).chain(self.directory.named.iter().filter(is_open))
    }

    /// Those that the latest tick advanced.
    pub(crate) fn stepped(&self) -> impl Iterator<Item = &Simulation> {
        self.iter().filter(|own| own.has_stepped)
    }

    /// The world to look for an entity in.
    #[inline]
    pub(crate) fn home(&self, list: List, entity: Entity) -> &Simulation {
        let slot = self.directory.slot(self.directory.homes.get(list, entity));
        slot.map_or(&self.default, |slot| &self.directory.named[slot])
    }

    pub(crate) fn step_time(&self) -> Duration {
        self.directory.step_time
    }
}

fn is_open(simulation: &&Simulation) -> bool {
    !simulation.is_closed && simulation.world != NOWHERE
}

/// Whether the latest tick advanced any world.
pub(crate) fn any_has_stepped(worlds: Option<PhysicsWorlds>) -> bool {
    worlds.is_some_and(|worlds| worlds.stepped().next().is_some())
}

/// All worlds, those that a game does not see included.
#[derive(SystemParam)]
pub(crate) struct WorldsMut<'w> {
    default: ResMut<'w, Simulation>,
    pub directory: ResMut<'w, Directory>,
}

impl WorldsMut<'_> {
    /// The default world, if there is no such one.
    #[inline]
    pub fn get(&mut self, world: WorldId) -> &mut Simulation {
        match self.directory.slot(world) {
            Some(slot) => &mut self.directory.named[slot],
            None => &mut self.default,
        }
    }

    /// The world to look for an entity in.
    #[inline]
    pub fn home(&mut self, list: List, entity: Entity) -> &mut Simulation {
        self.get(self.directory.homes.get(list, entity))
    }

    /// The world on whose list an entity is, if there is one.
    pub fn holder(&mut self, list: List, entity: Entity) -> Option<WorldId> {
        let home = self.home(list, entity);
        home.pending.list(list).has(entity).then_some(home.world)
    }

    pub fn iter(&mut self) -> impl Iterator<Item = &mut Simulation> {
        self.split().0
    }

    pub fn split(
        &mut self,
    ) -> (
        impl Iterator<Item = &mut Simulation>,
        &mut Homes,
        &mut Ancestors,
    ) {
        let Directory {
            named,
            homes,
            ancestors,
            ..
        } = &mut *self.directory;
        let all = std::iter::once(&mut *self.default).chain(named);
        (all, homes, ancestors)
    }

    /// Replaces each translation that is remembered of an entity, where `new` gives one.
    pub fn remeasure(&mut self, new: impl Fn(Entity, Vec3) -> Option<Vec3>) {
        let remeasure = |entity, own: &mut Vec3| *own = new(entity, *own).unwrap_or(*own);
        let (all, _, ancestors) = self.split();
        for (&entity, known) in &mut ancestors.known {
            remeasure(entity, &mut known.transform.translation);
        }
        for simulation in all {
            simulation.motions.remeasure(remeasure);
            for link in simulation.bodies.iter_mut() {
                remeasure(link.entity, &mut link.transform.translation);
                if let Mover::Game(Some(start)) = &mut link.mover {
                    remeasure(link.entity, &mut start.translation);
                }
            }
        }
    }

    /// Makes an entity a member of a list, if it is none, and asks for a look at it.
    pub fn enlist(&mut self, list: List, entity: Entity) {
        self.home(list, entity)
            .pending
            .list_mut(list)
            .enlist(entity);
    }

    /// Asks for a look at an entity, if it is a member of this list.
    pub fn touch(&mut self, list: List, entity: Entity) {
        self.home(list, entity).pending.list_mut(list).touch(entity);
    }

    /// Asks for a look at `entity` and all below it, as far as they are bodies.
    pub fn touch_with_descendants(&mut self, entity: Entity) {
        self.touch(List::Bodies, entity);
        self.directory.ancestors.touch(entity);
    }
}
