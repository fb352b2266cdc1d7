//! Several planar worlds.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_cairn::two_d::prelude::*;

use super::{Plane, assert_at, in_each_unit};

fn tumble(game: &mut Plane) -> Vec<Entity> {
    let floor = game.floor();
    let squares = (0..6).map(|k| game.square([0.3 * k as f32, 1.0 + 1.1 * k as f32], ()));
    squares.chain([floor]).collect()
}

#[test]
fn a_named_world_is_planar_and_has_the_bits_of_the_default_one() {
    in_each_unit(|mut game, unit| {
        let world = game.spawn(PhysicsWorld);
        tumble(&mut game);
        let inside = tumble(&mut game);
        game.entity(world).add_children(&inside);
        let starts = game.collect::<CollisionStart>(120);
        assert_eq!(game.hash_of(world), game.hash());
        let of_world = starts.iter().filter(|own| own.world == Some(world));
        assert!(!starts.is_empty() && 2 * of_world.count() == starts.len());

        let ray = Ray2d::new(vec2(-50.0, 5.0) * unit, Dir2::NEG_Y);
        let cast = move |query: SpatialQuery| {
            query.cast_ray(ray, 9.0 * unit, &SpatialFilter::default().in_world(world))
        };
        let hit = game.world_mut().run_system_once(cast).unwrap();
        assert_eq!(hit.map(|hit| hit.entity), inside.last().copied());
    });
}

#[test]
fn a_body_takes_its_speed_into_a_world_with_gravity_in_the_length_unit() {
    in_each_unit(|mut game, unit| {
        let world = game.spawn((PhysicsWorld, WorldGravity(Vec2::X * unit)));
        let body = game.square([0.0, 0.0], ());
        game.frames(60);
        game.entity(body).insert(InPhysicsWorld(world));
        game.frames(60);
        assert_at(game.velocity(body), [1.0, -9.81], 0.01);
    });
}
