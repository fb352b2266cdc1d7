//! Contact events, sensors and hooks.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::game::*;

/// Every message of one type so far.
#[derive(Resource)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Copy>(game: &mut Game) {
    let hear = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(messages.read())
    };
    game.insert_resource(Heard::<M>(vec![]))
        .add_systems(Update, hear);
}

fn heard<M: Message + Copy>(game: &Game) -> &[M] {
    &game.world().resource::<Heard<M>>().0
}

fn listening(mut game: Game) -> Game {
    listen::<CollisionStart>(&mut game);
    listen::<CollisionEnd>(&mut game);
    listen::<SensorEnter>(&mut game);
    listen::<SensorExit>(&mut game);
    game
}

/// Starts and ends of collisions, then of overlaps with sensors.
fn counts(game: &Game) -> [usize; 4] {
    [
        heard::<CollisionStart>(game).len(),
        heard::<CollisionEnd>(game).len(),
        heard::<SensorEnter>(game).len(),
        heard::<SensorExit>(game).len(),
    ]
}

#[test]
fn a_bullet_despawned_by_its_own_hit_has_one_start_and_one_end() {
    let mut game = listening(Game::weightless());
    let wall = game.spawn((Collider::cuboid(0.1, 5.0, 5.0), at(10.05, 0.0, 0.0)));
    let bullet = game.spawn((
        RigidBody::Dynamic,
        Collider::sphere(0.05),
        Mass(0.01),
        LinearVelocity(Vec3::X * 170.0),
    ));
    game.entity(bullet)
        .observe(move |hit: On<CollisionStart>, mut commands: Commands| {
            assert_eq!((hit.entity, hit.other), (bullet, wall));
            assert_at(hit.point, Vec3::X * 10.0, 0.01);
            assert_at(hit.normal, Vec3::X, 1e-3);
            assert_near(hit.speed, 170.0, 0.1);
            assert_near(hit.impulse, 1.7, 0.02);
            commands.entity(hit.entity).despawn();
        });
    for _ in 0..10 {
        let was_gone = game.world().get_entity(bullet).is_err();
        game.frames(1);
        assert!(!was_gone || game.touching(wall).is_empty());
    }
    assert!(game.world().get_entity(bullet).is_err());
    assert_eq!(counts(&game), [1, 1, 0, 0]);
}

#[test]
fn a_contact_lasts_through_sleep_and_bears_the_weight() {
    let mut game = listening(Game::new());
    let (floor, cube) = (game.spawn(floor()), game.spawn(cube(0.0, 1.0, 0.0)));
    game.frames(120);
    assert!(game.is_asleep(cube));
    assert_eq!(
        (counts(&game), game.touching(cube)),
        ([1, 0, 0, 0], vec![floor])
    );
    let load = move |collisions: Collisions| {
        collisions
            .points(cube)
            .map(|point| point.normal * point.force)
            .sum::<Vec3>()
    };
    let load = bevy::ecs::system::RunSystemOnce::run_system_once(game.world_mut(), load).unwrap();
    assert_at(load, Vec3::NEG_Y * GRAVITY, 0.1);
    game.despawn(floor);
    game.frames(2);
    assert_eq!(counts(&game), [1, 1, 0, 0]);
}

#[test]
fn a_sensor_spawned_far_away_reports_nothing() {
    let mut game = listening(Game::weightless());
    game.spawn((RigidBody::Dynamic, Collider::sphere(10.0)));
    for frame in 0..60 {
        let kind = [RigidBody::Static, RigidBody::Kinematic, RigidBody::Dynamic][frame % 3];
        game.spawn((kind, Collider::sphere(10.0), Sensor, at(100.0, 0.0, 0.0)));
        game.frames(1);
    }
    assert_eq!(counts(&game), [0; 4]);
}

