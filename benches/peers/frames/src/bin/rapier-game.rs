//! Plays a scene file in Bevy with bevy_rapier.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use cairn_frames::{Game, Physics};
use cairn_scene::{Body, BodyKind, Joint, JointKind, Scene, Shape};

fn main() -> std::process::ExitCode {
    cairn_peers::runner(Game::new::<Rapier>)
}

struct Rapier;

impl Physics for Rapier {
    type Collider = Collider;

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

    fn collider(shape: &Shape) -> Option<Collider> {
        match *shape {
            Shape::Sphere { radius } => Some(Collider::ball(radius)),
            Shape::Cuboid { size } => {
                Some(Collider::cuboid(0.5 * size.x, 0.5 * size.y, 0.5 * size.z))
            }
            Shape::Capsule { radius, length } => Some(Collider::capsule_y(0.5 * length, radius)),
            Shape::Hull { ref points } => Collider::convex_hull(points),
            Shape::Mesh {
                ref vertices,
                ref triangles,
            } => Collider::trimesh(vertices.clone(), triangles.clone()).ok(),
            _ => None,
        }
    }

    fn dress(entity: &mut EntityWorldMut, body: &Body, scene: &Scene) {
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
            ColliderMassProperties::Density(body.density),
            Friction::new(body.friction),
            velocity,
        ));
        if !scene.sleep {
            entity.insert(Sleeping::disabled());
        }
    }

    fn join(world: &mut World, joint: &Joint, bodies: [Entity; 2]) {
        let [(anchor1, basis1), (anchor2, basis2)] = bodies.map(|body| {
            let place = world.get::<Transform>(body).copied().unwrap_or_default();
            let unturn = place.rotation.inverse();
            (
                unturn * (joint.anchor - place.translation),
                unturn * joint.basis(Vec3::X),
            )
        });
        let mut rows = GenericJoint::new(match joint.kind {
            JointKind::Hinge { .. } => JointAxesMask::LOCKED_REVOLUTE_AXES,
            JointKind::Fixed => JointAxesMask::LOCKED_FIXED_AXES,
            _ => JointAxesMask::LOCKED_SPHERICAL_AXES,
        });
        rows.set_local_anchor1(anchor1)
            .set_local_anchor2(anchor2)
            .set_local_basis1(basis1)
            .set_local_basis2(basis2)
            .set_contacts_enabled(false);
        if let JointKind::Hinge {
            limits: Some(limits),
            ..
        } = joint.kind
        {
            rows.set_limits(JointAxis::AngX, limits);
        }
        // A body holds one joint itself, and any number on its children.
        world.spawn((
            ImpulseJoint::new(bodies[0], TypedJoint::GenericJoint(rows)),
            ChildOf(bodies[1]),
        ));
    }
}
