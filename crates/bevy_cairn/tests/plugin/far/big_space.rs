//! With `big_space`, by the recipe in the manual.

use std::time::Duration;

use ::big_space::plugin::{BigSpaceMinimalPlugins, BigSpaceSystems};
use ::big_space::prelude::{BigSpaceRootBundle, CellCoord, FloatingOrigin, Grid};
use bevy::{math::DVec3, prelude::*, time::TimeUpdateStrategy};
use bevy_cairn::prelude::*;

use super::{FAR, dynamic_cube};
use crate::game::assert_at;

fn big_space_physics(app: &mut App) {
    app.register_required_components::<CellCoord, TransformOrigin>()
        .add_systems(PreUpdate, copy_cells.before(PhysicsSystems::CatchUp))
        .add_systems(FixedPostUpdate, copy_cells.before(PhysicsSystems::Prepare))
        .add_systems(
            PostUpdate,
            (copy_cells, follow_camera)
                .chain()
                .after(BigSpaceSystems::RecenterLargeTransforms),
        );
}

fn copy_cells(
    mut entities: Query<(&CellCoord, &ChildOf, &mut TransformOrigin), Changed<CellCoord>>,
    grids: Query<&Grid>,
) {
    for (cell, parent, mut origin) in &mut entities {
        if let Ok(grid) = grids.get(parent.parent()) {
            origin.set_if_neq(TransformOrigin(grid.cell_to_float(cell)));
        }
    }
}

/// Rays, hits and `Position`s then agree with `GlobalTransform`s.
fn follow_camera(cell: Single<&TransformOrigin, With<FloatingOrigin>>, mut commands: Commands) {
    commands.move_physics_origin(cell.0);
}

/// A ball with the camera on it rolls past a sleeper and into a crate. For each frame, it returns the hash,
/// the number of contacts that started, and where the three are drawn from the ball's first place.
fn roll(grid: Option<Grid>) -> Vec<(u64, usize, [Vec3; 3])> {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, PhysicsPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(45.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            16,
        )));
    match grid {
        Some(_) => app.add_plugins((BigSpaceMinimalPlugins, big_space_physics)),
        None => app.add_plugins(TransformPlugin),
    };
    app.finish();
    app.cleanup();
    let (world, site) = (app.world_mut(), FAR.round());
    world.move_physics_origin(site);
    let root = grid
        .clone()
        .map(|grid| world.spawn(BigSpaceRootBundle { grid, ..default() }).id());
    let mut put = |place: Vec3| {
        let mut entity = world.spawn(Transform::from_translation(place));
        if let Some((grid, root)) = grid.as_ref().zip(root) {
            let (cell, place) = grid.translation_to_grid(site + place.as_dvec3());
            entity.insert((cell, Transform::from_translation(place), ChildOf(root)));
        }
        entity.id()
    };
    let [floor, ball, sleeper, target] = [
        vec3(0.0, -0.5, 0.0),
        vec3(0.0, 0.5, 0.0),
        vec3(9.0, 0.5, 3.0),
        vec3(20.0, 0.5, 0.25),
    ]
    .map(&mut put);
    world
        .entity_mut(floor)
        .insert(Collider::cuboid(200.0, 1.0, 200.0));
    let rolling = (Collider::sphere(0.5), LinearVelocity(Vec3::X * 20.0));
    (world.entity_mut(ball)).insert((RigidBody::Dynamic, rolling, FloatingOrigin));
    world
        .entity_mut(sleeper)
        .insert((dynamic_cube(), Position::default()));
    world.entity_mut(target).insert(dynamic_cube());

    let frames = Vec::from_iter((0..150).map(|frame| {
        app.update();
        let world = app.world_mut();
        let starts = world
            .resource_mut::<Messages<CollisionStart>>()
            .drain()
            .count();
        let drawn = |entity| world.get::<GlobalTransform>(entity).unwrap().translation();
        if frame > 60 {
            assert!(world.entity(sleeper).contains::<Sleeping>());
            assert_at(
                world.get::<Position>(sleeper).unwrap().0,
                drawn(sleeper),
                1e-4,
            );
        }
        let origin = (world.resource::<PhysicsOrigin>().get() - site).as_vec3();
        let places = [ball, sleeper, target].map(|own| drawn(own) + origin);
        (world.resource::<Simulation>().state_hash(), starts, places)
    }));
    if let Some(grid) = grid {
        let world = app.world_mut();
        let cell = *world.get::<CellCoord>(ball).unwrap();
        assert!(
            grid.cell_to_float(&cell).x - site.x > 15.0,
            "it crosses cells"
        );
        // A new cell alone is a teleport.
        let before = world.get::<Position>(sleeper).unwrap().0;
        let before = before.as_dvec3() + world.resource::<PhysicsOrigin>().get();
        world.get_mut::<CellCoord>(sleeper).unwrap().z += 2;
        app.update();
        let world = app.world();
        let after = world
            .resource::<Simulation>()
            .body(sleeper)
            .unwrap()
            .position;
        let after = after.as_dvec3() + world.resource::<PhysicsOrigin>().get();
        assert!((after - before).abs_diff_eq(DVec3::Z * 8.0, 0.01));
    }
    frames
}

#[test]
fn bodies_cross_cells_with_the_bits_and_the_smoothing_that_they_have_without() {
    let (plain, in_cells) = (roll(None), roll(Some(Grid::new(4.0, 0.25))));
    assert!(plain[149].2[2].x > 21.0, "the crate is hit");
    for (frame, (plain, in_cells)) in plain.into_iter().zip(in_cells).enumerate() {
        assert_eq!(
            (plain.0, plain.1),
            (in_cells.0, in_cells.1),
            "in frame {frame}"
        );
        for (plain, in_cells) in plain.2.into_iter().zip(in_cells.2) {
            assert_at(in_cells, plain, 1e-4);
        }
    }
}
