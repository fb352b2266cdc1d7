//! Rigid placements in `f64`, which keeps a pebble exact against a kilometre of ground.
//!
//! glam's `f64` types are plain scalar arithmetic, and so round alike on every platform.

#![expect(missing_docs, reason = "hidden, and serves only the solver")]

use cairn_math::glam::{DMat3, DVec3, Quat, Vec3};

/// Where a shape's origin and axes are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub origin: DVec3,
    pub axes: DMat3,
}

impl Pose {
    pub const IDENTITY: Self = Self::at(DVec3::ZERO);

    pub const fn at(origin: DVec3) -> Self {
        let axes = DMat3::IDENTITY;
        Self { origin, axes }
    }

    /// `rotation` need not be normalised.
    #[inline(always)]
    pub fn new(origin: Vec3, rotation: Quat) -> Self {
        Self::turned_at(origin.as_dvec3(), rotation)
    }

    #[inline(always)]
    pub fn turned_at(origin: DVec3, rotation: Quat) -> Self {
        Self {
            origin,
            axes: DMat3::from_quat(rotation.as_dquat().normalize()),
        }
    }

    #[inline(always)]
    pub fn point(&self, local: DVec3) -> DVec3 {
        self.origin + self.axes * local
    }

    #[inline(always)]
    pub fn local_direction(&self, direction: DVec3) -> DVec3 {
        self.axes.transpose() * direction
    }

    #[inline(always)]
    pub fn local_point(&self, point: DVec3) -> DVec3 {
        self.local_direction(point - self.origin)
    }

    /// The pose of something that is at `inner` in this one's axes.
    #[inline(always)]
    pub fn then(&self, inner: &Self) -> Self {
        Self {
            origin: self.point(inner.origin),
            axes: self.axes * inner.axes,
        }
    }
}
