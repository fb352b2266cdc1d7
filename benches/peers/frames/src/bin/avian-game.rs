//! Plays a scene file in Bevy with Avian.

use avian3d::prelude::*;
use bevy::prelude::*;
use cairn_frames::Game;
use cairn_scene::{Body, BodyKind, Joint, JointKind, Scene, Shape};

fn main() -> std::process::ExitCode {
    cairn_peers::runner(Game::new::<Avian>)
}

struct Avian;

impl cairn_frames::Physics for Avian {
    type Collider = Collider;

    const NAME: &str = "avian";

    fn add_to(app: &mut App, scene: &Scene) {
        app.add_plugins(
            PhysicsPlugins::default().set(PhysicsInterpolationPlugin::interpolate_all()),
        )
        .insert_resource(Gravity(scene.gravity));
    }

    fn collider(shape: &Shape) -> Option<Collider> {
        match *shape {
            Shape::Sphere { radius } => Some(Collider::sphere(radius)),
            Shape::Cuboid { size } => Some(Cuboid::from_size(size).into()),
            Shape::Capsule { radius, length } => Some(Collider::capsule(radius, length)),
            Shape::Hull { ref points } => Collider::convex_hull(points.clone()),
            Shape::Mesh {
                ref vertices,
                ref triangles,
            } => Collider::try_trimesh(vertices.clone(), triangles.clone()).ok(),
            _ => None,
        }
    }

    fn dress(entity: &mut EntityWorldMut, body: &Body, scene: &Scene) {
        let kind = match body.kind {
            BodyKind::Static => RigidBody::Static,
            BodyKind::Kinematic => RigidBody::Kinematic,
            _ => RigidBody::Dynamic,
        };
        entity.insert((
            kind,
            ColliderDensity(body.density),
            Friction::new(body.friction),
            LinearVelocity(body.velocity),
            AngularVelocity(body.angular_velocity),
        ));
        if !scene.sleep {
            entity.insert(SleepingDisabled);
        }
    }

    fn join(world: &mut World, joint: &Joint, [a, b]: [Entity; 2]) {
        let (anchor, basis) = (joint.anchor, joint.basis(Vec3::Z));
        match joint.kind {
            JointKind::Hinge { limits, .. } => {
                let hinge = RevoluteJoint::new(a, b)
                    .with_anchor(anchor)
                    .with_basis(basis);
                world.spawn(match limits {
                    Some([low, high]) => hinge.with_angle_limits(low, high),
                    None => hinge,
                })
            }
            JointKind::Fixed => {
                world.spawn(FixedJoint::new(a, b).with_anchor(anchor).with_basis(basis))
            }
            _ => world.spawn(SphericalJoint::new(a, b).with_anchor(anchor)),
        }
        .insert(JointCollisionDisabled);
    }
}
