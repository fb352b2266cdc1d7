//! Rays, casts, overlaps and picking.

use bevy::{
    picking::{
        backend::{
            PointerHits,
            ray::{RayId, RayMap},
        },
        pointer::PointerId,
    },
    prelude::*,
};
use bevy_cairn::prelude::*;

use crate::game::*;

#[test]
fn queries_follow_edits_while_time_stands_still() {
    let stops: [fn(&mut Game); 3] = [
        |game| game.clock().pause(),
        |game| game.clock().set_relative_speed(0.0),
        |game| {
            game.world_mut()
                .resource_mut::<Time<Virtual>>()
                .set_relative_speed(0.0)
        },
    ];
    for stop in stops {
        for kind in [RigidBody::Dynamic, RigidBody::Kinematic, RigidBody::Static] {
            let mut game = Game::new();
            let older = game.spawn(body(kind, Vec3::ZERO));
            game.frames(2);
            stop(&mut game);
            let newer = game.spawn(body(kind, Vec3::Z * 3.0));
            for x in [0.0, 5.0, 10.0, 10.6] {
                for (cube, z) in [(older, 0.0), (newer, 3.0)] {
                    let before =
                        std::mem::replace(&mut game.edit::<Transform>(cube).translation.x, x);
                    game.frames(1);
                    assert_eq!(game.below(x + 0.4, 5.0, z).unwrap().entity, cube);
                    assert_eq!(game.below(before, 5.0, z).is_some(), before == x);
                }
            }
        }
    }
}

/// Three static cubes along x, in layers 1, 2 and 4. The last is a sensor.
fn row() -> (Game, [Entity; 3]) {
    let mut game = Game::with(|app| {
        _ = app
            .add_message::<PointerHits>()
            .add_plugins(PhysicsPickingPlugin)
    });
    let cubes = [0, 1, 2].map(|index| {
        let layers = CollisionLayers::new(1 << index, u32::MAX);
        game.spawn((
            Collider::default(),
            at(2.0 + 2.0 * index as f32, 0.0, 0.0),
            layers,
        ))
    });
    game.entity(cubes[2]).insert(Sensor);
    game.frames(1);
    (game, cubes)
}

#[test]
fn every_kind_of_query_obeys_its_filter() {
    let (mut game, [first, second, sensor]) = row();
    game.ask(move |query| {
        let (all, is_second) = (SpatialFilter::default(), |entity| entity == second);
        for (filter, expected) in [
            (all.clone(), vec![first, second]),
            (all.clone().with_sensors(true), vec![first, second, sensor]),
            (all.clone().with_layers(2), vec![second]),
            (all.clone().without([first]), vec![second]),
            (all.clone().with_predicate(&is_second), vec![second]),
        ] {
            let (path, ball, turn) = (
                Ray3d::new(Vec3::ZERO, Dir3::X),
                Collider::sphere(0.25),
                Quat::IDENTITY,
            );
            let entities =
                |hits: Vec<SpatialHit>| Vec::from_iter(hits.iter().map(|hit| hit.entity));
            assert_eq!(entities(query.cast_ray_all(path, 10.0, &filter)), expected);
            assert_eq!(
                entities(query.cast_shape_all(&ball, turn, path, 10.0, &filter)),
                expected
            );
            let mut overlapped = query.overlaps(&Collider::sphere(10.0), Vec3::ZERO, turn, &filter);
            overlapped.sort_by_key(|entity| entity.index_u32());
            assert_eq!(overlapped, expected);

            let face = if expected[0] == first { 1.5 } else { 3.5 };
            assert_near(
                query.cast_ray(path, 10.0, &filter).unwrap().distance,
                face,
                1e-5,
            );
            assert_near(
                query
                    .cast_shape(&ball, turn, path, 10.0, &filter)
                    .unwrap()
                    .distance,
                face - 0.25,
                1e-3,
            );
            assert_at(
                query
                    .project_point(Vec3::ZERO, 10.0, &filter)
                    .unwrap()
                    .point,
                Vec3::X * face,
                1e-4,
            );
        }
    });
}

#[test]
fn a_pointer_hits_colliders_nearest_first() {
    let (mut game, [first, second, _]) = row();
    let camera = game.spawn(Camera::default());
    let ray = (
        RayId::new(camera, PointerId::Mouse),
        Ray3d::new(Vec3::ZERO, Dir3::X),
    );
    game.insert_resource(RayMap { map: [ray].into() });
    let picks = |game: &mut Game| {
        game.frames(1);
        let mut hits = game.world_mut().resource_mut::<Messages<PointerHits>>();
        Vec::from_iter(
            hits.drain()
                .flat_map(|hits| hits.picks)
                .map(|(entity, hit)| (entity, hit.depth)),
        )
    };
    assert_eq!(picks(&mut game), [(first, 1.5), (second, 3.5)]);
    game.entity(first).insert(Pickable::IGNORE);
    assert_eq!(picks(&mut game), [(second, 3.5)]);

    // A camera picks in all worlds, unless it is in a named one.
    let world = game.spawn(PhysicsWorld);
    let third = game.spawn((body(RigidBody::Static, Vec3::X * 9.0), ChildOf(world)));
    assert_eq!(picks(&mut game), [(second, 3.5), (third, 8.5)]);
    game.entity(camera).insert(InPhysicsWorld(world));
    assert_eq!(picks(&mut game), [(third, 8.5)]);
}
