//! Constructors over time: reloads, late meshes, cooking in the background, and settings.

use std::time::{Duration, Instant};

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology, VertexAttributeValues, skinning::*},
    prelude::*,
};
use bevy_cairn::{Shape, prelude::*};

use crate::{game::*, log::*};

fn set_mesh(game: &mut Game, handle: &Handle<Mesh>, mesh: impl Into<Mesh>) {
    game.world_mut()
        .resource_mut::<Assets<Mesh>>()
        .insert(handle, mesh.into())
        .unwrap();
}

fn reserve(game: &Game) -> Handle<Mesh> {
    game.world().resource::<Assets<Mesh>>().reserve_handle()
}

/// Runs frames until a constructor is ready, and returns the longest.
fn wait_for(game: &mut Game, root: Entity) -> Duration {
    let (start, mut longest) = (Instant::now(), Duration::ZERO);
    loop {
        let frame = Instant::now();
        let ready = game.collect::<ColliderConstructorReady>(1);
        longest = longest.max(frame.elapsed());
        if ready.iter().any(|own| own.entity == root) {
            return longest;
        }
        assert!(start.elapsed() < Duration::from_secs(300));
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn a_level_that_comes_back_has_its_new_mesh_and_leaves_nothing_behind() {
    let mut game = Game::with_meshes();
    let kept = game.add_mesh(Cuboid::default());
    for round in 1..5 {
        let terrain = Plane3d::new(Vec3::Y, Vec2::splat(9.0))
            .mesh()
            .subdivisions(20)
            .build();
        let terrain = terrain.translated_by(Vec3::Y * round as f32);
        let mesh = match round % 2 {
            0 => game.add_mesh(terrain),
            _ => {
                set_mesh(&mut game, &kept, terrain);
                kept.clone()
            }
        };
        game.frames(10);
        let level = game.spawn((ColliderConstructor::Auto, Mesh3d(mesh.clone())));
        game.frames(1);
        assert_near(
            game.below(0.1, 9.0, 0.2).unwrap().point.y,
            round as f32,
            1e-5,
        );
        let cooked = game.get::<Collider>(level);
        game.despawn(level);
        game.frames(10);
        if mesh == kept {
            set_mesh(&mut game, &kept, Cuboid::default());
        }
        drop(mesh);
        game.frames(10);
        // Its triangles are freed with the last copy, which must be this one.
        let freed = -allocation_counter::measure(|| drop(cooked)).bytes_current;
        assert!(freed > 10_000, "round {round}: {freed} bytes");
    }
}

/// Some of its meshes have other components, and so lie in other tables.
fn hash_of_late_level(
    has_earlier_entity: bool,
    delays: [usize; 2],
    settings: ConstructorSettings,
) -> u64 {
    let mut game = Game::with_meshes();
    let meshes = [reserve(&game), reserve(&game)];
    if has_earlier_entity {
        let other = game.spawn(Transform::IDENTITY);
        game.spawn((
            Mesh3d(meshes[0].clone()),
            Transform::IDENTITY,
            Name::new("other"),
            ChildOf(other),
        ));
    }
    let level = game.spawn((Transform::IDENTITY, settings.clone()));
    for k in 0..6 {
        game.spawn((
            cube(0.8 * k as f32, 1.2 + 1.1 * k as f32, 0.0),
            AngularVelocity(Vec3::ONE),
        ));
    }
    game.frames(if settings.physics_waits { delays[0] } else { 2 });
    for k in 0..6 {
        let tile = game.spawn((
            Mesh3d(meshes[k % 2].clone()),
            at(k as f32, 0.0, 0.0),
            ChildOf(level),
        ));
        if k % 3 == 0 {
            game.entity(tile).insert(Name::new("tile"));
        }
    }
    for (index, delay) in if delays[0] < delays[1] {
        [0, 1]
    } else {
        [1, 0]
    }
    .into_iter()
    .zip(delays)
    {
        game.frames(delay);
        set_mesh(&mut game, &meshes[index], Cuboid::new(1.0, 1.0, 9.0));
    }
    wait_for(&mut game, level);
    while game.clock().elapsed_secs() < 2.0 {
        game.frames(1);
    }
    game.hash()
}

#[test]
fn a_late_level_gives_the_same_bits_whatever_else_exists() {
    assert_eq!(
        hash_of_late_level(true, [0, 0], default()),
        hash_of_late_level(false, [0, 0], default())
    );
}

#[test]
fn physics_that_waits_gives_the_same_bits_however_the_level_loads() {
    let waiting = |cooking| {
        ConstructorSettings::default()
            .with_physics_waiting(true)
            .with_cooking(cooking)
    };
    let first = hash_of_late_level(false, [0, 0], waiting(Cooking::Blocking));
    assert_eq!(
        hash_of_late_level(true, [70, 5], waiting(Cooking::Background)),
        first
    );
    assert_eq!(
        hash_of_late_level(false, [3, 40], waiting(Cooking::Background)),
        first
    );
}

#[test]
fn a_wait_that_drags_on_is_named_and_ends_with_its_level() {
    let mut game = Game::with_meshes();
    let level = game.spawn((
        ConstructorSettings::default().with_physics_waiting(true),
        Name::new("lost level"),
    ));
    let block = game.spawn(cube(0.0, 0.0, 0.0));
    game.frames(620);
    assert_eq!(game.position(block), Vec3::ZERO);
    assert_one_warning("lost level", "not loaded");
    game.despawn(level);
    game.frames(60);
    assert_near(game.velocity(block).y, -GRAVITY, 1e-3);
}

#[cfg(feature = "decomposition")]
#[test]
fn a_decomposition_holds_up_no_frame_and_its_body_waits_for_all_of_it() {
    let mut game = Game::with_meshes();
    let scene = game.spawn((
        Transform::IDENTITY,
        ColliderConstructor::ConvexDecomposition,
    ));
    let body = game.spawn((RigidBody::Dynamic, ChildOf(scene)));
    for k in 0..4 {
        let mesh = game.add_mesh(
            Torus::new(0.5, 1.0)
                .mesh()
                .major_resolution(5 + k)
                .minor_resolution(3),
        );
        game.spawn((Mesh3d(mesh), at(0.0, k as f32, 0.0), ChildOf(body)));
    }
    let start = Instant::now();
    let longest = wait_for(&mut game, scene);
    assert!(
        longest < start.elapsed() / 4,
        "{longest:?} of {:?}",
        start.elapsed()
    );
    assert_near(game.velocity(body).y, -GRAVITY / 60.0, 1e-4);
    assert_near(game.simulation().center_of_mass(body).unwrap().y, 1.5, 0.3);
    assert!(game.below(0.0, 9.0, 0.0).is_none());
}

#[test]
fn names_choose_constructors_layers_and_densities() {
    let mut game = Game::with_meshes();
    let mesh = Mesh3d(game.add_mesh(Cuboid::default()));
    let settings = ConstructorSettings::default()
        .with_constructor_for_name("Grass*", ColliderConstructor::Skip)
        .with_constructor_for_name("Rock", ColliderConstructor::ConvexHull)
        .with_layers_for_name("Rock", CollisionLayers::new(4, 4))
        .with_density_for_name("Rock", 5.0)
        .with_density_for_name("Rokc", 5.0);
    let level = game.spawn((Transform::IDENTITY, settings, Name::new("meadow")));
    let [grass, rock, rocket] = ["Grass.001", "Rock", "Rocket"].map(|name| {
        let node = game.spawn((Transform::IDENTITY, Name::new(name), ChildOf(level)));
        game.spawn((mesh.clone(), Transform::IDENTITY, ChildOf(node)))
    });
    assert_eq!(game.collect::<ColliderConstructorReady>(5).len(), 1);
    assert!(!game.is_simulated(grass));
    assert!(matches!(
        [rock, rocket].map(|own| game.get::<Collider>(own).shape()),
        [Shape::Hull(_), Shape::Mesh(_)]
    ));
    assert_eq!(
        (game.get(rock), game.get(rock)),
        (CollisionLayers::new(4, 4), ColliderDensity(5.0))
    );
    assert_one_warning("meadow", "[\"Rokc\"]");

    game.entity(level).remove::<ConstructorSettings>();
    assert_eq!(game.collect::<ColliderConstructorReady>(5).len(), 1);
    assert!(game.is_simulated(grass) && !game.entity(rock).contains::<CollisionLayers>());
}

#[test]
fn colliders_that_a_restore_takes_away_are_made_again() {
    let mut game = Game::with_meshes();
    let mesh = reserve(&game);
    let level = game.spawn((
        Transform::IDENTITY,
        ColliderConstructor::Auto,
        children![Mesh3d(mesh.clone())],
    ));
    let snapshot = PhysicsSnapshot::take(game.world_mut());
    set_mesh(&mut game, &mesh, Cuboid::default());
    wait_for(&mut game, level);
    snapshot.restore(game.world_mut());
    game.frames(1);
    assert_near(game.below(0.0, 9.0, 0.0).unwrap().point.y, 0.5, 1e-5);
}

#[test]
fn a_skinned_figure_gets_a_collider_of_its_drawn_size() {
    let mut game = Game::with_meshes();
    game.init_asset::<SkinnedMeshInverseBindposes>();
    let mut mesh = Mesh::from(Cuboid::new(0.5, 1.8, 0.3)).translated_by(Vec3::Y * 0.9);
    let count = mesh.count_vertices();
    mesh.insert_attribute(
        Mesh::ATTRIBUTE_JOINT_INDEX,
        VertexAttributeValues::Uint16x4(vec![[0; 4]; count]),
    );
    mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; count]);
    let mesh = game.add_mesh(mesh);
    let (armature, hips) = (
        Transform::from_scale(Vec3::splat(0.01)).with_rotation(Quat::from_rotation_x(1.5)),
        at(0.0, 0.0, -90.0),
    );
    let binds = SkinnedMeshInverseBindposes::from(vec![(armature * hips).to_matrix().inverse()]);
    let inverse_bindposes = game.world_mut().resource_mut::<Assets<_>>().add(binds);
    for (x, size) in [(0.0, 1.0), (5.0, 2.0)] {
        let figure = game.spawn((
            at(x, 0.0, 0.0).with_scale(Vec3::splat(size)),
            ColliderConstructor::ConvexHull,
        ));
        let armature = game.spawn((armature, ChildOf(figure)));
        let joints = vec![game.spawn((hips, ChildOf(armature)))];
        let skin = SkinnedMesh {
            inverse_bindposes: inverse_bindposes.clone(),
            joints,
        };
        let model = game.spawn((
            Mesh3d(mesh.clone()),
            skin,
            ColliderAabb::default(),
            ChildOf(armature),
        ));
        game.frames(1);
        let bounds = game.get::<ColliderAabb>(model);
        assert_at(bounds.size(), vec3(0.5, 1.8, 0.3) * size, 1e-3);
        assert_at(bounds.center(), [x, 0.9 * size, 0.0], 1e-3);
    }
}

