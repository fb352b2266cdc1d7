//! How large a shape is, in the ways that the solver asks.

use cairn_math::Vector;
use cairn_math::glam::{DVec3, Vec3};

use crate::bvh::Aabb;
use crate::contact::Primitive;
use crate::convex::Convex;
use crate::error::MOST_SIZE;
use crate::pose::Pose;
use crate::{Placed, Shape};

/// How far a half-space's bounds reach, in m.
const HORIZON: f32 = 1e9;

#[doc(hidden)]
impl Shape {
    pub fn is_convex_solid(&self) -> bool {
        self.has_volume() && !matches!(self, Self::Compound(_))
    }

    /// Whether it has no curved surface, and so cannot roll.
    #[inline]
    pub fn is_faceted(&self) -> bool {
        match self {
            Self::Cuboid { .. } | Self::Hull(_) | Self::Mesh(_) | Self::HalfSpace { .. } => true,
            Self::Polyline(_) => true,
            Self::Rectangle { radius, .. } => *radius == 0.0,
            Self::Polygon(polygon) => polygon.radius() == 0.0,
            Self::Compound(compound) => compound.0.is_faceted,
            _ => false,
        }
    }

    /// The centre of mass; the origin for a shape with no volume.
    pub fn center(&self) -> Vec3 {
        match self {
            Self::Cone { height, .. } => Vec3::new(0.0, -0.25 * height, 0.0),
            Self::Hull(hull) => hull.0.mass.center,
            Self::Polygon(polygon) => polygon.0.mass.center,
            Self::Compound(compound) => compound.0.mass.center,
            Self::Rounded(rounded) => rounded.core().center(),
            _ => Vec3::ZERO,
        }
    }

    /// About half the least width. A shape with no volume leaves it to what touches it.
    #[inline]
    pub fn thickness(&self) -> f32 {
        match *self {
            Self::Sphere { radius } | Self::Capsule { radius, .. } => radius,
            Self::Cuboid { size } => 0.5 * size.min_element(),
            Self::Cylinder { radius, height } | Self::Cone { radius, height } => {
                radius.min(0.5 * height)
            }
            Self::Hull(ref hull) => hull.0.thickness,
            Self::Compound(ref compound) => compound.0.thickness,
            Self::Rounded(ref rounded) => rounded.core().thickness() + rounded.radius(),
            Self::Rectangle { size, radius } => 0.5 * size.min_element() + radius,
            Self::Polygon(ref polygon) => polygon.0.thickness,
            Self::Mesh(_) | Self::Polyline(_) | Self::HalfSpace { .. } => MOST_SIZE,
        }
    }

    /// The [`thickness`](Self::thickness) of its thinnest part.
    pub fn least_thickness(&self) -> f32 {
        match self {
            Self::Compound(compound) => {
                let parts = compound.parts().iter().map(|(part, ..)| part.thickness());
                parts.fold(MOST_SIZE, f32::min)
            }
            _ => self.thickness(),
        }
    }

    /// The most that the surface moves outward for each radian turned about the centre.
    pub fn swing_radius(&self) -> f32 {
        match *self {
            Self::Hull(ref hull) => hull.0.radius,
            Self::Cylinder { radius, height } => Vec3::new(radius, 0.5 * height, 0.0).length(),
            Self::Rounded(ref rounded) => rounded.core().swing_radius(),
            Self::Polygon(ref polygon) => polygon.0.swing_radius,
            _ => self.space().length(self.envelope().half_size),
        }
    }

    /// A rounded box around the centre that holds the shape, and is the shape if it can be.
    ///
    /// That of a planar shape is as deep as it is wide, so that its least width is the shape's.
    pub fn envelope(&self) -> Primitive {
        let (mut half_size, radius) = match *self {
            Self::Sphere { radius } => (Vector::ZERO, radius),
            Self::Capsule { radius, length } => (Vector::Y * (0.5 * length), radius),
            Self::Cuboid { size } => (Vector::from(size) * 0.5, 0.0),
            Self::Hull(ref hull) => return hull.0.envelope,
            Self::Rectangle { size, radius } => (Vector::from(size.extend(0.0)) * 0.5, radius),
            Self::Polygon(ref polygon) => return polygon.0.envelope,
            Self::Rounded(ref rounded) => {
                let core = rounded.core().envelope();
                (core.half_size, core.radius + rounded.radius())
            }
            _ => {
                let (Aabb { min, max }, center) = (self.own_bounds(), self.center().into());
                ((max - center).greater(center - min), 0.0)
            }
        };
        if self.is_planar() {
            half_size.z = half_size.x.min(half_size.y);
        }
        Primitive { half_size, radius }
    }

    /// The box around the shape at `pose`.
    pub fn bounds(&self, pose: &Pose) -> Aabb {
        if let Some(convex) = Convex::of(self, pose) {
            return convex.bounds_in(&Pose::IDENTITY);
        }
        let [min, max] = self.own_bounds().corners();
        let (center, half_size) = (pose.point(0.5 * (min + max)), 0.5 * (max - min));
        let extent = pose.axes.abs() * half_size;
        Aabb::enclosing(center - extent, center + extent)
    }

    /// How far a shape with a volume reaches along a unit vector, at `pose`.
    pub fn level(&self, pose: &Pose, direction: DVec3) -> f64 {
        let placed = Placed {
            shape: self,
            pose: *pose,
        };
        placed
            .solids()
            .map(|solid| solid.level(direction))
            .fold(f64::MIN, f64::max)
    }

    fn own_bounds(&self) -> Aabb {
        match self {
            Self::Compound(compound) => compound.0.bounds,
            Self::Mesh(mesh) => mesh.bounds(),
            Self::Polyline(line) => line.bounds(),
            Self::HalfSpace { normal } => {
                // Only a face that is square to an axis bounds it.
                let reach = |axis: Vec3| HORIZON * f32::from(normal.normalize() != axis);
                Aabb {
                    min: (-Vec3::from(Vec3::AXES.map(|axis| reach(-axis)))).into(),
                    max: Vec3::from(Vec3::AXES.map(reach)).into(),
                }
            }
            _ => self.bounds(&Pose::IDENTITY),
        }
    }
}
