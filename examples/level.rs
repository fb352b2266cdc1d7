//! A glTF level whose meshes become colliders as it loads, with props of every shape.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::*;
use fastrand::Rng;

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "level",
            view: Orbit::new(vec3(-3.5, 2.6, -3.0), 36.0, 0.35, 0.27),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .add_plugins(scene)
        .add_systems(EguiPrimaryContextPass, show_controls)
        .run();
}

fn scene(app: &mut App) {
    app.add_systems(BuildScene, load_level)
        .add_observer(drop_props);
}

fn drop_props(
    _: On<LevelReady>,
    assets: Res<AssetServer>,
    mut rng: Local<Option<Rng>>,
    mut commands: Commands,
) {
    let rng = rng.get_or_insert(Rng::with_seed(1));
    for index in 0..56 {
        let place = vec3(
            2.2 * (index % 8) as f32 - 7.7,
            5.0 + 1.3 * (index / 8) as f32,
            1.6 * (index % 5) as f32 - 7.0,
        );
        commands.spawn(prop(rng, index, 0.9, place));
    }
    for index in 0..4 {
        let place = |x: f32| {
            Transform::from_xyz(x, 0.3, 3.0 + 2.2 * index as f32)
                .with_rotation(Quat::from_rotation_y(index as f32))
        };
        // A chair is concave, and becomes several hulls. A boulder becomes one, here stretched.
        let chair = (
            WorldAssetRoot(assets.load("level.glb#Scene1")),
            ColliderConstructor::ConvexDecomposition,
        );
        commands.spawn((
            RigidBody::Dynamic,
            chair,
            PhysicsMaterial::WOOD,
            place(-6.0 + index as f32),
        ));
        let boulder = (
            WorldAssetRoot(assets.load("level.glb#Scene2")),
            ColliderConstructor::Auto,
        );
        let stretched = place(9.0).with_scale(vec3(1.0 + 0.3 * index as f32, 1.0, 1.0));
        commands.spawn((
            RigidBody::Dynamic,
            boulder,
            PhysicsMaterial::STONE,
            stretched * Transform::from_xyz(0.0, 1.0, 0.0),
        ));
    }
    // A sledgehammer of two children, each of its own material.
    let handle = (
        Collider::cylinder(0.09, 2.6),
        PhysicsMaterial::WOOD,
        Paint(0xc8955a),
    );
    let head = (
        Collider::cuboid(0.9, 0.45, 0.45),
        PhysicsMaterial::STEEL,
        Paint(0x565d6b),
        Transform::from_xyz(0.0, 1.3, 0.0),
    );
    let place = Transform::from_xyz(2.0, 3.0, 6.0).with_rotation(Quat::from_rotation_z(1.0));
    commands.spawn((
        RigidBody::Dynamic,
        place,
        Visibility::default(),
        children![handle, head],
    ));
}

fn show_controls(
    mut contexts: EguiContexts,
    mut hits: MessageReader<CollisionStart>,
    mut count: Local<usize>,
    mut commands: Commands,
) -> Result {
    *count += hits.read().filter(|hit| hit.speed > 1.0).count();
    scene_window("Level").show(contexts.ctx_mut()?, |ui| {
        if ui.button("drop more props").clicked() {
            commands.trigger(LevelReady);
        }
        ui.label(format!("{} impacts over 1 m/s", *count));
    });
    Ok(())
}

#[test]
fn every_prop_comes_to_rest_on_the_level() {
    let mut level = Headless::new(scene);
    level.wait_for::<Paint>();
    level.run_for(120.0);
    let mut bodies = level
        .world_mut()
        .query::<(Entity, &RigidBody, &Transform)>();
    let simulation = level.world().resource::<Simulation>();
    let props = Vec::from_iter(
        bodies
            .iter(level.world())
            .filter(|(_, kind, _)| **kind == RigidBody::Dynamic),
    );
    assert_eq!(props.len(), 65);
    for (entity, _, place) in props {
        assert!(
            simulation.shape(entity).is_some() && place.translation.y > -1.5,
            "{entity} at {place:?}"
        );
        assert!(
            simulation.body(entity).unwrap().linear_velocity.length() < 0.05,
            "{entity} at {place:?}"
        );
    }
}
