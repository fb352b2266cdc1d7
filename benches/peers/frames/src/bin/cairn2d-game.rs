//! Plays a planar scene file in Bevy with Cairn.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_frames::Game;
use cairn_scene::{Body, BodyKind, Joint, JointKind, Scene, Shape};

fn main() -> std::process::ExitCode {
    cairn_peers::runner(Game::new::<Cairn>)
}

struct Cairn;

impl cairn_frames::Physics for Cairn {
    type Collider = Collider;

    const NAME: &str = "bevy_cairn 2d";

    fn add_to(app: &mut App, scene: &Scene) {
        app.add_plugins(PhysicsPlugin::default())
            .insert_resource(Gravity(scene.gravity.truncate()))
            .insert_resource(PhysicsSettings::default().with_sleeping(scene.sleep));
    }

    fn collider(shape: &Shape) -> Option<Collider> {
        match *shape {
            Shape::Circle { radius } => Some(Collider::circle(radius)),
            Shape::Rectangle { size } => Some(Collider::rectangle(size.x, size.y)),
            Shape::Stadium { radius, length } => Some(Collider::capsule(radius, length)),
            Shape::Polygon { ref points } => Collider::convex_hull(points).ok(),
            Shape::Polyline { ref points } => Collider::polyline(points).ok(),
            Shape::Compound { ref polygons } => {
                let part = |points: &Vec<Vec2>| {
                    Some((Transform::IDENTITY, Collider::convex_hull(points).ok()?))
                };
                let parts: Vec<_> = polygons.iter().map(part).collect::<Option<_>>()?;
                Collider::compound(parts).ok()
            }
            _ => None,
        }
    }

    fn dress(entity: &mut EntityWorldMut, body: &Body, _: &Scene) {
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
    }

    fn join(world: &mut World, joint: &Joint, [a, b]: [Entity; 2]) {
        let anchor = joint.anchor.truncate();
        match joint.kind {
            JointKind::Hinge { limits, .. } => {
                let hinge = RevoluteJoint::new(a, b).with_anchor(anchor).with_basis(0.0);
                world.spawn(match limits {
                    Some([low, high]) => hinge.with_angle_limits(low, high),
                    None => hinge,
                })
            }
            _ => world.spawn(FixedJoint::new(a, b).with_anchor(anchor).with_basis(0.0)),
        };
    }
}
