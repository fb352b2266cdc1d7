//! What a scene file holds.

use cairn_math::glam::{Quat, Vec2, Vec3};
use cairn_math::sin_cos;

/// The newest format version that this crate reads. It writes the oldest that can hold the scene.
pub const VERSION: u32 = 2;

/// The version that brought `dimensions`.
pub(crate) const FIRST_PLANAR_VERSION: u32 = 2;

/// Bodies and joints, and how long to simulate them. Units are m, kg, s and rad; y is up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// Whether it has two dimensions. See [`Scene::planar`].
    pub planar: bool,
    /// Steps to run.
    pub steps: u32,
    /// Length of a step, in s.
    pub dt: f32,
    /// In m/s².
    pub gravity: Vec3,
    /// Whether bodies may sleep. If not, every body is solved at every step.
    pub sleep: bool,
    /// Steps between recorded frames. With 0, only the last step is recorded.
    pub record_every: u32,
    /// Bodies refer to these by index.
    pub shapes: Vec<Shape>,
    /// Joints and frames refer to these by index.
    pub bodies: Vec<Body>,
    /// Joined bodies do not collide with each other.
    pub joints: Vec<Joint>,
}

impl Scene {
    /// An empty scene at 60 steps a second, under Earth's gravity.
    pub fn new(steps: u32) -> Self {
        Self {
            planar: false,
            steps,
            dt: 1.0 / 60.0,
            gravity: Vec3::new(0.0, -9.81, 0.0),
            sleep: true,
            record_every: 0,
            shapes: Vec::new(),
            bodies: Vec::new(),
            joints: Vec::new(),
        }
    }

    /// The same in two dimensions.
    ///
    /// It lies in the plane z = 0, so every position, velocity and anchor has a z of 0, as gravity
    /// does. Bodies are turned by [`Body::angle`] and spin about z. Joints are fixed, or are hinges
    /// about [`Vec3::Z`].
    ///
    /// ```
    /// use cairn_scene::{Body, Scene, Shape, Vec2};
    ///
    /// let mut scene = Scene::planar(60);
    /// let disc = scene.add_shape(Shape::Circle { radius: 0.5 });
    /// scene.add_body(Body::new(disc, Vec2::new(1.0, 10.0).extend(0.0)));
    /// assert!(scene.to_json()?.contains(r#""position": [1.0, 10.0]"#));
    /// # Ok::<(), cairn_scene::Error>(())
    /// ```
    pub fn planar(steps: u32) -> Self {
        Self {
            planar: true,
            ..Self::new(steps)
        }
    }

    /// Appends a shape and returns its index.
    pub fn add_shape(&mut self, shape: Shape) -> usize {
        self.shapes.push(shape);
        self.shapes.len() - 1
    }

    /// Appends a body and returns its index.
    pub fn add_body(&mut self, body: Body) -> usize {
        self.bodies.push(body);
        self.bodies.len() - 1
    }

    pub(crate) fn dimensions(&self) -> usize {
        if self.planar { 2 } else { 3 }
    }

    /// The steps from one frame to the next. The last frame may come sooner.
    pub(crate) fn frame_interval(&self) -> u32 {
        match self.record_every {
            0 => self.steps,
            every => every,
        }
    }
}

/// A body's geometry, in its own axes. Lengths are in m.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A ball about the origin.
    Sphere {
        /// From the centre to the surface.
        radius: f32,
    },
    /// A box about the origin.
    Cuboid {
        /// Full lengths.
        size: Vec3,
    },
    /// A rod with round ends, along y.
    Capsule {
        /// Of the rod and its ends.
        radius: f32,
        /// Of the straight part; may be 0.
        length: f32,
    },
    /// The convex hull of some points.
    Hull {
        /// At least four.
        points: Vec<Vec3>,
    },
    /// A surface of triangles.
    Mesh {
        /// The triangles' corners.
        vertices: Vec<Vec3>,
        /// Indices of vertices, counter-clockwise seen from outside.
        triangles: Vec<[u32; 3]>,
    },
    /// In the plane: a disc about the origin.
    Circle {
        /// From the centre to the rim.
        radius: f32,
    },
    /// In the plane: a rectangle about the origin.
    Rectangle {
        /// Full lengths.
        size: Vec2,
    },
    /// In the plane: a bar with round ends, along y. A file calls it a `capsule`.
    Stadium {
        /// Of its ends.
        radius: f32,
        /// Of the straight part; may be 0.
        length: f32,
    },
    /// In the plane: the convex hull of some points.
    Polygon {
        /// At least three.
        points: Vec<Vec2>,
    },
    /// In the plane: the line through some points, closed if it ends where it began.
    Polyline {
        /// At least two, counter-clockwise around what is solid.
        points: Vec<Vec2>,
    },
    /// In the plane: convex polygons that move as one.
    Compound {
        /// The points of each, as for [`Shape::Polygon`].
        polygons: Vec<Vec<Vec2>>,
    },
}

