//! Tells the game's author of input that cannot be used.

use std::fmt::Display;

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};

use crate::compat::{Despawn, On};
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
    Margin,
    Grid,
    Caster,
    #[cfg(feature = "mesh")]
    Wait,
    #[cfg(feature = "mesh")]
    Rule,
    Joint,
    ExtraJoint,
    SplitJoint,
    World,
    Dynamics,
    Driver,
    Input,
    Push,
    Field,
    Overflow,
    #[cfg(feature = "mesh")]
    Mesh,
    Ragdoll,
    Rig,
    NotDynamic,
    NoShape,
    Wheel,
    SolidWheel,
    #[cfg(feature = "mesh")]
    NoWheels,
    #[cfg(feature = "2d")]
    Dimension,
}

impl Fault {
    /// What the plugin did about it.
    fn outcome(self) -> &'static str {
        match self {
            Self::NewBody => "stays out of the simulation until it is mended",
            Self::Transform => "keeps its last good pose",
            Self::Velocity => "keeps its last good velocity",
            Self::Collider => "keeps its last good collider",
            Self::Kind => "keeps its last kind of rigid body",
            Self::ChildCollider => "has its collider left out",
            Self::Margin => "has its margin left out",
            Self::Grid => "keeps the collider of its last good grid",
            Self::Caster => "casts nothing",
            #[cfg(feature = "mesh")]
            Self::Wait => "keeps physics waiting",
            #[cfg(feature = "mesh")]
            Self::Rule => "has a rule that does nothing",
            Self::Joint => "has its joint refused",
            Self::ExtraJoint => "has all but one of its joints left out",
            Self::SplitJoint => "has a joint that does not hold",
            Self::World => "stands still and meets nothing",
            Self::Dynamics => "keeps its last good forces, damping and mass",
            Self::Driver => "has its character or vehicle settings refused",
            Self::Input => "keeps its last good input",
            Self::Push => "has a push refused",
            Self::Field => "has its field refused",
            Self::Overflow => "is stopped at its last good pose",
            #[cfg(feature = "mesh")]
            Self::Mesh => "gets no collider from its mesh",
            Self::Ragdoll => "gets no ragdoll",
            Self::Rig => "gets a ragdoll that may be wrong",
            Self::NotDynamic => "has its input ignored",
            Self::NoShape => "stands on nothing",
            Self::Wheel => "is no wheel",
            Self::SolidWheel => "drags on the ground",
            #[cfg(feature = "mesh")]
            Self::NoWheels => "gets no wheels",
            #[cfg(feature = "2d")]
            Self::Dimension => "has a component that does nothing",
        }
    }
}

/// A fault of no entity. It is logged once for as long as it lasts.
#[derive(Default)]
pub(crate) struct LastingFault(bool);

impl LastingFault {
    pub fn note<T>(&mut self, result: &Result<T, impl Display>, outcome: impl Display) {
        if let (Err(cause), false) = (result, self.0) {
            warn!("{outcome}: {cause}");
        }
        self.0 = result.is_err();
    }
}

/// For the end of what a [`LastingFault`] says, if it is of a named world.
pub(crate) fn in_world(world: Option<Entity>) -> impl Display {
    std::fmt::from_fn(move |text| world.map_or(Ok(()), |own| write!(text, " in world {own}")))
}

/// The faults that have been logged for each entity, one bit for each.
#[derive(Resource, Default)]
pub(crate) struct Reported(EntityHashMap<u64>);

#[derive(SystemParam)]
pub(crate) struct Refusals<'w, 's> {
    reported: ResMut<'w, Reported>,
    names: Nodes<'w, 's, Option<&'static Name>>,
}

impl Refusals<'_, '_> {
    pub fn forget(&mut self, entity: Entity) {
        self.reported.0.remove(&entity);
    }

    /// Reports the error, if there is one.
    #[cfg(feature = "4d")]
    pub fn check<T>(
        &mut self,
        entity: Entity,
        fault: Fault,
        result: Result<T, impl Display>,
    ) -> Option<T> {
        result
            .map_err(|cause| self.report(entity, fault, cause))
            .ok()
    }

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
}

pub(crate) fn forget_faults(despawned: On<Despawn, Transform>, reported: If<ResMut<Reported>>) {
    reported.0.into_inner().0.remove(&despawned.entity);
}
