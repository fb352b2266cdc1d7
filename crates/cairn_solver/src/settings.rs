//! What can be tuned between any two steps.

use cairn_math::SimdLevel;
use cairn_math::glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::error::{Error, checked_vector, require, require_amount};

/// How a [`World`](crate::World) is stepped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// In m/s². The default is 9.81 down y.
    pub gravity: Vec3,
    /// Times that bodies move within a step, from 1 to 256. The default is 4.
    /// A step that is longer than the last may take up to four times as many.
    pub substeps: u32,
    /// Iterations in each substep before bodies move, from 1 to 256. They push errors out. The
    /// default is 1.
    pub iterations: u32,
    /// Iterations in each substep after bodies move, from 0 to 256. They take back the speed that
    /// pushing added, and apply friction. The default is 1.
    pub relax_iterations: u32,
    /// Whether a step starts from the impulses of the one before. On by default.
    pub warm_starting: bool,
    /// Whether tall stacks, heavy loads and long chains are solved directly, so that they hold
    /// whatever the counts above. On by default.
    pub direct_solver: bool,
    /// Whether resting islands stop being simulated. On by default.
    pub sleeping: bool,
    /// Whether solid contacts have [events](crate::World::contact_events), as sensors always do.
    /// It changes no result. Off by default.
    pub contact_events: bool,
    /// Newton's constant for bodies that [attract each other](crate::Dynamics::gravitation), in
    /// N·m²/kg². The default is the real one, 6.674e-11. A negative one repels.
    pub gravitational_constant: f32,
    /// Plummer's length in m, within which their pull fades, so that a near miss of point masses
    /// does not fling them. The default is 0.
    pub gravitation_softening: f32,
    /// Whether to fill [`World::residuals`](crate::World::residuals). It doubles the iterations and
    /// changes no result. Off by default.
    pub measure_residual: bool,
    /// The instruction set. It changes no result. The default is the widest that the CPU has.
    #[serde(skip, default = "SimdLevel::detect")]
    pub simd: SimdLevel,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: Vec3::new(0.0, -9.81, 0.0),
            substeps: 4,
            iterations: 1,
            relax_iterations: 1,
            warm_starting: true,
            direct_solver: true,
            sleeping: true,
            contact_events: false,
            gravitational_constant: 6.674e-11,
            gravitation_softening: 0.0,
            measure_residual: false,
            simd: SimdLevel::detect(),
        }
    }
}

impl Settings {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        checked_vector("gravity", self.gravity)?;
        cairn_common::require_iterations(self.substeps, self.iterations, self.relax_iterations)?;
        let constant = self.gravitational_constant;
        require(
            constant.abs() <= 1e6,
            "the gravitational constant",
            "within ±1,000,000",
            constant,
        )?;
        require_amount("gravitation's softening", self.gravitation_softening)?;

        if !self.simd.is_supported() {
            return Err(Error::UnsupportedSimd(self.simd));
        }
        Ok(())
    }

    /// Whether bodies move alike under both.
    pub(crate) fn simulates_like(&self, other: &Self) -> bool {
        *other
            == Self {
                measure_residual: other.measure_residual,
                simd: other.simd,
                contact_events: other.contact_events,
                ..self.clone()
            }
    }
}