#[test]
fn the_hull_of_a_flat_mesh_is_a_thin_floor_under_its_face() {
    for (width, normal) in [
        (4.0, Vec3::Y),
        (2000.0, Vec3::Y),
        (40.0, vec3(0.2, 1.0, -0.1).normalize()),
    ] {
        let mut game = Game::with_meshes();
        let ground = Mesh3d(game.add_mesh(Plane3d::new(normal, Vec2::splat(0.5 * width))));
        game.spawn((ground, ColliderConstructor::ConvexHull));
        let block = game.spawn(cube(0.0, 2.0, 0.0));
        game.frames(120);
        assert_near(game.position(block).dot(normal), 0.5, 0.005);
        let under = game.ask(move |query| query.project_point(normal * -9.0, 99.0, &default()));
        assert!(9.0 - under.unwrap().distance < 0.015 * width);
    }
    let mut game = Game::with_meshes();
    let shard = Mesh3d(game.add_mesh(Triangle3d::default()));
    let shard = game.spawn((RigidBody::Dynamic, shard, ColliderConstructor::Auto));
    game.frames(1);
    assert!(game.is_simulated(shard));
}

#[test]
fn a_strip_restarts_at_the_greatest_index_and_keeps_its_winding() {
    let corners = Vec::from_iter(
        [0.0, 1.0, 5.0, 6.0]
            .into_iter()
            .flat_map(|x| [vec3(x, 0.0, 0.0), vec3(x, 0.0, 1.0)]),
    );
    let both = [
        Indices::U16(vec![0, 1, 2, 3, u16::MAX, 4, 5, 6, 7]),
        Indices::U32(vec![0, 1, 2, 3, u32::MAX, 4, 5, 6, 7]),
    ];
    for indices in both {
        let mesh = Mesh::new(PrimitiveTopology::TriangleStrip, RenderAssetUsages::all())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.clone())
            .with_inserted_indices(indices);
        let Shape::Mesh(strip) = Collider::trimesh_from_mesh(&mesh).unwrap().shape() else {
            panic!("it is made of triangles");
        };
        let normals = Vec::from_iter(strip.triangles().map(|[a, b, c]| (b - a).cross(c - a)));
        assert_eq!(normals, [Vec3::Y; 4]);
    }
}

