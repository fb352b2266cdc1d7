//! Writes a file to memory, and spawns its scene.

use std::path::Path;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::gltf::{GltfLoaderSettings, GltfPlugin};
use bevy::world_serialization::WorldSerializationPlugin;
use bevy::{mesh::MeshPlugin, prelude::*};
use bevy_cairn::prelude::*;
use serde_json::{Value, json};

use crate::game::Game;

/// The layers of the system that the game knows by name.
pub const PLAYER: u32 = 0b100;

pub fn node(name: &str, place: [f32; 3], physics: Value) -> Value {
    json!({"name": name, "translation": place, "extensions": {"KHR_physics_rigid_bodies": physics}})
}

/// Shape 0 is a cube of 1 m, and shape 1 a plane. Mesh 0 is a tetrahedron whose top is at y = 0.
/// Nodes are in the scene unless they are children, or have no name.
pub fn file(nodes: &[Value], more_shapes: &[Value], tables: Value) -> Value {
    let children = Vec::from_iter(
        (nodes.iter())
            .flat_map(|node| node["children"].as_array())
            .flatten(),
    );
    let is_root =
        |&index: &usize| nodes[index]["name"].is_string() && !children.contains(&&json!(index));
    let shapes = [
        &[json!({"type": "box"}), json!({"type": "plane"})],
        more_shapes,
    ]
    .concat();
    let extensions = ["KHR_implicit_shapes", "KHR_physics_rigid_bodies"];
    json!({
        "asset": {"version": "2.0"},
        "extensionsUsed": extensions,
        "extensionsRequired": extensions,
        "extensions": {"KHR_implicit_shapes": {"shapes": shapes}, "KHR_physics_rigid_bodies": tables},
        "scenes": [{"nodes": Vec::from_iter((0..nodes.len()).filter(is_root))}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3",
            "min": [-1, -1, -1], "max": [1, 0, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 144}],
        "buffers": [{"uri": "mesh.bin", "byteLength": 144}],
    })
}

/// Spawns its scene at `place`. No time has passed for it.
pub fn load(file: &Value, place: Transform) -> Game {
    let corners: [[f32; 3]; 4] = [[-1., 0., -1.], [0., 0., 1.], [1., 0., -1.], [0., -1., 0.]];
    let vertices = [0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0].map(|index| corners[index]);
    let bytes = Vec::from_iter(vertices.as_flattened().iter().flat_map(|x| x.to_le_bytes()));
    let root = Dir::default();
    root.insert_asset(Path::new("mesh.bin"), bytes);
    root.insert_asset_text(Path::new("file.gltf"), &file.to_string());
    let mut game = Game::with(|app| {
        let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as _;
        app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader))
            .add_plugins((AssetPlugin::default(), WorldSerializationPlugin, MeshPlugin))
            .add_plugins((ImagePlugin::default(), GltfPlugin::default()))
            .add_plugins(GltfPhysicsPlugin::default().with_layers("player", PLAYER));
    });
    let scene = (game.world().resource::<AssetServer>().load_builder())
        .with_settings(|settings: &mut GltfLoaderSettings| settings.validate = false)
        .load("file.gltf#Scene0");
    let root = game.spawn((WorldAssetRoot(scene), place));
    game.clock().pause();
    for _ in 0..20_000 {
        game.update();
        if game.world().entity(root).contains::<Children>() {
            game.clock().unpause();
            return game;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("the file should load");
}

pub fn named(game: &mut Game, name: &str) -> Entity {
    let mut names = game.world_mut().query::<(Entity, &Name)>();
    let mut all = names.iter(game.world());
    all.find(|(_, own)| own.as_str() == name).unwrap().0
}

pub fn position(game: &mut Game, name: &str) -> Vec3 {
    let entity = named(game, name);
    game.position(entity)
}
