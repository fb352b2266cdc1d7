//! Hands the settings to the engine.

use bevy::prelude::*;
use cairn_solver::Settings;

use super::refusals::LastingFault;
use crate::face::{AsVector, Face};
use crate::space::Space;
use crate::{PhysicsSettings, Simulation};

/// What a resource's refusal comes to.
pub(crate) fn refused(name: &str) -> String {
    format!("`{name}` was refused, and its last good value stays in use")
}

/// Hands the two resources to the engine one at a time, so that a fault in one spares the other.
pub(crate) fn apply_settings<F: Face>(
    gravity: Res<F::Gravity>,
    space: Res<Space>,
    settings: Res<PhysicsSettings>,
    mut simulation: ResMut<Simulation>,
    mut faults: Local<[LastingFault; 2]>,
) {
    let mut apply = |name: &str, fault: &mut LastingFault, edit: &dyn Fn(&mut Settings)| {
        let mut wanted = simulation.engine.settings().clone();
        edit(&mut wanted);
        fault.note(&simulation.engine.set_settings(wanted), refused(name));
    };
    if gravity.is_changed() {
        apply("Gravity", &mut faults[0], &|engine| {
            engine.gravity = space.metres(gravity.vector());
        });
    }
    if settings.is_changed() {
        apply("PhysicsSettings", &mut faults[1], &|engine| {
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
    }
}
