//! Any convex piece of a shape, known by its farthest point and its face in each direction.

mod cast;
mod clip;
mod cores;
mod separation;
mod simplex;
mod wheel_cast;

use cairn_math::glam::DVec3;
use smallvec::SmallVec;

use crate::Shape;
use crate::bvh::Aabb;
use crate::pose::Pose;
pub(crate) use cast::cast;
pub(crate) use clip::{Candidate, GLOBE_RADIUS, LEAST_SQUARENESS, clip};
pub(crate) use cores::{Core, edge_normal, triangle_normal};
pub(crate) use separation::{Separation, separation, separation_until};
pub(crate) use wheel_cast::WheelCast;

/// Most corners of a face.
pub(crate) const MOST_CORNERS: usize = 16;

/// Clipping one face by another at most adds their corners.
pub(crate) type Corners = SmallVec<[DVec3; 2 * MOST_CORNERS]>;

/// All points within `radius` of a core.
#[derive(Clone, Copy)]
pub(crate) struct Convex<'a> {
    pub core: Core<'a>,
    pub radius: f64,
    /// Half the least width; infinite for a triangle, an edge or a point, which set no scale.
    pub thickness: f64,
    pub pose: Pose,
    pub is_planar: bool,
}

impl<'a> Convex<'a> {
    #[inline(always)]
    pub fn of(shape: &'a Shape, pose: &Pose) -> Option<Self> {
        let round = |radius: f32, height: f32| (f64::from(radius), 0.5 * f64::from(height));
        let (inner, border) = match shape {
            Shape::Rounded(rounded) => (rounded.core(), rounded.radius()),
            _ => (shape, 0.0),
        };
        let (core, radius) = match *inner {
            Shape::Sphere { radius } => (Core::Segment(0.0), radius),
            Shape::Capsule { radius, length } => (Core::Segment(0.5 * f64::from(length)), radius),
            Shape::Cuboid { size } => (Core::Cuboid(0.5 * size.as_dvec3()), 0.0),
            Shape::Cylinder { radius, height } => {
                let (radius, half_height) = round(radius, height);
                (
                    Core::Cylinder {
                        radius,
                        half_height,
                    },
                    0.0,
                )
            }
            Shape::Cone { radius, height } => {
                let (radius, half_height) = round(radius, height);
                (
                    Core::Cone {
                        radius,
                        half_height,
                    },
                    0.0,
                )
            }
            Shape::Hull(ref hull) => (Core::Hull(&hull.0), 0.0),
            Shape::Rectangle { size, radius } if size.x == 0.0 => {
                (Core::Segment(0.5 * f64::from(size.y)), radius)
            }
            Shape::Rectangle { size, radius } => (Core::Rectangle(0.5 * size.as_dvec2()), radius),
            Shape::Polygon(ref polygon) => (Core::Polygon(&polygon.0), polygon.radius()),
            Shape::Compound(_)
            | Shape::Mesh(_)
            | Shape::Polyline(_)
            | Shape::HalfSpace { .. }
            | Shape::Rounded(_) => {
                return None;
            }
        };
        Some(Self {
            core,
            radius: (radius + border).into(),
            thickness: shape.thickness().into(),
            pose: *pose,
            is_planar: matches!(inner, Shape::Rectangle { .. } | Shape::Polygon(_)),
        })
    }

    #[inline]
    pub fn bare(core: Core<'a>, pose: Pose) -> Self {
        Self {
            core,
            radius: 0.0,
            thickness: f64::INFINITY,
            pose,
            is_planar: matches!(core, Core::Edge(_)),
        }
    }

    #[inline]
    pub fn moved(mut self, shift: DVec3) -> Self {
        self.pose.origin += shift;
        self
    }

    pub fn is_curved(&self) -> bool {
        matches!(self.core, Core::Cylinder { .. } | Core::Cone { .. })
    }

