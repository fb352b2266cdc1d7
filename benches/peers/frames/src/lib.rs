//! A headless Bevy game that plays a scene file, one tick to a frame, with any physics plugin.

mod cairn;

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use cairn_scene::{Body, BodyState, Error, Joint, Scene, Shape, Simulation, convert_all};

pub use crate::cairn::Cairn;

/// A physics plugin at its defaults, but for smoothing, which is on.
pub trait Physics {
    /// For the report.
    const NAME: &str;

    /// Its component for a shape.
    type Collider: Component + Clone;

    /// Adds the plugin and its settings.
    fn add_to(app: &mut App, scene: &Scene);

    /// None if it cannot make one.
    fn collider(shape: &Shape) -> Option<Self::Collider>;

    /// Makes an entity that has its `Transform` and its collider into a body.
    fn dress(entity: &mut EntityWorldMut, body: &Body, scene: &Scene);

    /// Joins two bodies, which then do not collide.
    fn join(world: &mut World, joint: &Joint, bodies: [Entity; 2]);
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

        let colliders = convert_all("shapes", &scene.shapes, |shape| {
            P::collider(shape).ok_or_else(|| Error::new(format!("{} refuses it", P::NAME)))
        })?;
        let bodies = Vec::from_iter(scene.bodies.iter().map(|body| {
            let place =
                Transform::from_translation(body.position).with_rotation(body.orientation());
            let mut entity = app.world_mut().spawn((place, GlobalTransform::from(place)));
            P::dress(entity.insert(colliders[body.shape].clone()), body, scene);
            entity.id()
        }));
        for joint in &scene.joints {
            P::join(
                app.world_mut(),
                joint,
                joint.bodies.map(|index| bodies[index]),
            );
        }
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
