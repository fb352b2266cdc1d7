//! Caps on speed, and dominance.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

#[test]
fn a_capped_body_travels_and_turns_at_its_caps_under_any_force() {
    let mut game = Game::new();
    let loads = (
        ConstantForce::new(vec3(3e3, 0.0, 4e3)),
        ConstantTorque::new(Vec3::Y * 1e3),
        GravityScale(0.0),
    );
    let rocket = game.spawn((
        cube(0.0, 0.0, 0.0),
        MaxLinearSpeed(5.0),
        MaxAngularSpeed(2.0),
        loads,
    ));
    let slow = game.spawn((cube(-9.0, 0.0, 0.0), MaxLinearSpeed(50.0)));
    game.frames(60);
    assert_at(game.position(rocket), [3.0, 0.0, 4.0], 1e-3);
    assert_at(game.velocity(rocket), [3.0, 0.0, 4.0], 1e-4);
    assert!(
        game.rotation(rocket)
            .abs_diff_eq(Quat::from_rotation_y(2.0), 1e-3)
    );
    assert_near(game.velocity(slow).y, -GRAVITY, 1e-3);
}

#[test]
fn a_blow_leaves_a_capped_body_no_faster_than_its_cap() {
    let mut game = Game::weightless();
    let target = game.spawn((
        cube(0.0, 0.0, 0.0),
        MaxLinearSpeed(3.0),
        Name::new("capped crate"),
    ));
    game.spawn((cube(-3.0, 0.0, 0.0), LinearVelocity(Vec3::X * 40.0)));
    for _ in 0..30 {
        game.frames(1);
        assert!(game.velocity(target).length() < 3.0001);
    }
    assert!(game.velocity(target).x > 2.5);
    game.entity(target).insert(MaxLinearSpeed(-1.0));
    game.frames(1);
    assert_one_warning("capped crate", "greatest speed");
}

#[test]
fn a_dominant_body_pushes_and_is_not_pushed() {
    for (dominances, speeds) in [
        ([1, 0], [4.0, 4.0]),
        ([0, -1], [4.0, 4.0]),
        ([0, 1], [0.0, 0.0]),
        ([3, 3], [0.04, 0.04]),
    ] {
        let mut game = Game::weightless();
        let bodies = [
            game.spawn((
                cube(0.0, 0.0, 0.0),
                LinearVelocity(Vec3::X * 4.0),
                Dominance(dominances[0]),
            )),
            game.spawn((cube(2.0, 0.0, 0.0), Mass(99.0), Dominance(dominances[1]))),
        ];
        game.frames(40);
        for end in 0..2 {
            // A soft contact gives back a little of the blow, but none of it to a dominant body.
            let tolerance = if dominances[end] > dominances[1 - end] {
                1e-6
            } else {
                0.05
            };
            assert_near(game.velocity(bodies[end]).x, speeds[end], tolerance);
        }
    }
}

#[test]
fn a_dominant_body_bears_any_tower_and_still_rests_on_the_floor() {
    let mut game = Game::with_floor();
    let base = game.spawn((cube(0.0, 0.6, 0.0), Mass(0.01), Dominance(1)));
    let tower = Vec::from_iter(
        (1..12).map(|level| game.spawn((cube(0.0, 0.6 + level as f32, 0.0), Mass(1000.0)))),
    );
    game.frames(240);
    assert_at(game.position(base), [0.0, 0.5, 0.0], 0.002);
    assert_at(game.position(tower[10]), [0.0, 11.5, 0.0], 0.05);
    assert!(game.is_asleep(base));
}