impl Shape {
    /// The shape's `kind` in a file, such as `"cuboid"`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Sphere { .. } => "sphere",
            Self::Cuboid { .. } => "cuboid",
            Self::Capsule { .. } | Self::Stadium { .. } => "capsule",
            Self::Hull { .. } => "hull",
            Self::Mesh { .. } => "mesh",
            Self::Circle { .. } => "circle",
            Self::Rectangle { .. } => "rectangle",
            Self::Polygon { .. } => "polygon",
            Self::Polyline { .. } => "polyline",
            Self::Compound { .. } => "compound",
        }
    }

    pub(crate) fn dimensions(&self) -> usize {
        match self {
            Self::Sphere { .. }
            | Self::Cuboid { .. }
            | Self::Capsule { .. }
            | Self::Hull { .. }
            | Self::Mesh { .. } => 3,
            Self::Circle { .. }
            | Self::Rectangle { .. }
            | Self::Stadium { .. }
            | Self::Polygon { .. }
            | Self::Polyline { .. }
            | Self::Compound { .. } => 2,
        }
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BodyKind {
    /// Gravity, contacts and joints.
    #[default]
    Dynamic,
    /// Nothing. Its velocities are ignored.
    Static,
    /// Its own velocities, which nothing changes.
    Kinematic,
}

impl BodyKind {
    pub(crate) const ALL: [Self; 3] = [Self::Dynamic, Self::Static, Self::Kinematic];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Dynamic => "dynamic",
            Self::Static => "static",
            Self::Kinematic => "kinematic",
        }
    }
}

/// A body as it is before the first step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// An index into [`Scene::shapes`].
    pub shape: usize,
    /// Of the shape's origin, in m.
    pub position: Vec3,
    /// Need not be of unit length: runners normalise it. In a planar scene, the identity.
    pub rotation: Quat,
    /// What turns it in a planar scene: counter-clockwise, in rad. In any other, 0.
    // A quaternion could not give a file's angle back exactly.
    pub angle: f32,
    /// Of the centre of mass, in m/s.
    pub velocity: Vec3,
    /// In world axes, in rad/s.
    pub angular_velocity: Vec3,
    /// In kg/m³, or kg/m² in a planar scene. Only a dynamic body needs one above 0.
    pub density: f32,
    /// Static and kinetic. A pair uses the geometric mean.
    pub friction: f32,
    /// A pair uses the larger.
    pub restitution: f32,
    /// Two bodies collide when each one's `layers` has a bit of the other's `mask`.
    pub layers: u32,
    /// The layers that it collides with.
    pub mask: u32,
}

impl Body {
    /// A dynamic body at rest, as dense as water.
    pub fn new(shape: usize, position: Vec3) -> Self {
        Self {
            kind: BodyKind::Dynamic,
            shape,
            position,
            rotation: Quat::IDENTITY,
            angle: 0.0,
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            density: 1000.0,
            friction: 0.6,
            restitution: 0.0,
            layers: 1,
            mask: u32::MAX,
        }
    }

    /// The same body, of another kind.
    #[must_use]
    pub fn with_kind(self, kind: BodyKind) -> Self {
        Self { kind, ..self }
    }

    /// Its [`rotation`](Self::rotation), or the turn about z by its [`angle`](Self::angle), with
    /// the same bits on every platform.
    pub fn orientation(&self) -> Quat {
        if self.angle == 0.0 {
            return self.rotation;
        }
        let (sine, cosine) = sin_cos(0.5 * self.angle);
        Quat::from_xyzw(0.0, 0.0, sine, cosine)
    }
}

/// A link between two bodies, given in world space at their starting poses.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// The motion that it leaves free.
    pub kind: JointKind,
    /// Indices into [`Scene::bodies`].
    pub bodies: [usize; 2],
    /// The point that the bodies share, in m.
    pub anchor: Vec3,
}

impl Joint {
    /// Joins two bodies at a point.
    pub fn new(kind: JointKind, bodies: [usize; 2], anchor: Vec3) -> Self {
        Self {
            kind,
            bodies,
            anchor,
        }
    }

    /// World axes for the joint, in which the unit vector `hinge_axis` lies along the hinge.
    /// Engines differ in which of a frame's axes they turn about.
    pub fn basis(&self, hinge_axis: Vec3) -> Quat {
        match self.kind {
            JointKind::Hinge { axis, .. } => shortest_turn(hinge_axis, axis.normalize()),
            JointKind::Ball | JointKind::Fixed => Quat::IDENTITY,
        }
    }
}

/// Unlike `Quat::from_rotation_arc`, this keeps its precision when the vectors nearly agree or
/// nearly oppose, and rounds alike on every platform.
fn shortest_turn(from: Vec3, to: Vec3) -> Quat {
    let (from, to) = (from.as_dvec3(), to.as_dvec3().normalize());
    match (from + to).try_normalize() {
        Some(halfway) => {
            let [x, y, z] = from.cross(halfway).as_vec3().to_array();
            Quat::from_xyzw(x, y, z, from.dot(halfway) as f32)
        }
        None => {
            let across = from.any_orthonormal_vector().as_vec3();
            Quat::from_xyzw(across.x, across.y, across.z, 0.0)
        }
    }
}

/// The motion that a joint leaves free.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// Any turn about the anchor.
    Ball,
    /// A turn about one axis. Make one with [`JointKind::hinge`].
    #[non_exhaustive]
    Hinge {
        /// Need not be of unit length.
        axis: Vec3,
        /// The lowest and highest turn of the second body from its starting pose, in rad.
        limits: Option<[f32; 2]>,
    },
    /// None.
    Fixed,
}

impl JointKind {
    /// A hinge about `axis`, free or held between a low and a high angle in rad.
    pub fn hinge(axis: Vec3, limits: Option<[f32; 2]>) -> Self {
        Self::Hinge { axis, limits }
    }

    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Ball => "ball",
            Self::Hinge { .. } => "hinge",
            Self::Fixed => "fixed",
        }
    }
}
