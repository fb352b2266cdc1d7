//! Three-dimensional vectors.

use serde::{Deserialize, Serialize};

use crate::components::componentwise;
use crate::real::Real;
use crate::transpose::Quad;

/// A vector of floats, of [`Wide`](crate::Wide) registers, or of [`Lanes`](crate::Lanes).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Vector<T = f32> {
    /// The first component.
    pub x: T,
    /// The second component.
    pub y: T,
    /// The third component.
    pub z: T,
}

componentwise!(Vector { x, y, z });

impl<T> Vector<T> {
    /// The vector with these components.
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }
}

impl Vector {
    /// The zero vector.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The unit vector along y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The unit vector along z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// This vector and one more float, as a record's quad.
    #[inline(always)]
    pub fn quad(self, fourth: f32) -> Quad {
        Quad(self.extend(fourth))
    }
}

impl<T: Real> Vector<T> {
    /// `value` in all three components.
    #[inline(always)]
    pub fn uniform(value: T) -> Self {
        Self::new(value, value, value)
    }

    /// The first three of four values.
    #[inline(always)]
    pub fn truncate([x, y, z, _]: [T; 4]) -> Self {
        Self { x, y, z }
    }

    /// The components, and then `fourth`.
    #[inline(always)]
    pub fn extend(self, fourth: T) -> [T; 4] {
        [self.x, self.y, self.z, fourth]
    }

    /// The components in order.
    #[inline(always)]
    pub fn to_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The right-handed cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The product of matching components.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }

    /// The square of the length.
    #[inline(always)]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    /// The length.
    #[inline(always)]
    pub fn length(self) -> T {
        self.length_squared().sqrt()
    }

    /// The unit vector in this direction, or `fallback` if the length is under 1e-15.
    #[inline(always)]
    pub fn normalize_or(self, fallback: Self) -> Self {
        let length = self.length();
        let unit = self * (length.constant(1.0) / length);
        Self::select(length.above(1e-15), unit, fallback)
    }

    /// The magnitude of each component.
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    /// The sign of each component, as 1 or -1.
    #[inline(always)]
    pub fn signs(self) -> Self {
        Self::new(self.x.sign(), self.y.sign(), self.z.sign())
    }

    /// The smaller of each pair of components, as [`Real::lesser`] picks it.
    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        Self::new(
            self.x.lesser(other.x),
            self.y.lesser(other.y),
            self.z.lesser(other.z),
        )
    }

    /// The larger of each pair of components, as [`Real::greater`] picks it.
    #[inline(always)]
    pub fn greater(self, other: Self) -> Self {
        Self::new(
            self.x.greater(other.x),
            self.y.greater(other.y),
            self.z.greater(other.z),
        )
    }

    /// Whether no component exceeds the matching one of `other`.
    #[inline(always)]
    pub fn all_at_most(self, other: Self) -> T::Mask {
        self.x.at_most(other.x) & self.y.at_most(other.y) & self.z.at_most(other.z)
    }

    /// A unit vector at right angles to this unit vector.
    ///
    /// From Duff and others, "Building an Orthonormal Basis, Revisited".
    #[inline(always)]
    pub fn perpendicular(self) -> Self {
        let sign = self.z.sign();
        let scale = -sign * self.x / (sign + self.z);
        Self::new(self.x * scale + 1.0, self.y * scale, -sign * self.x)
    }
}

impl From<crate::glam::Vec3> for Vector {
    #[inline(always)]
    fn from(vector: crate::glam::Vec3) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

impl From<Vector> for crate::glam::Vec3 {
    #[inline(always)]
    fn from(vector: Vector) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}
