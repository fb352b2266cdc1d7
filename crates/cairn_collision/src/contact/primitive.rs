//! Every primitive shape as a box with a rounded skin, so that one record serves them all.

use cairn_math::{Matrix, Quad, Real, Vector};

use crate::Shape;

/// The family of a shape. In a pair, the one that sorts first comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Cuboid,
    Capsule,
    Sphere,
}

/// All points within `radius` of a box. A sphere's box is a point, and a capsule's a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Primitive<T = f32> {
    pub half_size: Vector<T>,
    pub radius: T,
}

impl Primitive {
    pub fn of(shape: &Shape) -> (Form, Self) {
        let (form, half_size, radius) = match *shape {
            Shape::Cuboid { size } => (Form::Cuboid, Vector::from(size) * 0.5, 0.0),
            Shape::Capsule { radius, length } => {
                (Form::Capsule, Vector::Y * (0.5 * length), radius)
            }
            Shape::Sphere { radius } => (Form::Sphere, Vector::ZERO, radius),
        };
        (form, Self { half_size, radius })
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
