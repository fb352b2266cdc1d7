//! Runs a planar scene file on Rapier 2D, at its defaults but for what the format lays down.

use std::process::ExitCode;

use cairn_peers::planar;
use cairn_scene::{
    Body, BodyKind, BodyState, Error, Joint, JointKind, Scene, Shape, Simulation, Vec2, convert_all,
};
use rapier2d::parry::shape::{Polyline, PolylineFlags};
use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, GenericJointBuilder, Group, InteractionGroups,
    InteractionTestMode, JointAxesMask, JointAxis, PhysicsWorld, Pose, RigidBodyBuilder,
    RigidBodyHandle, SharedShape, Vector,
};

fn main() -> ExitCode {
    cairn_peers::runner(Rapier::new)
}

struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

impl Rapier {
    fn new(scene: &Scene, threads: u8) -> Result<Self, Error> {
        planar::check(scene)?;
        // This thread is one of the pool, so that no step waits to be handed over and back.
        let pool = rapier2d::rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        let started = pool.use_current_thread().build_global();
        started.map_err(Error::new)?;

        let mut world = PhysicsWorld::new();
        world.gravity = vector(scene.gravity.truncate());
        let shapes = convert_all("shapes", &scene.shapes, parts)?;
        let add_body = |body: &Body| {
            let handle = world.insert_body(rigid_body(body).can_sleep(scene.sleep));
            for part in &shapes[body.shape] {
                world.insert_collider(collider(body, part.clone()), Some(handle));
            }
            handle
        };
        let bodies: Vec<_> = scene.bodies.iter().map(add_body).collect();
        convert_all("joints", &scene.joints, |link| {
            let [first, second] = link.bodies.map(|index| bodies[index]);
            Ok(world.insert_impulse_joint(first, second, joint(scene, link)?))
        })?;
        Ok(Self { world, bodies })
    }
}

impl Simulation for Rapier {
    fn engine(&self) -> &str {
        "rapier2d"
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.world.integration_parameters.dt = dt;
        self.world.step();
        Ok(())
    }

    fn body(&self, index: usize) -> BodyState {
        let body = &self.world.bodies[self.bodies[index]];
        planar::state(
            body.translation().to_array().into(),
            body.rotation().angle(),
            body.linvel().to_array().into(),
            body.angvel(),
        )
    }
}

/// The shape of each collider that a body gets.
fn parts(shape: &Shape) -> Result<Vec<SharedShape>, Error> {
    let vectors = |points: &[Vec2]| Vec::from_iter(points.iter().copied().map(vector));
    let polygon = |points: &Vec<Vec2>| {
        SharedShape::convex_hull(&vectors(points))
            .ok_or_else(|| Error::new("Rapier cannot make a polygon of these points"))
    };
    Ok(vec![match shape {
        Shape::Circle { radius } => SharedShape::ball(*radius),
        Shape::Rectangle { size } => SharedShape::cuboid(size.x / 2.0, size.y / 2.0),
        Shape::Stadium { radius, length } => SharedShape::capsule_y(length / 2.0, *radius),
        Shape::Polygon { points } => polygon(points)?,
        Shape::Polyline { points } => {
            // The ends of a loop must be one vertex, or Rapier takes them for loose ends.
            let is_loop = points.first() == points.last();
            let vertices = vectors(&points[..points.len() - usize::from(is_loop)]);
            let segment = |end| [end - 1, end % vertices.len() as u32];
            let segments = (1..points.len() as u32).map(segment).collect();
            // One-sided, as its documentation advises for walls.
            let flags = PolylineFlags::ORIENTED;
            SharedShape::new(Polyline::with_flags(vertices, Some(segments), flags))
        }
        Shape::Compound { polygons } => return convert_all("polygons", polygons, polygon),
        _ => return Err(Error::new("this runner lacks that kind of shape")),
    }])
}

fn rigid_body(body: &Body) -> RigidBodyBuilder {
    let moving = |builder: RigidBodyBuilder| {
        let builder = builder.linvel(vector(body.velocity.truncate()));
        builder.angvel(body.angular_velocity.z)
    };
    let builder = match body.kind {
        BodyKind::Dynamic => moving(RigidBodyBuilder::dynamic()),
        BodyKind::Kinematic => moving(RigidBodyBuilder::kinematic_velocity_based()),
        BodyKind::Static => RigidBodyBuilder::fixed(),
    };
    builder.pose(pose((body.position.truncate(), body.angle)))
}

fn collider(body: &Body, shape: SharedShape) -> ColliderBuilder {
    let [layers, mask] = [body.layers, body.mask].map(Group::from_bits_retain);
    let groups = InteractionGroups::new(layers, mask, InteractionTestMode::And);
    ColliderBuilder::new(shape)
        .density(body.density)
        .friction(body.friction)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(body.restitution)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(groups)
}

fn joint(scene: &Scene, joint: &Joint) -> Result<GenericJointBuilder, Error> {
    let builder = match joint.kind {
        JointKind::Fixed => GenericJointBuilder::new(JointAxesMask::LOCKED_FIXED_AXES),
        JointKind::Hinge { limits, .. } => {
            let free = GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES);
            limits.map_or(free, |limits| free.limits(JointAxis::AngX, limits))
        }
        _ => return Err(Error::new("this runner lacks that kind of joint")),
    };
    let [first, second] = planar::frames(scene, joint).map(pose);
    let placed = builder.local_frame1(first).local_frame2(second);
    Ok(placed.contacts_enabled(false))
}

/// Rapier may be on another version of glam than the scenes are.
fn vector(vector: Vec2) -> Vector {
    Vector::from_array(vector.to_array())
}

fn pose((position, angle): (Vec2, f32)) -> Pose {
    Pose::new(vector(position), angle)
}
