//! The engine's figures as Bevy diagnostics.

use bevy::{
    diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic},
    prelude::*,
};

use crate::{PhysicsSystems, PhysicsWorlds, Stats, worlds::any_has_stepped};

/// Records each step's time and counts, for `LogDiagnosticsPlugin` and the like.
///
/// They are of all worlds that stepped, together. [`PhysicsWorlds`] has those of each.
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
                    .run_if(any_has_stepped)
                    .after(PhysicsSystems::Writeback),
            );
    }
}

fn measure(worlds: PhysicsWorlds, mut diagnostics: Diagnostics) {
    use PhysicsDiagnosticsPlugin as Path;

    let sum = |count: fn(&Stats) -> usize| {
        worlds
            .stepped()
            .map(|own| count(own.stats()))
            .sum::<usize>() as f64
    };
    diagnostics.add_measurement(&Path::STEP_TIME, || worlds.step_time().as_secs_f64() * 1e3);
    diagnostics.add_measurement(&Path::AWAKE_BODIES, || sum(|own| own.awake_bodies));
    diagnostics.add_measurement(&Path::CONTACTS, || sum(|own| own.contacts));
}
