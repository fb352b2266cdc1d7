//! Physics that is authored in a glTF file.

mod document;
mod inertia;
mod joints;
mod launch;
mod layers;
mod loader;
mod scene;
mod schema;
mod shapes;

use bevy::gltf::extensions::GltfExtensionHandlers;
use bevy::prelude::*;
use bevy::tasks::block_on;

use crate::sets::{Construct, Mirror};
use launch::{Launch, launch};
use layers::Layers;
use loader::Loader;

/// Gives the scenes of a glTF file the bodies, colliders, sensors and joints that its
/// `KHR_physics_rigid_bodies` and `KHR_implicit_shapes` describe.
///
/// A node that cannot be used is left out, with a warning that names it. Bevy refuses a file that
/// lists these under `extensionsRequired`, unless `GltfLoaderSettings::validate` is off.
#[derive(Clone, Debug, Default)]
pub struct GltfPhysicsPlugin {
    layers: Vec<(String, u32)>,
}

impl GltfPhysicsPlugin {
    /// Makes the files' collision system of this name these [layers](crate::CollisionLayers). Any other
    /// system takes a free layer, from the highest down.
    #[must_use]
    pub fn with_layers(mut self, system: impl Into<String>, layers: u32) -> Self {
        self.layers.push((system.into(), layers));
        self
    }
}

impl Plugin for GltfPhysicsPlugin {
    fn build(&self, app: &mut App) {
        let loader = Loader::new(Layers::new(self.layers.clone()));
        let world = app.world_mut();
        let handlers = world.get_resource_or_init::<GltfExtensionHandlers>();
        block_on(handlers.0.write()).push(Box::new(loader));
        app.register_type::<Launch>();
    }

    fn finish(&self, app: &mut App) {
        app.add_systems(Mirror, launch.in_set(Construct));
    }
}
