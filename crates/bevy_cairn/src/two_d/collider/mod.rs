//! Shapes in the plane.

pub(super) mod concave;
#[cfg(feature = "mesh")]
mod from_mesh;
mod primitives;
pub(super) mod queries;

use std::borrow::Borrow;
use std::f32::consts::TAU;

use bevy::prelude::*;
use cairn_solver::{Polyline, Shape, ShapeError, atan2, sin_cos, turn_about_z};

use self::concave::PolygonError;
use super::vectors::in_plane;

/// As many as a polygon has corners.
const MOST_SIDES: usize = 1024;

/// The shape of a body, or of a part of one, at its entity's [`Transform`].
///
/// With no [`RigidBody`](crate::RigidBody) of its own, it is a part of the nearest body above it,
/// or static if there is none. Its material and layers are those of the nearest entity that has
/// them, up to that body. Its mass is its area in m² times its density.
///
/// Each of `bevy_math`'s 2D primitives converts to one, by `from` or `try_from`. Clones share their data.
///
/// # Scale
///
/// The scale of the entity and of its ancestors applies, along x and y. A negative one mirrors. A
/// circle becomes an ellipse, but a capsule keeps round ends.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "Collider2d"]
#[require(Transform)]
pub struct Collider(pub(super) crate::Collider);

impl Collider {
    /// A disc.
    pub const fn circle(radius: f32) -> Self {
        Self::round_rectangle(0.0, 0.0, radius)
    }

    /// A rectangle with these full lengths, as in [`Rectangle::new`].
    pub const fn rectangle(x_length: f32, y_length: f32) -> Self {
        Self::round_rectangle(x_length, y_length, 0.0)
    }

    /// A rectangle with these full lengths, and a border around that which rounds its corners.
    pub const fn round_rectangle(x_length: f32, y_length: f32, border_radius: f32) -> Self {
        Self(crate::Collider::planar(
            Vec2::new(x_length, y_length),
            border_radius,
        ))
    }

    /// A capsule along y. `length` is that of the part between the caps, as in [`Capsule2d::new`].
    pub const fn capsule(radius: f32, length: f32) -> Self {
        Self::round_rectangle(0.0, length, radius)
    }

    /// A capsule whose caps have their centres at `a` and `b`.
    pub fn capsule_endpoints(radius: f32, a: Vec2, b: Vec2) -> Self {
        let (upright, along) = (Self::capsule(radius, a.distance(b)), b - a);
        let turn = turn_about_z(atan2(-along.x, along.y));
        match Shape::compound(&[(upright.shape(), in_plane(a.midpoint(b)), turn)]) {
            Ok(placed) => placed.into(),
            // Like any bad size, it is refused where it is used, by its entity's name.
            Err(ShapeError::Size { .. }) => upright,
            Err(_) => Self::capsule(radius, f32::NAN),
        }
    }

    /// An ellipse with these radii along x and y, as a rounded polygon of 32 corners.
    pub fn ellipse(half_width: f32, half_height: f32) -> Result<Self, ShapeError> {
        Shape::ellipse(half_width, half_height).map(Self::from)
    }

    /// A triangle, wound either way.
    pub fn triangle(a: Vec2, b: Vec2, c: Vec2) -> Result<Self, ShapeError> {
        Self::convex_hull(&[a, b, c])
    }

    /// A polygon of 3 to 1,024 equal sides with a corner at the top, as in [`RegularPolygon::new`].
    pub fn regular_polygon(circumradius: f32, sides: u32) -> Result<Self, ShapeError> {
        ShapeError::check_count("sides to a polygon", sides as usize, 3..=MOST_SIDES)?;
        let corner = |k| on_circle(circumradius, TAU * k as f32 / sides as f32);
        Self::convex_hull(&Vec::from_iter((0..sides).map(corner)))
    }

    /// The convex hull of some points in any order. It may have up to 1,024 corners, and is fastest
    /// with up to 32.
    pub fn convex_hull(points: &[Vec2]) -> Result<Self, ShapeError> {
        Shape::polygon(points).map(Self::from)
    }

    /// All within this outline, which may be concave and wound either way. It is cut into a few
    /// convex pieces.
    pub fn polygon(outline: &[Vec2]) -> Result<Self, PolygonError> {
        Self::polygon_with_holes(outline, &[])
    }

    /// As [`polygon`](Self::polygon), less these holes, which lie inside it and apart.
    pub fn polygon_with_holes(outline: &[Vec2], holes: &[&[Vec2]]) -> Result<Self, PolygonError> {
        concave::within(outline, holes).map(Self::from)
    }

    /// One line. See [`polyline`](Self::polyline).
    pub fn segment(a: Vec2, b: Vec2) -> Result<Self, ShapeError> {
        Self::polyline(&[a, b])
    }

    /// The line through these points in turn, which has two sides and no inside. Nothing catches on
    /// its joins. To close it, repeat the first point.
    ///
    /// A dynamic body takes each segment as a thin capsule, so give that a [`Mass`](crate::Mass).
    pub fn polyline(points: &[Vec2]) -> Result<Self, ShapeError> {
        Polyline::through(points).map(|line| Shape::Polyline(line).into())
    }

    /// As [`polyline`](Self::polyline), but any lines, by the indices of their ends.
    pub fn segments(vertices: &[Vec2], segments: &[[u32; 2]]) -> Result<Self, ShapeError> {
        Shape::polyline(vertices, segments).map(Self::from)
    }

    /// All within 100,000 units that is behind the line through the origin with this normal.
    pub fn half_space(normal: Vec2) -> Result<Self, ShapeError> {
        Shape::half_plane(normal).map(Self::from)
    }

    /// Any solid with a border around it, which rounds its corners and adds to its mass.
    pub fn rounded(&self, border_radius: f32) -> Result<Self, ShapeError> {
        self.0.rounded(border_radius).map(Self)
    }

    /// Solids of one material, each placed as a child entity's would be.
    pub fn compound(
        parts: impl IntoIterator<Item = (Transform, Self)>,
    ) -> Result<Self, ShapeError> {
        crate::Collider::compound(parts.into_iter().map(|(place, part)| (place, part.0))).map(Self)
    }

    /// The shape before any scale, in the game's units.
    pub fn shape(&self) -> Shape {
        self.0.shape()
    }
}

/// The point that is `angle` rad counter-clockwise from the top.
fn on_circle(radius: f32, angle: f32) -> Vec2 {
    let (sine, cosine) = sin_cos(angle);
    Vec2::new(-sine, cosine) * radius
}

impl Default for Collider {
    /// A square of one unit.
    fn default() -> Self {
        Self::rectangle(1.0, 1.0)
    }
}

impl From<Shape> for Collider {
    /// One that is not planar is refused where it is used.
    fn from(shape: Shape) -> Self {
        Self(shape.into())
    }
}

impl Borrow<crate::Collider> for Collider {
    fn borrow(&self) -> &crate::Collider {
        &self.0
    }
}
