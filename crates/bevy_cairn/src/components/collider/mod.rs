//! Shapes.

pub(crate) mod cooked;
#[cfg(feature = "decomposition")]
mod decomposition;
#[cfg(feature = "mesh")]
pub(crate) mod from_mesh;
mod primitives;
pub(crate) mod queries;
mod scaled;

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use cairn_solver::{Shape, ShapeError, ShapeVariant};

use self::cooked::Cooked;
use self::scaled::ScaledCopies;
pub(crate) use crate::hierarchy::affine;
use crate::space::Space;

/// The shape of a body, or of a part of one, at its entity's [`Transform`].
///
/// With no [`RigidBody`](crate::RigidBody) of its own, it is a part of the nearest body above it,
/// or static if there is none. Its material and layers are those of the nearest entity that has
/// them, up to that body.
///
/// Clones share a hull's, a mesh's or a compound's data, so make each once.
///
/// # Scale
///
/// The scale of the entity and of its ancestors applies, and changes the mass with the volume.
/// A round shape that does not stay round becomes a hull, but a capsule that is stretched along y
/// keeps round ends. A negative scale mirrors. No scale makes a width less than 1 mm.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct Collider {
    geometry: Geometry,
}

/// The engine's [`Shape`] in a form that scenes can save.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
enum Geometry {
    Sphere { radius: f32 },
    Cuboid { size: Vec3 },
    Capsule { radius: f32, length: f32 },
    Cylinder { radius: f32, height: f32 },
    Cone { radius: f32, height: f32 },
    HalfSpace { normal: Vec3 },
    Cooked(Cooked),
    RoundCuboid { size: Vec3, border_radius: f32 },
    Rectangle { size: Vec2, radius: f32 },
}

impl Collider {
    const fn of(geometry: Geometry) -> Self {
        Self { geometry }
    }

    #[cfg(feature = "2d")]
    pub(crate) const fn planar(size: Vec2, radius: f32) -> Self {
        Self::of(Geometry::Rectangle { size, radius })
    }

    /// A ball.
    pub const fn sphere(radius: f32) -> Self {
        Self::of(Geometry::Sphere { radius })
    }

    /// A box with these full lengths, as in [`Cuboid::new`].
    pub const fn cuboid(x_length: f32, y_length: f32, z_length: f32) -> Self {
        Self::of(Geometry::Cuboid {
            size: Vec3::new(x_length, y_length, z_length),
        })
    }

    /// A capsule along y. `length` is that of the part between the caps, as in [`Capsule3d::new`].
    pub const fn capsule(radius: f32, length: f32) -> Self {
        Self::of(Geometry::Capsule { radius, length })
    }

    /// A capsule whose caps have their centres at `a` and `b`.
    pub fn capsule_endpoints(radius: f32, a: Vec3, b: Vec3) -> Self {
        let (middle, axis) = (0.5 * (a + b), b.as_dvec3() - a.as_dvec3());
        let up = axis.normalize_or(DVec3::Y);
        let rotation = DQuat::from_rotation_arc(DVec3::Y, up * up.y.signum()).as_quat();
        let upright = Self::capsule(radius, axis.length() as f32);
        match Shape::compound(&[(upright.shape(), middle, rotation)]) {
            _ if (middle, rotation) == (Vec3::ZERO, Quat::IDENTITY) => upright,
            Ok(placed) => placed.into(),
            // Like any bad size, it is refused where it is used, by its entity's name.
            Err(ShapeError::Size { .. }) => upright,
            Err(_) => Self::capsule(radius, f32::NAN),
        }
    }

    /// A box with these full lengths, and a border around that which rounds its edges. The border
    /// adds no mass.
    pub const fn round_cuboid(
        x_length: f32,
        y_length: f32,
        z_length: f32,
        border_radius: f32,
    ) -> Self {
        let size = Vec3::new(x_length, y_length, z_length);
        Self::of(Geometry::RoundCuboid {
            size,
            border_radius,
        })
    }

    /// Any solid with such a border. A mesh and a half-space are refused.
    pub fn rounded(&self, border_radius: f32) -> Result<Self, ShapeError> {
        self.shape().rounded(border_radius).map(Self::from)
    }

    /// A round cylinder along y.
    pub const fn cylinder(radius: f32, height: f32) -> Self {
        Self::of(Geometry::Cylinder { radius, height })
    }

