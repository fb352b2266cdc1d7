//! Any convex piece of a shape, known by its farthest point and its face in each direction.

mod cast;
mod clip;
mod separation;
mod simplex;
mod wheel_cast;

use core::f64::consts::FRAC_1_SQRT_2;

use cairn_math::glam::DVec3;
use smallvec::SmallVec;

use crate::Shape;
use crate::bvh::Aabb;
use crate::hull::Polyhedron;
use crate::pose::Pose;
pub(crate) use cast::cast;
pub(crate) use clip::{Candidate, LEAST_SQUARENESS, clip};
pub(crate) use separation::{Separation, separation, separation_until};
pub(crate) use wheel_cast::WheelCast;

/// Most corners of a face.
pub(crate) const MOST_CORNERS: usize = 16;

/// Clipping one face by another at most adds their corners.
pub(crate) type Corners = SmallVec<[DVec3; 2 * MOST_CORNERS]>;

#[derive(Clone, Copy)]
pub(crate) enum Core<'a> {
    /// Along y, by half its length.
    Segment(f64),
    /// By half its size.
    Cuboid(DVec3),
    Cylinder {
        radius: f64,
        half_height: f64,
    },
    Cone {
        radius: f64,
        half_height: f64,
    },
    Hull(&'a Polyhedron),
    Triangle([DVec3; 3]),
}

/// All points within `radius` of a core.
#[derive(Clone, Copy)]
pub(crate) struct Convex<'a> {
    pub core: Core<'a>,
    pub radius: f64,
    /// Half the least width; infinite for a triangle or a point, which set no scale.
    pub thickness: f64,
    pub pose: Pose,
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
            Shape::Compound(_) | Shape::Mesh(_) | Shape::HalfSpace { .. } | Shape::Rounded(_) => {
                return None;
            }
        };
        Some(Self {
            core,
            radius: (radius + border).into(),
            thickness: shape.thickness().into(),
            pose: *pose,
        })
    }

    #[inline]
    pub fn bare(core: Core<'a>, pose: Pose) -> Self {
        Self {
            core,
            radius: 0.0,
            thickness: f64::INFINITY,
            pose,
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
            DVec3::new(along(turn.x_axis), along(turn.y_axis), along(turn.z_axis))
        };
        let [below, above] = match self.core {
            Core::Segment(half) => [extent(DVec3::Y * half); 2],
            Core::Cuboid(half_size) => [extent(half_size); 2],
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
            _ => _ = DVec3::AXES.map(both),
        }
    }
}

#[inline]
pub(crate) fn triangle_normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a).normalize_or(DVec3::Y)
}

/// `size`, negated if `direction` is negative. A zero's sign plays no part.
#[inline]
fn toward(size: f64, direction: f64) -> f64 {
    if direction < 0.0 { -size } else { size }
}

/// The unit vector away from the y axis toward `direction`.
#[inline]
fn outward(direction: DVec3) -> DVec3 {
    let flat = direction.with_y(0.0);
    // Below this it is rounding noise, which would spin a resting disc's points.
    if flat.length_squared() > 1e-18 {
        flat.normalize()
    } else {
        DVec3::X
    }
}

