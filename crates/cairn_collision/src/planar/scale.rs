//! Planar shapes under scale, mirrors and shear.

use cairn_math::atan2;
use cairn_math::glam::{DAffine3, DMat2, DVec2, Quat, Vec2, Vec3};

use super::{Outline, Polygon, turn_about_z};
use crate::scale::{SHEAR_TOLERANCE, is_like};
use crate::{Shape, ShapeError};

impl Shape {
    /// [`scaled`](Self::scaled), for a planar shape of one piece or a polyline.
    pub(crate) fn scaled_in_plane(&self, scale: Vec2) -> Result<Self, ShapeError> {
        let factors = scale.abs();
        match *self {
            Self::Rectangle { size, radius } if size == Vec2::ZERO => {
                match is_like(factors.x, factors.y) {
                    true => Ok(Self::circle(radius * factors.max_element())),
                    false => Self::ellipse(radius * factors.x, radius * factors.y),
                }
            }
            // The border stays round, and the whole takes the size that it should.
            Self::Rectangle { size, radius } => {
                let whole = (size + 2.0 * radius) * factors;
                let radius = match size.x == 0.0 {
                    true => 0.5 * whole.min_element(),
                    false => radius * factors.min_element(),
                };
                let size = (whole - 2.0 * radius).max(Vec2::ZERO);
                Ok(Self::Rectangle { size, radius })
            }
            Self::Polyline(ref line) => {
                let vertices = Vec::from_iter(line.vertices().iter().map(|&at| at * scale));
                Self::polyline(&vertices, line.indices())
            }
            Self::Polygon(ref polygon)
                if polygon.radius() == 0.0 || is_like(factors.x, factors.y) =>
            {
                let vertices = Vec::from_iter(polygon.vertices().iter().map(|&at| at * scale));
                Polygon::new(&vertices, polygon.radius() * factors.min_element()).map(Self::Polygon)
            }
            _ => self.polygon_under(DMat2::from_diagonal(scale.as_dvec2())),
        }
    }

    /// What a convex planar shape becomes under the part of `map` that is in the plane.
    pub(crate) fn planar_part_under(
        &self,
        map: &DAffine3,
    ) -> Result<(Self, Vec3, Quat), ShapeError> {
        let position = map.translation.as_vec3().with_z(0.0);
        let (x, y) = (map.matrix3.x_axis.truncate(), map.matrix3.y_axis.truncate());
        if x.normalize_or_zero().dot(y.normalize_or_zero()).abs() > SHEAR_TOLERANCE
            && let Ok(polygon) = self.polygon_under(DMat2::from_cols(x, y))
        {
            return Ok((polygon, position, Quat::IDENTITY));
        }
        let scale = DVec2::new(x.length().copysign(x.perp_dot(y)), y.length());
        let rotation = turn_about_z(atan2(-y.x as f32, y.y as f32));
        Ok((
            self.scaled(scale.as_vec2().extend(1.0))?,
            position,
            rotation,
        ))
    }

    fn polygon_under(&self, matrix: DMat2) -> Result<Self, ShapeError> {
        let rim = Outline::of(self).ok_or(ShapeError::Collinear)?.rim();
        Self::polygon(&Vec::from_iter(
            rim.iter().map(|&at| (matrix * at).as_vec2()),
        ))
    }

    /// Points around a rectangle or a polygon, counter-clockwise, with its arcs as chords.
    #[doc(hidden)]
    pub fn rim(&self) -> Vec<Vec2> {
        let rim = Outline::of(self)
            .map(|outline| outline.rim())
            .unwrap_or_default();
        let mut rim = Vec::from_iter(rim.iter().map(|at| at.as_vec2()));
        rim.dedup();
        rim
    }
}
