//! All calls into Box3D's C interface.
//!
//! Box3D checks little in a release build. What makes these calls sound is that [`Box3d::new`]
//! validates the scene, and that no id or pointer leaves the [`Box3d`] that owns it.

use std::ffi::{CStr, c_char};
use std::ptr::{self, NonNull};

use boxddd_sys::ffi::*;
use cairn_peers::local_frames;
use cairn_scene::{
    Body, BodyKind, BodyState, Error, Joint, JointKind, Quat, Scene, Shape, Simulation, Vec3,
    convert_all,
};

/// Box3D has no default for this; its header recommends 4.
const SUBSTEPS: i32 = 4;

/// Box3D's own logger writes to stdout, where the report goes.
unsafe extern "C" fn log(message: *const c_char) {
    // SAFETY: Box3D passes a terminated string that outlives the call.
    let message = unsafe { CStr::from_ptr(message) };
    eprintln!("Box3D: {}", message.to_string_lossy());
}

pub struct Box3d {
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
    /// The world points into its meshes, so these are dropped after it.
    shapes: Vec<Geometry>,
}

impl Box3d {
    pub fn new(scene: &Scene, threads: u8) -> Result<Self, Error> {
        scene.validate()?;
        // SAFETY: it only stores the pointer, and no world is stepping.
        unsafe { b3SetLogFcn(Some(log)) };
        let shapes = convert_all("shapes", &scene.shapes, Geometry::new)?;
        // SAFETY: the definition is Box3D's own default, with plain values changed.
        let world = unsafe {
            b3CreateWorld(&b3WorldDef {
                gravity: vector(scene.gravity),
                enableSleep: scene.sleep,
                // Above 1, Box3D starts its own scheduler; at 1 it runs each task in place.
                workerCount: threads.into(),
                ..b3DefaultWorldDef()
            })
        };
        let mut this = Self {
            world,
            bodies: Vec::new(),
            shapes,
        };
        this.bodies = convert_all("bodies", &scene.bodies, |body| this.add_body(body))?;
        convert_all("joints", &scene.joints, |link| this.add_joint(scene, link))?;
        Ok(this)
    }

    fn add_body(&self, body: &Body) -> Result<b3BodyId, Error> {
        let geometry = &self.shapes[body.shape];
        if matches!(geometry, Geometry::Mesh(_)) && body.kind != BodyKind::Static {
            return Err(Error::new("Box3D collides a mesh only on a static body"));
        }
        // SAFETY: the world is alive, and the definitions are its defaults with finite values set.
        // Box3D copies each geometry but a mesh, which `self.shapes` keeps alive.
        unsafe {
            let mut def = b3DefaultBodyDef();
            def.type_ = match body.kind {
                BodyKind::Dynamic => b3BodyType_b3_dynamicBody,
                BodyKind::Kinematic => b3BodyType_b3_kinematicBody,
                BodyKind::Static => b3BodyType_b3_staticBody,
            };
            def.position = vector(body.position);
            def.rotation = quaternion(body.rotation.normalize());
            let id = b3CreateBody(self.world, &def);

            let mut def = b3DefaultShapeDef();
            def.density = body.density;
            def.baseMaterial.friction = body.friction;
            def.baseMaterial.restitution = body.restitution;
            def.filter.categoryBits = body.layers.into();
            def.filter.maskBits = body.mask.into();
            match geometry {
                Geometry::Sphere(sphere) => b3CreateSphereShape(id, &def, sphere),
                Geometry::Capsule(capsule) => b3CreateCapsuleShape(id, &def, capsule),
                // The hull's arrays follow its header, so the pointer must cover the whole box.
                Geometry::Cuboid(hull) => b3CreateHullShape(id, &def, (&raw const **hull).cast()),
                Geometry::Hull(hull) => b3CreateHullShape(id, &def, hull.as_ptr()),
                Geometry::Mesh(mesh) => {
                    b3CreateMeshShape(id, &def, mesh.as_ptr(), vector(Vec3::ONE))
                }
            };

            // Only now, or Box3D would take the velocity for that of the shape's origin.
            b3Body_SetLinearVelocity(id, vector(body.velocity));
            b3Body_SetAngularVelocity(id, vector(body.angular_velocity));
            Ok(id)
        }
    }

    fn add_joint(&self, scene: &Scene, joint: &Joint) -> Result<b3JointId, Error> {
        let frames = local_frames(scene, joint, Vec3::Z).map(|(anchor, basis)| b3Transform {
            p: vector(anchor),
            q: quaternion(basis),
        });
        let place = |base: &mut b3JointDef| {
            [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|index| self.bodies[index]);
            [base.localFrameA, base.localFrameB] = frames;
            base.collideConnected = false;
        };
        // SAFETY: the two bodies differ and are in this world, and the frames are unit and finite.
        unsafe {
            match joint.kind {
                JointKind::Ball => {
                    let mut def = b3DefaultSphericalJointDef();
                    place(&mut def.base);
                    Ok(b3CreateSphericalJoint(self.world, &def))
                }
                JointKind::Hinge { limits, .. } => {
                    let mut def = b3DefaultRevoluteJointDef();
                    place(&mut def.base);
                    def.enableLimit = limits.is_some();
                    [def.lowerAngle, def.upperAngle] = limits.unwrap_or_default();
                    Ok(b3CreateRevoluteJoint(self.world, &def))
                }
                JointKind::Fixed => {
                    let mut def = b3DefaultWeldJointDef();
                    place(&mut def.base);
                    Ok(b3CreateWeldJoint(self.world, &def))
                }
                _ => Err(Error::new("this runner lacks that kind of joint")),
            }
        }
    }
}

