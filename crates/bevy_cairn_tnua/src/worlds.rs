//! The physics world that a character is in.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_cairn::prelude::*;

#[derive(SystemParam)]
pub(crate) struct Worlds<'w, 's> {
    pub simulations: PhysicsWorlds<'w>,
    gravity: Res<'w, Gravity>,
    time: Res<'w, Time<Physics>>,
    gravities: Query<'w, 's, &'static WorldGravity>,
    clocks: Query<'w, 's, &'static WorldTime>,
}

impl Worlds<'_, '_> {
    /// That of a body, unless it takes no step in this tick.
    pub fn running(&self, body: Entity) -> Option<&Simulation> {
        self.simulations.of(body).filter(|own| self.will_step(own))
    }

    pub fn gravity(&self, simulation: &Simulation) -> Vec3 {
        let own = simulation
            .world()
            .and_then(|own| self.gravities.get(own).ok());
        own.map_or(self.gravity.0, |own| own.0)
    }

    fn will_step(&self, simulation: &Simulation) -> bool {
        match simulation.world() {
            None => self.time.will_step(),
            Some(own) => self.clocks.get(own).is_ok_and(|own| own.will_step()),
        }
    }
}

/// Whether any world takes a step in this tick.
pub(crate) fn is_running(worlds: Worlds) -> bool {
    worlds.simulations.iter().any(|own| worlds.will_step(own))
}
