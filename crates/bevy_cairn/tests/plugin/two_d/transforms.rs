//! Z, parents, mirrors and the true pose.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_cairn::two_d::prelude::*;

use super::{Plane, assert_at, in_each_unit};
use crate::game::assert_near;

fn ball(u: f32) -> impl Bundle {
    (RigidBody::Dynamic, Collider::circle(0.5 * u))
}

#[test]
fn z_is_left_alone_between_ticks_and_below_parents() {
    in_each_unit(|mut game, u| {
        game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(7)));
        game.floor();
        let alone = game.spawn((ball(u), Transform::from_xyz(-5.0 * u, 2.0 * u, 3.3)));
        let tilted = Transform::from_xyz(u, 0.0, 10.0).with_rotation(Quat::from_rotation_z(0.5));
        let [layer, flat] = [1.0, 0.0].map(|z| game.spawn(tilted.with_scale(vec3(2.0, 2.0, z))));
        let [nested, flattened] = [(layer, 1.0), (flat, 3.0)].map(|(parent, x)| {
            game.spawn((
                ball(u),
                ChildOf(parent),
                Transform::from_xyz(x * u, 2.0 * u, 0.7),
            ))
        });
        for _ in 0..400 {
            game.update();
            let own =
                [alone, nested, flattened].map(|body| game.get::<Transform>(body).translation.z);
            assert_eq!(own, [3.3, 0.7, 0.7]);
            assert_near(game.drawn_at(nested).z, 10.7, 1e-5);
        }
        // All met the one floor, whatever their z.
        for (body, radius) in [(alone, 0.5), (nested, 1.0), (flattened, 1.0)] {
            assert_near(game.drawn_at(body).y / u, radius, 0.01);
        }
    });
}

#[test]
fn sorting_sprites_by_z_changes_no_bit_and_wakes_nothing() {
    let run = |is_sorted: bool| {
        let mut game = Plane::new(100.0);
        game.floor();
        let layer = game.spawn(Transform::default());
        let bodies = [
            game.square([0.0, 1.0], ()),
            game.square([0.3, 2.5], ChildOf(layer)),
        ];
        for frame in 0..240 {
            for entity in [layer, bodies[0], bodies[1]]
                .into_iter()
                .filter(|_| is_sorted)
            {
                game.edit::<Transform>(entity).translation.z = frame as f32;
            }
            game.update();
            assert!(!is_sorted || game.drawn_at(bodies[0]).z == frame as f32);
        }
        assert!(bodies.iter().all(|&body| game.is_asleep(body)));
        game.hash()
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn a_platform_that_is_moved_by_its_transform_carries_its_load_and_keeps_its_z() {
    in_each_unit(|mut game, u| {
        #[derive(Component)]
        struct Lift;
        let slide = move |mut lift: Single<&mut Transform, With<Lift>>| {
            lift.translation += vec3(u / 60.0, 0.0, 1.0)
        };
        game.add_systems(FixedUpdate, slide);
        let deck = Collider::rectangle(8.0 * u, u);
        let lift = game.put([0.0, -0.5], (Lift, RigidBody::Kinematic, deck));
        let load = game.square([0.0, 0.5], ());
        game.frames(60);
        assert_at(game.velocity(load), [1.0, 0.0], 0.02);
        assert_eq!(game.drawn_at(lift).z, 60.0);
    });
}

#[test]
fn a_negative_scale_mirrors_shapes_and_children() {
    in_each_unit(|mut game, u| {
        game.lose_gravity();
        let wedge = Collider::triangle(Vec2::ZERO, vec2(3.0, 0.0) * u, vec2(0.0, 3.0) * u).unwrap();
        let arm = (
            Collider::circle(0.5 * u),
            ColliderDensity(0.0),
            Transform::from_xyz(5.0 * u, 0.0, 1.0),
        );
        let shown = (ColliderAabb::default(), ComputedCenterOfMass::default());
        let body = game.spawn((RigidBody::Dynamic, wedge, shown, children![arm]));
        for way in [1.0, -1.0, 1.0] {
            game.edit::<Transform>(body).scale.x = way;
            game.frames(2);
            assert_at(
                game.get::<ComputedCenterOfMass>(body).0 / u,
                [way, 1.0],
                1e-4,
            );
            assert_near(
                game.get::<ColliderAabb>(body).center().x / u,
                2.75 * way,
                1e-3,
            );
            assert_eq!(game.get::<Transform>(body).scale, vec3(way, 1.0, 1.0));
            assert_at(game.place(body), [0.0, 0.0], 1e-5);
        }
    });
}

#[test]
fn an_uneven_scale_above_a_turn_shears() {
    in_each_unit(|mut game, u| {
        let parent = game.spawn(Transform::from_scale(vec3(2.0, 1.0, 1.0)));
        let turned = Transform::from_rotation(Quat::from_rotation_z(45f32.to_radians()));
        let diamond = game.spawn((
            Collider::rectangle(u, u),
            turned,
            ChildOf(parent),
            ColliderAabb::default(),
        ));
        game.frames(1);
        assert_at(
            game.get::<ColliderAabb>(diamond).size() / u,
            vec2(2.0, 1.0) * 2f32.sqrt(),
            1e-3,
        );
    });
}

#[test]
fn position_and_rotation_are_read_and_written() {
    in_each_unit(|mut game, u| {
        game.lose_gravity();
        let pose = (Position::from_xy(u, 2.0 * u), Rotation(0.5));
        let body = game.spawn((
            ball(u),
            pose,
            Transform::from_xyz(0.0, 0.0, 4.0),
            AngularVelocity(3.0),
        ));
        game.frames(60);
        assert_at(game.place(body), [1.0, 2.0], 1e-5);
        assert_near(
            game.get::<Rotation>(body).0,
            3.5 - std::f32::consts::TAU,
            1e-3,
        );
        game.edit::<Position>(body).x = -3.0 * u;
        game.frames(2);
        assert_at(game.get::<Position>(body).0 / u, [-3.0, 2.0], 1e-5);
        assert_at(game.place(body), [-3.0, 2.0], 1e-5);
        assert_eq!(game.drawn_at(body).z, 4.0);
    });
}

#[test]
fn the_frame_rate_changes_no_bit() {
    let run = |millis| {
        let mut game = Plane::new(100.0);
        game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            millis,
        )));
        game.floor();
        for k in 0..6 {
            game.square(
                [0.3 * k as f32, 1.0 + 1.2 * k as f32],
                (Position::default(), Rotation::default()),
            );
        }
        game.frames((1680 / millis) as usize);
        game.hash()
    };
    assert_eq!([run(7), run(40)], [run(16); 2]);
}
