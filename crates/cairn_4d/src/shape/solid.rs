//! Shapes as collision sees them. This and all collision is in `f64`, whose `glam` types use no SIMD.

use std::sync::Arc;

use cairn_math::glam::DVec4;

use super::round::Round;
use super::{Polytope, Pose, Ring, farthest};

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// With its unit normal.
    HalfSpace(DVec4),
    /// With its half lengths.
    Box(DVec4),
    Polytope(Arc<Polytope>),
    Round(Box<Round>),
    Ring(Box<Ring>),
    Ball,
    Compound(Arc<[(Solid, Pose)]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Solid {
    pub form: Form,
    /// Of its farthest point from its origin.
    pub radius: f64,
    /// About half its least width. Tolerances scale with it.
    pub thickness: f64,
}

impl Solid {
    /// Whether turning it moves its contacts smoothly over its surface. A ball's stay put, and a
    /// polytope's keep to its corners.
    pub fn is_curved(&self) -> bool {
        match &self.form {
            Form::Round(_) | Form::Ring(_) => true,
            Form::Compound(pieces) => {
                let is_flat =
                    |solid: &Solid| matches!(solid.form, Form::Box(_) | Form::Polytope(_));
                !pieces.iter().all(|(solid, _)| is_flat(solid))
            }
            _ => false,
        }
    }

    /// Its farthest point along `direction`, a unit vector.
    pub fn support(&self, direction: DVec4) -> DVec4 {
        match &self.form {
            Form::Ball | Form::HalfSpace(_) => direction * self.radius,
            Form::Box(half) => half.copysign(direction),
            Form::Polytope(polytope) => farthest(&polytope.vertices, direction),
            Form::Round(round) => round.support(direction),
            Form::Ring(ring) => ring.core.support(direction) + direction * ring.tube,
            Form::Compound(pieces) => {
                let points = pieces.iter().map(|(solid, pose)| {
                    pose.point(solid.support(pose.local_direction(direction)))
                });
                points
                    .max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
                    .unwrap_or_default()
            }
        }
    }

    /// Adds the points at which a hyperplane might touch it, if it came up against `direction`.
    pub fn features(&self, direction: DVec4, points: &mut Vec<DVec4>) {
        match &self.form {
            Form::Box(half) => points.extend((0..16).map(|corner| {
                *half
                    * DVec4::from_array(
                        [1, 2, 4, 8].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }),
                    )
            })),
            Form::Polytope(polytope) => points.extend(&polytope.vertices),
            Form::Round(round) => round.features(direction, points),
            Form::Ring(ring) => {
                let first = points.len();
                ring.core.features(direction, points);
                for point in &mut points[first..] {
                    *point += direction * ring.tube;
                }
            }
            _ => points.push(self.support(direction)),
        }
    }
}
