//! The pass that makes the engine equal to the components, and the times at which it runs.
//!
//! It runs before each step. It also catches up once between any two ticks, so that queries see
//! what the last frame did, and so that edits reach the engine in the same batches at any frame rate.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

use super::bodies::sync_bodies;
use super::joints::sync_joints;
use super::settings::apply_settings;
use super::watch::{Finders, find_moves, in_turn};
use crate::interpolation::{restore_true_poses, show_smoothed_poses};
use crate::sets::{Construct, Mirror};
use crate::{Physics, PhysicsTime, Simulation};

/// `finders` look for edits to each registered component.
pub(crate) fn add_mirror(app: &mut App, finders: Finders) {
    let mut schedule = Schedule::new(Mirror);
    let pass = (
        apply_settings,
        in_turn(finders, find_moves.into_configs()),
        sync_bodies,
        sync_joints,
    );
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .add_systems(pass.chain_ignore_deferred().after(Construct));
    app.add_schedule(schedule);
}
fn mirror(world: &mut World, is_in_tick: bool, frame_seconds: f32) {
    let (time, tick) = (
        world.resource::<Time<Physics>>(),
        world.resource::<Time<Fixed>>().timestep().as_secs_f32(),
    );
    let (is_running, speed) = (time.context().will_step(), time.relative_speed());
    let is_running =
        is_running && (is_in_tick || world.resource::<Time<Virtual>>().effective_speed() > 0.0);
    let pass = &mut world.resource_mut::<Simulation>().into_inner().pass;
    (pass.is_in_tick, pass.has_ticked, pass.move_seconds) =
        (is_in_tick, is_in_tick, frame_seconds * speed);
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

/// At any time. The transforms are left as they were.
pub(crate) fn flush(world: &mut World) {
    let is_smoothed = world.resource::<Simulation>().motions.is_smoothed;
    // These two cannot fail: their resources come with the plugin.
    let _ = world.run_system_cached(restore_true_poses);
    let seconds = if is_smoothed {
        world.resource::<Simulation>().pass.frame_seconds
    } else {
        0.0
    };
    mirror(world, false, seconds);
    if is_smoothed {
        let _ = world.run_system_cached(show_smoothed_poses);
    }
}
