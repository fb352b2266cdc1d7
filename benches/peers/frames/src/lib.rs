//! A headless Bevy game that plays a scene file, one tick to a frame, with any physics plugin.

mod cairn;

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use cairn_scene::{Body, BodyState, Error, Scene, Shape, Simulation, convert_all};

pub use crate::cairn::Cairn;

/// A physics plugin at its defaults, but for smoothing, which is on.
pub trait Physics {
    /// For the report.
    const NAME: &str;

    /// Adds the plugin and its settings.
    fn add_to(app: &mut App, scene: &Scene);

    /// Makes an entity that has its `Transform` into a cuboid body of this full size.
    fn dress(entity: &mut EntityWorldMut, body: &Body, size: Vec3, scene: &Scene);
}

/// The game. Its report has the poses that are drawn, and no velocities.
pub struct Game {
    /// With its first frame, which takes no tick, behind it.
    pub app: App,
    name: &'static str,
    bodies: Vec<Entity>,
}

impl Game {
    /// `threads` is the size of Bevy's compute pool.
    pub fn new<P: Physics>(scene: &Scene, threads: u8) -> Result<Self, Error> {
        if !scene.joints.is_empty() {
            return Err(Error::new("the games take no joints"));
        }
        let mut pools = TaskPoolOptions::default();
        (pools.compute.min_threads, pools.compute.max_threads) = (threads.into(), threads.into());
        let pools = TaskPoolPlugin {
            task_pool_options: pools,
        };
        let tick = Duration::from_secs_f32(scene.dt);
        let mut app = App::new();
        app.add_plugins((MinimalPlugins.set(pools), TransformPlugin))
            .insert_resource(Time::<Fixed>::from_duration(tick))
            .insert_resource(TimeUpdateStrategy::ManualDuration(tick));
        P::add_to(&mut app, scene);
        app.finish();
        app.cleanup();
        app.update();

        let bodies = convert_all("bodies", &scene.bodies, |body| {
            let Shape::Cuboid { size } = scene.shapes[body.shape] else {
                return Err(Error::new("the games take only cuboids"));
            };
            let place = Transform::from_translation(body.position).with_rotation(body.rotation);
            let mut entity = app.world_mut().spawn((place, GlobalTransform::from(place)));
            P::dress(&mut entity, body, size, scene);
            Ok(entity.id())
        })?;
        Ok(Self {
            app,
            name: P::NAME,
            bodies,
        })
    }
}

impl Simulation for Game {
    fn engine(&self) -> &str {
        self.name
    }

    fn step(&mut self, _: f32) -> Result<(), Error> {
        self.app.update();
        Ok(())
    }

    fn body(&self, index: usize) -> BodyState {
        let lost = Transform::from_translation(Vec3::NAN);
        let place = self.app.world().get(self.bodies[index]).unwrap_or(&lost);
        BodyState::new(place.translation, place.rotation, Vec3::ZERO, Vec3::ZERO)
    }
}
