//! Shapes as collision sees them. This and all collision is in `f64`, whose `glam` types use no SIMD.

use std::sync::Arc;

use cairn_math::four::{Rotor, Vector4};
use cairn_math::glam::{DMat4, DVec4};

use super::round::Round;
use super::{Compound, Core, Polytope, Ring, Shape, farthest};

/// The radius and thickness of a half-space, in m: beyond every position, with a finite square.
const ENDLESS: f64 = 1e15;

/// Where a shape is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pose {
    pub axes: DMat4,
    pub origin: DVec4,
}

impl Pose {
    pub fn new(origin: Vector4, rotation: Rotor) -> Self {
        Self {
            axes: rotation.to_matrix().as_dmat4(),
            origin: origin.into(),
        }
    }

    pub fn point(&self, local: DVec4) -> DVec4 {
        self.origin + self.axes * local
    }

    pub fn local_direction(&self, direction: DVec4) -> DVec4 {
        self.axes.transpose() * direction
    }

    pub fn local_point(&self, point: DVec4) -> DVec4 {
        self.local_direction(point - self.origin)
    }

    /// The pose of what has the pose `inner` in this one.
    pub fn then(&self, inner: &Self) -> Self {
        Self {
            axes: self.axes * inner.axes,
            origin: self.point(inner.origin),
        }
    }
}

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
    Compound(Arc<Compound>),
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
    pub fn of(shape: &Shape) -> Self {
        let wide =
            |x: f32, y: f32, z: f32, w: f32| DVec4::new(x.into(), y.into(), z.into(), w.into());
        let round = |groups, base, top: Option<(f32, DVec4)>| {
            let top = top.map(|(height, radii)| (height.into(), radii));
            let round = Round { groups, base, top };
            (
                Form::Round(Box::new(round)),
                round.radius(),
                round.thickness(),
            )
        };
        let ring = |core: Core, tube: f32| {
            let tube = f64::from(tube);
            (
                Form::Ring(Box::new(Ring::new(core, tube))),
                core.radius() + tube,
                tube,
            )
        };
        let (two_discs, disc_in_xz) = ([3, 3, 12, 12], [5, 2, 5, 8]);
        let edge = |length: f32| wide(0.0, 0.0, 0.0, length / 2.0);
        let disc = |radius: f32| wide(radius, 0.0, radius, 0.0);
        let (form, radius, thickness) = match *shape {
            Shape::Hypersphere { radius } => (Form::Ball, radius.into(), radius.into()),
            Shape::Tesseract { size } => {
                let half = size.as_dvec4() / 2.0;
                (Form::Box(half), half.length(), half.min_element())
            }
            Shape::Polytope(ref polytope) => {
                let radius = polytope
                    .vertices
                    .iter()
                    .map(|vertex| vertex.length())
                    .fold(0.0, f64::max);
                (
                    Form::Polytope(polytope.clone()),
                    radius,
                    polytope.thickness(),
                )
            }
            Shape::HalfSpace { normal } => (
                Form::HalfSpace(normal.as_dvec4().normalize()),
                ENDLESS,
                ENDLESS,
            ),
            Shape::Spherinder { radius: r, length } => {
                round([7, 7, 7, 8], wide(r, r, r, length / 2.0), None)
            }
            Shape::Cubinder {
                radius: r,
                depth,
                length,
            } => round([3, 3, 4, 8], wide(r, r, depth / 2.0, length / 2.0), None),
            Shape::Duocylinder {
                radius_xy: a,
                radius_zw: b,
            } => round(two_discs, wide(a, a, b, b), None),
            Shape::Duocone {
                radius_xy: a,
                radius_zw: b,
            } => round(
                two_discs,
                wide(a, a, 0.0, 0.0),
                Some((0.0, wide(0.0, 0.0, b, b))),
            ),
            Shape::SphereCone { radius: r, height } => round(
                [13, 2, 13, 13],
                wide(r, 0.0, r, r),
                Some((height, DVec4::ZERO)),
            ),
            Shape::CylinderCone {
                radius,
                height,
                length,
            } => round(
                disc_in_xz,
                disc(radius) + edge(length),
                Some((height, DVec4::ZERO)),
            ),
            Shape::ConePrism {
                radius,
                height,
                length,
            } => round(
                disc_in_xz,
                disc(radius) + edge(length),
                Some((height, edge(length))),
            ),
            Shape::Dicone {
                radius,
                height,
                length,
            } => round(disc_in_xz, disc(radius), Some((height, edge(length)))),
            Shape::Spheritorus { radius, tube } => ring(Core::Circle(radius.into()), tube),
            Shape::Torisphere { radius, tube } => ring(Core::Sphere(radius.into()), tube),
            Shape::Tiger {
                radius_xy,
                radius_zw,
                tube,
            } => ring(Core::FlatTorus(radius_xy.into(), radius_zw.into()), tube),
            Shape::Ditorus { major, minor, tube } => {
                ring(Core::Torus(major.into(), minor.into()), tube)
            }
            Shape::Compound(ref compound) => {
                let (mut radius, mut thickness) = (0f64, ENDLESS);
                for (solid, pose) in &compound.pieces {
                    radius = radius.max(pose.origin.length() + solid.radius);
                    thickness = thickness.min(solid.thickness);
                }
                (Form::Compound(compound.clone()), radius, thickness)
            }
        };
        Self {
            form,
            radius,
            thickness,
        }
    }

    /// Whether turning it moves its contacts smoothly over its surface. A ball's stay put, and a
    /// polytope's keep to its corners.
    pub fn is_curved(&self) -> bool {
        match &self.form {
            Form::Round(_) | Form::Ring(_) => true,
            Form::Compound(compound) => {
                let is_flat =
                    |solid: &Solid| matches!(solid.form, Form::Box(_) | Form::Polytope(_));
                !compound.pieces.iter().all(|(solid, _)| is_flat(solid))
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
            Form::Compound(compound) => {
                let points = compound.pieces.iter().map(|(solid, pose)| {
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
