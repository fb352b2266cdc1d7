//! The moments of each shape, in closed form.

use super::{Moments, Shape};
use cairn_math::glam::DMat4;
use cairn_math::glam::DVec4;
use core::f64::consts::PI;

impl Moments {
    pub fn of(shape: &Shape) -> Self {
        let square = |size: f32| f64::from(size) * f64::from(size);
        let product = |a: f32, b: f32| f64::from(a) * f64::from(b);
        // The centre's height, and the mean of x², y², z² and w² about it.
        let (volume, rise, spread) = match *shape {
            Shape::Polytope(ref polytope) => return polytope.moments,
            Shape::Compound(ref compound) => return compound.moments,
            Shape::HalfSpace { .. } => (0.0, 0.0, [0.0; 4]),
            Shape::Hypersphere { radius } => {
                let r = square(radius);
                (PI * PI * r * r / 2.0, 0.0, [r / 6.0; 4])
            }
            Shape::Tesseract { size } => {
                let spread = size.to_array().map(|length| square(length) / 12.0);
                (size.as_dvec4().element_product(), 0.0, spread)
            }
            Shape::Spherinder { radius, length } => {
                let (r, l) = (square(radius), square(length));
                let volume = 4.0 * PI * r * product(radius, length) / 3.0;
                (volume, 0.0, [r / 5.0, r / 5.0, r / 5.0, l / 12.0])
            }
            Shape::Cubinder {
                radius,
                depth,
                length,
            } => {
                let [r, d, l] = [radius, depth, length].map(square);
                (
                    PI * r * product(depth, length),
                    0.0,
                    [r / 4.0, r / 4.0, d / 12.0, l / 12.0],
                )
            }
            Shape::Duocylinder {
                radius_xy,
                radius_zw,
            } => {
                let (a, b) = (square(radius_xy), square(radius_zw));
                (PI * PI * a * b, 0.0, [a, a, b, b].map(|r| r / 4.0))
            }
            Shape::Duocone {
                radius_xy,
                radius_zw,
            } => {
                let (a, b) = (square(radius_xy), square(radius_zw));
                (PI * PI * a * b / 6.0, 0.0, [a, a, b, b].map(|r| r / 10.0))
            }
            Shape::SphereCone { radius, height } => {
                let (r, h) = (square(radius), square(height));
                let spread = [r, h / 5.0, r, r].map(|size| 2.0 * size / 15.0);
                (
                    PI * r * product(radius, height) / 3.0,
                    f64::from(height) / 5.0,
                    spread,
                )
            }
            Shape::CylinderCone {
                radius,
                height,
                length,
            } => {
                let [r, h, l] = [radius, height, length].map(square);
                let spread = [r / 6.0, 2.0 * h / 75.0, r / 6.0, l / 18.0];
                (
                    PI * r * product(height, length) / 4.0,
                    f64::from(height) / 5.0,
                    spread,
                )
            }
            Shape::ConePrism {
                radius,
                height,
                length,
            } => {
                let [r, h, l] = [radius, height, length].map(square);
                let spread = [0.15 * r, 3.0 * h / 80.0, 0.15 * r, l / 12.0];
                (
                    PI * r * product(height, length) / 3.0,
                    f64::from(height) / 4.0,
                    spread,
                )
            }
            Shape::Dicone {
                radius,
                height,
                length,
            } => {
                let [r, h, l] = [radius, height, length].map(square);
                let spread = [r / 10.0, h / 25.0, r / 10.0, l / 60.0];
                (
                    PI * r * product(height, length) / 12.0,
                    0.4 * f64::from(height),
                    spread,
                )
            }
            Shape::Spheritorus { radius, tube } => {
                let t = square(tube);
                let wide = square(radius) / 2.0 + 0.3 * t;
                (
                    8.0 * PI * PI * product(radius, tube) * t / 3.0,
                    0.0,
                    [wide, wide, t / 5.0, t / 5.0],
                )
            }
            Shape::Torisphere { radius, tube } => {
                let (r, t) = (square(radius), square(tube));
                let mean = r + t / 4.0;
                let wide = (r * r + 1.5 * r * t + t * t / 8.0) / (3.0 * mean);
                let thin = t * (r / 4.0 + t / 24.0) / mean;
                (4.0 * PI * PI * t * mean, 0.0, [wide, wide, wide, thin])
            }
            Shape::Tiger {
                radius_xy,
                radius_zw,
                tube,
            } => {
                let [a, b, t] = [radius_xy, radius_zw, tube].map(square);
                let volume = 4.0 * PI * PI * PI * product(radius_xy, radius_zw) * t;
                (volume, 0.0, [a, a, b, b].map(|r| r / 2.0 + 0.375 * t))
            }
            Shape::Ditorus { major, minor, tube } => {
                let t = square(tube);
                let section = square(minor) + 0.75 * t;
                let wide = square(major) / 2.0 + 0.75 * section;
                let volume = 4.0 * PI * PI * PI * product(major, minor) * t;
                (volume, 0.0, [wide, wide, section / 2.0, t / 4.0])
            }
        };
        Self {
            volume,
            center: DVec4::Y * rise,
            spread: DMat4::from_diagonal(spread.into()),
        }
    }
}
