//! The hooks into Bevy's glTF loader.

use bevy::asset::LoadContext;
use bevy::gltf::GltfLoaderSettings;
use bevy::gltf::extensions::{ErasedGltfExtensionHandler, GltfExtensionHandler};
use bevy::mesh::MeshVertexAttribute;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::document::Document;
use super::layers::Layers;
use super::scene::Scene;

/// Bevy clones it for each file.
#[derive(Clone)]
pub(super) struct Loader {
    layers: Layers,
    document: Option<Document>,
    /// The nodes of the scene that is being made, and their entities.
    spawned: Vec<(usize, Entity)>,
}

impl Loader {
    pub fn new(layers: Layers) -> Self {
        Self {
            layers,
            document: None,
            spawned: Vec::new(),
        }
    }
}

impl GltfExtensionHandler for Loader {
    fn dyn_clone(&self) -> Box<dyn ErasedGltfExtensionHandler> {
        Box::new(self.clone())
    }

    fn on_root(&mut self, context: &mut LoadContext, file: &gltf::Gltf, _: &GltfLoaderSettings) {
        self.document = Document::new(context.path().to_string(), file);
    }

    async fn on_gltf_primitive(
        &mut self,
        _: &mut LoadContext<'_>,
        _: &gltf::Gltf,
        mesh: &gltf::Mesh<'_>,
        primitive: &gltf::Primitive<'_>,
        buffers: &[Vec<u8>],
        _: &HashMap<Box<str>, MeshVertexAttribute>,
        _: bool,
        _: bool,
        _: &mut Option<Mesh>,
    ) {
        if let Some(document) = &mut self.document {
            document.add_primitive(mesh.index(), primitive, buffers);
        }
    }

    fn on_gltf_node(&mut self, _: &mut LoadContext, node: &gltf::Node, own: &mut EntityWorldMut) {
        self.spawned.push((node.index(), own.id()));
    }

    fn on_scene_completed(
        &mut self,
        _: &mut LoadContext,
        _: &gltf::Scene,
        _: Entity,
        world: &mut World,
    ) {
        let entities = self.spawned.drain(..).collect();
        if let Some(document) = &self.document {
            Scene::new(document, &self.layers, entities, world).add_physics();
        }
    }
}
