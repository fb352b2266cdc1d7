//! Events, contact data, layers and hooks.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{assert_at, in_each_unit};
use crate::game::{GRAVITY, assert_near};

#[derive(Resource, Default)]
struct Seen(Vec<CollisionStart>);

#[test]
fn a_hit_tells_where_and_how_hard() {
    in_each_unit(|mut game, u| {
        game.lose_gravity();
        let floor = game.floor();
        let falling = (
            Collider::circle(0.5 * u),
            Mass(2.0),
            LinearVelocity(Vec2::NEG_Y * 3.0 * u),
        );
        let ball = game.put(
            [2.0, 1.0],
            (RigidBody::Dynamic, falling, Restitution::new(1.0)),
        );
        game.init_resource::<Seen>();
        game.entity(ball)
            .observe(|hit: On<CollisionStart>, mut seen: ResMut<Seen>| seen.0.push(*hit));
        assert_eq!(game.collect::<CollisionStart>(30).len(), 1);
        let hit = game.world().resource::<Seen>().0[0];
        assert_eq!([hit.entity, hit.other], [ball, floor]);
        assert_at(hit.point / u, [2.0, 0.0], 0.05);
        assert_at(hit.normal, [0.0, -1.0], 1e-5);
        assert_near(hit.speed / u, 3.0, 0.01);
        assert!((5.9..12.1).contains(&(hit.impulse / u)));
    });
}

#[test]
fn the_points_under_a_box_carry_its_weight() {
    in_each_unit(|mut game, u| {
        let (floor, body) = (
            game.floor(),
            game.square([3.0, 0.5], CollidingEntities::default()),
        );
        game.frames(30);
        let read =
            move |all: Collisions| (all.contains(body, floor), Vec::from_iter(all.points(body)));
        let (touches, points) = game.world_mut().run_system_once(read).unwrap();
        assert!(touches);
        assert_eq!(**game.get::<CollidingEntities>(body), [floor]);
        assert_near(points.iter().map(|own| own.force / u).sum(), GRAVITY, 0.05);
        assert_eq!(points.len(), 2);
        assert_at(
            points[0].point.midpoint(points[1].point) / u,
            [3.0, 0.0],
            0.01,
        );
    });
}

#[test]
fn a_sensor_sees_what_its_layers_meet() {
    in_each_unit(|mut game, u| {
        let gate = game.put(
            [0.0, 0.0],
            (
                Sensor,
                Collider::rectangle(9.0 * u, u),
                CollisionLayers::new(1, 1),
            ),
        );
        let seen = game.square([0.0, 2.0], ());
        game.square([2.0, 2.0], CollisionLayers::new(2, 1));
        let entered = game.collect::<SensorEnter>(36);
        assert_eq!(
            Vec::from_iter(entered.iter().map(|own| [own.sensor, own.other])),
            [[gate, seen]]
        );
        assert_eq!(game.collect::<SensorExit>(30).len(), 1);
    });
}

#[test]
fn a_one_way_platform_is_solid_only_from_above() {
    in_each_unit(|mut game, u| {
        game.put(
            [0.0, 2.0],
            (
                Collider::rectangle(4.0 * u, 0.2 * u),
                ContactHook::one_way(Dir2::Y),
            ),
        );
        let body = game.square([0.0, 0.0], LinearVelocity(Vec2::Y * 8.0 * u));
        game.frames(120);
        assert_at(game.place(body), [0.0, 2.6], 0.01);
    });
}

#[test]
fn a_belt_carries_its_load_by_component_or_by_hook() {
    in_each_unit(|mut game, u| {
        let belt = Collider::rectangle(20.0 * u, u);
        game.put(
            [0.0, -0.5],
            (belt.clone(), SurfaceVelocity(Vec2::X * 2.0 * u)),
        );
        let hook = ContactHook::new(move |contact, _| {
            contact.surface_velocity -= contact.normal.perp() * 1.5 * u
        });
        game.put([0.0, 9.5], (belt, hook));
        let loads = [0.5, 10.5].map(|y| game.square([0.0, y], ()));
        game.frames(60);
        assert_at(game.velocity(loads[0]), [2.0, 0.0], 0.01);
        assert_at(game.velocity(loads[1]), [1.5, 0.0], 0.01);
    });
}
