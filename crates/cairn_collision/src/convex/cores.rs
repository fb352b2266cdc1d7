//! What a convex piece is within a radius of, in its own axes.

use core::f64::consts::FRAC_1_SQRT_2;

use cairn_math::glam::{DVec2, DVec3};

use crate::hull::Polyhedron;
use crate::planar::Figure;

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
    /// These three are planar. Their faces are edges. A rectangle is given by half its size.
    Rectangle(DVec2),
    Polygon(&'a Figure),
    Edge([DVec3; 2]),
}

#[inline]
pub(crate) fn triangle_normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a).normalize_or(DVec3::Y)
}

/// To the right of an edge in the plane.
#[inline]
pub(crate) fn edge_normal([from, to]: [DVec3; 2]) -> DVec3 {
    (from - to)
        .truncate()
        .perp()
        .extend(0.0)
        .normalize_or(DVec3::Y)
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
    pub(super) fn support(&self, direction: DVec3) -> DVec3 {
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
            Self::Rectangle(half) => DVec3::new(
                toward(half.x, direction.x),
                toward(half.y, direction.y),
                0.0,
            ),
            Self::Polygon(polygon) => polygon.farthest(direction.truncate()).extend(0.0),
            Self::Edge([a, b]) => higher(a, b, direction),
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
            Self::Rectangle(half) => {
                // A capsule that lies along x has no faces at its ends.
                let normal = match direction.x.abs() > direction.y.abs() && half.y > 0.0 {
                    true => DVec2::X * toward(1.0, direction.x),
                    false => DVec2::Y * toward(1.0, direction.y),
                };
                for corner in [normal - normal.perp(), normal + normal.perp()] {
                    add((corner * half).extend(0.0));
                }
                normal.extend(0.0)
            }
            Self::Polygon(polygon) => {
                let edge = polygon.edge_toward(direction.truncate());
                for corner in [edge, (edge + 1) % polygon.vertices.len()] {
                    add(polygon.vertices[corner].as_dvec2().extend(0.0));
                }
                polygon.normals[edge].extend(0.0)
            }
            Self::Edge(ends) => {
                ends.into_iter().for_each(add);
                let normal = edge_normal(ends);
                normal * toward(1.0, normal.dot(direction))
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
