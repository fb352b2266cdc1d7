//! The engine's figures as Bevy diagnostics.

use bevy::{
    diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic},
    prelude::*,
};

use crate::{PhysicsSystems, Simulation, step::has_stepped};

/// Records each step's time and counts, for `LogDiagnosticsPlugin` and the like.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsDiagnosticsPlugin;

impl PhysicsDiagnosticsPlugin {
    /// The time that a step takes, in ms.
    pub const STEP_TIME: DiagnosticPath = DiagnosticPath::const_new("physics/step_time");
    /// The number of bodies that are awake.
    pub const AWAKE_BODIES: DiagnosticPath = DiagnosticPath::const_new("physics/awake_bodies");
    /// The number of touching pairs that were solved.
    pub const CONTACTS: DiagnosticPath = DiagnosticPath::const_new("physics/contacts");
}

impl Plugin for PhysicsDiagnosticsPlugin {
    fn build(&self, app: &mut App) {
        app.register_diagnostic(Diagnostic::new(Self::STEP_TIME).with_suffix("ms"))
            .register_diagnostic(Diagnostic::new(Self::AWAKE_BODIES))
            .register_diagnostic(Diagnostic::new(Self::CONTACTS))
            .add_systems(
                FixedPostUpdate,
                measure
                    .run_if(resource_exists::<Simulation>.and_then(has_stepped))
                    .after(PhysicsSystems::Writeback),
            );
    }
}

fn measure(simulation: Res<Simulation>, mut diagnostics: Diagnostics) {
    use PhysicsDiagnosticsPlugin as Path;

    let stats = simulation.stats();
    diagnostics.add_measurement(&Path::STEP_TIME, || stats.times.total.as_secs_f64() * 1e3);
    diagnostics.add_measurement(&Path::AWAKE_BODIES, || stats.awake_bodies as f64);
    diagnostics.add_measurement(&Path::CONTACTS, || stats.contacts as f64);
}
