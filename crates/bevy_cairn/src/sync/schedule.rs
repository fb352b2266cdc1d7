//! The pass that makes the engine equal to the components, and the times at which it runs.
//!
//! It runs before each step. It also catches up once between any two ticks, so that queries see
//! what the last frame did, and so that edits reach the engine in the same batches at any frame rate.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::ecs::world::CommandQueue;
use bevy::prelude::*;

use super::bodies::sync_bodies;
use super::cells::follow_cells;
use super::computed::write_computed;
use super::events::drop_closed_worlds;
use super::exact::{read_exact_positions, write_exact_positions};
use super::joints::sync_joints;
use super::pass::{Pass, Passes, Scope};
use super::poses::{read_poses, write_poses};
use super::route::{find_worlds, route};
use super::settings::apply_settings;
use super::watch::{Finders, find_moves, in_turn};
use crate::PhysicsTime;
use crate::controls::Clocks;
use crate::disabling::{build_queries, observe_disablers};
use crate::face::Face;
use crate::interpolation::with_true_poses;
use crate::origin::adopt_origin;
use crate::sets::{Construct, Mirror};
use crate::simulation::WorldId;
use crate::worlds::{PhysicsWorlds, WorldsMut, simulation_in};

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
    let last = (find_worlds, find_moves::<F>, route::<F>).chain();
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .add_systems(in_turn(finders, last));
    app.add_schedule(schedule);
    build_queries(app.world_mut(), FindEdits);

    let mut schedule = Schedule::new(Mirror);
    let pass = (
        follow_cells,
        read_poses::<F>,
        read_exact_positions::<F>,
        find_edits,
        time_worlds,
        apply_settings::<F>,
        sync_bodies::<F>,
        sync_joints::<F>,
        drop_closed_worlds,
        write_poses::<F>,
        write_exact_positions::<F>,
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
        world.resource::<Passes>(),
        world.resource::<Time>().delta_secs(),
    );
    match pass.tick_seconds {
        _ if pass.has_own_schedule && is_in_tick && now > 0.0 => now,
        Some(last) if pass.has_own_schedule => last,
        _ => world.resource::<Time<Fixed>>().timestep().as_secs_f32(),
    }
}

fn mirror(world: &mut World, scope: Scope, is_in_tick: bool, edit_seconds: f32) {
    // Bevy has taken the schedule out while it runs: an observer within the pass has asked for this.
    if !world.resource::<Schedules>().contains(Mirror) {
        return find_edits(world);
    }
    let run_pass = |world: &mut World, scope| {
        observe_disablers(world);
        adopt_origin(world);
        let tick_seconds = Some(tick_seconds(world, is_in_tick));
        let mut passes = world.resource_mut::<Passes>();
        *passes = Passes {
            scope,
            is_in_tick,
            edit_seconds,
            tick_seconds,
            ..*passes
        };
        world.run_schedule(Mirror);
    };
    run_pass(world, scope);
    if !world.resource::<AfterPass>().0.is_empty() {
        std::mem::take(&mut world.resource_mut::<AfterPass>().0).apply(world);
        // What observers have spawned takes part in this step.
        run_pass(world, Scope::Again);
    }
}

/// Tells each world whether this pass is for it, and what its own clock makes of the time.
fn time_worlds(
    mut worlds: WorldsMut,
    clocks: Clocks,
    (passes, game): (Res<Passes>, Res<Time<Virtual>>),
) {
    let is_game_running = passes.is_in_tick || game.effective_speed() > 0.0;
    let longest_move = (passes.edit_seconds).max(passes.tick_seconds.unwrap_or_default());
    for simulation in worlds.iter() {
        let world = simulation.world;
        let is_in_scope = match passes.scope {
            Scope::All => true,
            Scope::Ticked => simulation.pass.is_in_tick,
            Scope::Again => simulation.pass.is_due,
            Scope::One(only) => only == world,
        };
        if !(is_in_scope || simulation.is_closed) {
            simulation.pass.is_due = false;
            continue;
        }
        let speed = clocks.get(world).map_or(0.0, PhysicsTime::relative_speed);
        let is_running = is_game_running && clocks.will_step(world);
        simulation.pass = Pass {
            is_due: true,
            is_in_tick: passes.is_in_tick,
            move_seconds: passes.edit_seconds * speed,
            longest_move: if is_running { longest_move } else { 0.0 },
        };
    }
}

pub(crate) fn prepare(world: &mut World) {
    mirror(world, Scope::All, true, 0.0);
}

/// At the start of a frame.
pub(crate) fn catch_up(world: &mut World) {
    let now = world.resource::<Time<Virtual>>().delta_secs();
    let last = std::mem::replace(&mut world.resource_mut::<Passes>().frame_seconds, now);
    mirror(world, Scope::All, false, last);
}

/// Whether a world has had no pass since its last tick, as at the start of all but a frame's first.
pub(crate) fn any_has_ticked(worlds: PhysicsWorlds) -> bool {
    worlds.iter().any(|own| own.pass.is_in_tick)
}

pub(crate) fn catch_up_with_last_tick(world: &mut World) {
    mirror(world, Scope::Ticked, false, 0.0);
}

/// One world, at any time. `read` then sees the true poses, and the transforms are left as they were.
pub(crate) fn flush<T>(world: &mut World, id: WorldId, read: impl FnOnce(&mut World) -> T) -> T {
    let seconds = match simulation_in(world, id).is_some_and(|own| own.motions.is_smoothed) {
        true => world.resource::<Passes>().frame_seconds,
        false => 0.0,
    };
    with_true_poses(world, |world| {
        mirror(world, Scope::One(id), false, seconds);
        read(world)
    })
}