#[test]
fn an_observer_of_readiness_finds_the_level_solid_and_may_take_a_snapshot() {
    #[derive(Resource)]
    struct Checkpoint(PhysicsSnapshot);

    let mut game = Game::with_meshes();
    let mesh = game.add_mesh(Cuboid::new(9.0, 1.0, 9.0));
    let level = game.spawn((Mesh3d(mesh), ColliderConstructor::Trimesh));
    let start = |_: On<ColliderConstructorReady>, query: SpatialQuery, mut commands: Commands| {
        let down = Ray3d::new(Vec3::Y * 9.0, Dir3::NEG_Y);
        let ground = query.cast_ray(down, 99.0, &default()).unwrap();
        commands.spawn(cube(0.0, ground.point.y + 0.5, 0.0));
        commands.queue(|world: &mut World| {
            let saved = Checkpoint(PhysicsSnapshot::take(world));
            world.insert_resource(saved);
        });
    };
    game.entity(level).observe(start);
    // This one runs within the plugin's own pass.
    #[cfg(not(bevy_0_20))]
    type Made<'w, 't> = On<'w, 't, Insert, Collider>;
    #[cfg(bevy_0_20)]
    type Made<'w, 't> = On<'w, 't, Insert<Collider>>;
    game.add_observer(|_: Made, mut commands: Commands| {
        commands.queue(|world: &mut World| _ = PhysicsSnapshot::take(world));
    });
    game.frames(20);
    let hash = game.hash();
    let Checkpoint(saved) = game.world_mut().remove_resource().unwrap();
    saved.restore(game.world_mut());
    assert!(game.is_simulated(level));
    game.frames(20);
    assert_eq!(game.simulation().stats().bodies, 2);
    assert_eq!(game.hash(), hash);
}

