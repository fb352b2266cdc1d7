//! The plugin, and where its systems run.

use bevy::ecs::schedule::{
    InternedScheduleLabel, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor,
};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use crate::controls::copy_tuning;
use crate::disabling::build_queries;
use crate::face::Face;
use crate::interpolation::{forget_motions, restore_true_poses, show_smoothed_poses};
use crate::origin::add_origin;
use crate::overload::slow_down_when_overloaded;
use crate::recording::recorder::record;
use crate::registry::{Registry, only_in_3d, register_components};
use crate::sets::{Construct, MainStep, Mirror};
use crate::space::Space;
use crate::step::step;
use crate::sync::casters::{cast_rays, cast_shapes};
use crate::sync::cells::follow_cells;
use crate::sync::characters::{steer_characters, write_character_states};
use crate::sync::colliding::write_colliding_entities;
use crate::sync::computed::write_computed;
use crate::sync::description::Uncooked;
use crate::sync::events::{ContactReports, collect_contact_events, send_contact_events};
use crate::sync::exact::write_exact_positions;
use crate::sync::forces::{apply_pushes, report_overflows, sync_fields};
use crate::sync::grids::build_grid_colliders;
use crate::sync::loads::{report_broken_joints, write_joint_forces};
use crate::sync::pass::Passes;
use crate::sync::poses::write_poses;
use crate::sync::refusals::Reported;
use crate::sync::route::observe_worlds;
use crate::sync::schedule::{
    add_mirror, any_has_ticked, catch_up, catch_up_with_last_tick, prepare,
};
use crate::sync::shift::shift;
use crate::sync::vehicles::{Mounts, drive_vehicles, mount_wheels, write_wheels};
use crate::sync::watch::{LastWrite, add_observers};
use crate::sync::write_back::write_back;
use crate::three_d::ThreeD;
use crate::worlds::{Directory, any_has_stepped};
use crate::{
    CollisionEnd, Gravity, Physics, PhysicsSettings, PhysicsSystems, SensorEnter, SensorExit,
    Simulation,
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
        if has_physics(app) {
            return;
        }
        app.init_resource::<Gravity>();
        add_sync::<ThreeD>(app, Space::default(), |all| only_in_3d(all));
        crate::ragdoll::plugin::plugin(app);
        #[cfg(feature = "mesh")]
        crate::constructor::plugin::plugin(app);
        #[cfg(feature = "2d")]
        crate::two_d::strays::warn_of_2d(app);
        add_stages::<ThreeD>(app, self.schedule);
    }
}

/// Whether the plugin of another face has come first, which is logged.
pub(crate) fn has_physics(app: &App) -> bool {
    let has_one = app.world().contains_resource::<Space>();
    if has_one {
        warn!("an app has either the 2D or the 3D `PhysicsPlugin`, so the second does nothing");
    }
    has_one
}

/// The engine, and the pass that keeps it equal to the components. `own` lists those that no other
/// face has.
pub(crate) fn add_sync<F: Face>(app: &mut App, space: Space, own: fn(&mut Registry)) {
    app.insert_resource(space)
        .init_resource::<PhysicsSettings>()
        .init_resource::<Time<Physics>>()
        .insert_resource(Simulation::new(None, space))
        .init_resource::<Directory>()
        .init_resource::<Passes>()
        .init_resource::<LastWrite>()
        .init_resource::<Reported>()
        .add_message::<F::JointBroken>()
        .add_message::<F::CollisionStart>()
        .add_message::<CollisionEnd>()
        .add_message::<SensorEnter>()
        .add_message::<SensorExit>();
    app.init_resource::<Mounts>()
        .init_resource::<ContactReports>()
        .init_resource::<Uncooked>();
    let finders = register_components::<F>(app, own);
    add_observers(app);
    observe_worlds(app);
    add_origin(app, shift::<F>);
    app.add_observer(copy_tuning::<F>);
    add_mirror::<F>(app, finders);
}

/// The step and what goes around it, once the pass has all of its systems.
pub(crate) fn add_stages<F: Face>(app: &mut App, own_schedule: Option<InternedScheduleLabel>) {
    use PhysicsSystems::*;

    app.world_mut().resource_mut::<Passes>().has_own_schedule = own_schedule.is_some();
    app.add_systems(Mirror, build_grid_colliders::<F>.in_set(Construct));
    build_queries(app.world_mut(), Mirror);

    let schedule = own_schedule.unwrap_or(FixedPostUpdate.intern());
    let prepare = (
        prepare,
        sync_fields::<F>,
        steer_characters::<F>,
        mount_wheels,
        drive_vehicles,
        apply_pushes::<F>,
    );
    let write = (
        write_back::<F>,
        write_wheels,
        write_character_states::<F>,
        write_joint_forces::<F>,
        report_overflows,
        report_broken_joints::<F>,
        collect_contact_events,
        write_poses::<F>,
        write_exact_positions::<F>,
        write_computed::<F>,
        write_colliding_entities,
        record,
    );
    // Casters go on while physics is paused, as queries do.
    let write = (
        write.chain_ignore_deferred().run_if(any_has_stepped),
        cast_rays::<F>,
        cast_shapes::<F>,
    );
    let write = (write.chain_ignore_deferred(), send_contact_events::<F>).chain();
    let stages = (
        Stage::Prepare.of(app, prepare.chain()).in_set(Prepare),
        step::<F>.in_set(MainStep).in_set(StepSimulation),
        Stage::Writeback.of(app, write).in_set(Writeback),
    );
    app.configure_sets(schedule, (Prepare, StepSimulation, Writeback).chain())
        .add_systems(schedule, stages);
    if own_schedule.is_none() {
        add_fixed_loop(app);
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

    let frame_start =
        Stage::FrameStart.of(app, (follow_cells, restore_true_poses, catch_up).chain());
    let catch_up_again = catch_up_with_last_tick.run_if(any_has_ticked);
    let tick_start = (
        follow_cells,
        restore_true_poses,
        forget_motions,
        catch_up_again,
    )
        .chain();
    let tick_start = Stage::TickStart.of(app, tick_start);
    let smooth = Stage::Smooth.of(app, (follow_cells, show_smoothed_poses).chain());
    app.configure_sets(
        RunFixedMainLoop,
        Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    )
    .add_systems(PreUpdate, frame_start.in_set(CatchUp))
    .add_systems(FixedFirst, tick_start.in_set(CatchUp))
    .add_systems(FixedLast, slow_down_when_overloaded.run_if(any_has_stepped))
    .add_systems(RunFixedMainLoop, smooth.in_set(Interpolate));
}
