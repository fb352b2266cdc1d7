//! Spawning, cloning, disabling and changing kind.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_cairn::prelude::*;

use crate::game::*;

#[test]
fn every_change_of_kind_takes_effect() {
    use RigidBody::*;
    for from in [Dynamic, Static, Kinematic] {
        for to in [Dynamic, Static, Kinematic]
            .into_iter()
            .filter(|&to| to != from)
        {
            let mut game = Game::new();
            let cube = game.spawn(body(from, Vec3::ZERO));
            game.frames(180);
            let (start, speed) = (game.position(cube).y, game.velocity(cube).y);
            *game.edit(cube) = to;
            game.frames(60);
            let (final_speed, drop) = match to {
                Dynamic => (-GRAVITY, -GRAVITY / 2.0),
                Static => (0.0, 0.0),
                Kinematic => (speed, speed),
            };
            assert_near(game.velocity(cube).y, final_speed, 0.01);
            assert_near(game.position(cube).y - start, drop, 0.05);
        }
    }
}

#[test]
fn a_settled_cube_made_static_bears_another() {
    let mut game = Game::with_floor();
    let lower = game.spawn((
        RigidBody::Dynamic,
        at(0.0, 0.5, 0.0),
        children![Collider::default()],
    ));
    game.frames(120);
    game.entity(lower).insert(RigidBody::Static);
    let upper = game.spawn(cube(0.0, 3.5, 0.0));
    game.frames(120);
    assert_near(game.drawn_at(upper).y, 1.5, 0.01);
    assert!(!game.is_asleep(lower));
}

#[test]
fn clones_of_a_live_body_are_bodies_of_their_own() {
    let mut game = Game::with_floor();
    let original = game.spawn(cube(0.0, 0.5, 0.0));
    game.frames(120);
    let clones = Vec::from_iter((1..=100).map(|index| {
        let clone = game.entity(original).clone_and_spawn();
        game.edit::<Transform>(clone).translation.x = 2.0 * index as f32;
        clone
    }));
    game.despawn(original);
    game.frames(60);
    assert_eq!(game.simulation().stats().bodies, 101);

    game.entity(clones[40]).apply_impulse(Vec3::Y * 5.0);
    game.frames(20);
    for (index, &clone) in clones.iter().enumerate() {
        assert_near(game.position(clone).x, 2.0 * (index + 1) as f32, 0.01);
        assert_eq!(game.position(clone).y > 0.6, index == 40);
    }
}

#[test]
fn a_disabled_body_leaves_and_comes_back_as_it_was() {
    let mut game = Game::weightless();
    let cube = game.spawn((cube(0.0, 0.0, 0.0), LinearVelocity(Vec3::X)));
    game.frames(30);
    game.entity(cube).insert(Disabled);
    game.frames(30);
    assert!(!game.is_simulated(cube));
    game.entity(cube).remove::<Disabled>();
    game.frames(30);
    assert_near(game.position(cube).x, 1.0, 1e-4);
}

#[test]
fn a_body_without_its_rigid_body_is_a_static_collider() {
    let mut game = Game::new();
    let cube = game.spawn(cube(0.0, 0.0, 0.0));
    game.frames(10);
    let stopped_at = game.position(cube);
    game.entity(cube).remove::<RigidBody>();
    game.frames(10);
    assert_eq!(
        (game.position(cube), game.drawn_at(cube)),
        (stopped_at, stopped_at)
    );
    game.entity(cube).remove::<Collider>();
    game.frames(1);
    assert!(!game.is_simulated(cube));
}

#[test]
fn a_body_that_lives_between_two_ticks_leaves_no_trace() {
    let mut game = Game::new();
    let brief = game.spawn(cube(0.0, 0.0, 0.0));
    game.despawn(brief);
    game.frames(1);
    assert_eq!(game.simulation().stats().bodies, 0);
}

#[test]
fn a_body_older_than_the_plugin_is_simulated() {
    let mut cube_entity = Entity::PLACEHOLDER;
    let mut game = Game::with(|app| cube_entity = app.world_mut().spawn(cube(0.0, 0.0, 0.0)).id());
    game.frames(60);
    assert_near(game.velocity(cube_entity).y, -GRAVITY, 0.01);
}

#[test]
fn edits_are_seen_in_a_game_with_a_sparse_disabling_component() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Pooled;

    let mut game = Game::with(|app| app.world_mut().register_disabling_component::<Pooled>());
    let post = game.spawn(body(RigidBody::Static, Vec3::ZERO));
    game.frames(1);
    game.edit::<Transform>(post).translation.x = 4.0;
    game.frames(1);
    assert_eq!(game.position(post).x, 4.0);
}
