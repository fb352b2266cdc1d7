//! Which world an entity's components and ancestors put it in.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::disabling::AllowDisabled;
use crate::hierarchy::{MAX_DEPTH, Nodes};
use crate::simulation::{NOWHERE, WorldId};
use crate::{InPhysicsWorld, LimbOf, PhysicsWorld};

type Ties<'a> = (
    bool,
    Option<&'a InPhysicsWorld>,
    Option<&'a LimbOf>,
    Option<&'a ChildOf>,
);

type Tied = (
    Has<PhysicsWorld>,
    Option<&'static InPhysicsWorld>,
    Option<&'static LimbOf>,
    Option<&'static ChildOf>,
);

type NamesWorld = Or<(With<PhysicsWorld>, With<InPhysicsWorld>)>;

/// None if the entity is gone.
fn find<'a>(entity: Entity, ties_of: impl Fn(Entity) -> Option<Ties<'a>>) -> Option<WorldId> {
    let (mut entity, mut ties) = (entity, ties_of(entity)?);
    for _ in 0..MAX_DEPTH {
        entity = match ties {
            (true, ..) => return Some(Some(entity)),
            (_, Some(&InPhysicsWorld(named)), ..) => {
                let is_world = ties_of(named).is_some_and(|own| own.0);
                return Some(if is_world { Some(named) } else { NOWHERE });
            }
            // A limb has no parent, and goes where its ragdoll does.
            (.., Some(&LimbOf(above)), _) | (.., Some(&ChildOf(above))) => above,
            _ => break,
        };
        let Some(above) = ties_of(entity) else { break };
        ties = above;
    }
    Some(None)
}

/// [`Membership::of`], outside a system.
pub(crate) fn membership_in(world: &World, entity: Entity) -> WorldId {
    let ties_of = |entity: Entity| {
        let own = world.get_entity(entity).ok()?;
        let is_world = own.contains::<PhysicsWorld>();
        Some((is_world, own.get(), own.get(), own.get()))
    };
    find(entity, ties_of).flatten()
}

#[derive(SystemParam)]
pub(crate) struct Membership<'w, 's> {
    ties: Nodes<'w, 's, Tied>,
    namers: Query<'w, 's, (), (NamesWorld, AllowDisabled)>,
}

impl Membership<'_, '_> {
    /// Whether no entity is a world or names one.
    pub fn is_unused(&self) -> bool {
        self.namers.is_empty()
    }

    /// None if the entity is gone.
    pub fn find(&self, entity: Entity) -> Option<WorldId> {
        find(entity, |entity| self.ties.get(entity).ok())
    }

    pub fn of(&self, entity: Entity) -> WorldId {
        match self.is_unused() {
            true => None,
            false => self.find(entity).flatten(),
        }
    }
}
