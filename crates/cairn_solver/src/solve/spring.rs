//! The law of a joint's compliant and damped rows over one substep, by backward Euler:
//! impulse = push − weight·rate.

use cairn_math::Real;

use crate::parameters::Parameters;
use crate::tuning::iterative::STIFF_SPRING_LAG;

/// A row with no weight at all would have an infinite give, in kg.
const LEAST_WEIGHT: f32 = 1e-20;

#[derive(Clone, Copy)]
pub(super) struct Spring<T> {
    pub stiffness: T,
    /// From 0 for one that swings slowly to 1 for one that is too stiff for the substep to follow.
    /// That one is treated as a lock is: it closes its error over several substeps, and relaxing takes
    /// that speed out again.
    pub rigidity: T,
}

impl<T: Real> Spring<T> {
    /// `mobility` is the inverse of the row's effective mass.
    #[inline(always)]
    pub fn new(stiffness: T, mobility: T, parameters: &Parameters) -> Self {
        let squared =
            stiffness * mobility.positive_part() * (parameters.substep * parameters.substep);
        Self {
            stiffness,
            rigidity: squared / (squared + 1.0),
        }
    }

    /// In kg.
    #[inline(always)]
    pub fn weight(self, damping: T, parameters: &Parameters) -> T {
        let substep = parameters.substep;
        let lag = self.rigidity * STIFF_SPRING_LAG + substep;
        ((damping + self.stiffness * lag) * substep).greater(damping.constant(LEAST_WEIGHT))
    }

    /// In N·s, for a substep that began at `value`, and a row that has this `impulse` so far.
    #[inline(always)]
    pub fn push(self, value: T, impulse: T, is_biased: bool, parameters: &Parameters) -> T {
        let push = self.stiffness * value * -parameters.substep;
        match is_biased {
            true => push,
            false => push + (impulse - push) * self.rigidity,
        }
    }
}
