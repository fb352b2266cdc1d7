//! The resources that the panel edits reach the 4D solver.

use bevy::prelude::*;
use bevy_cairn::{four_d::*, prelude::*};

use crate::{game::*, log::assert_one_warning};

/// A short column, two seconds after it was given these settings in mid-fall.
fn column(settings: PhysicsSettings) -> Game {
    let mut game = Game::new();
    game.ground();
    (0..4).for_each(|level| _ = game.spawn(block(0.5 + 1.05 * level as f32)));
    game.update();
    game.insert_resource(settings);
    game.run_for(2.0);
    game
}

#[test]
fn each_setting_counts_in_a_running_game() {
    let usual = PhysicsSettings::default;
    let hash = |settings| column(settings).simulation().state_hash();
    let wanted = hash(usual());
    for settings in [
        usual().with_substeps(8),
        usual().with_iterations(4),
        usual().with_relax_iterations(3),
        usual().with_warm_starting(false),
    ] {
        assert_ne!(hash(settings.clone()), wanted, "{settings:?}");
    }
    assert_eq!(hash(usual().with_interpolation(false)), wanted);
    for (sleeping, awake) in [(true, 0), (false, 4)] {
        let game = column(usual().with_sleeping(sleeping));
        assert_eq!(game.simulation().stats().awake_bodies, awake);
    }
}

#[test]
fn bad_settings_are_named_once_and_spare_gravity() {
    let mut game = Game::new();
    let body = game.spawn(block(0.0));
    for _ in 0..64 {
        game.insert_resource(PhysicsSettings::default().with_substeps(0))
            .insert_resource(Gravity4d(Vec4::W * 3.0));
        game.update();
    }
    assert_one_warning("PhysicsSettings", "substeps must be");
    assert_near(game.get::<LinearVelocity4d>(body).w, 3.0, 1e-3);
}

#[test]
fn a_step_that_is_too_long_stops_the_bodies_and_the_clock() {
    let mut game = Game::new();
    let body = game.spawn(block(0.0));
    for (speed, elapsed) in [(1e9, 0.0), (0.5, 0.5)] {
        let mut time = game.world_mut().resource_mut::<Time<Physics>>();
        time.set_relative_speed(speed);
        game.run_for(1.0);
        let time = game.world().resource::<Time<Physics>>();
        assert_near(time.elapsed_secs(), elapsed, 1e-6);
        assert_near(game.get::<LinearVelocity4d>(body).y, -9.81 * elapsed, 1e-3);
    }
    assert_one_warning("4D physics stands still", "a step must be");
}
