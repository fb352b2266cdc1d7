//! Colliders that are turned within a parent of uneven scale.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::game::*;

/// Rays from outside hit each face of the unit cube where the renderer draws it.
fn assert_hit_as_drawn(game: &mut Game, entity: Entity, place: &str) {
    let drawn = game.get::<GlobalTransform>(entity);
    for face in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let target = drawn.transform_point(0.5 * face + 0.3 * face.yzx() - 0.2 * face.zxy());
        let origin = target + drawn.affine().transform_vector3(face);
        let ray = Ray3d::new(origin, Dir3::new(target - origin).unwrap());
        let hit = game.ask(move |query| {
            query.cast_ray(ray, 100.0, &SpatialFilter::default().with_sensors(true))
        });
        assert!(
            hit.is_some_and(|hit| hit.point.distance(target) < 1e-3),
            "{place}: {hit:?} for {target}"
        );
    }
}

#[test]
fn rays_hit_the_drawn_faces_of_a_sheared_child() {
    let triangles = Collider::trimesh_from_mesh(&Cuboid::default().into()).unwrap();
    let kinds = [
        None,
        Some(RigidBody::Static),
        Some(RigidBody::Kinematic),
        Some(RigidBody::Dynamic),
    ];
    for (kind, stretch) in kinds
        .into_iter()
        .flat_map(|kind| [vec3(1.0, 1.0, 4.0), vec3(-2.0, 3.0, 0.5)].map(|own| (kind, own)))
    {
        for sort in ["box", "mesh", "sensor", "body"] {
            let mut game = Game::weightless();
            let place = at(1.0, 2.0, 3.0).with_rotation(Quat::from_rotation_y(0.4));
            let parent = game.spawn(place.with_scale(stretch));
            if let Some(kind) = kind {
                game.entity(parent).insert(kind);
            }
            let place = at(0.3, 0.2, 0.1).with_rotation(Quat::from_rotation_x(FRAC_PI_4));
            let child = game.spawn((
                Collider::default(),
                place.with_scale(vec3(1.0, 2.0, 0.5)),
                ChildOf(parent),
            ));
            match sort {
                "mesh" => _ = game.entity(child).insert(triangles.clone()),
                "sensor" => _ = game.entity(child).insert(Sensor),
                "body" => _ = game.entity(child).insert(RigidBody::Kinematic),
                _ => {}
            }
            game.frames(2);
            assert_hit_as_drawn(&mut game, child, &format!("{sort} in {kind:?}"));
            game.edit::<Transform>(child).rotate_z(0.5);
            game.frames(3);
            assert_hit_as_drawn(&mut game, child, &format!("turned {sort} in {kind:?}"));
        }
    }
}

#[test]
fn a_sheared_half_space_tilts_as_its_drawn_plane_does() {
    let mut game = Game::new();
    let slope = Transform::from_rotation(Quat::from_rotation_x(FRAC_PI_4));
    game.spawn((
        Transform::from_scale(vec3(1.0, 1.0, 4.0)),
        children![(Collider::half_space(Vec3::Y), slope)],
    ));
    game.frames(1);
    assert_near(game.below(0.0, 9.0, 8.0).unwrap().point.y, -2.0, 1e-4);
}
