//! Plays a scene file in Bevy with Avian.

use avian3d::prelude::*;
use bevy::prelude::*;
use cairn_frames::Game;
use cairn_scene::{Body, BodyKind, Scene};

fn main() -> std::process::ExitCode {
    cairn_peers::runner(Game::new::<Avian>)
}

struct Avian;

impl cairn_frames::Physics for Avian {
    const NAME: &str = "avian";

    fn add_to(app: &mut App, scene: &Scene) {
        app.add_plugins(
            PhysicsPlugins::default().set(PhysicsInterpolationPlugin::interpolate_all()),
        )
        .insert_resource(Gravity(scene.gravity));
    }

    fn dress(entity: &mut EntityWorldMut, body: &Body, size: Vec3, scene: &Scene) {
        let kind = match body.kind {
            BodyKind::Static => RigidBody::Static,
            BodyKind::Kinematic => RigidBody::Kinematic,
            _ => RigidBody::Dynamic,
        };
        entity.insert((
            kind,
            Collider::from(Cuboid::from_size(size)),
            ColliderDensity(body.density),
            Friction::new(body.friction),
            LinearVelocity(body.velocity),
            AngularVelocity(body.angular_velocity),
        ));
        if !scene.sleep {
            entity.insert(SleepingDisabled);
        }
    }
}
