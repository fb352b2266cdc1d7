//! Colliders made from meshes as they load.

use bevy::{asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*};
use bevy_cairn::{Shape, prelude::*};

use crate::{game::*, log::*};

#[test]
fn a_late_mesh_under_a_scaled_root_gets_a_collider_of_its_size() {
    let mut game = Game::with_meshes();
    for run in 0..50 {
        let handle = game.world().resource::<Assets<Mesh>>().reserve_handle();
        let root = (
            RigidBody::Dynamic,
            GravityScale(0.0),
            ColliderConstructor::Auto,
            Transform::from_scale(Vec3::splat(10.0)),
        );
        let root = game.spawn(root);
        game.frames(run % 6);
        game.spawn((Mesh3d(handle.clone()), at(0.0, 0.5, 0.0), ChildOf(root)));
        game.frames(5 - run % 6);
        game.world_mut()
            .resource_mut::<Assets<Mesh>>()
            .insert(&handle, Cuboid::default().into())
            .unwrap();
        game.frames(1);
        assert_at(
            game.simulation().center_of_mass(root).unwrap(),
            Vec3::Y * 5.0,
            0.01,
        );
        for direction in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let far = Vec3::Y * 5.0 + direction * 20.0;
            let nearest = game.ask(move |query| query.project_point(far, 100.0, &default()));
            assert_near(nearest.unwrap().distance, 15.0, 0.01);
        }
        game.despawn(root);
    }
}

#[test]
fn a_level_gets_triangles_but_for_what_it_skips_or_has_already() {
    let mut game = Game::with_meshes();
    let mesh = Mesh3d(game.add_mesh(Cuboid::default()));
    let level = game.spawn((Transform::IDENTITY, ColliderConstructor::Auto));
    let [first, second, grass, own] =
        [0.0, 2.0, 4.0, 6.0].map(|x| game.spawn((mesh.clone(), at(x, 0.0, 0.0), ChildOf(level))));
    game.entity(grass).insert(ColliderConstructor::Skip);
    game.entity(own).insert(Collider::sphere(0.1));
    game.frames(1);
    assert!(matches!(
        game.get::<Collider>(first).shape(),
        Shape::Mesh(_)
    ));
    assert_eq!(game.get::<Collider>(first), game.get(second));
    assert!(!game.is_simulated(grass));
    assert_eq!(game.get::<Collider>(own), Collider::sphere(0.1));

    game.world_mut()
        .resource_mut::<Assets<Mesh>>()
        .insert(&mesh.0, Cuboid::from_length(1.5).into())
        .unwrap();
    game.frames(2);
    assert_near(game.below(2.0, 5.0, 0.0).unwrap().point.y, 0.75, 1e-5);
}

#[test]
fn a_mesh_that_gives_no_collider_is_named() {
    let mut game = Game::with_meshes();
    let lines = Mesh::new(PrimitiveTopology::LineList, RenderAssetUsages::all())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![Vec3::ZERO, Vec3::X]);
    let (lines, flat) = (
        game.add_mesh(lines),
        game.add_mesh(Rectangle::new(1.0, 0.0)),
    );
    game.spawn((
        Mesh3d(lines),
        ColliderConstructor::Trimesh,
        Name::new("wire"),
    ));
    game.spawn((
        Mesh3d(flat),
        ColliderConstructor::ConvexHull,
        Name::new("poster"),
    ));
    game.frames(3);
    assert_one_warning("\"wire\"", "LineList");
    assert_one_warning("poster", "plane");
}
