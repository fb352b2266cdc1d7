//! All calls into Box2D's C interface.
//!
//! Box2D checks little in a release build. What makes these calls sound is that [`Box2d::new`]
//! validates the scene, and that no id leaves the [`Box2d`] that owns it.

use std::f32::consts::PI;
use std::ffi::{CStr, c_char};

use boxdd_sys::ffi::*;
use cairn_peers::planar;
use cairn_scene::{
    Body, BodyKind, BodyState, Error, Joint, JointKind, Scene, Shape, Simulation, Vec2, convert_all,
};

/// Box2D has no default for this; its header recommends 4.
const SUBSTEPS: i32 = 4;

/// Box2D's linear slop, in m. It takes no segment that is not longer.
const SLOP: f32 = 0.005;

/// The widest limit that Box2D takes for a hinge, in rad.
const WIDEST_LIMIT: f32 = 0.99 * PI;

/// Box2D's own logger writes to stdout, where the report goes.
unsafe extern "C" fn log(message: *const c_char) {
    // SAFETY: Box2D passes a terminated string that outlives the call.
    let message = unsafe { CStr::from_ptr(message) };
    eprintln!("Box2D: {}", message.to_string_lossy());
}

pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

impl Box2d {
    pub fn new(scene: &Scene, threads: u8) -> Result<Self, Error> {
        planar::check(scene)?;
        // SAFETY: it only stores the pointer, and no world is stepping.
        unsafe { b2SetLogFcn(Some(log)) };
        let shapes = convert_all("shapes", &scene.shapes, Geometry::new)?;
        // SAFETY: the definition is Box2D's own default, with plain values changed.
        let world = unsafe {
            b2CreateWorld(&b2WorldDef {
                gravity: vector(scene.gravity.truncate()),
                enableSleep: scene.sleep,
                // Above 1, Box2D starts its own scheduler; at 1 it runs each task in place.
                workerCount: threads.into(),
                ..b2DefaultWorldDef()
            })
        };
        let mut this = Self {
            world,
            bodies: Vec::new(),
        };
        let add_body = |body: &Body| this.add_body(body, &shapes[body.shape]);
        this.bodies = convert_all("bodies", &scene.bodies, add_body)?;
        convert_all("joints", &scene.joints, |link| this.add_joint(scene, link))?;
        Ok(this)
    }

    fn add_body(&self, body: &Body, geometry: &Geometry) -> Result<b2BodyId, Error> {
        if matches!(geometry, Geometry::Chain(_)) && body.kind == BodyKind::Dynamic {
            return Err(Error::new("Box2D gives a polyline no mass"));
        }
        // SAFETY: the world is alive, and the definitions are its defaults with finite values set.
        // A chain has at least four points and one material, and Box2D copies every geometry.
        unsafe {
            let mut def = b2DefaultBodyDef();
            def.type_ = match body.kind {
                BodyKind::Dynamic => b2BodyType_b2_dynamicBody,
                BodyKind::Kinematic => b2BodyType_b2_kinematicBody,
                BodyKind::Static => b2BodyType_b2_staticBody,
            };
            def.position = vector(body.position.truncate());
            def.rotation = rotation(body.angle);
            let id = b2CreateBody(self.world, &def);

            let mut def = b2DefaultShapeDef();
            def.density = body.density;
            def.material.friction = body.friction;
            def.material.restitution = body.restitution;
            def.filter.categoryBits = body.layers.into();
            def.filter.maskBits = body.mask.into();
            // As its header advises for many static shapes. Those that move still look for pairs.
            def.invokeContactCreation = false;
            match geometry {
                Geometry::Circle(circle) => _ = b2CreateCircleShape(id, &def, circle),
                Geometry::Capsule(capsule) => _ = b2CreateCapsuleShape(id, &def, capsule),
                Geometry::Polygons(polygons) => {
                    for polygon in polygons {
                        b2CreatePolygonShape(id, &def, polygon);
                    }
                }
                Geometry::Chain(points) => {
                    let chain = b2ChainDef {
                        points: points.as_ptr(),
                        count: points.len() as i32,
                        materials: &def.material,
                        materialCount: 1,
                        filter: def.filter,
                        ..b2DefaultChainDef()
                    };
                    b2CreateChain(id, &chain);
                }
            }

            // Only now, or Box2D would take the velocity for that of the shape's origin.
            b2Body_SetLinearVelocity(id, vector(body.velocity.truncate()));
            b2Body_SetAngularVelocity(id, body.angular_velocity.z);
            Ok(id)
        }
    }

