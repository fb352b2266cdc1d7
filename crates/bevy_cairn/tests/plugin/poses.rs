//! The true pose as components, and each entity's own smoothing.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

#[test]
fn position_and_rotation_show_the_true_pose_and_change_no_bits() {
    let run = |has_them: bool| {
        let mut game = Game::with_floor();
        let parent = game.spawn(at(3.0, 0.0, 0.0).with_scale(Vec3::splat(2.0)));
        let block = game.spawn((
            cube(0.0, 2.0, 0.0),
            AngularVelocity(Vec3::ONE),
            ChildOf(parent),
        ));
        if has_them {
            game.entity(block)
                .insert((Position::default(), Rotation::default()));
        }
        for _ in 0..60 {
            game.frames(1);
            if has_them {
                assert_at(game.get::<Position>(block).0, game.position(block), 1e-5);
                assert!(
                    game.get::<Rotation>(block)
                        .abs_diff_eq(game.rotation(block), 1e-5)
                );
            }
        }
        game.hash()
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn writing_them_or_spawning_with_them_moves_the_body() {
    let mut game = Game::weightless();
    let (parent, turn) = (
        game.spawn(at(3.0, 0.0, 0.0).with_scale(Vec3::splat(2.0))),
        Quat::from_rotation_y(1.0),
    );
    let block = game.spawn((
        cube(0.0, 0.0, 0.0),
        Position::from_xyz(0.0, 4.0, 0.0),
        Rotation(turn),
        ChildOf(parent),
        Name::new("placed crate"),
    ));
    game.frames(1);
    assert_at(game.position(block), [0.0, 4.0, 0.0], 1e-6);
    assert!(game.rotation(block).abs_diff_eq(turn, 1e-6));
    assert_at(
        game.get::<Transform>(block).translation,
        [-1.5, 2.0, 0.0],
        1e-6,
    );

    game.edit::<Position>(block).x = 9.0;
    game.edit::<Transform>(block).translation.z = 1.0;
    game.frames(1);
    assert_at(game.position(block), [9.0, 4.0, 2.0], 1e-6);
    assert_at(game.get::<Position>(block).0, [9.0, 4.0, 2.0], 1e-6);

    game.edit::<Position>(block).x = f32::NAN;
    game.frames(2);
    assert_at(game.get::<Position>(block).0, [9.0, 4.0, 2.0], 1e-6);
    assert_one_warning("placed crate", "`Position`");
}

#[test]
fn a_platform_moved_by_its_position_carries_its_load() {
    let mut game = Game::new();
    game.spawn((
        RigidBody::Kinematic,
        Collider::cuboid(20.0, 1.0, 4.0),
        Position::from_xyz(0.0, -0.5, 0.0),
    ));
    let load = game.spawn(cube(0.0, 0.5, 0.0));
    game.add_systems(FixedUpdate, |mut platform: Single<&mut Position>| {
        platform.x += 2.0 / 60.0
    });
    game.frames(60);
    assert_near(game.velocity(load).x, 2.0, 0.01);
}

#[test]
fn a_restore_and_a_clone_bring_the_true_pose_along() {
    let mut game = Game::new();
    let block = game.spawn((cube(0.0, 0.0, 0.0), Position::default()));
    game.frames(10);
    let (snapshot, then) = (
        PhysicsSnapshot::take(game.world_mut()),
        game.get::<Position>(block),
    );
    game.frames(10);
    let later = game.hash();
    snapshot.restore(game.world_mut());
    assert_eq!(game.get::<Position>(block), then);
    game.frames(10);
    assert_eq!(game.hash(), later);

    let copy = game.entity(block).clone_and_spawn();
    game.edit::<Transform>(copy).translation.x = 5.0;
    game.frames(1);
    assert_eq!(game.get::<Position>(copy).x, 5.0);
}

#[test]
fn each_body_is_drawn_behind_ahead_or_at_its_step() {
    for is_on in [true, false] {
        let mut game = Game::weightless();
        game.settings().interpolation = is_on;
        let bodies = [0.0, 2.0, 4.0, 6.0]
            .map(|z| game.spawn((cube(0.0, 0.0, z), LinearVelocity(Vec3::X * 60.0))));
        game.entity(bodies[1]).insert(TransformInterpolation);
        game.entity(bodies[2]).insert(TransformExtrapolation);
        game.entity(bodies[3]).insert(NoTransformEasing);
        game.frames(10);
        game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            0.25 / 60.0,
        )));
        game.frames(1);
        for (body, x) in
            bodies
                .into_iter()
                .zip([if is_on { 9.25 } else { 10.0 }, 9.25, 10.25, 10.0])
        {
            assert_near(game.drawn_at(body).x, x, 1e-3);
        }
        game.frames(4);
        for body in bodies {
            assert_near(game.position(body).x, 11.0, 1e-3);
        }
    }
}
