//! Each world's clock, gravity and settings: resources for the default one, and components for the rest.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::compat::{Add, On};
use crate::face::{AsVector, Face};
use crate::hierarchy::Nodes;
use crate::membership::Membership;
use crate::simulation::WorldId;
use crate::three_d::ThreeD;
use crate::{Physics, PhysicsSettings, PhysicsWorld, WorldSettings, WorldTime};

/// A world that is disabled has no clock here, and so stands still.
#[derive(SystemParam)]
pub(crate) struct Clocks<'w, 's> {
    default: ResMut<'w, Time<Physics>>,
    named: Query<'w, 's, &'static mut WorldTime, With<PhysicsWorld>>,
}

impl Clocks<'_, '_> {
    pub fn get(&self, world: WorldId) -> Option<&Time<Physics>> {
        match world {
            None => Some(&self.default),
            Some(world) => Some(&self.named.get(world).ok()?.0),
        }
    }

    pub fn get_mut(&mut self, world: WorldId) -> Option<Mut<'_, Time<Physics>>> {
        Some(match world {
            None => self.default.reborrow(),
            Some(world) => (self.named.get_mut(world).ok()?).map_unchanged(|own| &mut own.0),
        })
    }

    pub fn will_step(&self, world: WorldId) -> bool {
        self.get(world).is_some_and(|own| own.context().will_step())
    }
}

/// A world that has lost one of its components follows the resource.
#[derive(SystemParam)]
pub(crate) struct Tuning<'w, 's, F: Face> {
    gravity: Res<'w, <F as Face>::Gravity>,
    settings: Res<'w, PhysicsSettings>,
    gravities: Nodes<'w, 's, &'static <F as Face>::WorldGravity>,
    named_settings: Nodes<'w, 's, &'static WorldSettings>,
}

impl<F: Face> Tuning<'_, '_, F> {
    /// In the game's units.
    pub fn gravity(&self, world: WorldId) -> Vec3 {
        let own = world.and_then(|world| self.gravities.get(world).ok());
        own.map_or(self.gravity.vector(), AsVector::vector)
    }

    pub fn settings(&self, world: WorldId) -> &PhysicsSettings {
        let own = world.and_then(|world| self.named_settings.get(world).ok());
        own.map_or(&self.settings, |own| &own.0)
    }
}

/// The gravity that entities are under, in 3D.
#[derive(SystemParam)]
pub(crate) struct Gravities<'w, 's> {
    tuning: Tuning<'w, 's, ThreeD>,
    membership: Membership<'w, 's>,
}

impl Gravities<'_, '_> {
    pub fn on(&self, entity: Entity) -> Vec3 {
        self.tuning.gravity(self.membership.of(entity))
    }
}

/// Gives a new world copies of the resources, where it has nothing of its own.
pub(crate) fn copy_tuning<F: Face>(
    added: On<Add, PhysicsWorld>,
    tuning: If<Tuning<F>>,
    mut commands: Commands,
) {
    commands.entity(added.entity).try_insert_if_new((
        F::WorldGravity::of(tuning.gravity(None)),
        WorldSettings(tuning.settings(None).clone()),
    ));
}
