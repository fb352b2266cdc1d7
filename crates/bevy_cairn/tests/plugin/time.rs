//! Pause, single step and time scale.

use std::time::Duration;

use bevy::{app::FixedMain, prelude::*, time::TimeUpdateStrategy};
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

/// A paused game with a cube that moves 0.1 m in each step.
fn paused() -> (Game, Entity) {
    let mut game = Game::weightless();
    game.clock().pause();
    let cube = game.spawn((cube(0.0, 0.0, 0.0), LinearVelocity(Vec3::X * 6.0)));
    (game, cube)
}

#[test]
fn a_pause_counts_in_the_tick_that_asks_for_it() {
    let (mut game, cube) = paused();
    let toggle = |mut tick: Local<u32>, mut time: ResMut<Time<Physics>>| {
        *tick += 1;
        if *tick == 3 {
            time.unpause()
        } else {
            time.pause()
        }
    };
    game.add_systems(FixedUpdate, toggle);
    game.frames(10);
    assert_near(game.drawn_at(cube).x, 0.1, 1e-6);
}

#[test]
fn each_requested_step_is_taken_once() {
    let (mut game, cube) = paused();
    game.clock().step();
    game.clock().step();
    game.frames(10);
    assert_near(game.drawn_at(cube).x, 0.2, 1e-6);
    assert_near(game.clock().elapsed_secs(), 2.0 / 60.0, 1e-6);
    assert!(game.clock().is_paused());
}

#[test]
fn edits_reach_the_solver_while_paused() {
    let (mut game, cube) = paused();
    game.frames(1);
    game.edit::<Transform>(cube).translation.y = 5.0;
    game.frames(1);
    assert_eq!(game.position(cube), Vec3::Y * 5.0);
}

#[test]
fn relative_speed_scales_the_motion_but_not_the_velocity() {
    for speed in [0.0, 1e-9, 0.25, 2.0] {
        let (mut game, cube) = paused();
        game.clock().unpause();
        game.clock().set_relative_speed(speed);
        game.frames(60);
        assert_near(game.position(cube).x, 6.0 * speed, 1e-3);
        assert_eq!(game.velocity(cube).x, 6.0);
    }
}

#[test]
fn an_impossible_speed_is_refused() {
    let (mut game, cube) = paused();
    game.clock().unpause();
    game.clock().set_relative_speed(-1.0);
    game.clock().set_relative_speed(f32::NAN);
    assert_eq!(game.clock().relative_speed(), 1.0);
    assert_one_warning("relative speed of physics", "-1");

    game.clock().set_relative_speed(f32::MAX);
    game.frames(5);
    assert_eq!(game.position(cube), Vec3::ZERO);
    assert_eq!(warnings_about("physics stands still").len(), 1);
}

#[test]
fn nothing_is_missed_while_no_tick_runs() {
    let mut game = Game::weightless();
    let [kept, gone] = [0.0, 5.0].map(|x| game.spawn((cube(x, 0.0, 0.0), ColliderDensity(9.0))));
    game.frames(1);
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.despawn(gone);
    game.entity(kept).remove::<ColliderDensity>();
    game.edit::<Transform>(kept).translation.y = 3.0;
    game.frames(10);
    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    game.frames(1);
    assert!(!game.is_simulated(gone));
    assert_eq!(game.simulation().mass(kept), Some(1.0));
    assert_eq!(game.position(kept).y, 3.0);
}

#[test]
fn steps_longer_than_their_ticks_slow_the_game_and_say_so_once() {
    let mut game = Game::with_floor();
    for index in 0..200 {
        game.spawn((
            cube((index % 10) as f32, (index / 10) as f32 + 0.5, 0.0),
            SleepingDisabled,
        ));
    }
    game.frames(1);
    // No CPU steps these in the 2 µs of a tick.
    let tick = Duration::from_micros(2);
    let usual = game.world().resource::<Time<Virtual>>().max_delta();
    game.insert_resource(Time::<Fixed>::from_duration(tick));
    game.insert_resource(TimeUpdateStrategy::Automatic);
    // The first frames would make up for all the time that has passed.
    game.world_mut()
        .resource_mut::<Time<Virtual>>()
        .set_max_delta(tick * 50);
    game.frames(5);
    let before = game.clock().elapsed();
    game.frames(10);
    assert_eq!(
        game.clock().elapsed() - before,
        tick * 10,
        "one tick to a frame"
    );
    assert_one_warning("longer than their ticks", "slows down");

    // With time to spare, the game's own limit comes back.
    game.insert_resource(Time::<Fixed>::from_duration(usual * 20));
    for _ in 0..30 {
        game.world_mut()
            .resource_mut::<Time<Fixed>>()
            .advance_by(tick);
        *game.world_mut().resource_mut::<Time>() =
            game.world().resource::<Time<Fixed>>().as_generic();
        game.world_mut().run_schedule(FixedMain);
    }
    assert_eq!(
        game.world().resource::<Time<Virtual>>().max_delta(),
        tick * 50
    );
}
