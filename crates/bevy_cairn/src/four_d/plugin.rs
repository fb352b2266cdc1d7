//! The 4D plugin, and its step.

use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;

use super::sync::{sync_bodies, sync_joints, write_back};
use super::watch::{add_observers, find_edits};
use super::{
    AngularVelocity4d, Collider4d, ConstantForce4d, ConstantTorque4d, Gravity4d, Joint4d,
    LinearVelocity4d, Pose4d, RigidBody4d, Simulation4d,
};
use crate::disabling::observe_disablers;
use crate::sets::MainStep;
use crate::step::{ComputeThreads, has_stepped};
use crate::sync::refusals::{LastingFault, Reported};
use crate::sync::settings::refused;
use crate::{Physics, PhysicsSettings, PhysicsSystems, Simulation};

/// Simulates every [`RigidBody4d`], [`Collider4d`] and [`Joint4d`], one step in each fixed tick.
///
/// It needs only `MinimalPlugins`, and runs with or without [`PhysicsPlugin`](crate::PhysicsPlugin). Add
/// [`CrossSectionPlugin`](super::CrossSectionPlugin) to see the bodies.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Physics4dPlugin {}

impl Plugin for Physics4dPlugin {
    fn build(&self, app: &mut App) {
        use PhysicsSystems::*;

        app.init_resource::<Gravity4d>()
            .init_resource::<PhysicsSettings>()
            .init_resource::<Time<Physics>>()
            .init_resource::<Simulation4d>()
            .init_resource::<Reported>()
            .register_type::<RigidBody4d>()
            .register_type::<Pose4d>()
            .register_type::<LinearVelocity4d>()
            .register_type::<AngularVelocity4d>()
            .register_type::<ConstantForce4d>()
            .register_type::<ConstantTorque4d>()
            .register_type::<Collider4d>()
            .register_type::<Joint4d>()
            .register_type::<Gravity4d>();
        add_observers(app);

        app.configure_sets(
            FixedPostUpdate,
            (Prepare, StepSimulation, Writeback).chain(),
        )
        .add_systems(
            FixedPostUpdate,
            (
                observe_disablers.before(find_edits).in_set(Prepare),
                (apply_settings, find_edits, sync_bodies, sync_joints)
                    .chain_ignore_deferred()
                    .in_set(Prepare),
                step.after(MainStep).in_set(StepSimulation),
                write_back.run_if(has_stepped).in_set(Writeback),
            ),
        );
    }
}

/// Hands the two resources to the engine one at a time, so that a fault in one spares the other.
fn apply_settings(
    gravity: Res<Gravity4d>,
    settings: Res<PhysicsSettings>,
    mut simulation: ResMut<Simulation4d>,
    mut faults: Local<[LastingFault; 2]>,
) {
    let engine = &mut simulation.engine;
    if gravity.is_changed() {
        let mut wanted = engine.settings().clone();
        wanted.gravity = gravity.0;
        faults[0].note(&engine.set_settings(wanted), refused("Gravity4d"));
    }
    if settings.is_changed() {
        let mut wanted = engine.settings().clone();
        wanted.substeps = settings.substeps;
        wanted.iterations = settings.iterations;
        wanted.relax_iterations = settings.relax_iterations;
        wanted.warm_starting = settings.warm_starting;
        wanted.sleeping = settings.sleeping;
        faults[1].note(
            &engine.set_settings(wanted),
            format_args!("{} in 4D", refused("PhysicsSettings")),
        );
    }
}

fn step(
    (tick, mut time): (Res<Time>, ResMut<Time<Physics>>),
    three_d: Option<Res<Simulation>>,
    mut simulation: ResMut<Simulation4d>,
    (threads, mut fault): (Local<ComputeThreads>, Local<LastingFault>),
    // The main thread would otherwise idle, and this way the whole pool is free to help.
    _on_main_thread: NonSendMarker,
) {
    // With 3D physics there, its step has advanced the clock that both follow.
    let length = match three_d {
        Some(_) => time.delta(),
        None => time.context_mut().next_step(tick.delta()),
    };
    simulation.tick += 1;
    let result = simulation.engine.step_on(length.as_secs_f32(), &*threads);
    fault.note(
        &result,
        "4D physics stands still until its timestep or relative speed changes",
    );
    if three_d.is_none() {
        time.advance_by(result.map_or(Duration::ZERO, |()| length));
    }
}
