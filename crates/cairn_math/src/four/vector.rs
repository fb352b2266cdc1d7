//! Four-dimensional vectors.

use crate::glam::{DVec4, Vec4};

use crate::components::componentwise;
use crate::quaternion::Quaternion;
use crate::real::Real;
use crate::transpose::Quad;

/// A vector of floats, of [`Wide`](crate::Wide) registers, or of [`Lanes`](crate::Lanes).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vector4<T = f32> {
    /// The first component.
    pub x: T,
    /// The second component.
    pub y: T,
    /// The third component.
    pub z: T,
    /// The fourth component.
    pub w: T,
}

componentwise!(Vector4 { x, y, z, w });

impl Vector4 {
    /// The zero vector.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0, 0.0);
    /// The unit vectors along x, y, z and w.
    pub const AXES: [Self; 4] = [
        Self::new(1.0, 0.0, 0.0, 0.0),
        Self::new(0.0, 1.0, 0.0, 0.0),
        Self::new(0.0, 0.0, 1.0, 0.0),
        Self::new(0.0, 0.0, 0.0, 1.0),
    ];

    /// This vector as a record's quad.
    #[inline(always)]
    pub fn quad(self) -> Quad {
        Quad(self.to_array())
    }
}

impl<T> Vector4<T> {
    /// The vector with these components.
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T, w: T) -> Self {
        Self { x, y, z, w }
    }
}

impl<T: Real> Vector4<T> {
    /// From x, y, z, w.
    #[inline(always)]
    pub fn from_array([x, y, z, w]: [T; 4]) -> Self {
        Self { x, y, z, w }
    }

    /// The components in order.
    #[inline(always)]
    pub fn to_array(self) -> [T; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        (self.x * other.x + self.y * other.y) + (self.z * other.z + self.w * other.w)
    }

    /// The length.
    #[inline(always)]
    pub fn length(self) -> T {
        self.dot(self).sqrt()
    }

    /// Three unit vectors at right angles to this unit vector and to each other: its quaternion
    /// products with i, j and k. They vary smoothly with it, which no such choice does in 3D.
    #[inline(always)]
    pub fn tangents(self) -> [Self; 3] {
        let Self { x, y, z, w } = self;
        [
            Self::new(w, -z, y, -x),
            Self::new(z, w, -x, -y),
            Self::new(-y, x, w, -z),
        ]
    }

    #[inline(always)]
    pub(super) fn quaternion(self) -> Quaternion<T> {
        Quaternion::from_array(self.to_array())
    }
}

impl From<Vec4> for Vector4 {
    #[inline(always)]
    fn from(vector: Vec4) -> Self {
        Self::from_array(vector.to_array())
    }
}

impl From<Vector4> for Vec4 {
    #[inline(always)]
    fn from(vector: Vector4) -> Self {
        Self::from_array(vector.to_array())
    }
}

/// Rounds each component.
impl From<DVec4> for Vector4 {
    #[inline(always)]
    fn from(vector: DVec4) -> Self {
        vector.as_vec4().into()
    }
}

impl From<Vector4> for DVec4 {
    #[inline(always)]
    fn from(vector: Vector4) -> Self {
        Vec4::from(vector).as_dvec4()
    }
}
