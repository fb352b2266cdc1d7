//! The same scene gives the same bits, whatever else the app holds.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_cairn::prelude::*;

use crate::game::*;

/// Drops 100 bodies in a heap. Some are jointed, and some have a parent.
fn spawn_heap(game: &mut Game) -> Vec<Entity> {
    game.spawn(floor());
    let parent = game.spawn(Transform::from_rotation(Quat::from_rotation_y(0.1)));
    let shapes = [
        Collider::default(),
        Collider::sphere(0.5),
        Collider::capsule(0.3, 0.4),
    ];
    let mut bodies = Vec::new();
    for index in 0..100 {
        let cell = UVec3::new(index % 3, index / 9, index / 3 % 3).as_vec3();
        let place = cell * 1.3 + Vec3::new(0.03 * index as f32, 1.0, 0.0);
        let collider = shapes[index as usize % 7 % 3].clone();
        let body = game.spawn((
            RigidBody::Dynamic,
            collider,
            Transform::from_translation(place),
        ));
        if index % 10 == 4 {
            game.entity(body).insert(ChildOf(parent));
        }
        if let (1, Some(&last)) = (index % 9, bodies.last()) {
            game.spawn(SphericalJoint::new(last, body).with_local_anchor1(Vec3::X * 1.3));
        }
        bodies.push(body);
    }
    bodies
}

#[test]
fn entity_ids_and_query_order_do_not_change_the_result() {
    #[derive(Component)]
    struct Marker;

    let (mut plain, mut cluttered) = (Game::new(), Game::new());
    for unrelated in Vec::from_iter((0..1000).map(|_| cluttered.spawn(Transform::IDENTITY))) {
        cluttered.despawn(unrelated);
    }
    let heaps = [spawn_heap(&mut plain), spawn_heap(&mut cluttered)];
    for &body in heaps[1].iter().step_by(2) {
        cluttered.entity(body).insert(Marker);
    }
    for frame in 0..600 {
        let poses = [(&mut plain, &heaps[0]), (&mut cluttered, &heaps[1])].map(|(game, heap)| {
            if frame == 300 {
                heap[..30]
                    .iter()
                    .for_each(|&body| game.edit::<LinearVelocity>(body).y = 3.0);
            }
            game.frames(1);
            Vec::from_iter(heap.iter().map(|&body| game.get::<Transform>(body)))
        });
        assert_eq!(poses[0], poses[1], "frame {frame}");
        assert_eq!(
            plain.simulation().state_hash(),
            cluttered.simulation().state_hash()
        );
    }
}

#[test]
fn the_frame_rate_and_interpolation_do_not_change_the_result() {
    let hash = |frame_millis: u64, interpolation: bool| {
        let mut game = Game::new();
        let frame = Duration::from_millis(frame_millis);
        game.insert_resource(Time::<Fixed>::from_hz(50.0))
            .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        game.settings().interpolation = interpolation;
        spawn_heap(&mut game);
        game.frames((2100 / frame_millis) as usize);
        game.simulation().state_hash()
    };
    let expected = hash(20, false);
    for frame_millis in [7, 20, 70] {
        assert_eq!(
            hash(frame_millis, true),
            expected,
            "{frame_millis} ms a frame"
        );
    }
}

#[test]
fn keys_make_up_for_another_order_of_spawning() {
    let hash = |order: &mut dyn Iterator<Item = u64>| {
        let mut game = Game::with_floor();
        for key in order {
            let place = Vec3::new(
                (key % 3) as f32 * 1.1,
                key as f32 * 0.4 + 1.0,
                (key % 5) as f32 * 0.2,
            );
            game.spawn((body(RigidBody::Dynamic, place), SpawnOrder(key)));
        }
        game.frames(600);
        game.hash()
    };
    assert_eq!(
        hash(&mut (0..100)),
        hash(&mut (0..100).map(|index| index * 37 % 100))
    );
}