#[test]
fn a_dynamic_sensor_made_from_meshes_flies_and_senses() {
    let mut game = Game::with_meshes();
    let mesh = reserve(&game);
    let arrow = game.spawn((
        (RigidBody::Dynamic, Sensor, GravityScale(0.0)),
        (LinearVelocity(Vec3::X * 6.0), CollidingEntities::default()),
        (
            ColliderConstructor::ConvexHull,
            children![Mesh3d(mesh.clone())],
        ),
    ));
    let target = game.spawn((cube(3.0, 0.0, 0.0), GravityScale(0.0)));
    game.frames(5);
    assert!(!game.is_simulated(arrow));
    set_mesh(&mut game, &mesh, Cuboid::default());
    game.frames(30);
    assert_at(game.position(arrow), [3.0, 0.0, 0.0], 0.11);
    assert!(game.get::<CollidingEntities>(arrow).contains(&target));
}

#[test]
fn an_impulse_waits_with_its_body_for_the_mesh() {
    let mut game = Game::with_meshes();
    let mesh = reserve(&game);
    let thrown = (RigidBody::Dynamic, ColliderConstructor::Auto, Mass(2.0));
    let thrown = game.spawn((thrown, Mesh3d(mesh.clone())));
    (game.world_mut().commands().entity(thrown)).apply_impulse(Vec3::X * 6.0);
    game.frames(5);
    set_mesh(&mut game, &mesh, Cuboid::default());
    game.frames(5);
    assert_near(game.velocity(thrown).x, 3.0, 1e-5);
}

#[test]
fn a_dynamic_body_whose_meshes_are_all_skipped_is_named() {
    let mut game = Game::with_meshes();
    let mesh = Mesh3d(game.add_mesh(Cuboid::default()));
    let body = game.spawn((
        RigidBody::Dynamic,
        ColliderConstructor::Auto,
        Name::new("all grass"),
    ));
    game.spawn((mesh, ColliderConstructor::Skip, ChildOf(body)));
    game.frames(3);
    assert!(!game.is_simulated(body));
    assert_one_warning("all grass", "all of them are skipped");
}

#[test]
fn a_dynamic_body_that_is_long_without_a_mesh_is_named() {
    let mut game = Game::with_meshes();
    let body = game.spawn((
        RigidBody::Dynamic,
        ColliderConstructor::Auto,
        Name::new("no model yet"),
    ));
    game.frames(620);
    assert!(!game.is_simulated(body));
    assert_one_warning("no model yet", "none has come");
    let mesh = Mesh3d(game.add_mesh(Cuboid::default()));
    game.spawn((mesh, ChildOf(body)));
    game.frames(3);
    assert!(game.is_simulated(body));
}
