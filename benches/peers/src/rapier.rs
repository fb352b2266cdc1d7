//! Loads a scene into Rapier, at its defaults but for what the format lays down.

use cairn_scene::{
    Body, BodyKind, BodyState, Error, Joint, JointKind, Quat, Scene, Shape, Simulation, Vec3,
    convert_all,
};
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, GenericJointBuilder, Group, InteractionGroups,
    InteractionTestMode, JointAxesMask, JointAxis, PhysicsWorld, Pose, RigidBodyBuilder,
    RigidBodyHandle, Rotation, SharedShape, Vector,
};

use crate::local_frames;

/// A Rapier world built from a scene.
pub struct Rapier {
    /// To be stepped by [`Simulation::step`].
    pub world: PhysicsWorld,
    /// For each of the scene's bodies.
    pub bodies: Vec<RigidBodyHandle>,
}

impl Rapier {
    /// It steps on the threads of [`start_threads`].
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(scene.gravity);
        let shapes = convert_all("shapes", &scene.shapes, shape)?;
        let add_body = |body: &Body| {
            let collider = collider(body, shapes[body.shape].clone());
            let body = rigid_body(body).can_sleep(scene.sleep);
            world.insert(body, collider).0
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
        "rapier"
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.world.integration_parameters.dt = dt;
        self.world.step();
        Ok(())
    }

    fn body(&self, index: usize) -> BodyState {
        let body = &self.world.bodies[self.bodies[index]];
        BodyState::new(
            body.translation().to_array().into(),
            Quat::from_array(body.rotation().to_array()),
            body.linvel().to_array().into(),
            body.angvel().to_array().into(),
        )
    }
}

/// Makes this thread one of the pool, so that no step waits to be handed over and back.
#[cfg(not(target_arch = "wasm32"))]
pub fn start_threads(threads: u8) -> Result<(), Error> {
    let pool = rapier3d::rayon::ThreadPoolBuilder::new().num_threads(threads.into());
    pool.use_current_thread().build_global().map_err(Error::new)
}

fn shape(shape: &Shape) -> Result<SharedShape, Error> {
    let vectors = |points: &[Vec3]| points.iter().copied().map(vector).collect::<Vec<_>>();
    match shape {
        Shape::Sphere { radius } => Ok(SharedShape::ball(*radius)),
        Shape::Cuboid { size } => {
            let half = size / 2.0;
            Ok(SharedShape::cuboid(half.x, half.y, half.z))
        }
        Shape::Capsule { radius, length } => Ok(SharedShape::capsule_y(length / 2.0, *radius)),
        Shape::Hull { points } => SharedShape::convex_hull(&vectors(points))
            .ok_or_else(|| Error::new("Rapier cannot make a hull of these points")),
        Shape::Mesh {
            vertices,
            triangles,
        } => SharedShape::trimesh(vectors(vertices), triangles.clone()).map_err(Error::new),
        _ => Err(Error::new("this runner lacks that kind of shape")),
    }
}

fn rigid_body(body: &Body) -> RigidBodyBuilder {
    let moving = |builder: RigidBodyBuilder| {
        let builder = builder.linvel(vector(body.velocity));
        builder.angvel(vector(body.angular_velocity))
    };
    let builder = match body.kind {
        BodyKind::Dynamic => moving(RigidBodyBuilder::dynamic()),
        BodyKind::Kinematic => moving(RigidBodyBuilder::kinematic_velocity_based()),
        BodyKind::Static => RigidBodyBuilder::fixed(),
    };
    builder.pose(pose((body.position, body.rotation.normalize())))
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
        JointKind::Ball => GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES),
        JointKind::Fixed => GenericJointBuilder::new(JointAxesMask::LOCKED_FIXED_AXES),
        JointKind::Hinge { limits, .. } => {
            let free = GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES);
            limits.map_or(free, |limits| free.limits(JointAxis::AngX, limits))
        }
        _ => return Err(Error::new("this runner lacks that kind of joint")),
    };
    let [first, second] = local_frames(scene, joint, Vec3::X).map(pose);
    let placed = builder.local_frame1(first).local_frame2(second);
    Ok(placed.contacts_enabled(false))
}

/// Rapier may be on another version of glam than the scenes are.
pub fn vector(vector: Vec3) -> Vector {
    Vector::from_array(vector.to_array())
}

fn pose((position, rotation): (Vec3, Quat)) -> Pose {
    Pose::from_parts(vector(position), Rotation::from_array(rotation.to_array()))
}
