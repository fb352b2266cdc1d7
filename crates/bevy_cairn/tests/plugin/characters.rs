//! A character's abilities, and kinematic characters.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

#[test]
fn a_plate_shows_the_weight_of_a_character() {
    let mut game = Game::new();
    let plate = game.spawn(floor());
    let walker = game.spawn((CharacterController::default(), at(0.0, 1.0, 0.0)));
    game.frames(120);
    let load = move |collisions: Collisions| {
        collisions
            .points(plate)
            .map(|point| point.force)
            .sum::<f32>()
    };
    assert_near(
        game.world_mut().run_system_once(load).unwrap(),
        80.0 * GRAVITY,
        0.01,
    );
    assert!(game.is_asleep(walker) && game.touching(plate) == [walker]);
}

#[test]
fn it_crouches_stays_down_under_a_ceiling_and_flies() {
    let mut game = Game::with_floor();
    game.spawn((Collider::cuboid(2.0, 0.2, 2.0), at(2.0, 1.3, 0.0)));
    let walker = game.spawn((CharacterController::default(), at(0.0, 0.91, 0.0)));
    let mut go = |input: CharacterInput| {
        game.entity(walker).insert(input);
        game.frames(60);
        (
            game.position(walker),
            game.get::<CharacterState>(walker).is_crouching,
        )
    };
    let ahead = CharacterInput::default().with_velocity(Vec3::X * 2.0);
    for (input, place, is_down) in [
        (ahead.with_crouch(true), [2.0, 0.906, 0.0], true),
        (default(), [2.0, 0.906, 0.0], true),
        (ahead, [4.0, 0.906, 0.0], false),
        (
            ahead.with_velocity(Vec3::Y).with_free(true),
            [4.0, 1.9, 0.0],
            false,
        ),
    ] {
        let (position, is_crouching) = go(input);
        assert_at(position, place, 0.1);
        assert_eq!(is_crouching, is_down);
    }
}

#[test]
fn a_controller_on_a_kinematic_body_says_what_to_use() {
    let mut game = Game::with_floor();
    let input = CharacterInput::default().with_velocity(Vec3::X);
    game.spawn((
        CharacterController::default(),
        RigidBody::Kinematic,
        input,
        Name::new("puppet"),
    ));
    game.frames(3);
    assert_one_warning("puppet", "MoveAndSlide");
}

#[derive(Component, Default)]
struct Player {
    velocity: Vec3,
    met: Vec<Entity>,
}

fn walk(
    mover: MoveAndSlide,
    time: Res<Time>,
    player: Single<(Entity, &Collider, &mut Transform, &mut Player)>,
) {
    let (entity, shape, mut place, mut player) = player.into_inner();
    let velocity = vec3(3.0, player.velocity.y - GRAVITY * time.delta_secs(), 1.0);
    let filter = SpatialFilter::default().without([entity]);
    let end = mover.move_and_slide(shape, &place, velocity, time.delta(), &default(), &filter);
    (place.translation, player.velocity) = (end.position, end.velocity);
    player.met = end.hits.iter().map(|hit| hit.entity).collect();
}

#[test]
fn a_kinematic_player_leaves_the_floor_climbs_a_step_and_slides_along_a_wall() {
    let mut game = Game::with(|app| _ = app.add_systems(FixedUpdate, walk));
    game.spawn(floor());
    game.spawn((Collider::cuboid(8.0, 0.6, 20.0), at(6.0, 0.0, 0.0)));
    let wall = game.spawn((Collider::cuboid(1.0, 9.0, 20.0), at(5.5, 0.0, 0.0)));
    let shape = (RigidBody::Kinematic, Collider::capsule(0.15, 0.6));
    let player = game.spawn((
        shape,
        Player::default(),
        at(0.0, 0.7, 0.0).with_scale(Vec3::splat(2.0)),
    ));
    game.frames(180);
    assert_at(game.position(player), [4.694, 1.206, 3.0], 0.05);
    let own = game.world().get::<Player>(player).unwrap();
    assert_at(own.velocity, Vec3::Z, 1e-4);
    assert_eq!(own.met, [wall]);
}
