//! Trigonometry by polynomials, since each platform's own rounds differently.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use crate::real::{Mask, Real};

/// π in two parts. The first has 8 bits, so its whole multiples are exact.
const PI_HIGH: f32 = 3.140_625;
const PI_LOW: f32 = (core::f64::consts::PI - PI_HIGH as f64) as f32;

/// Sums c₀ + c₁x + c₂x² + … by Horner's rule.
#[inline(always)]
fn polynomial<T: Real, const N: usize>(x: T, coefficients: [f32; N]) -> T {
    let mut sum = x.constant(coefficients[N - 1]);
    for k in (0..N - 1).rev() {
        sum = sum * x + coefficients[k];
    }
    sum
}

/// The nearest whole number, for magnitudes under 2²²: the sum has no bits left for a fraction.
#[inline(always)]
fn round<T: Real>(x: T) -> T {
    const SHIFT: f32 = 12_582_912.0;
    (x + SHIFT) - SHIFT
}

/// sin(x)/x and cos(x) from x², quickest for the small angles that a substep turns by.
#[inline(always)]
pub fn sinc_cos_of_square<T: Real>(square: T) -> (T, T) {
    /// Up to here the terms left out are below rounding.
    const SMALL_SQUARE: f32 = 0.025;
    let sinc = polynomial(square, [1.0, -1.0 / 6.0, 1.0 / 120.0]);
    let cos = polynomial(square, [1.0, -0.5, 1.0 / 24.0]);
    let is_large = square.above(SMALL_SQUARE);
    if !is_large.any() {
        return (sinc, cos);
    }
    let angle = square.sqrt();
    let (far_sin, far_cos) = sin_cos(angle);
    (
        T::select(is_large, far_sin / angle, sinc),
        T::select(is_large, far_cos, cos),
    )
}

/// sin(x)/x and cos(x) from x², for |x| up to π/2, by Taylor's series.
#[inline(always)]
fn long_series<T: Real>(square: T) -> (T, T) {
    const SINC: [f32; 6] = [
        1.0,
        -1.0 / 6.0,
        1.0 / 120.0,
        -1.0 / 5040.0,
        1.0 / 362_880.0,
        -1.0 / 39_916_800.0,
    ];
    const COS: [f32; 7] = [
        1.0,
        -0.5,
        1.0 / 24.0,
        -1.0 / 720.0,
        1.0 / 40_320.0,
        -1.0 / 3_628_800.0,
        1.0 / 479_001_600.0,
    ];
    (polynomial(square, SINC), polynomial(square, COS))
}

/// The sine and cosine, within 3e-7 up to 1,000 rad. For any finite angle they lie on the unit circle.
#[inline(always)]
pub fn sin_cos<T: Real>(angle: T) -> (T, T) {
    let half_turns = round(angle * (1.0 / PI));
    let limit = angle.constant(FRAC_PI_2 + 0.001);
    let rest = (angle - half_turns * PI_HIGH - half_turns * PI_LOW).clamped(-limit, limit);
    let odd = (half_turns - round(half_turns * 0.5) * 2.0)
        .abs()
        .above(0.5);
    let sign = T::select(odd, angle.constant(-1.0), angle.constant(1.0));
    let (sinc, cos) = long_series(rest * rest);
    (sinc * rest * sign, cos * sign)
}

/// The angle of the point (x, y), from -π to π, within 4e-7. The origin gives 0.
#[inline(always)]
pub fn atan2<T: Real>(y: T, x: T) -> T {
    const TAN_EIGHTH_PI: f32 = 0.414_213_57;
    const SERIES: [f32; 8] = [
        1.0,
        -1.0 / 3.0,
        1.0 / 5.0,
        -1.0 / 7.0,
        1.0 / 9.0,
        -1.0 / 11.0,
        1.0 / 13.0,
        -1.0 / 15.0,
    ];
    let (small, large) = (y.abs().lesser(x.abs()), y.abs().greater(x.abs()));
    // Past π/8 the series is slow, so measure from the diagonal.
    let from_diagonal = (large * TAN_EIGHTH_PI).less(small);
    let rise = T::select(from_diagonal, small - large, small);
    let run = T::select(from_diagonal, small + large, large);
    let slope = (rise / run).or_zero(run.above(0.0));
    let octant =
        slope * polynomial(slope * slope, SERIES) + x.constant(FRAC_PI_4).or_zero(from_diagonal);
    let quadrant = T::select(x.abs().less(y.abs()), -octant + FRAC_PI_2, octant);
    T::select(x.below(0.0), -quadrant + PI, quadrant).copysign(y)
}

/// The same direction as `angle`, from -π to π.
#[inline(always)]
pub fn wrap_angle<T: Real>(angle: T) -> T {
    angle - round(angle * (1.0 / TAU)) * TAU
}
