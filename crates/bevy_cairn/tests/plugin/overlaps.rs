//! Events for each pair of colliders, and layers from an enum.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_cairn::prelude::*;

use crate::game::*;

/// It starts 3 m before the origin, and flies along x.
fn flyer(speed: f32) -> impl Bundle {
    (
        RigidBody::Kinematic,
        Collider::sphere(0.2),
        at(-3.0, 0.0, 0.0),
        LinearVelocity(Vec3::X * speed),
    )
}

/// The pairs of colliders that enter in two seconds. Each must have left by then.
fn entries(game: &mut Game) -> Vec<(Entity, Entity)> {
    let (mut entered, mut left) = (Vec::new(), Vec::new());
    for _ in 0..120 {
        entered.extend(
            game.collect::<SensorEnter>(1)
                .iter()
                .map(|own| (own.sensor, own.other_collider)),
        );
        left.extend(
            game.drain::<SensorExit>()
                .iter()
                .map(|own| (own.sensor, own.other_collider)),
        );
    }
    assert_eq!(entered, left);
    entered
}

#[test]
fn a_sensor_that_asks_has_an_event_for_each_hitbox_at_any_speed() {
    for (speed, asks) in [(5.0, false), (5.0, true), (600.0, true)] {
        let mut game = Game::weightless();
        let body = game.spawn(RigidBody::Dynamic);
        let pair = Collider::compound([0.0, 0.3].map(|x| (at(x, 0.0, 0.0), Collider::sphere(0.3))))
            .unwrap();
        let boxes = [(0.0, Collider::default()), (0.9, pair)]
            .map(|(x, own)| game.spawn((own, at(x, 0.0, 0.0), ChildOf(body))));
        let sword = game.spawn((flyer(speed), Sensor));
        if asks {
            game.entity(sword).insert(DetectOverlaps);
        }
        assert_eq!(
            entries(&mut game),
            boxes.map(|own| (sword, own))[..if asks { 2 } else { 1 }]
        );
    }
}

#[test]
fn a_sensor_that_asks_sees_sensors_whichever_moves() {
    for (speed, flyer_asks) in [(5.0, true), (5.0, false), (600.0, true), (600.0, false)] {
        let mut game = Game::new();
        let ends = [
            game.spawn((flyer(speed), Sensor)),
            game.spawn((Collider::default(), Sensor)),
        ];
        let [own, other] = if flyer_asks { ends } else { [ends[1], ends[0]] };
        game.entity(own).insert(DetectOverlaps);
        assert_eq!(entries(&mut game), [(own, other)]);
    }
}

#[test]
fn a_kinematic_body_that_asks_sees_static_ones_once_each() {
    let mut game = Game::new();
    let triangles = Collider::trimesh_from_mesh(&Cuboid::new(0.1, 1.0, 1.0).into()).unwrap();
    let walls = [
        game.spawn(Collider::default()),
        game.spawn((triangles, at(2.0, 0.0, 0.0))),
    ];
    game.spawn((
        Collider::default(),
        at(4.0, 0.0, 0.0),
        CollisionLayers::NONE,
    ));
    let (asking, _quiet) = (
        game.spawn((flyer(5.0), DetectOverlaps, CollisionLayers::new(2, 1))),
        game.spawn((flyer(5.0), CollisionLayers::new(2, 1))),
    );
    assert_eq!(entries(&mut game), walls.map(|wall| (asking, wall)));
}

#[test]
fn fast_sensors_in_file_and_those_of_one_body_do_not_meet() {
    let mut game = Game::new();
    let rider = (Collider::sphere(0.2), Sensor, DetectOverlaps);
    game.spawn((flyer(600.0), children![rider.clone(), rider.clone()]));
    let follower = game.spawn((flyer(600.0), Sensor, DetectOverlaps));
    game.entity(follower).insert(at(-5.0, 0.0, 0.0));
    game.spawn((
        RigidBody::Static,
        at(0.0, 9.0, 0.0),
        children![rider.clone(), rider],
    ));
    assert_eq!(entries(&mut game), []);
}

#[test]
fn an_overlap_lasts_through_a_restore_and_ends_with_a_despawn() {
    let mut game = Game::new();
    let wall = game.spawn(Collider::default());
    let ghost = game.spawn((
        Collider::default(),
        Sensor,
        DetectOverlaps,
        CollidingEntities::default(),
    ));
    assert_eq!(game.collect::<SensorEnter>(3).len(), 1);
    assert_eq!(
        (game.touching(ghost), game.touching(wall)),
        (vec![wall], vec![ghost])
    );
    let snapshot = PhysicsSnapshot::take(game.world_mut());
    game.despawn(wall);
    assert_eq!(game.collect::<SensorExit>(3)[0].other, wall);
    assert!(game.get::<CollidingEntities>(ghost).is_empty());
    let wall = snapshot.restore(game.world_mut())[&wall];
    assert_eq!(*game.get::<CollidingEntities>(ghost), [wall]);
    assert_eq!(game.collect::<SensorEnter>(3), []);
    assert_eq!(*game.get::<CollidingEntities>(ghost), [wall]);
}

#[derive(PhysicsLayer, Default)]
enum Layer {
    Player,
    #[default]
    Level,
    Ghost,
}

#[test]
fn an_enum_gives_layers_with_its_default_first() {
    assert_eq!(
        [Layer::Level, Layer::Player, Layer::Ghost].map(|own| own.to_bits()),
        [1, 2, 4]
    );
    assert_eq!(Layer::all_bits(), 7);
    let player = CollisionLayers::of(Layer::Player, [Layer::Level, Layer::Ghost]);
    let ghost = CollisionLayers::of(Layer::Ghost, Layer::Player);
    assert!(player.interacts_with(ghost) && !ghost.interacts_with(default()));
    let mut game = Game::with_floor();
    let [player, ghost] =
        [(0.0, player), (3.0, ghost)].map(|(x, own)| game.spawn((cube(x, 0.5, 0.0), own)));
    game.frames(60);
    assert!(game.position(player).y > 0.49 && game.position(ghost).y < -4.0);
}

#[test]
fn a_static_body_lists_what_touches_the_colliders_below_it() {
    let mut game = Game::new();
    let table = game.spawn((RigidBody::Static, CollidingEntities::default()));
    game.spawn((Collider::cuboid(1.0, 1.0, 1.0), ChildOf(table)));
    let load = game.spawn(cube(0.0, 1.0, 0.0));
    game.frames(5);
    assert_eq!(game.get::<CollidingEntities>(table).to_vec(), [load]);
    let far = game.spawn(cube(9.0, 1.0, 0.0));
    let ask = move |all: Collisions| {
        [(table, load), (load, table), (far, table)].map(|(a, b)| all.contains(a, b))
    };
    assert_eq!(
        game.world_mut().run_system_once(ask).unwrap(),
        [true, true, false]
    );
}
