//! The pass that makes the engine equal to the components, and the times at which it runs.
//!
//! It runs before each step. It also catches up once between any two ticks, so that queries see
//! what the last frame did, and so that edits reach the engine in the same batches at any frame rate.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use super::{bodies::sync_bodies, joints::sync_joints, watch::*};
use crate::{
    interpolation::{Motions, restore_true_poses, show_smoothed_poses},
    prelude::*,
    settings::apply_settings,
};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mirror;

/// In [`Mirror`], for what adds components for the rest of the pass to read.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Construct;

/// How the present pass takes the moves of kinematic bodies.
#[derive(Resource, Default)]
pub(crate) struct Pass {
    pub is_in_tick: bool,
    /// The simulated time that such a move is spread over, in s; zero for the next step alone.
    pub move_seconds: f32,
    /// The game's time that it can have taken, in s; zero while nothing can move.
    pub longest_move: f32,
    has_ticked: bool,
    /// The length of the frame whose edits are yet to be read, in s.
    frame_seconds: f32,
}

pub(crate) fn add_mirror(app: &mut App) {
    let mut schedule = Schedule::new(Mirror);
    let watch = (
        find_edits,
        find_material_edits(),
        find_trait_edits(),
        find_joint_edits,
        find_moves,
    );
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .add_systems(
            (apply_settings, watch.chain(), sync_bodies, sync_joints)
                .chain_ignore_deferred()
                .after(Construct),
        );
    app.init_resource::<Pass>().add_schedule(schedule);
}

fn mirror(world: &mut World, is_in_tick: bool, frame_seconds: f32) {
    let (time, tick) = (
        world.resource::<Time<Physics>>(),
        world.resource::<Time<Fixed>>().timestep().as_secs_f32(),
    );
    let (is_running, speed) = (time.context().will_step(), time.relative_speed());
    let is_running =
        is_running && (is_in_tick || world.resource::<Time<Virtual>>().effective_speed() > 0.0);
    let mut pass = world.resource_mut::<Pass>();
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
    let last = std::mem::replace(&mut world.resource_mut::<Pass>().frame_seconds, now);
    mirror(world, false, last);
}

/// At the start of a tick, unless it is the first of its frame.
pub(crate) fn catch_up_with_last_tick(world: &mut World) {
    if world.resource::<Pass>().has_ticked {
        mirror(world, false, 0.0);
    }
}

/// At any time. The transforms are left as they were.
pub(crate) fn flush(world: &mut World) {
    let is_smoothed = world.resource::<Motions>().is_smoothed;
    // These two cannot fail: their resources come with the plugin.
    let _ = world.run_system_cached(restore_true_poses);
    let seconds = if is_smoothed {
        world.resource::<Pass>().frame_seconds
    } else {
        0.0
    };
    mirror(world, false, seconds);
    if is_smoothed {
        let _ = world.run_system_cached(show_smoothed_poses);
    }
}
