//! The plugin, and where its systems run.

use bevy::ecs::schedule::{
    InternedScheduleLabel, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor,
};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use crate::disabling::build_queries;
use crate::interpolation::{forget_motions, restore_true_poses, show_smoothed_poses};
use crate::overload::slow_down_when_overloaded;
use crate::registry::register_components;
use crate::sets::{Construct, Mirror};
use crate::step::{has_stepped, step};
use crate::sync::casters::{cast_rays, cast_shapes};
use crate::sync::characters::{steer_characters, write_character_states};
use crate::sync::colliding::write_colliding_entities;
use crate::sync::computed::write_computed;
use crate::sync::description::Uncooked;
use crate::sync::events::{ContactReports, collect_contact_events, send_contact_events};
use crate::sync::forces::{apply_pushes, report_overflows, sync_fields};
use crate::sync::loads::{report_broken_joints, write_joint_forces};
use crate::sync::poses::write_poses;
use crate::sync::refusals::Reported;
use crate::sync::schedule::{add_mirror, catch_up, catch_up_with_last_tick, prepare};
use crate::sync::vehicles::{Mounts, drive_vehicles, mount_wheels, write_wheels};
use crate::sync::voxels::build_voxel_colliders;
use crate::sync::watch::add_observers;
use crate::sync::write_back::write_back;
use crate::{
    CollisionEnd, CollisionStart, Gravity, JointBroken, Physics, PhysicsSettings, PhysicsSystems,
    SensorEnter, SensorExit, Simulation,
};

/// Simulates every [`RigidBody`](crate::RigidBody), [`Collider`](crate::Collider) and joint, one step in each fixed tick.
///
/// It needs only `MinimalPlugins`. Set the rate with [`Time<Fixed>`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PhysicsPlugin {
    schedule: Option<InternedScheduleLabel>,
}

impl PhysicsPlugin {
    /// Steps in a schedule of your own, such as that of rollback netcode, by the delta of [`Time`]
    /// there. Order your systems in it by [`PhysicsSystems`].
    ///
    /// Components are then read only in that schedule and for snapshots, and transforms are not
    /// smoothed.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: Some(schedule.intern()),
        }
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        use PhysicsSystems::*;

        app.init_resource::<Gravity>()
            .init_resource::<PhysicsSettings>()
            .init_resource::<Time<Physics>>()
            .init_resource::<Simulation>()
            .init_resource::<Reported>()
            .add_message::<JointBroken>()
            .add_message::<CollisionStart>()
            .add_message::<CollisionEnd>()
            .add_message::<SensorEnter>()
            .add_message::<SensorExit>();
        app.init_resource::<Mounts>()
            .init_resource::<ContactReports>()
            .init_resource::<Uncooked>();
        app.world_mut()
            .resource_mut::<Simulation>()
            .pass
            .has_own_schedule = self.schedule.is_some();
        let finders = register_components(app);
        add_observers(app);
        add_mirror(app, finders);
        crate::ragdoll::plugin::plugin(app);
        #[cfg(feature = "mesh")]
        crate::constructor::plugin::plugin(app);
        app.add_systems(Mirror, build_voxel_colliders.in_set(Construct));
        build_queries(app.world_mut(), Mirror);

        let schedule = self.schedule.unwrap_or(FixedPostUpdate.intern());
        let prepare = (
            prepare,
            sync_fields,
            steer_characters,
            mount_wheels,
            drive_vehicles,
            apply_pushes,
        );
        let write = (
            write_back,
            write_wheels,
            write_character_states,
            write_joint_forces,
            report_overflows,
            report_broken_joints,
            collect_contact_events,
            write_poses,
            write_computed,
            write_colliding_entities,
        );
        // Casters go on while physics is paused, as queries do.
        let write = (
            write.chain_ignore_deferred().run_if(has_stepped),
            cast_rays,
            cast_shapes,
        );
        let write = (write.chain_ignore_deferred(), send_contact_events).chain();
        let stages = (
            Stage::Prepare.of(app, prepare.chain()).in_set(Prepare),
            step.in_set(StepSimulation),
            Stage::Writeback.of(app, write).in_set(Writeback),
        );
        app.configure_sets(schedule, (Prepare, StepSimulation, Writeback).chain())
            .add_systems(schedule, stages);
        if self.schedule.is_none() {
            add_fixed_loop(app);
        }
    }
}

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Prepare,
    Writeback,
    FrameStart,
    TickStart,
    Smooth,
}

impl Stage {
    /// Makes one system of several. Handing each to another thread would take longer than it does.
    fn of<M, S: IntoScheduleConfigs<ScheduleSystem, M>>(
        self,
        app: &mut App,
        systems: S,
    ) -> ScheduleConfigs<ScheduleSystem> {
        let mut schedule = Schedule::new(self);
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .add_systems(systems);
        app.add_schedule(schedule);
        build_queries(app.world_mut(), self);
        IntoSystem::into_system(move |world: &mut World| world.run_schedule(self))
            .with_name(format!("bevy_cairn::{self:?}"))
            .into_configs()
    }
}

/// What goes with stepping in Bevy's own fixed ticks.
fn add_fixed_loop(app: &mut App) {
    use PhysicsSystems::*;

    let frame_start = Stage::FrameStart.of(app, (restore_true_poses, catch_up).chain());
    let tick_start = (restore_true_poses, forget_motions, catch_up_with_last_tick).chain();
    let tick_start = Stage::TickStart.of(app, tick_start);
    let smooth = Stage::Smooth.of(app, show_smoothed_poses);
    app.configure_sets(
        RunFixedMainLoop,
        Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    )
    .add_systems(PreUpdate, frame_start.in_set(CatchUp))
    .add_systems(FixedFirst, tick_start.in_set(CatchUp))
    .add_systems(FixedLast, slow_down_when_overloaded.run_if(has_stepped))
    .add_systems(RunFixedMainLoop, smooth.in_set(Interpolate));
}
