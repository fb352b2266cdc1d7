//! Snapshots of one world among several.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use super::fair::{Fair, Way};
use crate::{game::*, log::*};

fn take(game: &mut Game, world: Option<Entity>) -> PhysicsSnapshot {
    match world {
        None => PhysicsSnapshot::take(game.world_mut()),
        Some(world) => PhysicsSnapshot::take_of(game.world_mut(), world),
    }
}

#[test]
fn each_world_goes_back_alone_and_repeats_itself() {
    let mut game = Game::with_meshes();
    let [below, named] = [(); 2].map(|()| game.spawn(PhysicsWorld));
    let ways = [Way::Default, Way::Below(below), Way::Named(named)];
    let fairs = ways.map(|way| Fair::new(&mut game, way, 10));
    game.frames(5);
    for (fair, way) in fairs.iter().zip(ways) {
        let saved = take(&mut game, way.world());
        let play = |game: &mut Game| {
            Vec::from_iter((0..30).map(|frame| {
                fairs.iter().for_each(|fair| fair.act(game, frame));
                game.frames(1);
                fair.seen(game)
            }))
        };
        let first = play(&mut game);
        let mut expected = ways.map(|own| game.hash_of(own.world()));
        for (hash, own) in expected.iter_mut().zip(ways) {
            if own.world() == way.world() {
                *hash = saved.state_hash();
            }
        }
        saved.restore(game.world_mut());
        assert_eq!(ways.map(|own| game.hash_of(own.world())), expected);
        assert_eq!(play(&mut game), first, "{way:?}");
    }
}

#[test]
fn a_despawned_world_comes_back_with_its_gravity_and_clock() {
    let mut game = Game::new();
    let room = game.room();
    game.edit::<WorldGravity>(room).0.x = 8.0;
    game.spawn((cube(0.0, 1.0, 0.0), ChildOf(room)));
    game.spawn((cube(0.0, 3.0, 0.0), InPhysicsWorld(room)));
    game.frames(15);
    let saved = take(&mut game, Some(room));
    game.frames(30);
    let (expected, mut present) = (game.hash_of(room), room);
    for frames in [3, 0] {
        game.despawn(present);
        game.frames(frames);
        present = saved.restore(game.world_mut())[&room];
        game.frames(30);
        assert_eq!(game.hash_of(present), expected);
        assert_near(game.get::<WorldTime>(present).elapsed_secs(), 0.75, 1e-4);
    }
}

#[test]
fn a_body_that_has_left_is_taken_back() {
    let mut game = Game::with_floor();
    let room = game.room();
    for (from, to) in [(Some(room), None), (None, Some(room))] {
        let body = game.spawn(cube(0.0, 2.0, 0.0));
        let send = |game: &mut Game, world| match world {
            Some(world) => _ = game.entity(body).insert(InPhysicsWorld(world)),
            None => _ = game.entity(body).remove::<InPhysicsWorld>(),
        };
        send(&mut game, from);
        let joint = game.spawn(SphericalJoint::to_world(body).with_anchor(Vec3::ONE));
        game.frames(5);
        let saved = take(&mut game, from);
        game.frames(20);
        let expected = game.hash_of(from);
        send(&mut game, to);
        game.frames(5);
        saved.restore(game.world_mut());
        game.frames(20);
        assert_eq!(
            (game.hash_of(from), game.worlds_with(body)),
            (expected, vec![from])
        );
        assert!(game.holds(joint));
    }
}

#[test]
fn the_default_world_goes_back_without_the_rooms_made_since() {
    let mut game = Game::with_floor();
    let saved = take(&mut game, None);
    let lobby = game.spawn(at(0.0, 0.0, 0.0));
    let room = game.spawn((PhysicsWorld, ChildOf(lobby)));
    let body = game.spawn((cube(0.0, 0.0, 0.0), ChildOf(room)));
    let joint = game.spawn(SphericalJoint::to_world(body));
    saved.restore(game.world_mut());
    game.frames(2);
    assert!(game.holds(joint));
}

#[test]
fn a_snapshot_of_no_world_is_named_and_restores_nothing() {
    let mut game = Game::new();
    (0..8000).for_each(|_| _ = game.spawn(()));
    let body = game.spawn(cube(0.0, 0.0, 0.0));
    let saved = take(&mut game, Some(body));
    game.frames(3);
    let hash = game.hash();
    saved.restore(game.world_mut());
    assert_eq!(game.hash(), hash);
    assert_one_warning(&format!("entity {body} is no"), "a snapshot is empty");
}

#[test]
fn a_new_body_that_carries_another_world_is_not_despawned() {
    let mut game = Game::with_floor();
    let saved = take(&mut game, None);
    let ship = game.spawn(cube(0.0, 5.0, 0.0));
    let cabin = game.spawn((PhysicsWorld, ChildOf(ship)));
    let chair = game.spawn((cube(0.0, 0.0, 0.0), ChildOf(cabin)));
    game.frames(2);
    saved.restore(game.world_mut());
    game.frames(2);
    assert_eq!(game.worlds_with(ship), []);
    assert_eq!(game.worlds_with(chair), [Some(cabin)]);
}

#[test]
fn a_world_that_comes_back_has_its_pace_and_its_recorder() {
    let mut game = Game::new();
    let room = game.spawn(PhysicsWorld);
    game.spawn((cube(0.0, 0.0, 0.0), ChildOf(room)));
    game.edit::<WorldTime>(room).set_relative_speed(0.25);
    game.insert_resource(PhysicsRecorder::new(10.0).with_world(room));
    game.frames(5);
    let saved = take(&mut game, Some(room));
    let bytes = saved.to_bytes(game.world());
    game.frames(10);
    let expected = game.hash_of(room);

    game.despawn(room);
    game.frames(1);
    let back = saved.restore(game.world_mut())[&room];
    let before = game.world().resource::<PhysicsRecorder>().seconds();
    game.frames(10);
    assert_eq!(game.hash_of(back), expected);
    let recorded = game.world().resource::<PhysicsRecorder>().seconds() - before;
    assert_near(recorded, 10.0 * 0.25 / 60.0, 1e-4);

    let mut other = Game::new();
    let loaded = crate::files::load(&mut other, &bytes)[&room];
    other.frames(10);
    assert_eq!(other.hash_of(loaded), expected);
}
