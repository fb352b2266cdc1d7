//! A scene as a Jolt world.

use cairn_scene::{
    Body, BodyKind, BodyState, Error, Joint, JointKind, Quat, Scene, Shape, Simulation, Vec3,
    convert_all,
};
use oxijolt::{
    Activation, BodyId, BodySettings, FixedConstraintSettings, HingeConstraintSettings,
    PhysicsWorld, PointConstraintSettings, WorldSettings,
};

use crate::filters;

/// In kg/m³. The bindings give every shape this density.
const SHAPE_DENSITY: f32 = 1000.0;

// Jolt's buffers have fixed sizes. These are ample, and a step that fills one is an error.
const CONTACTS_PER_BODY: u32 = 16;
const LEAST_CONTACTS: u32 = 1 << 14;
const PAIRS_PER_CONTACT: u32 = 4;
const SCRATCH_BYTES_PER_CONTACT: u32 = 1024;

pub struct Jolt {
    world: PhysicsWorld,
    bodies: Vec<BodyId>,
}

impl Jolt {
    pub fn new(scene: &Scene, threads: u8) -> Result<Self, Error> {
        let (table, layers) = filters::layers(scene);
        let settings = world_settings(scene, threads).layers(table);
        let mut this = Self {
            world: PhysicsWorld::new(settings).map_err(Error::new)?,
            bodies: Vec::new(),
        };
        let shapes = convert_all("shapes", &scene.shapes, shape)?;
        let mut filters = layers.into_iter().zip(filters::groups(scene)?);
        this.bodies = convert_all("bodies", &scene.bodies, |body| {
            let (layer, group) = filters.next().expect("there is one for each body");
            let mut settings = body_settings(body).object_layer(layer);
            if let Some(group) = group {
                settings = settings.collision_group(group);
            }
            let settings = settings.allow_sleeping(scene.sleep);
            (this.add_body(&shapes[body.shape], &settings, body.density)).map_err(Error::new)
        })?;
        convert_all("joints", &scene.joints, |joint| this.add_joint(joint))?;
        // Jolt asks for this after many bodies are added one by one.
        this.world.optimize_broad_phase();
        Ok(this)
    }

    fn add_body(
        &mut self,
        shape: &oxijolt::Shape,
        settings: &BodySettings,
        density: f32,
    ) -> Result<BodyId, oxijolt::BodyError> {
        let id = self.world.create_body(shape, settings)?;
        let mut body = self.world.body_mut(id)?;
        // Only a dynamic body has a mass, and only a body tells what its shape weighs.
        if let Some(mass) = body.mass() {
            let mass = mass * density / SHAPE_DENSITY;
            body.set_shape(shape, Some(mass), Activation::Activate)?;
        }
        Ok(id)
    }

    fn add_joint(&mut self, joint: &Joint) -> Result<(), Error> {
        let [first, second] = joint.bodies.map(|index| self.bodies[index]);
        let anchor = joint.anchor.to_array().into();
        let [x, y] = [Vec3::X, Vec3::Y].map(|axis| vector(joint.basis(Vec3::X) * axis));
        let world = &mut self.world;
        let added = match joint.kind {
            JointKind::Ball => {
                let ball = PointConstraintSettings::new(anchor);
                world.create_constraint(first, second, &ball).map(drop)
            }
            JointKind::Hinge { limits, .. } => {
                let mut hinge = HingeConstraintSettings::new(anchor, x, y);
                if let Some([low, high]) = limits {
                    hinge = hinge.limits(low, high);
                }
                world.create_constraint(first, second, &hinge).map(drop)
            }
            JointKind::Fixed => {
                let fixed = FixedConstraintSettings::new(anchor, x, y);
                world.create_constraint(first, second, &fixed).map(drop)
            }
            _ => return Err(Error::new("this runner lacks that kind of joint")),
        };
        added.map_err(Error::new)
    }
}

impl Simulation for Jolt {
    fn engine(&self) -> &str {
        "jolt"
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        match self.world.step(dt).map_err(Error::new)?.is_complete() {
            true => Ok(()),
            false => Err(Error::new(
                "Jolt's buffers are full, so it dropped contacts",
            )),
        }
    }

    fn body(&self, index: usize) -> BodyState {
        let body = (self.world.body(self.bodies[index])).expect("no body is ever removed");
        BodyState::new(
            Vec3::from_array(body.position().into()),
            Quat::from_array(body.rotation().into()),
            Vec3::from_array(body.linear_velocity().into()),
            Vec3::from_array(body.angular_velocity().into()),
        )
    }
}

fn world_settings(scene: &Scene, threads: u8) -> WorldSettings {
    let moves = |body: &&Body| body.kind != BodyKind::Static;
    let contacts = CONTACTS_PER_BODY * scene.bodies.iter().filter(moves).count() as u32;
    let contacts = contacts.clamp(LEAST_CONTACTS, WorldSettings::MAX_CONTACT_CONSTRAINTS);
    let settings = WorldSettings::default()
        .gravity(vector(scene.gravity))
        .max_bodies(scene.bodies.len().max(1) as u32)
        .max_contact_constraints(contacts)
        .max_body_pairs(PAIRS_PER_CONTACT * contacts)
        .temp_allocator_size(SCRATCH_BYTES_PER_CONTACT * contacts);
    // The thread that steps works too.
    match threads - 1 {
        0 => settings.single_threaded(),
        workers => settings.worker_threads(workers.into()),
    }
}

/// Jolt's own rules for a pair's friction and restitution are the format's.
fn body_settings(body: &Body) -> BodySettings {
    let moving = |settings: BodySettings| {
        let settings = settings.linear_velocity(vector(body.velocity));
        settings.angular_velocity(vector(body.angular_velocity))
    };
    let settings = match body.kind {
        BodyKind::Dynamic => moving(BodySettings::new_dynamic()),
        // It needs some mass, and a mesh gives none.
        BodyKind::Kinematic => moving(BodySettings::new_kinematic().mass(1.0)),
        BodyKind::Static => BodySettings::new_static(),
    };
    settings
        .position(body.position.to_array().into())
        .rotation(body.rotation.normalize().to_array().into())
        .friction(body.friction)
        .restitution(body.restitution)
        .linear_damping(0.0)
        .angular_damping(0.0)
}

fn shape(shape: &Shape) -> Result<oxijolt::Shape, Error> {
    let vectors = |points: &[Vec3]| points.iter().copied().map(vector).collect::<Vec<_>>();
    let made = match shape {
        // Jolt's capsule must have a straight part.
        &Shape::Sphere { radius }
        | &Shape::Capsule {
            radius,
            length: 0.0,
        } => oxijolt::Shape::new_sphere(radius),
        &Shape::Capsule { radius, length } => oxijolt::Shape::new_capsule(length / 2.0, radius),
        Shape::Cuboid { size } => oxijolt::Shape::new_box(vector(size / 2.0)),
        Shape::Hull { points } => oxijolt::Shape::new_convex_hull(&vectors(points)),
        Shape::Mesh {
            vertices,
            triangles,
        } => oxijolt::Shape::new_mesh(&vectors(vertices), triangles).map(|(mesh, _slivers)| mesh),
        _ => return Err(Error::new("this runner lacks that kind of shape")),
    };
    made.map_err(Error::new)
}

fn vector(vector: Vec3) -> oxijolt::Vec3 {
    vector.to_array().into()
}
