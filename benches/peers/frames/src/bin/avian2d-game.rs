//! Plays a planar scene file in Bevy with Avian.

use avian2d::prelude::*;
use bevy::prelude::*;
use cairn_frames::Game;
use cairn_scene::{Body, BodyKind, Joint, JointKind, Scene, Shape};

fn main() -> std::process::ExitCode {
    cairn_peers::runner(Game::new::<Avian>)
}

struct Avian;

impl cairn_frames::Physics for Avian {
    type Collider = Collider;

    const NAME: &str = "avian2d";

    fn add_to(app: &mut App, scene: &Scene) {
        app.add_plugins(
            PhysicsPlugins::default().set(PhysicsInterpolationPlugin::interpolate_all()),
        )
        .insert_resource(Gravity(scene.gravity.truncate()));
    }

    fn collider(shape: &Shape) -> Option<Collider> {
        match *shape {
            Shape::Circle { radius } => Some(Collider::circle(radius)),
            Shape::Rectangle { size } => Some(Collider::rectangle(size.x, size.y)),
            Shape::Stadium { radius, length } => Some(Collider::capsule(radius, length)),
            Shape::Polygon { ref points } => Collider::convex_hull(points.clone()),
            Shape::Polyline { ref points } => Some(Collider::polyline(points.clone(), None)),
            Shape::Compound { ref polygons } => {
                let part = |points: &Vec<Vec2>| {
                    let polygon = Collider::convex_hull(points.clone())?;
                    Some((Vec2::ZERO, Rotation::IDENTITY, polygon))
                };
                let parts = polygons.iter().map(part).collect::<Option<_>>()?;
                Some(Collider::compound(parts))
            }
            _ => None,
        }
    }

    fn dress(entity: &mut EntityWorldMut, body: &Body, scene: &Scene) {
        entity.insert((
            match body.kind {
                BodyKind::Static => RigidBody::Static,
                BodyKind::Kinematic => RigidBody::Kinematic,
                BodyKind::Dynamic => RigidBody::Dynamic,
            },
            ColliderDensity(body.density),
            Friction::new(body.friction),
            CollisionLayers::new(body.layers, body.mask),
            LinearVelocity(body.velocity.truncate()),
            AngularVelocity(body.angular_velocity.z),
        ));
        if !scene.sleep {
            entity.insert(SleepingDisabled);
        }
    }

    fn join(world: &mut World, joint: &Joint, [a, b]: [Entity; 2]) {
        let (anchor, basis) = (joint.anchor.truncate(), Rotation::IDENTITY);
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
            _ => world.spawn(FixedJoint::new(a, b).with_anchor(anchor).with_basis(basis)),
        }
        .insert(JointCollisionDisabled);
    }
}
