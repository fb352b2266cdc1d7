//! Every primitive shape as a box with a rounded skin, so that one record serves them all.

use cairn_math::glam::{Vec2, Vec3};
use cairn_math::{Matrix, Quad, Real, Vector};

use crate::Shape;
use crate::convex::GLOBE_RADIUS;
use crate::planar::MOST_LANE_CORNERS;

/// The family of a shape. In a pair, the one that sorts first comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Cuboid,
    Capsule,
    Sphere,
    /// With or without a border, and so also the capsule of the plane.
    Rectangle,
    Circle,
    /// A hull, or a cuboid that is weighted off centre.
    Polytope,
    /// A polygon of few corners, or a rectangle that is weighted off centre.
    Polygon,
    /// Any other convex solid.
    Convex,
    /// A mesh, a polyline, a half-space or a compound.
    Pieces,
}

impl Form {
    pub fn of(shape: &Shape) -> Self {
        match shape {
            Shape::Cuboid { .. } => Self::Cuboid,
            Shape::Sphere { radius } if *radius > GLOBE_RADIUS => Self::Convex,
            Shape::Rectangle { size, radius } if *size == Vec2::ZERO && *radius > GLOBE_RADIUS => {
                Self::Convex
            }
            Shape::Capsule { .. } => Self::Capsule,
            Shape::Sphere { .. } => Self::Sphere,
            Shape::Hull(_) => Self::Polytope,
            Shape::Rectangle { size, .. } if *size == Vec2::ZERO => Self::Circle,
            Shape::Rectangle { .. } => Self::Rectangle,
            Shape::Polygon(polygon) if polygon.vertices().len() <= MOST_LANE_CORNERS => {
                Self::Polygon
            }
            _ if shape.is_convex_solid() => Self::Convex,
            _ => Self::Pieces,
        }
    }
}

/// All points within `radius` of a box. A sphere's box is a point, and a capsule's a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Primitive<T = f32> {
    pub half_size: Vector<T>,
    pub radius: T,
}

impl Primitive {
    /// A rounded box around points about the origin, whose bounds are tight on average.
    pub(crate) fn around(points: &[Vec3]) -> Self {
        let extent = points.iter().fold(Vec3::ZERO, |all, at| all.max(at.abs()));
        let rounded_by = |eighths: u8| {
            let inset = extent.max_element() * (f32::from(eighths) / 8.0);
            let half_size = (extent - inset).max(Vec3::ZERO);
            let square = |at: &Vec3| {
                let [x, y, z] = (at.abs() - half_size).to_array().map(Real::positive_part);
                x * x + y * y + z * z
            };
            Self {
                half_size: half_size.into(),
                radius: points.iter().map(square).fold(0.0, Real::greater).sqrt(),
            }
        };
        // Over all directions, an edge's shadow is half its length.
        let mean_extent = |own: &Self| own.half_size.dot(Vector::uniform(0.5)) + own.radius;
        let tighter = |a: Self, b: Self| {
            if mean_extent(&b) < mean_extent(&a) {
                b
            } else {
                a
            }
        };
        (1..=8).map(rounded_by).fold(rounded_by(0), tighter)
    }

    pub fn quad(self) -> Quad {
        self.half_size.quad(self.radius)
    }
}

impl<T: Real> Primitive<T> {
    #[inline(always)]
    pub fn from_array(fields: [T; 4]) -> Self {
        Self {
            half_size: Vector::truncate(fields),
            radius: fields[3],
        }
    }

    /// Half the shape's least width.
    #[inline(always)]
    pub fn thickness(self) -> T {
        let half = self.half_size;
        half.x.lesser(half.y).lesser(half.z) + self.radius
    }

    /// The most that the surface moves outward for each radian turned. Zero for a sphere.
    #[inline(always)]
    pub fn swing_radius(self) -> T {
        self.half_size.length()
    }

    /// Half the size of the axis-aligned box around the shape, when turned to `axes`.
    #[inline(always)]
    pub fn extent(self, axes: Matrix<T>) -> Vector<T> {
        axes.abs() * self.half_size + Vector::uniform(self.radius)
    }
}
