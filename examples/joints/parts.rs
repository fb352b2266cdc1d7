//! Spawns the scene's bodies, each with its colour.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_cairn::prelude::*;
pub use cairn_examples::Paint;

pub const STEEL: u32 = 0x565d6b;
pub const IRON: u32 = 0x22252e;
pub const STONE: u32 = 0xf2efe8;

/// Draws a body as a gear wheel about z, of this radius in m.
#[derive(Component)]
pub struct Cog(pub f32);

/// Names the joint on the same entity, and shows its load.
#[derive(Component)]
#[require(JointForces)]
pub struct Label {
    pub text: &'static str,
    /// In the world.
    pub point: Vec3,
    /// From there on the screen, in pixels.
    pub offset: Vec2,
}

#[derive(SystemParam, Deref, DerefMut)]
pub struct Workshop<'w, 's> {
    commands: Commands<'w, 's>,
}

impl Workshop<'_, '_> {
    /// A static box.
    pub fn fixture(&mut self, size: Vec3, centre: Vec3, color: u32) -> Entity {
        let collider = Collider::from(Cuboid::from_size(size));
        let place = Transform::from_translation(centre);
        (self.spawn((RigidBody::Static, collider, place, Paint(color)))).id()
    }

    /// A dynamic body of `mass` kg.
    pub fn body<S>(&mut self, shape: S, mass: f32, place: Transform, color: u32) -> Entity
    where
        S: Measured3d + Into<Collider>,
    {
        let density = ColliderDensity(mass / shape.volume());
        (self.spawn((
            RigidBody::Dynamic,
            shape.into(),
            density,
            place,
            Paint(color),
        )))
        .id()
    }
}

pub fn at(centre: Vec3) -> Transform {
    Transform::from_translation(centre)
}

/// Midway between two points, with `axis` along the line from one to the other.
pub fn between(from: Vec3, to: Vec3, axis: Vec3) -> Transform {
    at(from.midpoint(to)).with_rotation(Quat::from_rotation_arc(axis, (to - from).normalize()))
}