#[test]
fn a_growing_sensor_keeps_what_is_inside() {
    let mut game = listening(Game::with_floor());
    let sensor = game.spawn((Collider::cuboid(4.0, 4.0, 4.0), Sensor, at(0.0, 2.1, 0.0)));
    let cube = game.spawn(cube(0.0, 0.5, 0.0));
    for step in 0..60 {
        let side = 4.0 + 0.01 * step as f32;
        *game.edit(sensor) = Collider::cuboid(side, side, side);
        game.frames(1);
    }
    assert_eq!(counts(&game)[2..], [1, 0]);
    let entry = heard::<SensorEnter>(&game)[0];
    assert_eq!((entry.sensor, entry.other), (sensor, cube));

    for frames_away in [0, 2] {
        let parts = game.entity(cube).take::<(RigidBody, Collider)>().unwrap();
        game.frames(frames_away);
        game.entity(cube).insert(parts);
        game.frames(2);
        let [.., enters, exits] = counts(&game);
        assert_eq!(enters, exits + 1);
    }
    assert_eq!(game.touching(sensor), [cube]);
}

#[test]
fn a_sensor_rides_on_its_body() {
    let mut game = listening(Game::weightless());
    let post = game.spawn((RigidBody::Dynamic, Collider::sphere(0.1), at(5.0, 2.0, 0.0)));
    let carrier = game.spawn((cube(0.0, 0.0, 0.0), LinearVelocity(Vec3::X * 5.0)));
    let sensor = game.spawn((
        Collider::sphere(0.5),
        Sensor,
        at(0.0, 2.0, 0.0),
        ChildOf(carrier),
    ));
    game.frames(60);
    assert_eq!(
        (counts(&game), game.touching(sensor)),
        ([0, 0, 1, 0], vec![post])
    );
    game.frames(30);
    assert_eq!((counts(&game), game.mass(carrier)), ([0, 0, 1, 1], 1.0));
}

#[test]
fn a_one_way_platform_lets_a_ball_up_and_catches_it() {
    let mut game = Game::new();
    game.spawn((
        Collider::cuboid(4.0, 0.2, 4.0),
        at(0.0, 1.9, 0.0),
        ContactHook::one_way(Dir3::Y),
    ));
    let ball = game.spawn((
        RigidBody::Dynamic,
        Collider::sphere(0.25),
        LinearVelocity(Vec3::Y * 8.0),
    ));
    game.frames(180);
    assert_at(game.position(ball), Vec3::Y * 2.25, 0.005);
}

#[test]
fn a_belt_carries_at_its_speed_be_it_set_by_a_hook_or_a_component() {
    for by_hook in [false, true] {
        let mut game = Game::new();
        let (belt, cube) = (game.spawn(floor()), game.spawn(cube(0.0, 0.5, 0.0)));
        match by_hook {
            true => game.entity(belt).insert(ContactHook::new(|contact, _| {
                contact.surface_velocity = Vec3::X
            })),
            false => game.entity(belt).insert(SurfaceVelocity(Vec3::X)),
        };
        game.frames(60);
        assert_at(game.velocity(cube), Vec3::X, 0.01);
    }
}

#[test]
fn a_collider_that_leaves_its_body_has_its_contacts_ended_first() {
    let mut game = listening(Game::with_floor());
    game.spawn((Collider::cuboid(9.0, 9.0, 9.0), Sensor));
    let body = game.spawn((RigidBody::Dynamic, at(0.0, 0.5, 0.0)));
    let parts =
        [-1.0, 1.0].map(|x| game.spawn((Collider::default(), at(x, 0.0, 0.0), ChildOf(body))));
    game.frames(90);
    assert_eq!(counts(&game), [1, 0, 1, 0]);
    let start = heard::<CollisionStart>(&game)[0];
    let named = |part: &Entity| [start.collider, start.other_collider].contains(part);
    let part = parts.into_iter().find(named).unwrap();

    game.entity(part)
        .remove::<ChildOf>()
        .insert((RigidBody::Dynamic, at(0.0, 0.5, 3.0)));
    game.frames(30);
    assert_eq!(counts(&game), [3, 1, 3, 1]);
    let end = heard::<CollisionEnd>(&game)[0];
    assert_eq!(
        (end.collider, end.other_collider),
        (start.collider, start.other_collider)
    );
}
