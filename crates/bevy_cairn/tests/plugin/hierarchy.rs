//! Parents and scale.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

fn scaled(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_scale(Vec3::new(x, y, z))
}

#[test]
fn a_parents_scale_counts_once() {
    let mut game = Game::new();
    let parent = game.spawn(Transform::IDENTITY);
    let local = Vec3::new(-100.0, 100.0, 0.0);
    let child = game.spawn((body(RigidBody::Static, local), ChildOf(parent)));
    game.frames(2);
    *game.edit(parent) = scaled(1.1, 1.5, 1.0);
    game.frames(100);
    assert_at(game.position(child), [-110.0, 150.0, 0.0], 0.001);
    assert_eq!(
        game.get::<Transform>(child),
        Transform::from_translation(local)
    );
}

#[test]
fn a_body_is_drawn_where_it_is_under_turned_scaled_and_mirrored_parents() {
    let mut game = Game::weightless();
    game.settings().interpolation = false;
    let tilt = Quat::from_euler(EulerRot::XYZ, 0.3, 1.1, -0.7);
    let root = game.spawn(scaled(-2.0, 2.0, 2.0).with_rotation(tilt));
    let middle = Transform::from_xyz(1.0, 2.0, 3.0).with_rotation(tilt.inverse());
    let middle = game.spawn((middle, ChildOf(root)));
    let child = game.spawn((cube(2.0, 0.0, 0.0), ChildOf(middle)));
    game.edit::<Transform>(child).rotate_x(0.4);

    for (linear, angular) in [(Vec3::ZERO, Vec3::ZERO), (Vec3::X, Vec3::ONE)] {
        game.entity(child)
            .insert((LinearVelocity(linear), AngularVelocity(angular)));
        game.frames(20);
        let state = game.simulation().body(child).unwrap();
        let drawn = game.get::<GlobalTransform>(child);
        for corner in [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z] {
            let solid = state.position + state.rotation * (corner * Vec3::new(-2.0, 2.0, 2.0));
            assert_at(drawn.transform_point(corner), solid, 1e-4);
        }
    }
}

#[test]
fn a_body_below_a_moving_body_goes_its_own_way() {
    let run = |parented: bool| {
        let mut game = Game::weightless();
        let spinning = (LinearVelocity(Vec3::X * 100.0), AngularVelocity(Vec3::Y));
        let parent = game.spawn((cube(0.0, 0.0, 0.0), spinning));
        let child = game.spawn((cube(0.0, 0.0, 3.0), LinearVelocity(Vec3::X * 99.0)));
        let post = game.spawn(body(RigidBody::Static, Vec3::Y * 3.0));
        if parented {
            game.entity(parent).add_children(&[child, post]);
        }
        let frames = (0..120).flat_map(|_| {
            game.frames(1);
            [
                game.position(child),
                game.drawn_at(child),
                game.drawn_at(post),
            ]
        });
        frames.collect::<Vec<_>>()
    };
    for (parented, free) in run(true).into_iter().zip(run(false)) {
        assert_at(parented, free, 0.001);
    }
}

#[test]
fn moving_an_ancestor_teleports_the_bodies_below_it() {
    let mut game = Game::weightless();
    let root = game.spawn(Transform::IDENTITY);
    let middle = game.spawn((Transform::IDENTITY, ChildOf(root)));
    let child = game.spawn((
        cube(0.0, 0.0, 0.0),
        LinearVelocity(Vec3::X),
        ChildOf(middle),
    ));
    game.frames(30);
    game.edit::<Transform>(root).translation.y = 50.0;
    game.frames(30);
    assert_at(game.position(child), [1.0, 50.0, 0.0], 1e-3);
}

#[test]
fn reparenting_keeps_the_local_pose() {
    let mut game = Game::weightless();
    let [left, right] = [-10.0, 10.0].map(|x| game.spawn(Transform::from_xyz(x, 0.0, 0.0)));
    let middle = game.spawn((Transform::IDENTITY, ChildOf(left)));
    let child = game.spawn((cube(0.0, 1.0, 0.0), ChildOf(middle)));
    game.frames(1);
    assert_at(game.position(child), [-10.0, 1.0, 0.0], 1e-5);
    game.entity(middle).insert(ChildOf(right));
    game.frames(1);
    assert_at(game.position(child), [10.0, 1.0, 0.0], 1e-5);
    game.entity(child).remove::<ChildOf>();
    game.frames(1);
    assert_at(game.position(child), [0.0, 1.0, 0.0], 1e-5);
}

#[test]
fn scale_gives_each_shape_its_stated_volume() {
    let ball = |radius: f32| 4.0 / 3.0 * PI * radius.powi(3);
    let mut game = Game::weightless();
    for (collider, volume) in [
        (Collider::cuboid(1.0, 1.0, 1.0), 2.0 * 3.0 * 0.5),
        (Collider::sphere(0.5), ball(0.5) * 3.0),
        (Collider::capsule(0.5, 1.0), (ball(0.5) + PI / 4.0) * 3.0),
        (Collider::cylinder(0.5, 1.0), PI / 4.0 * 3.0),
        (Collider::cone(0.5, 1.0), PI / 12.0 * 3.0),
    ] {
        let body = game.spawn((RigidBody::Dynamic, collider, scaled(-2.0, 3.0, 0.5)));
        game.frames(1);
        // What is no longer round is a hull inside the true shape.
        assert_near(game.mass(body), volume, 0.04 * volume);
        game.despawn(body);
    }
}

#[test]
fn a_parents_scale_stretches_the_axis_that_a_turned_child_has_along_it() {
    let mut game = Game::new();
    let parent = game.spawn(scaled(10.0, 4.0, 10.0));
    let turned = Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2));
    game.spawn((Collider::cuboid(1.0, 1.0, 1.0), turned, ChildOf(parent)));
    let cube = game.spawn(cube(4.0, 3.0, 0.0));
    game.frames(90);
    assert_near(game.position(cube).y, 2.5, 0.005);
}

#[test]
fn a_body_can_grow_from_a_scale_of_zero() {
    let mut game = Game::with_floor();
    let flat = scaled(0.3, 0.3, 0.0).with_translation(Vec3::new(5.0, 1.0, 0.0));
    let ball = game.spawn((RigidBody::Dynamic, Collider::sphere(1.0), flat));
    let cube = game.spawn((cube(0.0, 0.5, 0.0), Name::new("growing cube")));
    for step in 0..=30 {
        game.edit::<Transform>(cube).scale = Vec3::splat(step as f32 / 30.0);
        game.frames(1);
    }
    game.frames(180);
    assert!((0.0..0.305).contains(&game.drawn_at(ball).y));
    assert_near(game.drawn_at(cube).y, 0.5, 0.005);
    assert_near(game.simulation().mass(cube).unwrap(), 1.0, 1e-5);
    assert_eq!(warnings_about("growing cube"), [""; 0]);
}

#[test]
fn a_parent_with_a_scale_of_zero_leaves_everything_finite() {
    let mut game = Game::weightless();
    let parent = game.spawn(scaled(0.0, 0.0, 0.0));
    let child = game.spawn((
        cube(1.0, 2.0, 3.0),
        LinearVelocity(Vec3::X),
        ChildOf(parent),
    ));
    game.frames(10);
    assert!(game.get::<Transform>(child).is_finite());
    *game.edit(parent) = Transform::IDENTITY;
    game.frames(1);
    assert_at(game.position(child), [1.0 + 1.0 / 60.0, 2.0, 3.0], 1e-4);
}
