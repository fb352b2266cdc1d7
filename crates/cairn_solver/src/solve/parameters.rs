//! The numbers that hold for one whole step.

use core::f32::consts::TAU;

use cairn_math::{Real, SimdLevel, Vector};

use crate::Settings;
use crate::tuning::{
    CONTACT_DAMPING_RATIO, CONTACT_HERTZ, FULL_STIFFNESS_RATE, JOINT_DAMPING_RATIO, JOINT_HERTZ,
};

/// A row as an implicit spring and damper, after Erin Catto's soft step.
///
/// With error C, rate Ċ and effective mass m, its impulse λ becomes
/// `scale·(λ − m·(Ċ + bias_rate·C))`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Softness {
    /// In 1/s.
    pub bias_rate: f32,
    pub scale: f32,
}

impl Softness {
    /// Stops the motion, and leaves the error.
    pub const RIGID: Self = Self {
        bias_rate: 0.0,
        scale: 1.0,
    };

    fn new(hertz: f32, damping_ratio: f32, substep: f32) -> Self {
        let omega = TAU * hertz;
        let a = 2.0 * damping_ratio + substep * omega;
        let b = substep * omega * a;
        Self {
            bias_rate: omega / a,
            scale: b / (1.0 + b),
        }
    }

    /// For a row that only pushes, the bias speed and the factor on its new impulse. While there
    /// is a `gap` it is rigid, and lets the gap close within the substep.
    #[inline(always)]
    pub fn one_sided<T: Real>(self, gap: T, substep_rate: f32, max_speed: f32) -> (T, T) {
        let open = gap.above(0.0);
        let push = (gap * self.bias_rate).greater(gap.constant(-max_speed));
        (
            T::select(open, gap * substep_rate, push),
            T::select(open, gap.constant(1.0), gap.constant(self.scale)),
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Parameters {
    pub simd: SimdLevel,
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
    /// A soft contact's stiffness for each kg of its effective mass, in 1/s².
    pub contact_stiffness: f32,
    pub contact: Softness,
    /// With one end fixed, a contact is stable at twice the frequency.
    pub anchored_contact: Softness,
    pub joint: Softness,
}

impl Parameters {
    pub fn new(settings: &Settings, dt: f32) -> Self {
        let substep = dt / settings.substeps as f32;
        let stiffness = (1.0 / (substep * FULL_STIFFNESS_RATE)).min(1.0);
        let soft =
            |hertz: f32, damping_ratio| Softness::new(hertz * stiffness, damping_ratio, substep);
        let contact_omega = TAU * CONTACT_HERTZ * stiffness;
        Self {
            simd: settings.simd,
            dt,
            substep,
            substep_rate: 1.0 / substep,
            substeps: settings.substeps,
            iterations: settings.iterations,
            relax_iterations: settings.relax_iterations,
            gravity: settings.gravity.into(),
            warm_start: if settings.warm_starting { substep } else { 0.0 },
            measure_residual: settings.measure_residual,
            direct_solver: settings.direct_solver,
            contact_stiffness: contact_omega * contact_omega,
            contact: soft(CONTACT_HERTZ, CONTACT_DAMPING_RATIO),
            anchored_contact: soft(2.0 * CONTACT_HERTZ, 0.5 * CONTACT_DAMPING_RATIO),
            joint: soft(JOINT_HERTZ, JOINT_DAMPING_RATIO),
        }
    }
}

/// What one sweep does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pass {
    /// It pushes errors out, softly. Otherwise it is rigid, and only stops motion.
    pub biased: bool,
    pub friction: bool,
    /// The bodies have moved since the contacts' separations were last found.
    pub after_move: bool,
    /// It changes nothing, and only notes what each constraint would apply.
    pub dry_run: bool,
}

impl Pass {
    /// The two sweeps of a substep at default settings.
    pub const BIASED: Self = Self {
        biased: true,
        friction: false,
        after_move: false,
        dry_run: false,
    };
    pub const RELAX: Self = Self {
        biased: false,
        friction: true,
        after_move: true,
        dry_run: false,
    };
}
