//! Runs a scene with no window, for its tests.

use bevy::{
    gltf::GltfPlugin, mesh::MeshPlugin, prelude::*, time::TimeUpdateStrategy,
    world_serialization::WorldSerializationPlugin,
};
use bevy_cairn::prelude::*;

use crate::BuildScene;

/// An app that takes one step in each update.
#[derive(Deref, DerefMut)]
pub struct Headless(App);

impl Headless {
    /// Adds the scene's plugin, builds the scene and takes its first step.
    pub fn new(scene: impl Plugin) -> Self {
        Self::with_physics(PhysicsPlugin::default(), scene)
    }

    /// As [`new`](Self::new), with another physics plugin, such as that of 2D.
    pub fn with_physics(physics: impl Plugin, scene: impl Plugin) -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            TransformPlugin,
            (
                crate::assets(),
                WorldSerializationPlugin,
                MeshPlugin,
                ImagePlugin::default(),
                GltfPlugin::default(),
            ),
            physics,
            scene,
        ))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(PostStartup, |world: &mut World| {
            world.run_schedule(BuildScene)
        });
        app.finish();
        let mut app = Self(app);
        app.run_for(1e-3);
        app
    }

    /// Runs until some entity has a `C`, as one will once its assets have loaded.
    pub fn wait_for<C: Component>(&mut self) -> Entity {
        let mut found = self.world_mut().query_filtered::<Entity, With<C>>();
        let mut look = |_| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.update();
            found.iter(self.world()).next()
        };
        (0..12_000)
            .find_map(&mut look)
            .expect("it should appear within a minute")
    }

    /// The solver's settings.
    pub fn settings(&mut self) -> Mut<'_, PhysicsSettings> {
        self.world_mut().resource_mut()
    }

    /// Simulates at least `seconds`.
    pub fn run_for(&mut self, seconds: f32) {
        let elapsed = |app: &App| app.world().resource::<Time<Physics>>().elapsed_secs();
        let end = elapsed(self) + seconds;
        while elapsed(self) < end {
            self.update();
        }
    }

    /// How far each body with a `C` moves in the next `seconds`, beside the `key` of that `C`.
    pub fn travel<C: Component, K>(
        &mut self,
        seconds: f32,
        key: impl Fn(&C) -> K,
    ) -> Vec<(K, Vec3)> {
        let position = |app: &App, entity| {
            let body = app.world().resource::<Simulation>().body(entity);
            body.map_or(Vec3::NAN, |body| body.position)
        };
        let mut bodies = self.world_mut().query::<(Entity, &C)>();
        let starts = Vec::from_iter(
            (bodies.iter(self.world()))
                .map(|(entity, of)| (entity, key(of), position(self, entity))),
        );
        self.run_for(seconds);
        let moved = |(entity, key, start)| (key, position(self, entity) - start);
        starts.into_iter().map(moved).collect()
    }
}
