//! The example's own level, with no window.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::Headless;

use crate::{
    hero::{HEIGHT, JUMP_SPEED, RUNNING_SPEED},
    level::Purse,
    map::TILE,
};

struct Game(Headless, Entity);

impl Game {
    /// With the hero's feet at this point, in tiles.
    fn at(x: f32, y: f32) -> Self {
        let mut level = Headless::with_physics(crate::physics(), crate::scene);
        let hero = level.wait_for::<CharacterController>();
        let mut place = level.world_mut().get_mut::<Transform>(hero).unwrap();
        place.translation = vec3(x * TILE, y * TILE + 0.5 * HEIGHT, 0.0);
        level.run_for(0.1);
        Self(level, hero)
    }

    /// Where the feet are after `seconds` of this input, in tiles.
    fn play(&mut self, input: CharacterInput, seconds: f32) -> Vec2 {
        self.0.world_mut().entity_mut(self.1).insert(input);
        self.0.run_for(seconds);
        let place = self.0.world().get::<Transform>(self.1).unwrap();
        (place.translation.xy() - Vec2::Y * 0.5 * HEIGHT) / TILE
    }
}

fn run() -> CharacterInput {
    CharacterInput::default().with_velocity(Vec2::X * RUNNING_SPEED)
}

#[track_caller]
fn assert_near(feet: Vec2, x: f32, y: f32) {
    assert!(
        (feet.x - x).abs() < 0.5 && (feet.y - y).abs() < 0.05,
        "{feet}"
    );
}

#[test]
fn the_hero_runs_up_a_slope_and_jumps_and_drops_through_a_plank() {
    let mut game = Game::at(9.5, 4.0);
    game.play(run(), 1.05);
    assert_near(game.play(default(), 0.3), 16.8, 6.0);
    assert_near(
        game.play(CharacterInput::default().with_jump(JUMP_SPEED), 1.0),
        16.8,
        9.0,
    );
    assert!(game.0.world().resource::<Purse>().0 > 0);
    assert_near(
        game.play(CharacterInput::default().with_crouch(true), 1.0),
        16.8,
        6.0,
    );
}

#[test]
fn the_hero_climbs_the_steps_and_must_crouch_in_the_tunnel() {
    let mut game = Game::at(39.5, 5.0);
    assert_near(game.play(run(), 2.0), 46.7, 6.0);
    assert_near(game.play(run().with_crouch(true), 1.0), 53.3, 6.0);
    assert_eq!(game.0.world().resource::<Purse>().0, 3);
}

#[test]
fn the_conveyor_the_ferry_and_the_lift_carry_the_hero() {
    assert_near(Game::at(25.5, 5.0).play(default(), 1.5), 29.9, 5.0);
    assert_near(Game::at(32.5, 5.0).play(default(), 3.0), 37.5, 5.0);
    assert_near(Game::at(59.5, 6.0).play(default(), 3.0), 59.5, 11.0);
}