    /// The centre of mass.
    #[inline]
    pub fn center(&self) -> DVec3 {
        match self.core {
            Core::Hull(hull) => self.pose.point(hull.mass.center.as_dvec3()),
            Core::Cone { half_height, .. } => self.pose.point(DVec3::Y * (-0.5 * half_height)),
            Core::Triangle([a, b, c]) => self.pose.point((a + b + c) / 3.0),
            Core::Polygon(polygon) => self.pose.point(polygon.mass.center.as_dvec3()),
            Core::Edge([a, b]) => self.pose.point(0.5 * (a + b)),
            _ => self.pose.origin,
        }
    }

    /// The core's farthest point along a unit vector.
    #[inline(always)]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let local = self.pose.local_direction(direction);
        self.pose.point(self.core.support(local))
    }

    /// How far the surface reaches along a unit vector.
    #[inline]
    pub fn level(&self, direction: DVec3) -> f64 {
        self.support(direction).dot(direction) + self.radius
    }

    /// The box around it in the axes of `frame`.
    #[inline]
    pub fn bounds_in(&self, frame: &Pose) -> Aabb {
        let center = frame.local_point(self.pose.origin);
        let turn = self.pose.axes.transpose() * frame.axes;
        let extent = |half_size: DVec3| turn.abs().transpose() * half_size;
        let reach = |sign: f64| {
            let along = |axis: DVec3| self.core.support(axis * sign).dot(axis * sign);
            let depth = if self.is_planar {
                0.0
            } else {
                along(turn.z_axis)
            };
            DVec3::new(along(turn.x_axis), along(turn.y_axis), depth)
        };
        let [below, above] = match self.core {
            Core::Segment(half) => [extent(DVec3::Y * half); 2],
            Core::Cuboid(half_size) => [extent(half_size); 2],
            Core::Rectangle(half_size) => [extent(half_size.extend(0.0)); 2],
            Core::Cylinder {
                radius,
                half_height,
            } => {
                let axis = frame.local_direction(self.pose.axes.y_axis);
                let rim = (1.0 - axis * axis).max(DVec3::ZERO).map(f64::sqrt);
                [axis.abs() * half_height + rim * radius; 2]
            }
            _ => [reach(-1.0), reach(1.0)],
        };
        Aabb::enclosing(center - below - self.radius, center + above + self.radius)
    }

    /// Fills `corners` with the core's face, edge or point toward a unit vector. Returns a face's
    /// normal, about which its corners run counter-clockwise, or else zero.
    ///
    /// A rim's corners are those for the pose after a small `turn`, as a rotation vector.
    #[inline]
    pub fn face(&self, direction: DVec3, turn: DVec3, corners: &mut Corners) -> DVec3 {
        let local = self.pose.local_direction(direction);
        let ahead = match self.is_curved() {
            true => local + local.cross(self.pose.local_direction(turn)),
            false => local,
        };
        corners.clear();
        let normal = self
            .core
            .face(local, ahead, |at| corners.push(self.pose.point(at)));
        self.pose.axes * normal
    }

    /// The normal that [`face`](Self::face) returns.
    pub fn face_normal(&self, direction: DVec3) -> DVec3 {
        let local = self.pose.local_direction(direction);
        self.pose.axes * self.core.face(local, local, |_| {})
    }

    /// Directions in which a deep overlap may be least: the normals of flat faces, or the axes.
    pub fn each_way_out(&self, mut visit: impl FnMut(DVec3)) {
        let mut both = |local: DVec3| [local, -local].map(|way| visit(self.pose.axes * way));
        match self.core {
            Core::Hull(hull) => hull
                .faces
                .iter()
                .for_each(|face| visit(self.pose.axes * face.normal)),
            Core::Triangle(corners) => _ = both(triangle_normal(corners)),
            Core::Polygon(polygon) => (polygon.normals.iter())
                .for_each(|normal| visit(self.pose.axes * normal.extend(0.0))),
            Core::Edge(ends) => _ = both(edge_normal(ends)),
            _ if self.is_planar => _ = [DVec3::X, DVec3::Y].map(both),
            _ => _ = DVec3::AXES.map(both),
        }
    }
}
