//! Cairn in the game.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_scene::{Body, BodyKind, Scene};

/// `bevy_cairn`.
pub struct Cairn;

impl crate::Physics for Cairn {
    const NAME: &str = "bevy_cairn";

    fn add_to(app: &mut App, scene: &Scene) {
        app.add_plugins(PhysicsPlugin::default())
            .insert_resource(Gravity(scene.gravity))
            .insert_resource(PhysicsSettings::default().with_sleeping(scene.sleep));
    }

    fn dress(entity: &mut EntityWorldMut, body: &Body, size: Vec3, _: &Scene) {
        entity.insert((
            match body.kind {
                BodyKind::Static => RigidBody::Static,
                BodyKind::Kinematic => RigidBody::Kinematic,
                _ => RigidBody::Dynamic,
            },
            Collider::from(Cuboid::from_size(size)),
            ColliderDensity(body.density),
            Friction::new(body.friction),
            LinearVelocity(body.velocity),
            AngularVelocity(body.angular_velocity),
        ));
    }
}
