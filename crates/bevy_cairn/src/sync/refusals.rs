//! Tells the game's author of input that cannot be used.

use std::fmt::Display;

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};

use crate::hierarchy::Nodes;

/// Why input was refused. Bevy's own error type would add a backtrace to the message.
pub(crate) type Refused = Box<dyn std::error::Error>;

/// What was wrong with an entity.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    NewBody,
    Transform,
    Velocity,
    Collider,
    Kind,
    ChildCollider,
    Joint,
    ExtraJoint,
}

impl Fault {
    /// What the plugin did about it.
    fn outcome(self) -> &'static str {
        match self {
            Self::NewBody => "stays out of the simulation until it is mended",
            Self::Transform => "keeps its last good pose",
            Self::Velocity => "keeps its last good velocity",
            Self::Collider => "keeps its last good collider",
            Self::Kind => "keeps its last kind of `RigidBody`",
            Self::ChildCollider => "has its collider left out",
            Self::Joint => "has its joint refused",
            Self::ExtraJoint => "has all but one of its joints left out",
        }
    }
}

/// The faults that have been logged for each entity, one bit for each.
#[derive(Resource, Default)]
pub(crate) struct Reported(EntityHashMap<u8>);

#[derive(SystemParam)]
pub(crate) struct Refusals<'w, 's> {
    reported: ResMut<'w, Reported>,
    names: Nodes<'w, 's, Option<&'static Name>>,
}

impl Refusals<'_, '_> {
    /// Logs a fault once for each entity: a system that makes one mostly makes it in every frame.
    pub fn report(&mut self, entity: Entity, fault: Fault, cause: impl Display) {
        let reported = self.reported.0.entry(entity).or_default();
        let bit = 1 << fault as u8;
        if *reported & bit != 0 {
            return;
        }
        *reported |= bit;
        let outcome = fault.outcome();
        match self.names.get(entity) {
            Ok(Some(name)) => warn!("entity {entity} (\"{name}\") {outcome}: {cause}"),
            _ => warn!("entity {entity} {outcome}: {cause}"),
        }
    }

    pub fn forget(&mut self, entity: Entity) {
        self.reported.0.remove(&entity);
    }
}
