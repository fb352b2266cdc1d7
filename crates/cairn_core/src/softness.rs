//! Constraints as springs.

use core::f32::consts::TAU;

use cairn_math::Real;

use crate::tuning::{
    CONTACT_DAMPING_RATIO, CONTACT_HERTZ, FULL_STIFFNESS_RATE, JOINT_DAMPING_RATIO, JOINT_HERTZ,
    TORN_GAP,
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

    /// The angular frequency, in rad/s, that a spring of `hertz` gets at this `substep`.
    pub fn omega(hertz: f32, substep: f32) -> f32 {
        TAU * (hertz * (1.0 / (substep * FULL_STIFFNESS_RATE)).min(1.0))
    }

    /// Of a contact between dynamic bodies.
    pub fn contact(substep: f32) -> Self {
        Self::new(CONTACT_HERTZ, CONTACT_DAMPING_RATIO, substep)
    }

    /// With one end fixed, a contact is stable at twice the frequency.
    pub fn anchored_contact(substep: f32) -> Self {
        Self::new(2.0 * CONTACT_HERTZ, 0.5 * CONTACT_DAMPING_RATIO, substep)
    }

    /// Of a joint's locks and limits.
    pub fn joint(substep: f32) -> Self {
        Self::new(JOINT_HERTZ, JOINT_DAMPING_RATIO, substep)
    }

    /// A spring of this frequency, softened if `substep` seconds are too long for it.
    pub fn new(hertz: f32, damping_ratio: f32, substep: f32) -> Self {
        let omega = Self::omega(hertz, substep);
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
