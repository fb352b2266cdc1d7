//! Reciprocals from a guess in the exponent bits, refined by Newton's method.
//!
//! Unlike the CPU's own estimates, these give the same bits everywhere.

use crate::real::Real;

/// The number of Newton steps that brings either function within 2 ulp.
pub const FULL_PRECISION: usize = 3;

/// Chris Lomont's constant, which has the least error after one step.
const INVERSE_ROOT_MAGIC: u32 = 0x5f37_5a86;

/// Twice the bits of 1.0, less the offset that centres the first guess's error.
const RECIPROCAL_MAGIC: u32 = 0x7ef3_11c7;

/// `1 / sqrt(x)` for positive, normal `x`, after `STEPS` Newton steps y ← y(3 − xy²)/2.
///
/// | `STEPS` | Greatest relative error |
/// |---|---|
/// | 0 | 3.5% |
/// | 1 | 0.176% |
/// | 2 | 4.8e-6 |
/// | [`FULL_PRECISION`] | 1.2e-7, within 2 ulp |
///
/// Other inputs are not checked for, and give the following after one to three steps:
///
/// | `x` | Result |
/// |---|---|
/// | +0 | Finite and above 1e19, so a zero vector normalises to zero |
/// | Positive subnormal | Finite and above 9e18, but it may be far too small |
/// | Negative, or -0 | Meaningless: of either sign, and perhaps infinite |
/// | +∞ | Infinite or NaN |
/// | NaN | NaN |
#[inline(always)]
pub fn reciprocal_sqrt<const STEPS: usize, T: Real>(x: T) -> T {
    let mut y = x.bits_subtracted_from(INVERSE_ROOT_MAGIC, 1);
    for step in 1..=STEPS {
        let half_square = x * y * (y * 0.5);
        y = if step < FULL_PRECISION {
            y * (x.constant(1.5) - half_square)
        } else {
            // Adding a small correction rounds less than scaling by a factor near 1.
            y + y * (x.constant(0.5) - half_square)
        };
    }
    y
}

/// `1 / d` for `d` of either sign with a magnitude from 2⁻¹²⁶ to 2¹²⁵, after `STEPS`
/// Newton-Raphson steps x ← x(2 − dx).
///
/// | `STEPS` | Greatest relative error |
/// |---|---|
/// | 0 | 5.1% |
/// | 1 | 0.256% |
/// | 2 | 6.7e-6 |
/// | [`FULL_PRECISION`] | 1.2e-7, within 2 ulp |
///
/// Other inputs are not checked for, and give the following after one to three steps:
///
/// | `d` | Result |
/// |---|---|
/// | ±0, or subnormal | Of `d`'s sign with a magnitude above 8e37, or NaN after three steps |
/// | Magnitude above 2¹²⁵ | Meaningless, and perhaps NaN |
/// | ±∞ | Infinite or NaN |
/// | NaN | NaN |
#[inline(always)]
pub fn reciprocal<const STEPS: usize, T: Real>(d: T) -> T {
    let mut x = d.bits_subtracted_from(RECIPROCAL_MAGIC, 0);
    for step in 1..=STEPS {
        x = if step < FULL_PRECISION {
            x * (d.constant(2.0) - d * x)
        } else {
            x + x * (d.constant(1.0) - d * x)
        };
    }
    x
}
