//! A convex solid with a border around it.

use std::sync::Arc;

use crate::error::check_size;
use crate::{Polygon, Shape, ShapeError};

/// All points within a radius of a convex solid. The border adds no mass, buoyancy or drag.
#[derive(Clone, Debug, PartialEq)]
pub struct Rounded {
    core: Arc<Shape>,
    radius: f32,
}

impl Rounded {
    /// The solid within the border. It has no border of its own.
    #[inline]
    pub fn core(&self) -> &Shape {
        &self.core
    }

    /// The border's width, in m.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// A border around a convex solid of three dimensions that has none.
    pub(crate) fn around(core: Shape, radius: f32) -> Option<Self> {
        let fits =
            core.is_convex_solid() && !core.is_planar() && !matches!(core, Shape::Rounded(_));
        let core = Arc::new(core);
        fits.then_some(Self { core, radius })
    }

    pub(crate) fn validate(&self) -> Result<(), ShapeError> {
        self.core.validate()?;
        check_size(0.0, "a border's radius", self.radius)
    }
}

impl Shape {
    /// A box with these full lengths, and a border of `radius` m around that.
    pub fn round_cuboid(x: f32, y: f32, z: f32, radius: f32) -> Self {
        let core = Arc::new(Self::cuboid(x, y, z));
        Self::Rounded(Rounded { core, radius })
    }

    /// The solid grown by `radius` m in every direction, which rounds its edges. Its mass stays as
    /// it is, unless it is planar. What is no solid is refused.
    pub fn rounded(&self, radius: f32) -> Result<Self, ShapeError> {
        self.validate()?;
        check_size(0.0, "a border's radius", radius)?;
        let (core, radius) = match self {
            _ if radius == 0.0 => return Ok(self.clone()),
            _ if !self.has_volume() => return Err(ShapeError::Border),
            Self::Rectangle { size, radius: own } => {
                return Ok(Self::round_rectangle(size.x, size.y, own + radius));
            }
            Self::Polygon(own) => {
                return Polygon::new(own.vertices(), own.radius() + radius).map(Self::Polygon);
            }
            Self::Compound(compound) => {
                let parts = compound.parts().iter().map(|(part, position, rotation)| {
                    Ok((part.rounded(radius)?, *position, *rotation))
                });
                return Self::compound(&parts.collect::<Result<Vec<_>, ShapeError>>()?);
            }
            Self::Rounded(own) => (own.core.clone(), own.radius + radius),
            core => (Arc::new(core.clone()), radius),
        };
        Ok(Self::Rounded(Rounded { core, radius }))
    }
}
