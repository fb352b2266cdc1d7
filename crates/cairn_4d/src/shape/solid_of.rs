//! The solid that each shape is.

use super::round::Round;
use super::{Core, Form, Ring, Shape, Solid};
use cairn_math::glam::DVec4;

/// The radius and thickness of a half-space, in m: beyond every position, with a finite square.
const ENDLESS: f64 = 1e15;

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
                for (solid, pose) in compound.pieces.iter() {
                    radius = radius.max(pose.origin.length() + solid.radius);
                    thickness = thickness.min(solid.thickness);
                }
                (Form::Compound(compound.pieces.clone()), radius, thickness)
            }
        };
        Self {
            form,
            radius,
            thickness,
        }
    }
}
