//! Where a solid is.

use cairn_math::four::{Rotor, Vector4};
use cairn_math::glam::{DMat4, DVec4};

/// Where a shape is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pose {
    pub axes: DMat4,
    pub origin: DVec4,
}

impl Pose {
    pub fn new(origin: Vector4, rotation: Rotor) -> Self {
        Self {
            axes: rotation.to_matrix().as_dmat4(),
            origin: origin.into(),
        }
    }

    pub fn point(&self, local: DVec4) -> DVec4 {
        self.origin + self.axes * local
    }

    pub fn local_direction(&self, direction: DVec4) -> DVec4 {
        self.axes.transpose() * direction
    }

    pub fn local_point(&self, point: DVec4) -> DVec4 {
        self.local_direction(point - self.origin)
    }

    /// The pose of what has the pose `inner` in this one.
    pub fn then(&self, inner: &Self) -> Self {
        Self {
            axes: self.axes * inner.axes,
            origin: self.point(inner.origin),
        }
    }
}