impl Simulation for Box3d {
    fn engine(&self) -> &str {
        "box3d"
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        // SAFETY: the world is alive, and `&mut self` keeps every other call out meanwhile.
        unsafe { b3World_Step(self.world, dt, SUBSTEPS) };
        Ok(())
    }

    fn body(&self, index: usize) -> BodyState {
        let id = self.bodies[index];
        let ours = |b3Vec3 { x, y, z }| Vec3::new(x, y, z);
        // SAFETY: no body is destroyed before the world is.
        unsafe {
            let b3Transform { p, q } = b3Body_GetTransform(id);
            BodyState::new(
                ours(p),
                Quat::from_xyzw(q.v.x, q.v.y, q.v.z, q.s),
                ours(b3Body_GetLinearVelocity(id)),
                ours(b3Body_GetAngularVelocity(id)),
            )
        }
    }
}

impl Drop for Box3d {
    fn drop(&mut self) {
        // SAFETY: the world was created in `new`, and is destroyed only here.
        unsafe { b3DestroyWorld(self.world) };
    }
}

/// A shape in the form that Box3D attaches to bodies.
enum Geometry {
    Sphere(b3Sphere),
    Capsule(b3Capsule),
    Cuboid(Box<b3BoxHull>),
    Hull(NonNull<b3HullData>),
    Mesh(NonNull<b3MeshData>),
}

impl Geometry {
    fn new(shape: &Shape) -> Result<Self, Error> {
        let vectors = |points: &[Vec3]| points.iter().copied().map(vector).collect::<Vec<_>>();
        let refused = || Error::new(format!("Box3D cannot make this {}", shape.kind()));
        match shape {
            &Shape::Sphere { radius } => {
                let center = vector(Vec3::ZERO);
                Ok(Self::Sphere(b3Sphere { center, radius }))
            }
            &Shape::Capsule { radius, length } => Ok(Self::Capsule(b3Capsule {
                center1: vector(Vec3::NEG_Y * length / 2.0),
                center2: vector(Vec3::Y * length / 2.0),
                radius,
            })),
            Shape::Cuboid { size } => {
                let half = size / 2.0;
                // SAFETY: it takes and returns plain values.
                let hull = unsafe { b3MakeBoxHull(half.x, half.y, half.z) };
                Ok(Self::Cuboid(Box::new(hull)))
            }
            Shape::Hull { points } => {
                let (points, count) = (vectors(points), points.len() as i32);
                // SAFETY: `count` points are there to read, and Box3D keeps no pointer to them.
                let hull = unsafe { b3CreateHull(points.as_ptr(), count, count) };
                NonNull::new(hull).map(Self::Hull).ok_or_else(refused)
            }
            Shape::Mesh {
                vertices,
                triangles,
            } => {
                let mut vertices = vectors(vertices);
                let mut indices: Vec<_> = triangles.iter().flatten().map(|&i| i as i32).collect();
                let def = b3MeshDef {
                    vertices: vertices.as_mut_ptr(),
                    vertexCount: vertices.len() as i32,
                    indices: indices.as_mut_ptr(),
                    triangleCount: triangles.len() as i32,
                    materialIndices: ptr::null_mut(),
                    weldVertices: false,
                    weldTolerance: 0.0,
                    useMedianSplit: false,
                    // As in Box3D's own mesh builders.
                    identifyEdges: true,
                };
                // SAFETY: the counts are the arrays' lengths, each index is of a vertex, and Box3D
                // copies both arrays. A capacity of 0 asks for no list of degenerate triangles.
                let mesh = unsafe { b3CreateMesh(&def, ptr::null_mut(), 0) };
                NonNull::new(mesh).map(Self::Mesh).ok_or_else(refused)
            }
            _ => Err(Error::new("this runner lacks that kind of shape")),
        }
    }
}

impl Drop for Geometry {
    fn drop(&mut self) {
        // SAFETY: each pointer is from the matching constructor, and no world still uses it.
        unsafe {
            match *self {
                Self::Hull(hull) => b3DestroyHull(hull.as_ptr()),
                Self::Mesh(mesh) => b3DestroyMesh(mesh.as_ptr()),
                Self::Sphere(_) | Self::Capsule(_) | Self::Cuboid(_) => {}
            }
        }
    }
}

fn vector(Vec3 { x, y, z }: Vec3) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn quaternion(rotation: Quat) -> b3Quat {
    b3Quat {
        v: vector(rotation.xyz()),
        s: rotation.w,
    }
}
