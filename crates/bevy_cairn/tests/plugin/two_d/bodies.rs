//! Motion, mass and the length unit.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{Plane, assert_at, in_each_unit};
use crate::game::{GRAVITY, Game, assert_near};

#[test]
fn a_thrown_body_follows_a_parabola_and_turns_counter_clockwise() {
    in_each_unit(|mut game, u| {
        game.settings().interpolation = false;
        let thrown = (LinearVelocity(vec2(3.0, 4.0) * u), AngularVelocity(2.0));
        let body = game.square([0.0, 1.0], thrown);
        game.frames(60);
        assert_at(game.velocity(body), [3.0, 4.0 - GRAVITY], 1e-3);
        let place = game.get::<Transform>(body);
        assert_at(place.translation.xy() / u, [3.0, 5.0 - GRAVITY / 2.0], 0.03);
        assert_at(place.right().xy(), Vec2::from_angle(2.0), 1e-3);
        assert_near(game.spin(body), 2.0, 1e-4);
    });
}

/// A stack that a ball knocks, a pendulum and a pool. It returns where each body ends, in metres.
fn playground(u: f32, frames: usize) -> (u64, Vec<Vec2>) {
    let mut game = Plane::new(u);
    game.floor();
    let mut bodies = Vec::from_iter([0.5, 1.5, 2.5].map(|y| game.square([0.0, y], ())));
    let ball = (RigidBody::Dynamic, Collider::circle(0.25 * u), Mass(2.0));
    bodies.push(game.put([-3.0, 3.0], (ball, LinearVelocity(Vec2::X * 8.0 * u))));
    let hexagon = Collider::regular_polygon(0.5 * u, 6).unwrap();
    let bob = game.put([12.0, 5.0], (RigidBody::Dynamic, hexagon));
    game.spawn(RevoluteJoint::to_world(bob).with_anchor(vec2(10.0, 5.0) * u));
    let pool = FieldRegion::Rectangle(vec2(4.0, 8.0) * u);
    game.put(
        [-10.0, 0.0],
        ForceField::water(Vec2::ZERO).with_region(pool),
    );
    bodies.extend([bob, game.square([-10.0, 5.0], ColliderDensity(500.0))]);
    game.frames(frames);
    let drawn = bodies.iter().map(|&body| game.drawn_at(body).xy() / u);
    (game.hash(), drawn.collect())
}

#[test]
fn a_scene_in_pixels_moves_as_it_does_in_metres() {
    let ((_, metres), (_, pixels)) = (playground(1.0, 120), playground(100.0, 120));
    assert!(metres[2].x > 0.2, "the ball has hit the stack");
    for (expected, actual) in metres.into_iter().zip(pixels) {
        assert_at(actual, expected, 2e-3);
    }
}

#[test]
fn a_unit_that_is_a_power_of_two_changes_no_bit() {
    assert_eq!(playground(64.0, 300), playground(1.0, 300));
}

#[test]
fn mass_comes_from_area_and_children_add_to_it() {
    in_each_unit(|mut game, u| {
        let computed = (
            ComputedMass::default(),
            ComputedCenterOfMass::default(),
            ComputedAngularInertia::default(),
            ColliderAabb::default(),
        );
        game.lose_gravity();
        let part = (Collider::rectangle(u, u), Transform::from_xyz(u, 0.0, 7.0));
        let body = game.square(
            [0.0, 0.0],
            (ColliderDensity(3.0), computed, children![part]),
        );
        game.frames(1);
        assert_near(game.get::<ComputedMass>(body).0, 6.0, 1e-4);
        assert_at(
            game.get::<ComputedCenterOfMass>(body).0 / u,
            [0.5, 0.0],
            1e-5,
        );
        let inertia = game.get::<ComputedAngularInertia>(body).0 / (u * u);
        assert_near(inertia, 6.0 * (4.0 + 1.0) / 12.0, 1e-4);
        assert_at(game.get::<ColliderAabb>(body).size() / u, [2.0, 1.0], 1e-4);

        let overrides = (
            Mass(2.0),
            CenterOfMass(Vec2::Y * u),
            AngularInertia(5.0 * u * u),
        );
        game.entity(body).insert(overrides);
        game.frames(1);
        assert_at(
            game.get::<ComputedCenterOfMass>(body).0 / u,
            [0.0, 1.0],
            1e-5,
        );
        assert_near(
            game.get::<ComputedAngularInertia>(body).0 / (u * u),
            5.0,
            1e-4,
        );
    });
}

#[test]
fn locks_caps_and_margins_hold() {
    in_each_unit(|mut game, u| {
        game.floor();
        let spinning = (LinearVelocity(Vec2::X * u), AngularVelocity(1.0));
        let upright = game.square([0.0, 50.0], (spinning, LockedAxes::ROTATION));
        let pinned = game.square([5.0, 50.0], (spinning, LockedAxes::TRANSLATION));
        let capped = game.square([10.0, 50.0], MaxLinearSpeed(2.0 * u));
        let padded = game.square([15.0, 1.0], CollisionMargin(0.25 * u));
        game.frames(60);
        assert_near(game.angle(upright), 0.0, 1e-6);
        assert_at(game.place(pinned), [5.0, 50.0], 1e-5);
        assert_near(game.angle(pinned), 1.0, 1e-3);
        assert_at(game.velocity(capped), [0.0, -2.0], 1e-3);
        assert_near(game.place(padded).y, 0.75, 0.01);
    });
}

#[test]
fn a_tower_of_a_hundred_stands_and_sleeps() {
    let mut game = Plane::new(32.0);
    game.floor();
    let tower = Vec::from_iter((0..100).map(|k| game.square([0.0, 0.5 + k as f32], ())));
    game.frames(600);
    assert_at(game.place(tower[99]), [0.0, 99.5], 0.3);
    assert!(game.is_asleep(tower[99]));
}

#[test]
fn a_body_has_only_the_velocities_of_its_app() {
    let kinds = |game: &mut Game, body| {
        let body = game.entity(body);
        [
            body.contains::<LinearVelocity>(),
            body.contains::<AngularVelocity>(),
            body.contains::<bevy_cairn::LinearVelocity>(),
            body.contains::<bevy_cairn::AngularVelocity>(),
        ]
    };
    let mut early = Entity::PLACEHOLDER;
    let mut late_plugin = Plane::with(1.0, |app| {
        early = app.world_mut().spawn(RigidBody::Dynamic).id()
    });
    assert_eq!(kinds(&mut late_plugin, early), [true, true, false, false]);
    for mut game in [late_plugin, Plane::new(1.0)] {
        let body = game.spawn(RigidBody::Dynamic);
        assert_eq!(kinds(&mut game, body), [true, true, false, false]);
    }
    let mut solid = Game::new();
    let body = solid.spawn(RigidBody::Dynamic);
    assert_eq!(kinds(&mut solid, body), [false, false, true, true]);
}
