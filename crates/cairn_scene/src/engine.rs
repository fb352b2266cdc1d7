//! Loads a scene into Cairn.

use cairn_math::glam::{Quat, Vec2, Vec3};
use cairn_solver::{
    self as cairn, BodyDef, BodyId, Collider, Executor, JointDef, JointId, SingleThread,
    ThreadPool, World,
};

use crate::error::convert_all;
use crate::{Body, BodyKind, BodyState, Error, Joint, JointKind, Scene, Shape, Simulation};

/// A Cairn [`World`] built from a scene, at the engine's default settings.
pub struct CairnSimulation {
    world: World,
    bodies: Vec<BodyId>,
    joints: Vec<JointId>,
    executor: Box<dyn Executor + Send>,
}

impl CairnSimulation {
    /// Builds the world, to be stepped on one thread.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        scene.validate()?;
        let (mut world, hinge_axis) = match scene.planar {
            true => (World::planar(), Vec3::Z),
            false => (World::new(), Vec3::X),
        };
        let mut settings = world.settings().clone();
        (settings.gravity, settings.sleeping) = (scene.gravity, scene.sleep);
        let applied = world.set_settings(settings);
        applied.map_err(|error| Error::new(error).in_field("gravity"))?;

        let shapes = convert_all("shapes", &scene.shapes, shape)?;
        let bodies = convert_all("bodies", &scene.bodies, |body| {
            let def = body_def(body, shapes[body.shape].clone());
            world.add_body(&def).map_err(Error::new)
        })?;
        let joints = convert_all("joints", &scene.joints, |joint| {
            add_joint(&mut world, joint, hinge_axis, &bodies).map_err(Error::new)
        })?;
        Ok(Self {
            world,
            bodies,
            joints,
            executor: Box::new(SingleThread),
        })
    }

    /// Steps on this many threads, the caller's included. The results are the same for any number.
    pub fn with_threads(mut self, threads: usize) -> Result<Self, Error> {
        let failed = |error| Error::new(format!("cannot start {threads} threads: {error}"));
        self.executor = match threads {
            0 => return Err(Error::new("a step needs at least one thread")),
            1 => Box::new(SingleThread),
            _ => Box::new(ThreadPool::new(threads).map_err(failed)?),
        };
        Ok(self)
    }

    /// The world, for its contacts, forces and statistics.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change its settings or its bodies. A removed body is recorded as NaN.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The world's id for each of [`Scene::bodies`].
    pub fn body_ids(&self) -> &[BodyId] {
        &self.bodies
    }

    /// The world's id for each of [`Scene::joints`].
    pub fn joint_ids(&self) -> &[JointId] {
        &self.joints
    }
}

impl Simulation for CairnSimulation {
    fn engine(&self) -> &str {
        "cairn"
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.world.step_on(dt, &*self.executor).map_err(Error::new)
    }

    fn body(&self, index: usize) -> BodyState {
        match self.world.body(self.bodies[index]) {
            Some(state) => BodyState {
                position: state.position,
                rotation: state.rotation,
                velocity: state.linear_velocity,
                angular_velocity: state.angular_velocity,
            },
            None => BodyState::new(Vec3::NAN, Quat::NAN, Vec3::NAN, Vec3::NAN),
        }
    }
}

fn shape(shape: &Shape) -> Result<cairn::Shape, Error> {
    let converted = match *shape {
        Shape::Sphere { radius } => cairn::Shape::sphere(radius),
        Shape::Cuboid { size } => cairn::Shape::cuboid(size.x, size.y, size.z),
        Shape::Capsule { radius, length } => cairn::Shape::capsule(radius, length),
        Shape::Hull { ref points } => cairn::Shape::hull(points).map_err(Error::new)?,
        Shape::Mesh {
            ref vertices,
            ref triangles,
        } => cairn::Shape::mesh(vertices, triangles).map_err(Error::new)?,
        Shape::Circle { radius } => cairn::Shape::circle(radius),
        Shape::Rectangle { size } => cairn::Shape::rectangle(size.x, size.y),
        Shape::Stadium { radius, length } => cairn::Shape::stadium(radius, length),
        Shape::Polygon { ref points } => cairn::Shape::polygon(points).map_err(Error::new)?,
        Shape::Polyline { ref points } => polyline(points)?,
        Shape::Compound { ref polygons } => compound(polygons)?,
    };
    converted.validate().map_err(Error::new)?;
    Ok(converted)
}

fn polyline(points: &[Vec2]) -> Result<cairn::Shape, Error> {
    let segments = Vec::from_iter((1..points.len() as u32).map(|end| [end - 1, end]));
    cairn::Shape::polyline(points, &segments).map_err(Error::new)
}

fn compound(polygons: &[Vec<Vec2>]) -> Result<cairn::Shape, Error> {
    let parts = convert_all("polygons", polygons, |points| {
        let polygon = cairn::Shape::polygon(points).map_err(Error::new)?;
        Ok((polygon, Vec3::ZERO, Quat::IDENTITY))
    })?;
    cairn::Shape::compound(&parts).map_err(Error::new)
}

fn body_def(body: &Body, shape: cairn::Shape) -> BodyDef {
    let mut collider = Collider::new(shape)
        .with_friction(body.friction)
        .with_restitution(body.restitution)
        .with_layers(body.layers, body.mask);
    // Only a body that is not dynamic can have none, and its mass plays no part.
    if body.density > 0.0 {
        collider.density = body.density;
    }
    let kind = match body.kind {
        BodyKind::Dynamic => cairn::BodyKind::Dynamic,
        BodyKind::Static => cairn::BodyKind::Static,
        BodyKind::Kinematic => cairn::BodyKind::Kinematic,
    };
    BodyDef::new(kind)
        .with_collider(collider)
        .with_position(body.position)
        .with_rotation(body.orientation())
        .with_linear_velocity(body.velocity)
        .with_angular_velocity(body.angular_velocity)
}

/// `hinge_axis` is the axis of a joint's frame that this world's hinges turn about.
fn add_joint(
    world: &mut World,
    joint: &Joint,
    hinge_axis: Vec3,
    ids: &[BodyId],
) -> Result<JointId, cairn::Error> {
    let kind = match joint.kind {
        JointKind::Ball => cairn::JointKind::ball(),
        JointKind::Hinge { limits, .. } => match limits {
            Some([low, high]) => cairn::JointKind::limited_hinge(low, high),
            None => cairn::JointKind::hinge(),
        },
        JointKind::Fixed => cairn::JointKind::Fixed,
    };
    let [first, second] = joint.bodies.map(|index| ids[index]);
    let frame_on = |body| world.joint_frame(body, joint.anchor, joint.basis(hinge_axis));
    let def = JointDef::new(kind, first, second).with_frames(frame_on(first)?, frame_on(second)?);
    world.add_joint(&def)
}
