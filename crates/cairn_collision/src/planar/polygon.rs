//! Convex polygons.

use core::fmt;
use std::sync::Arc;

use cairn_math::glam::{DVec2, Vec2};
use cairn_math::{Quad, Vector};

use super::Outline;
use crate::contact::Primitive;
use crate::error::{LEAST_SIZE, check_count, check_points, check_size};
use crate::{MassProperties, ShapeError};

const MOST_POINTS: usize = 1 << 20;
const MOST_CORNERS: usize = 1024;

/// A polygon with more corners is collided alone.
pub(crate) const MOST_LANE_CORNERS: usize = 32;

/// A corner that sticks out by less than this share of the polygon's size is rounding.
const FLAT_CORNER: f64 = 1e-6;

/// All points within a radius of a convex polygon. Clones share its data.
#[derive(Clone)]
pub struct Polygon(pub(crate) Arc<Figure>);

pub(crate) struct Figure {
    pub vertices: Vec<Vec2>,
    /// Of the edge that starts at each vertex.
    pub normals: Vec<DVec2>,
    pub radius: f32,
    /// At a density of 1.
    pub mass: MassProperties,
    pub thickness: f32,
    /// From the centre of mass to the farthest vertex.
    pub swing_radius: f32,
    pub envelope: Primitive,
    /// Each vertex and its normal, round and round, so that any lane can read as far as the longest.
    pub ring: [Quad; MOST_LANE_CORNERS + 1],
}

impl Polygon {
    /// The convex hull of some points in any order, with a border of `radius` m. It may have up to
    /// 1,024 corners, and is fastest with up to 32.
    pub fn new(points: &[Vec2], radius: f32) -> Result<Self, ShapeError> {
        check_count("points for a polygon", points.len(), 3..=MOST_POINTS)?;
        check_points(points.iter().map(|point| point.extend(0.0)))?;
        check_size(0.0, "a border's radius", radius)?;
        match convex_hull(points) {
            vertices if vertices.len() < 3 => Err(ShapeError::Collinear),
            vertices => Self::from_corners(vertices, radius),
        }
    }

    /// The polygon that had just these [`vertices`](Self::vertices). Their hull could differ by a flat corner.
    pub(crate) fn from_saved(vertices: Vec<Vec2>, radius: f32) -> Result<Self, ShapeError> {
        check_points(vertices.iter().map(|point| point.extend(0.0)))?;
        check_size(0.0, "a border's radius", radius)?;
        let at = |k: usize| vertices[k % vertices.len()].as_dvec2();
        match (0..vertices.len()).all(|k| (at(k + 1) - at(k)).perp_dot(at(k + 2) - at(k)) > 0.0) {
            true => Self::from_corners(vertices, radius),
            false => Err(ShapeError::Saved("polygon")),
        }
    }

    fn from_corners(vertices: Vec<Vec2>, radius: f32) -> Result<Self, ShapeError> {
        check_count("corners in a polygon", vertices.len(), 3..=MOST_CORNERS)?;
        let outline = Outline::new(&vertices, radius);
        let (mass, normals) = (outline.mass(), outline.normals().to_vec());
        let width = |(vertex, normal): (&Vec2, &DVec2)| {
            let depths = vertices
                .iter()
                .map(|at| (vertex.as_dvec2() - at.as_dvec2()).dot(*normal));
            depths.fold(0.0, f64::max) as f32
        };
        let least_width = vertices
            .iter()
            .zip(&normals)
            .map(width)
            .fold(f32::MAX, f32::min);
        check_size(LEAST_SIZE, "a polygon's width", least_width + 2.0 * radius)?;
        let arms = Vec::from_iter(vertices.iter().map(|at| at.extend(0.0) - mass.center));
        let mut envelope = Primitive::around(&arms);
        let Vector { x, y, .. } = envelope.half_size;
        (envelope.half_size.z, envelope.radius) = (x.min(y), envelope.radius + radius);
        Ok(Self(Arc::new(Figure {
            ring: core::array::from_fn(|k| {
                let (at, normal) = (vertices[k % vertices.len()], normals[k % vertices.len()]);
                Quad([at.x, at.y, normal.x as f32, normal.y as f32])
            }),
            thickness: 0.5 * least_width + radius,
            swing_radius: arms.iter().map(|arm| arm.length()).fold(0.0, f32::max),
            envelope,
            vertices,
            normals,
            radius,
            mass,
        })))
    }

    /// The corners within the border, counter-clockwise.
    pub fn vertices(&self) -> &[Vec2] {
        &self.0.vertices
    }

    /// The border's width, in m.
    pub fn radius(&self) -> f32 {
        self.0.radius
    }
}

impl Figure {
    #[inline]
    pub fn farthest(&self, direction: DVec2) -> DVec2 {
        self.vertices[highest(self.vertices.iter().map(|at| at.as_dvec2().dot(direction)))]
            .as_dvec2()
    }

    /// The index of the edge that faces most nearly that way.
    #[inline]
    pub fn edge_toward(&self, direction: DVec2) -> usize {
        highest(self.normals.iter().map(|normal| normal.dot(direction)))
    }
}

/// The index of the first of the highest scores.
#[inline(always)]
fn highest(scores: impl Iterator<Item = f64>) -> usize {
    let (mut best, mut most) = (0, f64::MIN);
    for (index, score) in scores.enumerate() {
        best = core::hint::select_unpredictable(score > most, index, best);
        most = if score > most { score } else { most };
    }
    best
}

/// By Andrew's monotone chain.
fn convex_hull(points: &[Vec2]) -> Vec<Vec2> {
    // Adding zero drops the sign of a zero, which would upset the order.
    let mut points = Vec::from_iter(points.iter().map(|point| point.as_dvec2() + 0.0));
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let bulge = |[a, b, c]: [DVec2; 3]| (b - a).perp_dot(c - a);
    let mut hull = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while matches!(hull[start..], [.., a, b] if bulge([a, b, point]) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    let size = hull
        .iter()
        .map(|at| at.distance(hull[0]))
        .fold(0.0, f64::max);
    let mut kept: Vec<DVec2> = Vec::new();
    for (k, &corner) in hull.iter().enumerate() {
        let before = *kept.last().unwrap_or(&hull[hull.len() - 1]);
        let after = *hull.get(k + 1).or(kept.first()).unwrap_or(&before);
        if bulge([before, corner, after]) > FLAT_CORNER * size * before.distance(after) {
            kept.push(corner);
        }
    }
    kept.iter().map(|at| at.as_vec2()).collect()
}

impl PartialEq for Polygon {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.vertices(), self.radius()) == (other.vertices(), other.radius())
    }
}

impl fmt::Debug for Polygon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Polygon({} corners)", self.vertices().len())
    }
}
