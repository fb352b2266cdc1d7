//! The numbers that hold for one whole step.

use cairn_common::{Softness, Springs};
use cairn_math::{SimdLevel, Space, Vector};

use crate::state::State;
use crate::state::body::Flag;
use crate::tuning::{CONTACT_HERTZ, JOINT_HERTZ};

#[derive(Clone, Debug)]
pub(crate) struct Parameters {
    pub simd: SimdLevel,
    pub space: Space,
    /// The step, in s.
    pub dt: f32,
    /// The substep, in s.
    pub substep: f32,
    /// Its inverse, in Hz.
    pub substep_rate: f32,
    pub substeps: u32,
    pub iterations: u32,
    pub relax_iterations: u32,
    pub gravity: Vector,
    /// Turns a stored force into the first substep's impulse. Zero without warm starting.
    pub warm_start: f32,
    pub measure_residual: bool,
    pub direct_solver: bool,
    pub sleeping: bool,
    pub contact_events: bool,
    /// Whether any body calls for each of the stages that most scenes do without.
    pub has_surfaces: bool,
    pub has_bounces: bool,
    pub has_resistance: bool,
    pub has_locks: bool,
    pub has_dominance: bool,
    /// How many of these substeps make one of the world's.
    pub refinement: u32,
    springs: Springs,
    pub contact: Softness,
    pub anchored_contact: Softness,
    pub joint: Softness,
}

impl Parameters {
    pub fn new(state: &mut State, dt: f32) -> Self {
        let State {
            settings,
            bodies,
            pace,
            ..
        } = state;
        let substeps = pace.substeps(dt, settings.substeps);
        let substep = dt / substeps as f32;
        let springs = pace.springs(dt, settings.substeps);
        Self {
            simd: settings.simd,
            space: bodies.space,
            dt,
            substep,
            substep_rate: 1.0 / substep,
            substeps,
            iterations: settings.iterations,
            relax_iterations: settings.relax_iterations,
            gravity: settings.gravity.into(),
            warm_start: if settings.warm_starting { substep } else { 0.0 },
            measure_residual: settings.measure_residual,
            direct_solver: settings.direct_solver,
            sleeping: settings.sleeping,
            contact_events: settings.contact_events,
            has_surfaces: bodies.any_has(Flag::CombinesMaterials),
            has_bounces: bodies.any_has(Flag::Bouncy),
            has_resistance: bodies.any_has(Flag::ResistsTurning),
            has_locks: bodies.any_has(Flag::Locked),
            has_dominance: bodies.any_has(Flag::Dominant),
            refinement: 1,
            springs,
            contact: springs.contact(),
            anchored_contact: springs.anchored_contact(),
            joint: springs.joint(),
        }
    }

    /// For islands that take `refinement` times the world's substeps.
    pub fn refined(&self, refinement: u8) -> Self {
        let factor = f32::from(refinement);
        let springs = self.springs.refined(factor);
        Self {
            substep: self.substep / factor,
            substep_rate: self.substep_rate * factor,
            substeps: self.substeps * u32::from(refinement),
            warm_start: self.warm_start / factor,
            refinement: refinement.into(),
            springs,
            contact: springs.contact(),
            anchored_contact: springs.anchored_contact(),
            joint: springs.joint(),
            ..*self
        }
    }

    /// A soft contact's stiffness for each kg of its effective mass, in 1/s².
    pub fn contact_stiffness(&self) -> f32 {
        let omega = self.springs.omega(CONTACT_HERTZ);
        omega * omega
    }

    /// The same for a joint.
    pub fn joint_stiffness(&self) -> f32 {
        let omega = self.springs.omega(JOINT_HERTZ);
        omega * omega
    }
}