impl Core<'_> {
    #[inline(always)]
    fn support(&self, direction: DVec3) -> DVec3 {
        match *self {
            Self::Segment(half) => DVec3::new(0.0, toward(half, direction.y), 0.0),
            Self::Cuboid(half) => DVec3::new(
                toward(half.x, direction.x),
                toward(half.y, direction.y),
                toward(half.z, direction.z),
            ),
            Self::Cylinder {
                radius,
                half_height,
            } => (outward(direction) * radius).with_y(toward(half_height, direction.y)),
            Self::Cone {
                radius,
                half_height,
            } => {
                let rim = (outward(direction) * radius).with_y(-half_height);
                higher(rim, DVec3::Y * half_height, direction)
            }
            Self::Hull(hull) => hull.vertices[hull.farthest(direction)].as_dvec3(),
            Self::Triangle([a, b, c]) => higher(higher(a, b, direction), c, direction),
        }
    }

    /// A disc's points are placed for the direction `ahead`.
    #[inline]
    pub fn face(&self, direction: DVec3, ahead: DVec3, mut add: impl FnMut(DVec3)) -> DVec3 {
        match *self {
            Self::Segment(half) => {
                add(DVec3::Y * half);
                if half > 0.0 {
                    add(DVec3::Y * -half);
                }
                DVec3::ZERO
            }
            Self::Cuboid(half) => {
                let axis = direction.abs().max_position();
                let normal = DVec3::AXES[axis] * toward(1.0, direction[axis]);
                let u = DVec3::AXES[(axis + 1) % 3];
                let v = normal.cross(u);
                for corner in [u + v, v - u, -u - v, u - v] {
                    add((normal + corner) * half);
                }
                normal
            }
            Self::Cylinder {
                radius,
                half_height,
            } => {
                if direction.y.abs() > FRAC_1_SQRT_2 {
                    return disc(radius, toward(half_height, direction.y), ahead, add);
                }
                for end in [half_height, -half_height] {
                    add((outward(direction) * radius).with_y(end));
                }
                DVec3::ZERO
            }
            Self::Cone {
                radius,
                half_height,
            } => {
                let side = (outward(direction) * (2.0 * half_height)).with_y(radius);
                if -direction.y > side.normalize().dot(direction) {
                    return disc(radius, -half_height, ahead, add);
                }
                add(DVec3::Y * half_height);
                add((outward(direction) * radius).with_y(-half_height));
                DVec3::ZERO
            }
            Self::Hull(hull) => {
                let face = hull.face_toward(direction);
                for &corner in &face.corners {
                    add(hull.vertices[usize::from(corner)].as_dvec3());
                }
                face.normal
            }
            Self::Triangle([a, b, c]) => {
                let normal = triangle_normal([a, b, c]);
                let is_front = normal.dot(direction) >= 0.0;
                let corners = if is_front { [a, b, c] } else { [a, c, b] };
                corners.into_iter().for_each(add);
                if is_front { normal } else { -normal }
            }
        }
    }
}

#[inline]
fn higher(a: DVec3, b: DVec3, direction: DVec3) -> DVec3 {
    if (b - a).dot(direction) > 0.0 { b } else { a }
}

/// A tilted rim touches along the arc that is within this share of its radius of its lowest point.
const ARC_DEPTH: f64 = 2e-4;

/// The cosine of half the longest such arc: a sixteenth of a turn.
const LONGEST_ARC: f64 = 0.924;

/// Points around the rim of an end at height `y`. Once it tilts, two lie astride the farthest.
///
/// The farthest point itself would race along the rim as a nearly flat disc rocks. A solver that
/// keeps it for a step has its lever lag the rocking, which then never dies down.
fn disc(radius: f64, y: f64, direction: DVec3, mut add: impl FnMut(DVec3)) -> DVec3 {
    let normal = DVec3::Y * toward(1.0, y);
    let tilt = direction.with_y(0.0).length();
    let mut spoke = DVec3::X * radius;
    if tilt * tilt > 1e-5 {
        spoke = direction.with_y(0.0) * (radius / tilt);
        let cosine = (1.0 - ARC_DEPTH / tilt).max(LONGEST_ARC);
        let aside = normal.cross(spoke) * (1.0 - cosine * cosine).sqrt();
        add((spoke * cosine - aside).with_y(y));
        add((spoke * cosine + aside).with_y(y));
    } else {
        add(spoke.with_y(y));
    }
    for _ in 1..8 {
        spoke = (spoke + normal.cross(spoke)) * FRAC_1_SQRT_2;
        add(spoke.with_y(y));
    }
    normal
}
