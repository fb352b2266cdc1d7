//! Falling asleep, and everything that must end it.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::game::*;

/// A cube asleep on a slab that is 4 m thick.
fn sleeper_on_slab() -> (Game, Entity, Entity) {
    let mut game = Game::new();
    let below = Transform::from_xyz(0.0, -2.0, 0.0);
    let slab = game.spawn((RigidBody::Static, Collider::cuboid(4.0, 4.0, 4.0), below));
    let cube = game.spawn(cube(0.0, 0.5, 0.0));
    game.frames(120);
    assert!(game.is_asleep(cube) && !game.is_asleep(slab));
    (game, slab, cube)
}

#[track_caller]
fn assert_wakes_and_drops(game: &mut Game, cube: Entity) {
    let height = game.position(cube).y;
    game.frames(1);
    assert!(!game.is_asleep(cube));
    game.frames(11);
    assert!(game.position(cube).y <= height - 0.15);
}

#[test]
fn a_sleeper_drops_when_its_support_goes() {
    let ways: [fn(&mut Game, Entity); 6] = [
        |game, slab| *game.edit(slab) = Collider::cuboid(4.0, 2.0, 4.0),
        |game, slab| game.edit::<Transform>(slab).scale.y = 0.5,
        |game, slab| game.edit::<Transform>(slab).translation.x = 50.0,
        |game, slab| game.despawn(slab),
        |game, slab| _ = game.entity(slab).remove::<Collider>(),
        |game, slab| _ = game.entity(slab).insert(CollisionLayers::NONE),
    ];
    for take_away in ways {
        let (mut game, slab, cube) = sleeper_on_slab();
        take_away(&mut game, slab);
        assert_wakes_and_drops(&mut game, cube);
    }
}

#[test]
fn a_hanging_sleeper_drops_when_its_joint_goes() {
    let mut game = Game::new();
    let hook = game.spawn(RigidBody::Static);
    let cube = game.spawn(cube(0.0, -1.0, 0.0));
    let joint = game.spawn(SphericalJoint::new(hook, cube).with_local_anchor2(Vec3::Y));
    game.frames(120);
    assert!(game.is_asleep(cube));
    game.entity(joint).remove::<SphericalJoint>();
    assert_wakes_and_drops(&mut game, cube);
}

#[test]
fn a_sleeper_wakes_on_request() {
    let ways: [fn(&mut Game, Entity); 6] = [
        |game, cube| _ = game.entity(cube).remove::<Sleeping>(),
        |game, cube| _ = game.entity(cube).insert(SleepingDisabled),
        |game, cube| game.edit::<LinearVelocity>(cube).y = 1.0,
        |game, cube| game.edit::<Transform>(cube).translation.y = 1.0,
        |game, _| game.settings().sleeping = false,
        |game, _| _ = game.insert_resource(Gravity(Vec3::Y)),
    ];
    for (way, wake) in ways.into_iter().enumerate() {
        let (mut game, _, cube) = sleeper_on_slab();
        wake(&mut game, cube);
        game.frames(1);
        assert!(!game.is_asleep(cube), "way {way}");
        assert_eq!(game.simulation().stats().awake_bodies, 1, "way {way}");
    }
}

#[test]
fn rewriting_the_same_values_wakes_nothing() {
    let (mut game, slab, cube) = sleeper_on_slab();
    for entity in [slab, cube] {
        game.edit::<Transform>(entity).set_changed();
        game.edit::<LinearVelocity>(entity).set_changed();
        game.edit::<RigidBody>(entity).set_changed();
        game.edit::<Collider>(entity).set_changed();
    }
    game.settings().set_changed();
    game.frames(1);
    assert!(game.is_asleep(cube));
}

#[test]
fn a_sleepers_components_are_left_alone() {
    let (mut game, _, cube) = sleeper_on_slab();
    let ticks = |game: &mut Game| {
        let transform = game.edit::<Transform>(cube).last_changed();
        (transform, game.edit::<LinearVelocity>(cube).last_changed())
    };
    let before = ticks(&mut game);
    game.frames(10);
    assert_eq!(ticks(&mut game), before);
}

#[test]
fn the_marker_goes_when_it_is_not_true() {
    let (mut game, _, sleeper) = sleeper_on_slab();
    let faller = game.spawn((cube(9.0, 0.0, 0.0), Sleeping));
    game.entity(sleeper).remove::<(RigidBody, Collider)>();
    game.frames(1);
    assert!(!game.is_asleep(faller) && !game.is_asleep(sleeper));
}
