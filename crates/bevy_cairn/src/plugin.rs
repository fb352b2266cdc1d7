//! The plugin, and where its systems run.

use bevy::prelude::*;

use crate::{
    components::joint::for_all_joints,
    interpolation::{Motions, restore_true_poses, show_smoothed_poses},
    prelude::*,
    settings::apply_settings,
    step::{has_stepped, step},
    sync::{
        bodies::sync_bodies,
        joints::sync_joints,
        loads::{report_broken_joints, write_joint_forces},
        pending::Pending,
        refusals::Reported,
        watch::{add_observers, find_edits, find_joint_edits, find_moves},
        write_back::write_back,
    },
};

/// Simulates every [`RigidBody`], [`Collider`] and joint, one step in each fixed tick.
///
/// It needs only `MinimalPlugins`. Set the rate with [`Time<Fixed>`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PhysicsPlugin {}

/// The stages of physics, to order your own systems by.
///
/// The first three run in turn in [`FixedPostUpdate`], so systems in [`FixedUpdate`] need no order:
/// what they write counts in the same tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// Hands changed components and settings to the solver.
    Prepare,
    /// Advances the solver by one step, unless it is paused.
    StepSimulation,
    /// Writes the transforms, velocities and sleep of the bodies that moved, and the loads and
    /// breaks of joints.
    Writeback,
    /// In [`FixedFirst`]: replaces smoothed transforms with the true ones.
    RestoreTransforms,
    /// In [`RunFixedMainLoop`], after each frame's ticks: smooths the transforms for [`Update`].
    Interpolate,
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        use PhysicsSystems::*;

        app.init_resource::<Gravity>()
            .init_resource::<PhysicsSettings>()
            .init_resource::<Time<Physics>>()
            .init_resource::<Simulation>()
            .init_resource::<Pending>()
            .init_resource::<Reported>()
            .init_resource::<Motions>()
            .add_message::<JointBroken>();
        register_types(app);
        add_observers(app);

        app.configure_sets(
            FixedPostUpdate,
            (Prepare, StepSimulation, Writeback).chain(),
        )
        .configure_sets(
            RunFixedMainLoop,
            Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        )
        .add_systems(FixedFirst, restore_true_poses.in_set(RestoreTransforms))
        .add_systems(
            FixedPostUpdate,
            (
                (
                    apply_settings,
                    find_edits,
                    find_joint_edits,
                    find_moves,
                    sync_bodies,
                    sync_joints,
                )
                    .chain_ignore_deferred()
                    .in_set(Prepare),
                step.in_set(StepSimulation),
                (write_back, write_joint_forces, report_broken_joints)
                    .chain_ignore_deferred()
                    .run_if(has_stepped)
                    .in_set(Writeback),
            ),
        )
        .add_systems(RunFixedMainLoop, show_smoothed_poses.in_set(Interpolate));
    }
}

/// For games that leave Bevy's automatic registration off.
fn register_types(app: &mut App) {
    macro_rules! register {
        ($($type:ty),*) => { $(app.register_type::<$type>();)* };
    }
    for_all_joints!(register);
    app.register_type::<RigidBody>()
        .register_type::<LinearVelocity>()
        .register_type::<AngularVelocity>()
        .register_type::<Sleeping>()
        .register_type::<SleepingDisabled>()
        .register_type::<Collider>()
        .register_type::<CollisionLayers>()
        .register_type::<Friction>()
        .register_type::<Restitution>()
        .register_type::<ColliderDensity>()
        .register_type::<JointForces>()
        .register_type::<JointStrength>()
        .register_type::<JointDisabled>()
        .register_type::<Gravity>()
        .register_type::<PhysicsSettings>()
        .register_type::<Time<Physics>>();
}
