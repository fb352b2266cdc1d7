//! Constraints as springs.

use core::f32::consts::TAU;

use cairn_math::Real;
use serde::{Deserialize, Serialize};

use crate::tuning::{
    CONTACT_DAMPING_RATIO, CONTACT_HERTZ, FULL_STIFFNESS_STEP, JOINT_DAMPING_RATIO, JOINT_HERTZ,
    MOST_SOFTENING, MOST_SUBSTEP_FACTOR, NOMINAL_SUBSTEPS, STEP_MEMORY, SUBSTEP_GROWTH, TORN_GAP,
};

/// A row as an implicit spring and damper, after Erin Catto's soft step.
///
/// With error C, rate Ċ and effective mass m, its impulse λ becomes
/// `scale·(λ − m·(Ċ + bias_rate·C))`.
#[derive(Clone, Copy, Debug)]
pub struct Softness {
    /// In 1/s.
    pub bias_rate: f32,
    /// From 0 to 1, which is rigid.
    pub scale: f32,
}

impl Softness {
    /// Stops the motion, and leaves the error.
    pub const RIGID: Self = Self {
        bias_rate: 0.0,
        scale: 1.0,
    };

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

/// Keeps the substep and the springs steady when steps differ in length.
///
/// Impulses are carried from one substep to the next in proportion to its length, and so are their
/// errors. A substep or a spring that jumped with each step would pump a stack until it walked.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Pace {
    /// The last substep, and the longest of late, times the usual count: in s. Zero at first.
    last: f32,
    longest: f32,
}

impl Pace {
    /// Whether steps could have led to it.
    pub fn is_sound(&self) -> bool {
        [self.last, self.longest]
            .iter()
            .all(|seconds| (0.0..=1e3).contains(seconds))
    }

    /// How many substeps a step of `dt` seconds takes: `usual`, unless it is longer than the last.
    pub fn substeps(&self, dt: f32, usual: u32) -> u32 {
        match self.last {
            0.0 => usual,
            last => ((usual as f32 * dt / (SUBSTEP_GROWTH * last)).ceil() as u32)
                .clamp(usual, MOST_SUBSTEP_FACTOR * usual),
        }
    }

    /// The springs for a step of `dt` seconds. They stiffen in step with the substeps, and soften
    /// when steps are long.
    pub fn springs(&mut self, dt: f32, usual: u32) -> Springs {
        let substep = dt / self.substeps(dt, usual) as f32;
        let remembered = self.longest * (1.0 - dt / STEP_MEMORY);
        self.last = substep * usual as f32;
        self.longest = remembered.clamp(self.last, MOST_SOFTENING * self.last);
        Springs {
            gain: usual as f32 / NOMINAL_SUBSTEPS * (FULL_STIFFNESS_STEP / self.longest).min(1.0),
            substep,
        }
    }
}

/// The softness of each kind of row in one step.
#[derive(Clone, Copy, Debug)]
pub struct Springs {
    /// The factor on each nominal frequency.
    gain: f32,
    /// In s.
    substep: f32,
}

impl Springs {
    /// With `factor` times the substeps, which buys that factor's square in stiffness.
    pub fn refined(self, factor: f32) -> Self {
        Self {
            gain: self.gain * factor,
            substep: self.substep / factor,
        }
    }

    /// The angular frequency, in rad/s, that a spring of nominally `hertz` gets.
    pub fn omega(self, hertz: f32) -> f32 {
        TAU * hertz * self.gain
    }

    /// Of a contact between dynamic bodies.
    pub fn contact(self) -> Softness {
        self.softness(CONTACT_HERTZ, CONTACT_DAMPING_RATIO)
    }

    /// With one end fixed, a contact is stable at twice the frequency.
    pub fn anchored_contact(self) -> Softness {
        self.softness(2.0 * CONTACT_HERTZ, 0.5 * CONTACT_DAMPING_RATIO)
    }

    /// Of a joint's locks and limits.
    pub fn joint(self) -> Softness {
        self.softness(JOINT_HERTZ, JOINT_DAMPING_RATIO)
    }

    fn softness(self, hertz: f32, damping_ratio: f32) -> Softness {
        let omega = self.omega(hertz);
        let a = 2.0 * damping_ratio + self.substep * omega;
        let b = self.substep * omega * a;
        Softness {
            bias_rate: omega / a,
            scale: b / (1.0 + b),
        }
    }
}

/// The share of a joint's `gap`, in m, that its spring acts on: all of it, unless the joint is torn.
/// The pull then grows with the fourth root of the gap.
///
/// Rows hold only while their bodies turn little. After a teleport, or between kinematic bodies that
/// part, the full pull would spin the links, miss, and add speed at every substep.
#[inline(always)]
pub fn sprung_share<T: Real>(gap: T) -> T {
    let torn = gap.constant(TORN_GAP);
    let root = (torn / gap.greater(torn)).sqrt();
    root * root.sqrt()
}
