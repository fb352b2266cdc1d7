//! Hands the settings to the engine.

use std::fmt::Display;

use bevy::prelude::*;
use cairn_solver::Settings;

use super::refusals::{LastingFault, in_world};
use crate::controls::Tuning;
use crate::face::Face;
use crate::motions::Easing;
use crate::space::Space;
use crate::worlds::WorldsMut;

/// What a resource's refusal comes to.
pub(crate) fn refused(name: &str) -> impl Display {
    std::fmt::from_fn(move |text| {
        write!(
            text,
            "`{name}` was refused, and its last good value stays in use"
        )
    })
}

/// Hands the two to each engine one at a time, so that a fault in one spares the other.
pub(crate) fn apply_settings<F: Face>(tuning: Tuning<F>, space: Res<Space>, mut worlds: WorldsMut) {
    for simulation in worlds.iter().filter(|own| own.pass.is_due) {
        let (world, settings) = (simulation.world, tuning.settings(simulation.world));
        let mut apply = |name: &str, fault: &mut LastingFault, edit: &dyn Fn(&mut Settings)| {
            let mut wanted = simulation.engine.settings().clone();
            edit(&mut wanted);
            let result = match wanted == *simulation.engine.settings() {
                true => Ok(()),
                false => simulation.engine.set_settings(wanted),
            };
            fault.note(
                &result,
                format_args!("{}{}", refused(name), in_world(world)),
            );
        };
        let names = match world {
            None => ["Gravity", "PhysicsSettings"],
            Some(_) => ["WorldGravity", "WorldSettings"],
        };
        apply(names[0], &mut simulation.faults.gravity, &|engine| {
            engine.gravity = space.metres(tuning.gravity(world));
        });
        apply(names[1], &mut simulation.faults.settings, &|engine| {
            engine.substeps = settings.substeps;
            engine.iterations = settings.iterations;
            engine.relax_iterations = settings.relax_iterations;
            engine.warm_starting = settings.warm_starting;
            engine.direct_solver = settings.direct_solver;
            engine.sleeping = settings.sleeping;
            engine.contact_events = settings.collision_events;
            engine.gravitational_constant =
                space.metres(space.square_metres(settings.gravitational_constant));
            engine.gravitation_softening = space.metres(settings.gravitation_softening);
            engine.measure_residual = settings.measure_residual;
        });
        simulation.easing = Easing::usual(settings);
    }
}
