//! Components that were set in Blender, as Skein's add-on writes them to a glTF file.

use std::path::Path;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::{
    gltf::GltfPlugin, mesh::MeshPlugin, prelude::*, time::TimeUpdateStrategy,
    world_serialization::WorldSerializationPlugin,
};
use bevy_cairn::prelude::*;
use bevy_skein::SkeinPlugin;
use serde_json::{Value, json};

/// A ball over a triangle. `write` puts components on a node or a mesh.
fn scene(write: fn(Value, Value) -> Value) -> Value {
    let ball = json!([
        {RigidBody::type_path(): "Dynamic"},
        {Collider::type_path(): {"geometry": {"Sphere": {"radius": 0.25}}}},
        {Mass::type_path(): 4.0},
        {Friction::type_path(): {"dynamic_coefficient": 0.2, "static_coefficient": null, "combine_rule": "Min"}},
    ]);
    let ground = json!([{ColliderConstructor::type_path(): "Trimesh"}]);
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [write(json!({"translation": [0, 3, 0]}), ball), {"mesh": 0, "translation": [0, 1, 0]}],
        "meshes": [write(json!({"primitives": [{"attributes": {"POSITION": 0}}]}), ground)],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-2, 0, -2], "max": [2, 0, 2]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "mesh.bin", "byteLength": 36}],
    })
}

fn assert_ball_lands(file: Value) {
    let root = Dir::default();
    let corners: [f32; 9] = [-2.0, 0.0, -2.0, 0.0, 0.0, 2.0, 2.0, 0.0, -2.0];
    root.insert_asset(
        Path::new("mesh.bin"),
        corners.map(f32::to_le_bytes).concat(),
    );
    root.insert_asset_text(Path::new("level.gltf"), &file.to_string());
    let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as _;
    let mut app = App::new();
    app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader))
        .add_plugins((
            MinimalPlugins,
            TransformPlugin,
            AssetPlugin::default(),
            WorldSerializationPlugin,
        ))
        .add_plugins((MeshPlugin, ImagePlugin::default(), GltfPlugin::default()))
        .add_plugins((PhysicsPlugin::default(), SkeinPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    let level = app
        .world()
        .resource::<AssetServer>()
        .load("level.gltf#Scene0");
    app.world_mut().spawn(WorldAssetRoot(level));
    let mut sleepers = app.world_mut().query_filtered::<Entity, With<Sleeping>>();
    let settle = |_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        app.update();
        sleepers.iter(app.world()).next()
    };
    let ball = (0..10_000)
        .find_map(settle)
        .expect("it should come to rest");
    let simulation = app.world().resource::<Simulation>();
    assert_eq!(simulation.mass(ball), Some(4.0));
    assert!((simulation.body(ball).unwrap().position.y - 1.25).abs() < 0.01);
    let friction = Friction::new(0.2).with_combine_rule(CombineRule::Min);
    assert_eq!(app.world().get(ball), Some(&friction));
}

#[test]
fn components_in_extras_are_simulated() {
    assert_ball_lands(scene(|mut holder, components| {
        holder["extras"] = json!({"skein": components});
        holder
    }));
}

#[test]
fn so_are_those_in_skeins_extension() {
    assert_ball_lands(scene(|mut holder, components| {
        holder["extensions"] = json!({"BEVY_skein": {"components": components}});
        holder
    }));
}
