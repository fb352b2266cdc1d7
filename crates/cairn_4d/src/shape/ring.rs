//! Rings: all points within a tube's radius of a circle, a sphere or a torus.

use core::f32::consts::TAU;
use std::sync::Arc;

use cairn_math::glam::{DVec2, DVec4};
use cairn_math::sin_cos;

use super::round::{rim, within};

const XY: u8 = 0b0011;
const ZW: u8 = 0b1100;
const XYZ: u8 = 0b0111;

/// Samples round a lone circle, round a torus's larger circle, and over a sphere.
const CIRCLE_SAMPLES: usize = 16;
const TORUS_SAMPLES: usize = 12;
const SPHERE_SAMPLES: usize = 48;

/// The curve or surface along the middle of a ring, with its radii.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Core {
    /// In xy.
    Circle(f64),
    /// In xyz.
    Sphere(f64),
    /// A circle in xy times a circle in zw.
    FlatTorus(f64, f64),
    /// In xyz, with its major circle in xy.
    Torus(f64, f64),
}

/// The direction of `point` in the axes of `group`. Where it has none, any fixed one will do.
fn radial(point: DVec4, group: u8) -> DVec4 {
    within(point, group).normalize_or(DVec4::AXES[group.trailing_zeros() as usize])
}

/// The point this fraction of the way round the unit circle.
pub(crate) fn circle(turns: f32) -> DVec2 {
    let (sine, cosine) = sin_cos(TAU * turns);
    DVec2::new(cosine.into(), sine.into())
}

impl Core {
    pub fn nearest(self, point: DVec4) -> DVec4 {
        match self {
            Self::Circle(radius) => radial(point, XY) * radius,
            Self::Sphere(radius) => radial(point, XYZ) * radius,
            Self::FlatTorus(xy, zw) => radial(point, XY) * xy + radial(point, ZW) * zw,
            Self::Torus(major, minor) => {
                let middle = radial(point, XY) * major;
                middle + within(point - middle, XYZ).normalize_or(DVec4::Z) * minor
            }
        }
    }

    /// Unit vectors along the core at one of its points. A circle's second is zero.
    pub fn tangents(self, point: DVec4) -> [DVec4; 2] {
        let outward = radial(point, XY);
        let around = DVec4::new(-outward.y, outward.x, 0.0, 0.0);
        let across = |normal: DVec4| normal.truncate().cross(around.truncate()).extend(0.0);
        let second = match self {
            Self::Circle(_) => DVec4::ZERO,
            Self::Sphere(radius) => across(point / radius),
            Self::FlatTorus(_, zw) => DVec4::new(0.0, 0.0, -point.w, point.z) / zw,
            Self::Torus(major, minor) => across((point - outward * major) / minor),
        };
        [around, second]
    }

    /// The point at `first` round the xy circle and `second` round the other, both unit vectors.
    pub fn point(self, first: DVec2, second: DVec2) -> DVec4 {
        let outward = DVec4::new(first.x, first.y, 0.0, 0.0);
        let meridian = outward * second.x + DVec4::Z * second.y;
        match self {
            Self::Circle(radius) => outward * radius,
            Self::Sphere(radius) => meridian * radius,
            Self::FlatTorus(xy, zw) => outward * xy + DVec4::new(0.0, 0.0, second.x, second.y) * zw,
            Self::Torus(major, minor) => outward * major + meridian * minor,
        }
    }

    pub fn support(self, direction: DVec4) -> DVec4 {
        match self {
            Self::Torus(major, minor) => {
                radial(direction, XY) * major + radial(direction, XYZ) * minor
            }
            _ => self.nearest(direction),
        }
    }

    /// Points spread over the core, with the farthest along `direction` among them.
    pub fn features(self, direction: DVec4, points: &mut Vec<DVec4>) {
        let group = if let Self::Sphere(_) = self { XYZ } else { XY };
        for outward in rim(direction, group) {
            let plane = match self {
                Self::Circle(radius) | Self::Sphere(radius) => {
                    points.push(outward * radius);
                    continue;
                }
                Self::FlatTorus(..) => DVec4::new(direction.z, direction.w, 0.0, 0.0),
                Self::Torus(..) => DVec4::new(direction.dot(outward), direction.z, 0.0, 0.0),
            };
            let flat = |unit: DVec4| DVec2::new(unit.x, unit.y);
            points.extend(
                rim(plane, XY)
                    .into_iter()
                    .map(|second| self.point(flat(outward), flat(second))),
            );
        }
    }

    pub fn radius(self) -> f64 {
        match self {
            Self::Circle(radius) | Self::Sphere(radius) => radius,
            Self::FlatTorus(xy, zw) => (xy * xy + zw * zw).sqrt(),
            Self::Torus(major, minor) => major + minor,
        }
    }

    /// Points all over the core, and a bound on how far any point of it is from one.
    fn samples(self) -> (Vec<DVec4>, f64) {
        let steps = |count: usize| (0..count).map(move |step| circle(step as f32 / count as f32));
        let half_step = |radius: f64, count: usize| core::f64::consts::PI * radius / count as f64;
        let (first, second) = match self {
            Self::Circle(radius) => {
                let points = steps(CIRCLE_SAMPLES).map(|at| self.point(at, at));
                return (points.collect(), half_step(radius, CIRCLE_SAMPLES));
            }
            Self::Sphere(radius) => {
                // A spiral that turns by the golden angle.
                let points = (0..SPHERE_SAMPLES).map(|step| {
                    let z = (2 * step + 1) as f64 / SPHERE_SAMPLES as f64 - 1.0;
                    let meridian = DVec2::new((1.0 - z * z).sqrt(), z);
                    self.point(circle(step as f32 * 0.381_966), meridian)
                });
                return (
                    points.collect(),
                    2.8 * radius / (SPHERE_SAMPLES as f64).sqrt(),
                );
            }
            Self::FlatTorus(xy, zw) => (xy, zw),
            Self::Torus(major, minor) => (major + minor, minor),
        };
        let count =
            |radius: f64| ((TORUS_SAMPLES as f64 * radius / first.max(second)) as usize).max(6);
        let points =
            steps(count(first)).flat_map(|a| steps(count(second)).map(move |b| self.point(a, b)));
        let gaps = DVec2::new(
            half_step(first, count(first)),
            half_step(second, count(second)),
        );
        (points.collect(), gaps.length())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Ring {
    pub core: Core,
    pub tube: f64,
    pub samples: Arc<[DVec4]>,
    /// No point of the core is farther than this from a sample.
    pub spacing: f64,
}

impl Ring {
    pub fn new(core: Core, tube: f64) -> Self {
        let (samples, spacing) = core.samples();
        let samples = samples
            .into_iter()
            .map(|point| core.nearest(point))
            .collect();
        Self {
            core,
            tube,
            samples,
            spacing,
        }
    }

    /// The signed distance of `point`, and the way out.
    pub fn distance(&self, point: DVec4) -> (f64, DVec4) {
        let offset = point - self.core.nearest(point);
        let length = offset.length();
        let outward = match self.core {
            _ if length > 1e-12 => offset / length,
            Core::FlatTorus(..) => radial(point, XY),
            _ => DVec4::W,
        };
        (length - self.tube, outward)
    }
}
