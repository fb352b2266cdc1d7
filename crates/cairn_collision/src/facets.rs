//! The surface of a convex solid as triangles.

use core::f32::consts::{FRAC_PI_2, TAU};

use cairn_math::glam::DVec3;
use cairn_math::sin_cos;
use smallvec::SmallVec;

use crate::Shape;

/// Corners around a round shape. With `ARCS`, they come to just under what a hull keeps.
const SPOKES: usize = 20;
/// Edges in a quarter circle from pole to equator.
const ARCS: usize = 6;

impl Shape {
    /// Visits triangles that are counter-clockwise from outside, with their corners on the
    /// surface. Only a convex solid with no border has any.
    pub(crate) fn each_facet(&self, mut visit: impl FnMut([DVec3; 3])) {
        let mut quad = |[a, b, c, d]: [DVec3; 4]| {
            visit([a, b, c]);
            visit([a, c, d]);
        };
        match self {
            Self::Cuboid { size } => {
                for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
                    let (normal, u) = (DVec3::AXES[axis] * sign, DVec3::AXES[(axis + 1) % 3]);
                    let (v, half) = (normal.cross(u), 0.5 * size.as_dvec3());
                    quad([u + v, v - u, -u - v, u - v].map(|corner| (normal + corner) * half));
                }
            }
            Self::Hull(hull) => {
                for corners in hull.triangles() {
                    visit(corners.map(|corner| hull.vertices()[corner as usize].as_dvec3()));
                }
            }
            Self::Compound(_) | Self::Mesh(_) | Self::HalfSpace { .. } | Self::Rounded(_) => {}
            Self::Rectangle { .. } | Self::Polygon(_) | Self::Polyline(_) => {}
            Self::Sphere { .. }
            | Self::Capsule { .. }
            | Self::Cylinder { .. }
            | Self::Cone { .. } => {
                let spokes: [_; SPOKES] =
                    core::array::from_fn(|k| sin_cos(TAU * k as f32 / SPOKES as f32));
                let at = |[radius, y]: [f32; 2], spoke: usize| {
                    let (sine, cosine) = spokes[spoke % SPOKES];
                    DVec3::from([radius * sine, y, radius * cosine].map(f64::from))
                };
                for band in self.outline().windows(2) {
                    let (low, high) = (band[0], band[1]);
                    for k in 0..SPOKES {
                        quad([at(low, k), at(low, k + 1), at(high, k + 1), at(high, k)]);
                    }
                }
            }
        }
    }

    /// The radii and heights, from the bottom up, that make a round shape when turned about y.
    fn outline(&self) -> SmallVec<[[f32; 2]; 2 * ARCS + 2]> {
        let capsule = |radius: f32, length: f32| {
            let cap = (0..=ARCS).map(move |k| {
                let (sine, cosine) = sin_cos(FRAC_PI_2 * k as f32 / ARCS as f32);
                [radius * sine, radius * cosine + 0.5 * length]
            });
            let bottom = cap.clone().map(|[radius, y]| [radius, -y]);
            bottom.chain(cap.rev()).collect()
        };
        let frustum = |bottom: f32, top: f32, y: f32| {
            SmallVec::from_slice(&[[0.0, -y], [bottom, -y], [top, y], [0.0, y]])
        };
        match *self {
            Self::Sphere { radius } => capsule(radius, 0.0),
            Self::Capsule { radius, length } => capsule(radius, length),
            Self::Cylinder { radius, height } => frustum(radius, radius, 0.5 * height),
            Self::Cone { radius, height } => frustum(radius, 0.0, 0.5 * height),
            _ => SmallVec::new(),
        }
    }
}
