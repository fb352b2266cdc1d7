//! Axis-aligned boxes.

use cairn_math::glam::{DVec3, Vec3};
use cairn_math::{Real, Vector};
use serde::{Deserialize, Serialize};

/// An axis-aligned box, or a register of them. Its faces belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aabb<T = f32> {
    pub min: Vector<T>,
    pub max: Vector<T>,
}

impl Aabb {
    /// With a metre to each side of the plane, so that a ray in the plane is not along a face.
    pub(crate) fn with_depth(mut self) -> Self {
        (self.min.z, self.max.z) = (-1.0, 1.0);
        self
    }

    /// Meets nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self {
        min: Vector::new(f32::INFINITY, f32::INFINITY, f32::INFINITY),
        max: Vector::new(f32::NEG_INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY),
    };

    /// Rounds outward.
    #[inline]
    pub fn enclosing(min: DVec3, max: DVec3) -> Self {
        let ulp = f64::from(f32::EPSILON);
        Self {
            min: (min - min.abs() * ulp).as_vec3().into(),
            max: (max + max.abs() * ulp).as_vec3().into(),
        }
    }

    #[inline]
    pub(crate) fn corners(self) -> [DVec3; 2] {
        [self.min, self.max].map(|corner| Vec3::from(corner).as_dvec3())
    }

    #[inline]
    pub(crate) fn divided_by(self, scale: DVec3) -> Self {
        let [a, b] = self.corners().map(|corner| corner / scale);
        Self::enclosing(a.min(b), a.max(b))
    }

    /// The sum of the three edges: unlike area or volume, it also ranks flat boxes.
    pub fn girth(self) -> f32 {
        let size = (self.max - self.min).greater(Vector::ZERO);
        size.x + size.y + size.z
    }
}

impl<T: Real> Aabb<T> {
    #[inline(always)]
    pub fn around(center: Vector<T>, half_size: Vector<T>) -> Self {
        Self {
            min: center - half_size,
            max: center + half_size,
        }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.lesser(other.min),
            max: self.max.greater(other.max),
        }
    }

    #[inline(always)]
    pub fn shifted(self, shift: Vector<T>) -> Self {
        Self {
            min: self.min + shift,
            max: self.max + shift,
        }
    }

    /// The space passed through on a move by `travel`.
    #[inline(always)]
    pub fn swept(self, travel: Vector<T>) -> Self {
        self.union(self.shifted(travel))
    }

    #[inline(always)]
    pub fn grown(self, margin: T) -> Self {
        Self {
            min: self.min - Vector::uniform(margin),
            max: self.max + Vector::uniform(margin),
        }
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> T::Mask {
        self.min.all_at_most(other.max) & other.min.all_at_most(self.max)
    }

    #[inline(always)]
    pub fn contains(self, other: Self) -> T::Mask {
        self.min.all_at_most(other.min) & other.max.all_at_most(self.max)
    }
}
