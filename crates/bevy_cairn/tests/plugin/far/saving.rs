//! Snapshots and scenes of a world whose origin moves.

use bevy::world_serialization::DynamicWorldBuilder;
use bevy::{math::DVec3, prelude::*};
use bevy_cairn::prelude::*;

use super::*;
use crate::scenes;

fn far_out() -> (Game, Vec<Entity>) {
    let mut game = Game::new();
    game.settings().interpolation = false;
    game.move_origin(FAR);
    add_floor(&mut game, FAR);
    let mut bodies = add_stack(&mut game, FAR);
    bodies.extend(add_chain(&mut game, FAR, vec3(0.0, 8.0, 6.0)));
    game.frames(10);
    (game, bodies)
}

#[test]
fn a_rollback_takes_the_origin_back_and_repeats_the_bits() {
    let (mut game, bodies) = far_out();
    let camera = game.spawn((StaysInPlace, at(1.0, 2.0, 3.0)));
    game.move_origin(FAR + 40.0);
    let (snapshot, shown) = (
        PhysicsSnapshot::take(game.world_mut()),
        game.shown(bodies[9]),
    );
    game.frames(30);
    let hash = game.hash();
    let scenery = game.spawn(StaysInPlace);
    game.move_origin(DVec3::ZERO);
    game.despawn(bodies[9]);
    game.frames(5);
    let respawned = snapshot.restore(game.world_mut());
    assert_eq!(
        (game.origin(), game.shown(respawned[&bodies[9]])),
        (FAR + 40.0, shown)
    );
    assert_eq!(game.shown(camera), vec3(1.0, 2.0, 3.0) - 40.0);
    assert_eq!(game.shown(scenery), Vec3::ZERO);
    game.frames(30);
    assert_eq!(game.hash(), hash);
}

#[test]
fn a_named_world_is_restored_under_the_present_origin() {
    let (mut game, _) = far_out();
    let room = game.spawn(PhysicsWorld);
    let faller = game.spawn((dynamic_cube(), ExactPosition(FAR), ChildOf(room)));
    game.frames(3);
    let snapshot = PhysicsSnapshot::take_of(game.world_mut(), room);
    game.frames(10);
    let end = game.exact(faller);
    game.move_origin(FAR + 500.0);
    let hash = game.hash();
    snapshot.restore(game.world_mut());
    assert_eq!((game.origin(), game.hash()), (FAR + 500.0, hash));
    assert_at(game.shown(faller), Vec3::splat(-500.0), 0.1);
    game.frames(10);
    assert_eq!(game.exact(faller), end);
}

#[test]
fn a_scene_loads_where_it_was_saved_under_any_origin() {
    let (mut game, bodies) = far_out();
    game.entity(bodies[9]).insert(Name::new("tip"));
    game.spawn((cube(30.0, 0.5, 0.0), Name::new("plain")));
    game.move_origin(FAR + 3.0);
    let world = game.world_mut();
    let mut saved = world.query_filtered::<Entity, Or<(With<Transform>, With<SphericalJoint>)>>();
    let entities = Vec::from_iter(saved.iter(world));
    let [with_origin, without] = [true, false].map(|has_origin| {
        let registry = world.resource::<AppTypeRegistry>().read();
        let mut builder = DynamicWorldBuilder::from_world(world, &registry);
        if has_origin {
            builder = builder
                .allow_resource::<PhysicsOrigin>()
                .extract_resources();
        }
        let scene = builder.extract_entities(entities.iter().copied()).build();
        scene.serialize(&registry).unwrap()
    });
    game.frames(5);
    for text in [&with_origin, &without] {
        let mut other = Game::new();
        other.move_origin(DVec3::Y * 70.0);
        let resident = other.spawn((Collider::sphere(1.0), ExactPosition::default()));
        other.frames(1);
        scenes::load(other.world_mut(), text);
        other.frames(5);
        let [tip, plain] = ["tip", "plain"].map(|name| crate::saving::named(&mut other, name));
        assert!(other.exact(tip).abs_diff_eq(game.exact(bodies[9]), 0.005));
        assert_eq!(other.exact(resident), DVec3::Y * 70.0);
        if text == &with_origin {
            assert_eq!(other.origin(), FAR + 3.0);
            assert_at(other.position(plain), [27.0, -2.5, -3.0], 0.01);
        }
    }
}
