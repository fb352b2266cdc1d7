//! An app that takes one step in each update.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_cairn::four_d::*;

#[derive(Deref, DerefMut)]
pub struct Game(App);

impl Game {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(setup: impl FnOnce(&mut App)) -> Self {
        crate::log::listen();
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, Physics4dPlugin::default()))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        setup(&mut app);
        // The first update only starts the clocks.
        app.update();
        Self(app)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn ground(&mut self) -> Entity {
        self.spawn(Collider4d::new(Shape4d::half_space(Vec4::Y)))
    }

    /// At Bevy's 64 ticks a second.
    pub fn run_for(&mut self, seconds: f32) {
        (0..(seconds * 64.0).ceil() as u32).for_each(|_| self.update());
    }

    pub fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.world().get::<C>(entity).unwrap().clone()
    }

    pub fn position(&self, entity: Entity) -> Vec4 {
        self.get::<Pose4d>(entity).position
    }

    pub fn simulation(&self) -> &Simulation4d {
        self.world().resource()
    }
}

/// A dynamic unit tesseract.
pub fn block(y: f32) -> impl Bundle {
    (
        RigidBody4d::Dynamic,
        Collider4d::new(Shape4d::tesseract(Vec4::ONE)),
        Pose4d::from_xyzw(0.0, y, 0.0, 0.0),
    )
}

#[track_caller]
pub fn assert_near(value: f32, wanted: f32, tolerance: f32) {
    assert!(
        (value - wanted).abs() <= tolerance,
        "{value} is not within {tolerance} of {wanted}"
    );
}
