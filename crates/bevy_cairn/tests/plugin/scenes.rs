//! Worlds to and from the text of Bevy's scenes.

use std::any::TypeId;

use bevy::{
    asset::{AssetPath, LoadFromPath},
    ecs::{entity::EntityHashMap, query::QueryFilter},
    prelude::*,
    world_serialization::{DynamicWorldBuilder, serde::WorldDeserializer},
};
use serde::de::DeserializeSeed;

struct NoAssets;

impl LoadFromPath for NoAssets {
    fn load_from_path_erased(&mut self, _: TypeId, path: AssetPath<'static>) -> UntypedHandle {
        panic!("the scene names {path}")
    }
}

pub fn save<F: QueryFilter>(world: &mut World) -> String {
    let entities = Vec::from_iter(world.query_filtered::<Entity, F>().iter(world));
    let registry = world.resource::<AppTypeRegistry>().read();
    DynamicWorldBuilder::from_world(world, &registry)
        .extract_entities(entities.into_iter())
        .build()
        .serialize(&registry)
        .unwrap()
}

/// Returns the entities that it spawned, by those of the scene.
pub fn load(world: &mut World, text: &str) -> EntityHashMap<Entity> {
    let registry = world.resource::<AppTypeRegistry>().clone();
    let reader = WorldDeserializer {
        type_registry: &registry.read(),
        load_from_path: &mut NoAssets,
    };
    let scene = reader
        .deserialize(&mut ron::Deserializer::from_str(text).unwrap())
        .unwrap();
    let mut entities = EntityHashMap::new();
    scene.write_to_world(world, &mut entities).unwrap();
    entities
}