    /// A round cone that points up y, with its origin at half height, as in [`Cone::new`].
    pub const fn cone(radius: f32, height: f32) -> Self {
        Self::of(Geometry::Cone { radius, height })
    }

    /// All that is behind the plane through the origin with this normal. Not for a dynamic body.
    pub const fn half_space(normal: Vec3) -> Self {
        Self::of(Geometry::HalfSpace { normal })
    }

    /// The convex hull of 4 to 1,000,000 points, which may repeat but not lie in one plane. It
    /// keeps the 256 most prominent.
    pub fn convex_hull(points: &[Vec3]) -> Result<Self, ShapeError> {
        Shape::hull(points).map(Self::from)
    }

    /// Up to 16,777,216 triangles, which have two sides and no inside.
    ///
    /// A dynamic body takes up to 65,536, each as a thin solid, and weighs what they enclose. That
    /// is far slower than a few hulls.
    pub fn trimesh(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, ShapeError> {
        Shape::mesh(vertices, triangles).map(Self::from)
    }

    /// Terrain around the origin, from rows of `columns` heights. A row runs along x, and rows
    /// follow each other along z. `scale` holds the spacing in x and z, and the heights' factor.
    pub fn height_field(heights: &[f32], columns: usize, scale: Vec3) -> Result<Self, ShapeError> {
        Shape::height_field(heights, columns, scale).map(Self::from)
    }

    /// Solids of one material, each placed as a child entity's would be.
    pub fn compound(
        parts: impl IntoIterator<Item = (Transform, Self)>,
    ) -> Result<Self, ShapeError> {
        let mut solids = Vec::new();
        for (place, part) in parts {
            solids.extend(part.shape().parts_under(&affine(&place))?);
        }
        Shape::compound(&solids).map(Self::from)
    }

    /// The shape before any scale.
    pub fn shape(&self) -> Shape {
        match self.geometry {
            Geometry::Sphere { radius } => Shape::sphere(radius),
            Geometry::Cuboid { size } => Shape::Cuboid { size },
            Geometry::Capsule { radius, length } => Shape::capsule(radius, length),
            Geometry::Cylinder { radius, height } => Shape::cylinder(radius, height),
            Geometry::Cone { radius, height } => Shape::cone(radius, height),
            Geometry::HalfSpace { normal } => Shape::half_space(normal),
            Geometry::Cooked(ref cooked) => cooked.shape().clone(),
            Geometry::RoundCuboid {
                size,
                border_radius,
            } => Shape::round_cuboid(size.x, size.y, size.z, border_radius),
            Geometry::Rectangle { size, radius } => Shape::Rectangle { size, radius },
        }
    }

    /// In metres, with no scale of an entity's.
    pub(crate) fn shape_in(&self, space: Space) -> Result<Shape, ShapeError> {
        match space.scale() {
            Vec3::ONE => Ok(self.shape()),
            scale => self.scaled_shape(scale),
        }
    }

    pub(crate) fn scaled_shape(&self, scale: Vec3) -> Result<Shape, ShapeError> {
        static PRIMITIVES: ScaledCopies = ScaledCopies::new();
        match &self.geometry {
            Geometry::Cooked(cooked) => cooked.scaled(scale),
            // Only an uneven scale can turn a primitive into a hull.
            _ if scale == Vec3::splat(scale.x) => self.shape().scaled(scale),
            _ => PRIMITIVES.get(&self.shape(), scale),
        }
    }
}

impl Default for Collider {
    /// A 1 m cube.
    fn default() -> Self {
        Cuboid::default().into()
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::of(match (&shape).into() {
            ShapeVariant::Sphere { radius } => Geometry::Sphere { radius },
            ShapeVariant::Cuboid { size } => Geometry::Cuboid { size },
            ShapeVariant::Capsule { radius, length } => Geometry::Capsule { radius, length },
            ShapeVariant::Cylinder { radius, height } => Geometry::Cylinder { radius, height },
            ShapeVariant::Cone { radius, height } => Geometry::Cone { radius, height },
            ShapeVariant::HalfSpace { normal } => Geometry::HalfSpace { normal },
            ShapeVariant::Rectangle { size, radius } => Geometry::Rectangle { size, radius },
            ShapeVariant::Hull(_)
            | ShapeVariant::Polygon(_)
            | ShapeVariant::Polyline(_)
            | ShapeVariant::Compound(_)
            | ShapeVariant::Mesh(_)
            | ShapeVariant::Rounded(_) => Geometry::Cooked(Cooked::new(shape)),
        })
    }
}
