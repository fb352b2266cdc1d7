//! The numbers that hold for one whole step.

use cairn_common::Softness;
use cairn_math::SimdLevel;
use cairn_math::four::Vector4;

/// The numbers that hold for one whole step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parameters {
    pub simd: SimdLevel,
    pub gravity: Vector4,
    /// In s.
    pub substep: f32,
    /// Its inverse.
    pub substep_rate: f32,
    pub contact: Softness,
    pub anchored_contact: Softness,
    pub joint: Softness,
}
