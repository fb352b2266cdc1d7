//! The area within a radius of a convex polygon: its mass, its rim, and its part below a level.

use cairn_math::atan2;
use cairn_math::glam::{DVec2, Mat3, Vec2};
use smallvec::SmallVec;

use crate::{MassProperties, Shape};

/// Each corner's arc is halved until its ends are within this cosine, about 12°.
const ARC_COSINE: f64 = 0.98;

type Ring = SmallVec<[DVec2; 8]>;

pub(crate) struct Outline {
    /// Counter-clockwise. Those of a rectangle may coincide.
    corners: Ring,
    /// Of the edge that starts at each corner.
    normals: Ring,
    radius: f64,
}

/// ∫1, ∫r and ∫r² over an area.
#[derive(Clone, Copy, Default)]
struct Moments {
    area: f64,
    first: DVec2,
    second: f64,
}

impl Moments {
    /// Adds an area whose moments are taken about `at`.
    fn add(&mut self, at: DVec2, area: f64, first: DVec2, second: f64) {
        self.area += area;
        self.first += first + at * area;
        self.second += second + 2.0 * at.dot(first) + at.length_squared() * area;
    }

    /// Adds the triangle from the origin to an edge.
    fn add_triangle(&mut self, a: DVec2, b: DVec2) {
        let area = 0.5 * a.perp_dot(b);
        let second = area * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
        self.add(DVec2::ZERO, area, (a + b) * (area / 3.0), second);
    }
}

/// Each item with the next, and the last with the first.
fn around(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..ring.len()).map(|k| (ring[k], ring[(k + 1) % ring.len()]))
}

impl Outline {
    /// None unless the shape is a rectangle or a polygon.
    pub fn of(shape: &Shape) -> Option<Self> {
        match *shape {
            Shape::Rectangle { size, radius } => {
                let signs = [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
                Some(Self {
                    corners: Ring::from_iter(
                        signs.map(|at| 0.5 * size.as_dvec2() * DVec2::from(at)),
                    ),
                    normals: Ring::from_iter([DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]),
                    radius: radius.into(),
                })
            }
            Shape::Polygon(ref polygon) => Some(Self::new(polygon.vertices(), polygon.radius())),
            _ => None,
        }
    }

    pub fn new(vertices: &[Vec2], radius: f32) -> Self {
        let corners = Ring::from_iter(vertices.iter().map(|at| at.as_dvec2()));
        let normals = around(&corners).map(|(from, to)| (from - to).perp().normalize());
        Self {
            normals: normals.collect(),
            corners,
            radius: radius.into(),
        }
    }

    pub fn normals(&self) -> &[DVec2] {
        &self.normals
    }

    /// At a density of 1: the core, a strip along each edge, and a sector at each corner.
    pub fn mass(&self) -> MassProperties {
        let (origin, radius) = (self.corners[0], self.radius);
        let (square, mut sum) = (radius * radius, Moments::default());
        for ((a, b), (normal, next)) in around(&self.corners).zip(around(&self.normals)) {
            let (a, b, length) = (a - origin, b - origin, a.distance(b));
            sum.add_triangle(a, b);
            let (strip, middle) = (length * radius, 0.5 * (a + b + normal * radius));
            sum.add(
                middle,
                strip,
                DVec2::ZERO,
                strip * (length * length + square) / 12.0,
            );
            let angle = f64::from(atan2(normal.perp_dot(next) as f32, normal.dot(next) as f32));
            let first = (normal - next).perp() * (square * radius / 3.0);
            sum.add(
                b,
                0.5 * angle * square,
                first,
                0.25 * angle * square * square,
            );
        }
        let center = sum.first / sum.area;
        let moment = sum.second - center.length_squared() * sum.area;
        MassProperties {
            mass: sum.area as f32,
            center: (origin + center).as_vec2().extend(0.0),
            inertia: Mat3::IDENTITY * moment as f32,
        }
    }

    /// Points on its rim, counter-clockwise.
    pub fn rim(&self) -> Vec<DVec2> {
        if self.radius == 0.0 {
            return self.corners.to_vec();
        }
        let mut rim = Vec::new();
        for ((_, corner), (normal, next)) in around(&self.corners).zip(around(&self.normals)) {
            rim.push(corner + normal * self.radius);
            each_spoke(normal, next, &mut |spoke| {
                rim.push(corner + spoke * self.radius)
            });
        }
        rim
    }

    /// The share of its area that is below `level` along `up`, and that times the part's centre.
    pub fn submerged(&self, up: DVec2, level: f64) -> (f64, DVec2) {
        // From a point at the level, the waterline's own edge adds nothing.
        let (apex, mut whole, mut wet) = (up * level, Moments::default(), Moments::default());
        for (from, to) in around(&self.rim()).map(|(from, to)| (from - apex, to - apex)) {
            whole.add_triangle(from, to);
            let (before, after) = (from.dot(up), to.dot(up));
            let crossing = || from.lerp(to, before / (before - after));
            match (before > 0.0, after > 0.0) {
                (false, false) => wet.add_triangle(from, to),
                (false, true) => wet.add_triangle(from, crossing()),
                (true, false) => wet.add_triangle(crossing(), to),
                (true, true) => {}
            }
        }
        (
            wet.area / whole.area,
            (wet.first + apex * wet.area) / whole.area,
        )
    }
}

/// Visits unit vectors after `from`, up to `to`, which is less than half a turn on.
fn each_spoke(from: DVec2, to: DVec2, visit: &mut dyn FnMut(DVec2)) {
    if from.dot(to) > ARC_COSINE {
        return visit(to);
    }
    let middle = (from - to).perp().normalize();
    each_spoke(from, middle, visit);
    each_spoke(middle, to, visit);
}
