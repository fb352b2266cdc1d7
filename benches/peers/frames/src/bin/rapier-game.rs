//! Plays a scene file in Bevy with bevy_rapier.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use cairn_frames::{Game, Physics};
use cairn_scene::{Body, BodyKind, Scene};

fn main() -> std::process::ExitCode {
    cairn_peers::runner(Game::new::<Rapier>)
}

struct Rapier;

impl Physics for Rapier {
    const NAME: &str = "bevy_rapier";

    // It smooths only on a clock of its own, so here it is spared that work.
    fn add_to(app: &mut App, scene: &Scene) {
        let (dt, gravity) = (scene.dt, scene.gravity);
        let set_gravity =
            move |mut world: Single<&mut RapierConfiguration>| world.gravity = gravity;
        app.insert_resource(TimestepMode::Fixed { dt, substeps: 1 })
            .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
            .add_systems(PostStartup, set_gravity);
    }

    fn dress(entity: &mut EntityWorldMut, body: &Body, size: Vec3, scene: &Scene) {
        let velocity = Velocity {
            linear: body.velocity,
            angular: body.angular_velocity,
        };
        entity.insert((
            match body.kind {
                BodyKind::Static => RigidBody::Fixed,
                BodyKind::Kinematic => RigidBody::KinematicVelocityBased,
                _ => RigidBody::Dynamic,
            },
            Collider::cuboid(0.5 * size.x, 0.5 * size.y, 0.5 * size.z),
            ColliderMassProperties::Density(body.density),
            Friction::new(body.friction),
            velocity,
        ));
        if !scene.sleep {
            entity.insert(Sleeping::disabled());
        }
    }
}
