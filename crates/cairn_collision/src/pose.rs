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
        // Dividing the products by the squared length saves a root.
        let rotation = rotation.as_dquat();
        let (own, scaled) = (
            rotation.xyz(),
            rotation.xyz() * (2.0 / rotation.length_squared()),
        );
        let (square, spin) = (own * scaled, scaled * rotation.w);
        let (xy, xz, yz) = (own.x * scaled.y, own.x * scaled.z, own.y * scaled.z);
        let axes = DMat3::from_cols(
            DVec3::new(1.0 - (square.y + square.z), xy + spin.z, xz - spin.y),
            DVec3::new(xy - spin.z, 1.0 - (square.x + square.z), yz + spin.x),
            DVec3::new(xz + spin.y, yz - spin.x, 1.0 - (square.x + square.y)),
        );
        Self { origin, axes }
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
