//! The shapes that a body can have.

use cairn_math::glam::{Quat, Vec2, Vec3};

use crate::error::{LEAST_SIZE, check_size};
use crate::planar::validate_rectangle;
use crate::{Compound, Hull, Mesh, Polygon, Polyline, Rounded, ShapeError};

/// A solid or a surface. Lengths are full lengths, in metres.
///
/// Clones share the data of a hull, a mesh or a compound.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A ball around the origin.
    Sphere {
        /// From the centre to the surface.
        radius: f32,
    },
    /// A box around the origin.
    Cuboid {
        /// The edges along x, y and z.
        size: Vec3,
    },
    /// A cylinder along y with half a ball on each end, around the origin.
    Capsule {
        /// Of the cylinder and of its ends.
        radius: f32,
        /// Of the straight part; it may be zero.
        length: f32,
    },
    /// A round cylinder along y, around the origin.
    Cylinder {
        /// From the axis to the side.
        radius: f32,
        /// From one end to the other.
        height: f32,
    },
    /// A round cone that points up y, with the origin halfway from its base to its tip.
    Cone {
        /// Of the base.
        radius: f32,
        /// From the base to the tip.
        height: f32,
    },
    /// A convex polyhedron.
    Hull(Hull),
    /// Several convex solids that move as one.
    Compound(Compound),
    /// Triangles, which have two sides and no inside. Not for a dynamic body.
    Mesh(Mesh),
    /// All that is behind a plane through the origin. Not for a dynamic body.
    HalfSpace {
        /// Out of the solid. It need not be normalised.
        normal: Vec3,
    },
    /// A convex solid with a border around it.
    Rounded(Rounded),
    /// In the plane: all within a radius of a rectangle around the origin. With no size it is a
    /// circle, and with no width a capsule.
    Rectangle {
        /// The edges along x and y, within the border.
        size: Vec2,
        /// Of the border.
        radius: f32,
    },
    /// In the plane: a convex polygon.
    Polygon(Polygon),
    /// In the plane: segments, which have two sides and no inside. Not for a dynamic body.
    Polyline(Polyline),
}

impl Shape {
    /// A ball.
    pub const fn sphere(radius: f32) -> Self {
        Self::Sphere { radius }
    }

    /// A box with these full lengths.
    pub const fn cuboid(x: f32, y: f32, z: f32) -> Self {
        let size = Vec3::new(x, y, z);
        Self::Cuboid { size }
    }

    /// A capsule along y whose straight part has this length.
    pub const fn capsule(radius: f32, length: f32) -> Self {
        Self::Capsule { radius, length }
    }

    /// A cylinder along y.
    pub const fn cylinder(radius: f32, height: f32) -> Self {
        Self::Cylinder { radius, height }
    }

    /// A cone that points up y.
    pub const fn cone(radius: f32, height: f32) -> Self {
        Self::Cone { radius, height }
    }

    /// All that is behind the plane through the origin with this normal.
    pub const fn half_space(normal: Vec3) -> Self {
        Self::HalfSpace { normal }
    }

    /// The convex hull of some points. See [`Hull::new`].
    pub fn hull(points: &[Vec3]) -> Result<Self, ShapeError> {
        Hull::new(points).map(Self::Hull)
    }

    /// Solids, each with its position and rotation. See [`Compound::new`].
    pub fn compound(parts: &[(Shape, Vec3, Quat)]) -> Result<Self, ShapeError> {
        Compound::new(parts).map(Self::Compound)
    }

    /// Triangles, by the indices of their vertices. See [`Mesh::new`].
    pub fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, ShapeError> {
        Mesh::new(vertices, triangles).map(Self::Mesh)
    }

    /// Terrain. See [`Mesh::height_field`].
    pub fn height_field(heights: &[f32], columns: usize, scale: Vec3) -> Result<Self, ShapeError> {
        Mesh::height_field(heights, columns, scale).map(Self::Mesh)
    }

    /// Whether it has a finite volume or, in the plane, an area, and so a mass. A mesh, a polyline
    /// and a half-space do not.
    #[inline]
    pub fn has_volume(&self) -> bool {
        !matches!(
            self,
            Self::Mesh(_) | Self::Polyline(_) | Self::HalfSpace { .. }
        )
    }

    /// Whether it has two sides and no inside.
    #[inline]
    pub(crate) fn is_sheet(&self) -> bool {
        matches!(self, Self::Mesh(_) | Self::Polyline(_))
    }

    /// Checks that each length is from 0.00001 to 1,000,000 m.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let check = |name, value| check_size(LEAST_SIZE, name, value);
        match *self {
            Self::Sphere { radius } => check("a sphere's radius", radius),
            Self::Cuboid { size } => {
                check("a cuboid's size along x", size.x)?;
                check("a cuboid's size along y", size.y)?;
                check("a cuboid's size along z", size.z)
            }
            Self::Capsule { radius, length } => {
                check("a capsule's radius", radius)?;
                check_size(0.0, "a capsule's length", length)
            }
            Self::Cylinder { radius, height } => {
                check("a cylinder's radius", radius)?;
                check("a cylinder's height", height)
            }
            Self::Cone { radius, height } => {
                check("a cone's radius", radius)?;
                check("a cone's height", height)
            }
            Self::HalfSpace { normal } => (normal.length_squared().is_normal().then_some(()))
                .ok_or(ShapeError::Normal(normal)),
            Self::Rounded(ref rounded) => rounded.validate(),
            Self::Rectangle { size, radius } => validate_rectangle(size, radius),
            // These were checked when they were made.
            Self::Hull(_)
            | Self::Compound(_)
            | Self::Mesh(_)
            | Self::Polygon(_)
            | Self::Polyline(_) => Ok(()),
        }
    }
}
