//! Cairn in the game.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_scene::{Body, BodyKind, Joint, JointKind, Scene, Shape};

/// `bevy_cairn`.
pub struct Cairn;

impl crate::Physics for Cairn {
    type Collider = Collider;

    const NAME: &str = "bevy_cairn";

    fn add_to(app: &mut App, scene: &Scene) {
        app.add_plugins(PhysicsPlugin::default())
            .insert_resource(Gravity(scene.gravity))
            .insert_resource(PhysicsSettings::default().with_sleeping(scene.sleep));
    }

    fn collider(shape: &Shape) -> Option<Collider> {
        match *shape {
            Shape::Sphere { radius } => Some(Collider::sphere(radius)),
            Shape::Cuboid { size } => Some(Cuboid::from_size(size).into()),
            Shape::Capsule { radius, length } => Some(Collider::capsule(radius, length)),
            Shape::Hull { ref points } => Collider::convex_hull(points).ok(),
            Shape::Mesh {
                ref vertices,
                ref triangles,
            } => Collider::trimesh(vertices, triangles).ok(),
            _ => None,
        }
    }

    fn dress(entity: &mut EntityWorldMut, body: &Body, _: &Scene) {
        entity.insert((
            match body.kind {
                BodyKind::Static => RigidBody::Static,
                BodyKind::Kinematic => RigidBody::Kinematic,
                _ => RigidBody::Dynamic,
            },
            ColliderDensity(body.density),
            Friction::new(body.friction),
            LinearVelocity(body.velocity),
            AngularVelocity(body.angular_velocity),
        ));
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
        };
    }
}
