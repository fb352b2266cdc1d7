//! A solid at a pose, and what can be asked of it alone.

use cairn_math::glam::DVec4;

use super::gjk;
use crate::shape::{Form, Pose, Solid};

/// Steps along a ray. Only one that skims a ring needs more than a few.
const MAX_RAY_STEPS: usize = 512;

/// A ray has arrived within this share of a solid's thickness, or of a metre if that is less.
const RAY_TOLERANCE: f64 = 1e-5;

#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub solid: &'a Solid,
    pub pose: &'a Pose,
}

impl Placed<'_> {
    /// Its farthest point along `direction`, a unit vector.
    pub fn support(self, direction: DVec4) -> DVec4 {
        self.pose
            .point(self.solid.support(self.pose.local_direction(direction)))
    }

    /// Fills `points` with [`Solid::features`].
    pub fn features(self, direction: DVec4, points: &mut Vec<DVec4>) {
        points.clear();
        self.solid
            .features(self.pose.local_direction(direction), points);
        for point in points {
            *point = self.pose.point(*point);
        }
    }

    /// Visits a compound's parts, or else the solid itself.
    pub fn each_piece(self, mut visit: impl FnMut(Placed)) {
        let Form::Compound(pieces) = &self.solid.form else {
            return visit(self);
        };
        for (solid, inner) in pieces.iter() {
            visit(Placed {
                solid,
                pose: &self.pose.then(inner),
            });
        }
    }

    /// The signed distance of `point` from a solid that is no compound, and the way out.
    pub fn distance(self, point: DVec4) -> (f64, DVec4) {
        let (solid, local) = (self.solid, self.pose.local_point(point));
        let exact = match &solid.form {
            Form::Ball => Some((local.length() - solid.radius, local.normalize_or(DVec4::Y))),
            Form::HalfSpace(normal) => Some((local.dot(*normal), *normal)),
            Form::Box(half) => Some(box_distance(*half, local)),
            Form::Round(round) => round.distance(local),
            Form::Ring(ring) => Some(ring.distance(local)),
            Form::Polytope(_) | Form::Compound(_) => None,
        };
        let (distance, outward) = exact.unwrap_or_else(|| {
            let support = |direction| [solid.support(direction), local];
            let guesses = DVec4::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            let gap = gjk::separation(&support, local, guesses, solid.thickness, f64::INFINITY);
            (gap.distance, gap.normal)
        });
        (distance, self.pose.axes * outward)
    }

    /// How far a ray goes before it meets a solid that is no compound, and the normal there.
    pub fn cast_ray(self, origin: DVec4, direction: DVec4, limit: f64) -> Option<(f64, DVec4)> {
        // A ring is not convex, so its tangent planes promise nothing: only its distance is clear.
        let is_ring = matches!(self.solid.form, Form::Ring(_));
        let middle = (self.pose.origin - origin).dot(direction);
        let limit = limit.min(middle + self.solid.radius);
        let (mut travel, tolerance) = (0.0, RAY_TOLERANCE * self.solid.thickness.min(1.0));
        for _ in 0..MAX_RAY_STEPS {
            let (distance, outward) = self.distance(origin + direction * travel);
            if distance < tolerance {
                return Some((travel, outward));
            }
            let closing = if is_ring {
                1.0
            } else {
                -outward.dot(direction)
            };
            // Right on the surface, the gap would have no direction.
            travel += (distance - 0.5 * tolerance) / closing;
            if closing <= 0.0 || travel > limit {
                break;
            }
        }
        None
    }
}

fn box_distance(half: DVec4, point: DVec4) -> (f64, DVec4) {
    let outside = point - point.clamp(-half, half);
    let distance = outside.length();
    if distance > 0.0 {
        return (distance, outside / distance);
    }
    let excess = point.abs() - half;
    let axis = excess.max_position();
    (excess[axis], DVec4::AXES[axis] * 1f64.copysign(point[axis]))
}
