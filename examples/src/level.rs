//! The glTF level that several examples play in. `make_level` writes it.

use bevy::{prelude::*, world_serialization::WorldInstanceReady};
use bevy_cairn::prelude::*;

/// Triggered when the level is there to be stood on.
#[derive(Event)]
pub struct LevelReady;

/// Loads the level. Each of its meshes becomes a static collider.
pub fn load_level(mut commands: Commands, assets: Res<AssetServer>) {
    let level = WorldAssetRoot(assets.load("level.glb#Scene0"));
    (commands.spawn((level, RigidBody::Static, ColliderConstructor::Auto)))
        .observe(|_: On<WorldInstanceReady>, mut commands: Commands| commands.trigger(LevelReady));
}
