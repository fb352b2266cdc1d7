//! Scene files, which are simulated.

use std::path::Path;

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_examples::*;
use cairn_scene::{BodyKind, JointKind, Scene, Shape};

/// The scene on show, with a collider for each of its shapes.
#[derive(Resource)]
pub struct Opened {
    pub scene: Scene,
    colliders: Vec<Collider>,
}

pub fn open(path: &Path) -> Result<Opened, String> {
    let scene = Scene::read(path).map_err(|cause| cause.to_string())?;
    if scene.planar {
        return Err(format!(
            "{}: the viewer shows only scenes of 3 dimensions; run this one with cairn-run",
            path.display()
        ));
    }
    let collider = |(index, shape): (usize, &Shape)| {
        let made = match *shape {
            Shape::Sphere { radius } => Ok(Collider::sphere(radius)),
            Shape::Cuboid { size } => Ok(Cuboid::from_size(size).into()),
            Shape::Capsule { radius, length } => Ok(Collider::capsule(radius, length)),
            Shape::Hull { ref points } => Collider::convex_hull(points),
            Shape::Mesh {
                ref vertices,
                ref triangles,
            } => Collider::trimesh(vertices, triangles),
            _ => {
                return Err(format!(
                    "{}: shapes[{index}] cannot be shown",
                    path.display()
                ));
            }
        };
        made.map_err(|cause| format!("{}: shapes[{index}]: {cause}", path.display()))
    };
    let colliders = scene
        .shapes
        .iter()
        .enumerate()
        .map(collider)
        .collect::<Result<_, _>>()?;
    Ok(Opened { scene, colliders })
}

/// Takes in all that moves, and the ground below it.
pub fn view_of(scene: &Scene) -> Orbit {
    let moving = scene
        .bodies
        .iter()
        .filter(|body| body.kind != BodyKind::Static)
        .map(|body| body.position);
    let (min, max) = moving.fold((Vec3::ZERO, Vec3::ZERO), |(min, max), at| {
        (min.min(at), max.max(at))
    });
    Orbit::new(
        min.midpoint(max).with_y(0.65 * min.y + 0.35 * max.y),
        (2.2 * min.distance(max)).clamp(3.0, 300.0),
        0.5,
        0.45,
    )
}

pub fn spawn_scene(
    opened: If<Res<Opened>>,
    mut settings: ResMut<PhysicsSettings>,
    mut commands: Commands,
) {
    let scene = &opened.scene;
    commands.insert_resource(Gravity(scene.gravity));
    commands.insert_resource(Time::<Fixed>::from_seconds(scene.dt.into()));
    settings.sleeping = scene.sleep;
    let bodies = Vec::from_iter(scene.bodies.iter().enumerate().map(|(index, body)| {
        let (kind, color) = match body.kind {
            BodyKind::Static => (RigidBody::Static, 0xd8d2c4),
            BodyKind::Kinematic => (RigidBody::Kinematic, 0x565d6b),
            _ => (RigidBody::Dynamic, PALETTE[index % PALETTE.len()]),
        };
        let place =
            Transform::from_translation(body.position).with_rotation(body.rotation.normalize());
        let motion = (
            kind,
            place,
            LinearVelocity(body.velocity),
            AngularVelocity(body.angular_velocity),
        );
        // Only a body that is not dynamic can have no density, and its mass plays no part.
        let density = ColliderDensity(if body.density > 0.0 {
            body.density
        } else {
            1.0
        });
        let material = (
            density,
            Friction::new(body.friction),
            Restitution::new(body.restitution),
            CollisionLayers::new(body.layers, body.mask),
        );
        commands
            .spawn((
                motion,
                material,
                opened.colliders[body.shape].clone(),
                Paint(color),
            ))
            .id()
    }));
    for joint in &scene.joints {
        let ([a, b], anchor, basis) = (
            joint.bodies.map(|index| bodies[index]),
            joint.anchor,
            joint.basis(Vec3::Z),
        );
        match joint.kind {
            JointKind::Fixed => {
                commands.spawn(FixedJoint::new(a, b).with_anchor(anchor).with_basis(basis))
            }
            JointKind::Hinge { limits, .. } => {
                let mut hinge = RevoluteJoint::new(a, b)
                    .with_anchor(anchor)
                    .with_basis(basis);
                hinge.angle_limits = limits.map(Into::into);
                commands.spawn(hinge)
            }
            _ => commands.spawn(SphericalJoint::new(a, b).with_anchor(anchor)),
        };
    }
}
