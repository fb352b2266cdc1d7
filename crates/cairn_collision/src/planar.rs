//! Shapes of two dimensions. They lie in the plane z = 0, and have an area where others have a volume.

mod outline;
mod polygon;
mod polyline;
mod scale;

use core::f32::consts::TAU;

use cairn_math::glam::{Quat, Vec2, Vec3};
use cairn_math::{Space, atan2, sin_cos};

use crate::error::{LEAST_SIZE, check_size};
use crate::{Shape, ShapeError};
pub(crate) use outline::Outline;
pub use polygon::Polygon;
pub(crate) use polygon::{Figure, MOST_LANE_CORNERS};
pub use polyline::{Nearby, Polyline};

/// How far a half-plane reaches from its origin, in m.
const HALF_PLANE_REACH: f32 = 1e5;

/// An ellipse's core is this share of its tightest radius of curvature inside it.
const ELLIPSE_INSET: f32 = 0.9;

impl Shape {
    /// A disc in the plane.
    pub const fn circle(radius: f32) -> Self {
        Self::round_rectangle(0.0, 0.0, radius)
    }

    /// A rectangle in the plane, with these full lengths.
    pub const fn rectangle(x: f32, y: f32) -> Self {
        Self::round_rectangle(x, y, 0.0)
    }

    /// The capsule of the plane: along y, with a straight part of this length.
    pub const fn stadium(radius: f32, length: f32) -> Self {
        Self::round_rectangle(0.0, length, radius)
    }

    /// A rectangle with these full lengths, and a border of `radius` m around that.
    pub const fn round_rectangle(x: f32, y: f32, radius: f32) -> Self {
        let size = Vec2::new(x, y);
        Self::Rectangle { size, radius }
    }

    /// The convex hull of some points in the plane. See [`Polygon::new`].
    pub fn polygon(points: &[Vec2]) -> Result<Self, ShapeError> {
        Polygon::new(points, 0.0).map(Self::Polygon)
    }

    /// Lines in the plane, by the indices of their ends. See [`Polyline::new`].
    pub fn polyline(vertices: &[Vec2], segments: &[[u32; 2]]) -> Result<Self, ShapeError> {
        Polyline::new(vertices, segments).map(Self::Polyline)
    }

    /// An ellipse with these radii along x and y, as a rounded polygon of 32 corners.
    pub fn ellipse(x: f32, y: f32) -> Result<Self, ShapeError> {
        for radius in [x, y] {
            check_size(LEAST_SIZE, "an ellipse's radius", radius)?;
        }
        if x == y {
            return Ok(Self::circle(x));
        }
        let inset = ELLIPSE_INSET * x.min(y) * (x.min(y) / x.max(y));
        let corners: [Vec2; MOST_LANE_CORNERS] = core::array::from_fn(|k| {
            let (sine, cosine) = sin_cos(TAU * k as f32 / MOST_LANE_CORNERS as f32);
            Vec2::new(x * cosine, y * sine) - Vec2::new(y * cosine, x * sine).normalize() * inset
        });
        Polygon::new(&corners, inset).map(Self::Polygon)
    }

    /// All of the plane within 100 km that is behind the line through the origin with this normal.
    pub fn half_plane(normal: Vec2) -> Result<Self, ShapeError> {
        if !normal.length_squared().is_normal() {
            return Err(ShapeError::Normal(normal.extend(0.0)));
        }
        let corners = [[-1.0, 0.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 0.0]];
        let ground = Self::polygon(&corners.map(|at| Vec2::from(at) * HALF_PLANE_REACH))?;
        // As a part it is collided in `f64`, which its size needs.
        Self::compound(&[(ground, Vec3::ZERO, turn_about_z(atan2(-normal.x, normal.y)))])
    }

    /// Whether it has two dimensions, and so belongs in a planar world.
    #[inline]
    pub fn is_planar(&self) -> bool {
        match self {
            Self::Rectangle { .. } | Self::Polygon(_) | Self::Polyline(_) => true,
            Self::Compound(compound) => compound.parts()[0].0.is_planar(),
            _ => false,
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn space(&self) -> Space {
        match self.is_planar() {
            true => Space::Plane,
            false => Space::Volume,
        }
    }
}

/// A rotation by `angle` rad, with the same bits on every platform.
pub fn turn_about_z(angle: f32) -> Quat {
    let (sine, cosine) = sin_cos(0.5 * angle);
    Quat::from_xyzw(0.0, 0.0, sine, cosine)
}

pub(crate) fn validate_rectangle(size: Vec2, radius: f32) -> Result<(), ShapeError> {
    let (least_radius, name) = match (size.x == 0.0, size.y == 0.0) {
        (true, true) => (LEAST_SIZE, "a circle's radius"),
        (true, false) if radius != 0.0 => (LEAST_SIZE, "a capsule's radius"),
        _ => (0.0, "a border's radius"),
    };
    check_size(least_radius, name, radius)?;
    let least = if radius < LEAST_SIZE { LEAST_SIZE } else { 0.0 };
    check_size(least, "a rectangle's size along x", size.x)?;
    check_size(least, "a rectangle's size along y", size.y)
}
