//! The 2D face. Most tests run in metres and again in pixels, with their numbers written in metres.

mod bad_input;
mod bodies;
mod characters;
mod contacts;
mod far;
mod files;
mod forces;
#[cfg(feature = "gizmos")]
mod gizmos;
mod joints;
mod queries;
mod rollback;
mod shapes;
mod transforms;
mod worlds;

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use crate::game::Game;

/// A 2D game with so many units to a metre.
#[derive(Deref, DerefMut)]
struct Plane {
    #[deref]
    game: Game,
    unit: f32,
}

/// Runs a test at 1 and at 100 units a metre.
fn in_each_unit(test: impl Fn(Plane, f32)) {
    for unit in [1.0, 100.0] {
        println!("at {unit} units a metre");
        test(Plane::new(unit), unit);
    }
}

impl Plane {
    fn new(unit: f32) -> Self {
        Self::with(unit, |_| {})
    }

    fn with(unit: f32, prepare: impl FnOnce(&mut App)) -> Self {
        let game = Game::with_plugin(PhysicsPlugin::default().with_length_unit(unit), prepare);
        Self { game, unit }
    }

    /// Spawns at a place in metres.
    fn put(&mut self, [x, y]: [f32; 2], bundle: impl Bundle) -> Entity {
        let place = Transform::from_xyz(x * self.unit, y * self.unit, 0.0);
        self.spawn((bundle, place))
    }

    /// Its top is at y = 0.
    fn floor(&mut self) -> Entity {
        let shape = Collider::rectangle(200.0 * self.unit, self.unit);
        self.put([0.0, -0.5], shape)
    }

    /// A dynamic square of 1 m and 1 kg.
    fn square(&mut self, place: [f32; 2], bundle: impl Bundle) -> Entity {
        let shape = Collider::rectangle(self.unit, self.unit);
        self.put(place, (RigidBody::Dynamic, shape, bundle))
    }

    fn lose_gravity(&mut self) {
        self.insert_resource(Gravity::ZERO);
    }

    /// Where the solver has it, in metres.
    fn place(&self, entity: Entity) -> Vec2 {
        self.position(entity).truncate()
    }

    fn angle(&self, entity: Entity) -> f32 {
        self.rotation(entity).to_euler(EulerRot::ZYX).0
    }

    /// By its component, in m/s.
    fn velocity(&self, entity: Entity) -> Vec2 {
        self.get::<LinearVelocity>(entity).0 / self.unit
    }

    fn spin(&self, entity: Entity) -> f32 {
        self.get::<AngularVelocity>(entity).0
    }
}

#[track_caller]
fn assert_at(actual: Vec2, expected: impl Into<Vec2>, tolerance: f32) {
    crate::game::assert_at(actual.extend(0.0), expected.into().extend(0.0), tolerance);
}