    fn add_joint(&self, scene: &Scene, joint: &Joint) -> Result<b2JointId, Error> {
        let frames = planar::frames(scene, joint).map(|(anchor, angle)| b2Transform {
            p: vector(anchor),
            q: rotation(angle),
        });
        let place = |base: &mut b2JointDef| {
            [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|index| self.bodies[index]);
            [base.localFrameA, base.localFrameB] = frames;
            base.collideConnected = false;
        };
        // SAFETY: the two bodies differ and are in this world, and the frames are unit and finite.
        unsafe {
            match joint.kind {
                JointKind::Hinge { limits, .. } => {
                    let [low, high] = limits.unwrap_or_default();
                    if high.max(-low) > WIDEST_LIMIT {
                        return Err(Error::new("Box2D takes limits within ±0.99π"));
                    }
                    let mut def = b2DefaultRevoluteJointDef();
                    place(&mut def.base);
                    def.enableLimit = limits.is_some();
                    (def.lowerAngle, def.upperAngle) = (low, high);
                    Ok(b2CreateRevoluteJoint(self.world, &def))
                }
                JointKind::Fixed => {
                    let mut def = b2DefaultWeldJointDef();
                    place(&mut def.base);
                    Ok(b2CreateWeldJoint(self.world, &def))
                }
                _ => Err(Error::new("this runner lacks that kind of joint")),
            }
        }
    }
}

impl Simulation for Box2d {
    fn engine(&self) -> &str {
        "box2d"
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        // SAFETY: the world is alive, and `&mut self` keeps every other call out meanwhile.
        unsafe { b2World_Step(self.world, dt, SUBSTEPS) };
        Ok(())
    }

    fn body(&self, index: usize) -> BodyState {
        let id = self.bodies[index];
        let ours = |b2Vec2 { x, y }| Vec2::new(x, y);
        // SAFETY: no body is destroyed before the world is.
        unsafe {
            let b2Transform { p, q } = b2Body_GetTransform(id);
            planar::state(
                ours(p),
                q.s.atan2(q.c),
                ours(b2Body_GetLinearVelocity(id)),
                b2Body_GetAngularVelocity(id),
            )
        }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world was created in `new`, and is destroyed only here.
        unsafe { b2DestroyWorld(self.world) };
    }
}

/// A shape in the form that Box2D attaches to bodies.
enum Geometry {
    Circle(b2Circle),
    Capsule(b2Capsule),
    Polygons(Vec<b2Polygon>),
    /// With a ghost vertex at each end.
    Chain(Vec<b2Vec2>),
}

impl Geometry {
    fn new(shape: &Shape) -> Result<Self, Error> {
        let center = vector(Vec2::ZERO);
        Ok(match *shape {
            Shape::Circle { radius } => Self::Circle(b2Circle { center, radius }),
            Shape::Stadium { radius, length } if length <= SLOP => {
                Self::Circle(b2Circle { center, radius })
            }
            Shape::Stadium { radius, length } => Self::Capsule(b2Capsule {
                center1: vector(Vec2::NEG_Y * length / 2.0),
                center2: vector(Vec2::Y * length / 2.0),
                radius,
            }),
            Shape::Rectangle { size } => {
                // SAFETY: it takes and returns plain values.
                Self::Polygons(vec![unsafe { b2MakeBox(size.x / 2.0, size.y / 2.0) }])
            }
            Shape::Polygon { ref points } => Self::Polygons(vec![polygon(points)?]),
            Shape::Compound { ref polygons } => {
                Self::Polygons(convert_all("polygons", polygons, |points| polygon(points))?)
            }
            Shape::Polyline { ref points } => Self::Chain(chain(points)?),
            _ => return Err(Error::new("this runner lacks that kind of shape")),
        })
    }
}

fn polygon(points: &[Vec2]) -> Result<b2Polygon, Error> {
    let points = Vec::from_iter(points.iter().copied().map(vector));
    // SAFETY: that many points are there to read. If they are too many, the hull is empty.
    let hull = unsafe { b2ComputeHull(points.as_ptr(), points.len() as i32) };
    if hull.count == 0 {
        return Err(Error::new(
            "Box2D needs 3 to 8 points that enclose an area for a polygon",
        ));
    }
    // SAFETY: the hull is Box2D's own, and is not empty.
    Ok(unsafe { b2MakePolygon(&hull, 0.0) })
}

/// The ghost vertices go on around a loop, and straight on from loose ends.
fn chain(points: &[Vec2]) -> Result<Vec<b2Vec2>, Error> {
    if points.windows(2).any(|at| at[0].distance(at[1]) <= SLOP) {
        return Err(Error::new(
            "Box2D needs a polyline's points over 5 mm apart",
        ));
    }
    let last = points.len() - 1;
    let [before, after] = match points[0] == points[last] {
        true => [points[last - 1], points[1]],
        false => [(0, 1), (last, last - 1)].map(|(end, next)| 2.0 * points[end] - points[next]),
    };
    let all = [&[before], points, &[after]].concat();
    Ok(all.into_iter().map(vector).collect())
}

fn vector(Vec2 { x, y }: Vec2) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn rotation(angle: f32) -> b2Rot {
    let (s, c) = angle.sin_cos();
    b2Rot { c, s }
}
