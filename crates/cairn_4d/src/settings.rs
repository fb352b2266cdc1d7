//! What can be tuned between any two steps, and what a step reports about itself.

use cairn_common::{StageTimes, require_iterations};
use cairn_math::SimdLevel;
use cairn_math::glam::Vec4;

use crate::error::{Error, checked_vector};

/// How a [`World`](crate::World) is stepped.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// In m/s². The default is 9.81 down y.
    pub gravity: Vec4,
    /// Times that bodies move within a step, from 1 to 256. The default is 4. A step that is
    /// longer than the last takes more.
    pub substeps: u32,
    /// Iterations in each substep before bodies move, from 1 to 256. They push errors out. The
    /// default is 1.
    pub iterations: u32,
    /// Iterations in each substep after bodies move, from 0 to 256. They take back the speed that
    /// pushing added. The default is 1.
    pub relax_iterations: u32,
    /// Whether a step starts from the impulses of the one before. On by default.
    pub warm_starting: bool,
    /// Whether resting islands stop being simulated. On by default.
    pub sleeping: bool,
    /// The instruction set. It changes no result. The default is the widest that the CPU has.
    pub simd: SimdLevel,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: Vec4::new(0.0, -9.81, 0.0, 0.0),
            substeps: 4,
            iterations: 1,
            relax_iterations: 1,
            warm_starting: true,
            sleeping: true,
            simd: SimdLevel::detect(),
        }
    }
}

impl Settings {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        checked_vector("gravity", self.gravity)?;
        require_iterations(self.substeps, self.iterations, self.relax_iterations)?;
        if !self.simd.is_supported() {
            return Err(Error::UnsupportedSimd(self.simd));
        }
        Ok(())
    }

    /// Whether bodies move alike under both.
    pub(crate) fn simulates_like(&self, other: &Self) -> bool {
        let simd = other.simd;
        *other
            == Self {
                simd,
                ..self.clone()
            }
    }
}

/// Counts and times of the last step.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// Bodies of every kind.
    pub bodies: usize,
    /// Bodies that were moved: awake dynamic ones, and kinematic ones with a velocity.
    pub awake_bodies: usize,
    /// Joints, awake or not.
    pub joints: usize,
    /// Pairs of nearby bodies, of which one or both are awake.
    pub pairs: usize,
    /// Pairs that touch, and were solved.
    pub contacts: usize,
    /// Wall time of each stage.
    pub times: StageTimes,
}
