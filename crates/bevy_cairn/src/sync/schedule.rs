//! The pass that makes the engine equal to the components, and the times at which it runs.
//!
//! It runs before each step. It also catches up once between any two ticks, so that queries see
//! what the last frame did, and so that edits reach the engine in the same batches at any frame rate.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::ecs::world::CommandQueue;
use bevy::prelude::*;

use super::bodies::sync_bodies;
use super::computed::write_computed;
use super::joints::sync_joints;
use super::poses::{read_poses, write_poses};
use super::settings::apply_settings;
use super::watch::{Finders, find_moves, in_turn};
use crate::disabling::{build_queries, observe_disablers, run_alone};
use crate::face::Face;
use crate::interpolation::{restore_true_poses, show_smoothed_poses};
use crate::sets::{Construct, Mirror};
use crate::{Physics, PhysicsTime, Simulation};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FindEdits;

/// Commands that wait for the end of the pass, when the engine has all that it made.
#[derive(Resource, Default)]
pub(crate) struct AfterPass(pub CommandQueue);

/// Notes as pending what has been edited since the last call.
pub(crate) fn find_edits(world: &mut World) {
    world.run_schedule(FindEdits);
}

/// `finders` look for edits to each registered component.
pub(crate) fn add_mirror<F: Face>(app: &mut App, finders: Finders) {
    let mut schedule = Schedule::new(FindEdits);
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .add_systems(in_turn(finders, find_moves::<F>.into_configs()));
    app.add_schedule(schedule);
    build_queries(app.world_mut(), FindEdits);

    let mut schedule = Schedule::new(Mirror);
    let pass = (
        apply_settings::<F>,
        read_poses::<F>,
        find_edits,
        sync_bodies::<F>,
        sync_joints::<F>,
        write_poses::<F>,
        write_computed::<F>,
    );
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .add_systems(pass.chain_ignore_deferred().after(Construct));
    app.add_schedule(schedule).init_resource::<AfterPass>();
}

/// A schedule of the game's own has a rate of its own, which only its ticks tell.
fn tick_seconds(world: &World, is_in_tick: bool) -> f32 {
    let (pass, now) = (
        &world.resource::<Simulation>().pass,
        world.resource::<Time>().delta_secs(),
    );
    match pass.tick_seconds {
        _ if pass.has_own_schedule && is_in_tick && now > 0.0 => now,
        Some(last) if pass.has_own_schedule => last,
        _ => world.resource::<Time<Fixed>>().timestep().as_secs_f32(),
    }
}

fn mirror(world: &mut World, is_in_tick: bool, frame_seconds: f32) {
    // Bevy has taken the schedule out while it runs: an observer within the pass has asked for this.
    if !world.resource::<Schedules>().contains(Mirror) {
        return find_edits(world);
    }
    run_pass(world, is_in_tick, frame_seconds);
    if !world.resource::<AfterPass>().0.is_empty() {
        std::mem::take(&mut world.resource_mut::<AfterPass>().0).apply(world);
        // What observers have spawned takes part in this step.
        run_pass(world, is_in_tick, frame_seconds);
    }
}

fn run_pass(world: &mut World, is_in_tick: bool, frame_seconds: f32) {
    observe_disablers(world);
    let (time, tick) = (
        world.resource::<Time<Physics>>(),
        tick_seconds(world, is_in_tick),
    );
    let (is_running, speed) = (time.context().will_step(), time.relative_speed());
    let is_running =
        is_running && (is_in_tick || world.resource::<Time<Virtual>>().effective_speed() > 0.0);
    let pass = &mut world.resource_mut::<Simulation>().into_inner().pass;
    (pass.is_in_tick, pass.has_ticked, pass.move_seconds) =
        (is_in_tick, is_in_tick, frame_seconds * speed);
    pass.tick_seconds = Some(tick);
    pass.longest_move = if is_running {
        frame_seconds.max(tick)
    } else {
        0.0
    };
    world.run_schedule(Mirror);
}

pub(crate) fn prepare(world: &mut World) {
    mirror(world, true, 0.0);
}

/// At the start of a frame.
pub(crate) fn catch_up(world: &mut World) {
    let now = world.resource::<Time<Virtual>>().delta_secs();
    let last = std::mem::replace(
        &mut world.resource_mut::<Simulation>().pass.frame_seconds,
        now,
    );
    mirror(world, false, last);
}

/// At the start of a tick, unless it is the first of its frame.
pub(crate) fn catch_up_with_last_tick(world: &mut World) {
    if world.resource::<Simulation>().pass.has_ticked {
        mirror(world, false, 0.0);
    }
}

/// At any time. `read` then sees the true poses, and the transforms are left as they were.
pub(crate) fn flush<T>(world: &mut World, read: impl FnOnce(&mut World) -> T) -> T {
    let is_smoothed = world.resource::<Simulation>().motions.is_smoothed;
    run_alone(world, restore_true_poses);
    let seconds = if is_smoothed {
        world.resource::<Simulation>().pass.frame_seconds
    } else {
        0.0
    };
    mirror(world, false, seconds);
    let result = read(world);
    if is_smoothed {
        run_alone(world, show_smoothed_poses);
    }
    result
}
