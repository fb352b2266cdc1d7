//! The one form that every directly solved row takes.

use cairn_math::Vector;

use super::coordinates::{Coordinates, add_scaled, coordinates, dot};
use super::node::Node;
use crate::tuning::direct::MOST_PRELOAD;

/// Which part of its law a row is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// At its least impulse: for a contact or a limit, open.
    Low,
    Holding,
    High,
}

/// A row whose impulse is `offset − weight·rate`, held within `bounds`.
///
/// With a weight of 1/ε effective masses and an offset of λ₀ − weight·bias, that is the row
/// `rate + bias = 0`, missed by only ε of what the change from λ₀ alone would cause.
#[derive(Clone, Debug)]
pub(super) struct Row<const N: usize> {
    /// The rate is the sum of these, each times its body's velocity.
    pub jacobian: [Coordinates<N>; 2],
    /// What a surface's own motion adds to the rate.
    pub drift: f64,
    /// The effective mass.
    pub mass: f64,
    /// The factor on its weight that the system's heaviest body calls for.
    pub firmness: f64,
    pub weight: f64,
    pub offset: f64,
    pub bounds: [f64; 2],
    pub state: State,
    /// It spans a gap, so by pulling it would add energy.
    pub is_apart: bool,
    /// A rate that does not matter, in m/s or rad/s.
    pub tolerance: f64,
    /// The results of the last solve.
    pub rate: f64,
    pub impulse: f64,
    /// What the present factorisation has for [`stiffness`](Self::stiffness).
    pub factored: f64,
}

pub(super) const PUSHING: [f64; 2] = [0.0, f64::INFINITY];
pub(super) const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// What the rows' impulses add up to on each body.
pub(super) fn total_impulses<const N: usize>(rows: &[Row<N>]) -> [Coordinates<N>; 2] {
    let mut totals = [[0.0; N]; 2];
    for row in rows {
        add_scaled(&mut totals[0], &row.jacobian[0], row.impulse);
        add_scaled(&mut totals[1], &row.jacobian[1], row.impulse);
    }
    totals
}

impl<const N: usize> Row<N> {
    pub fn new(firmness: f64) -> Self {
        Self {
            jacobian: [[0.0; N]; 2],
            drift: 0.0,
            mass: 0.0,
            firmness,
            weight: 0.0,
            offset: 0.0,
            bounds: [0.0; 2],
            state: State::Low,
            is_apart: false,
            tolerance: 0.0,
            rate: 0.0,
            impulse: 0.0,
            factored: 0.0,
        }
    }

    /// Sets the row to `linear·(v₂ − v₁) + angular[1]·ω₂ − angular[0]·ω₁`.
    pub fn aim(&mut self, linear: Vector, angular: [Vector; 2], ends: [&Node<N>; 2]) {
        self.jacobian = [
            coordinates(-linear, -angular[0]),
            coordinates(linear, angular[1]),
        ];
        let mobility =
            ends[0].mobility_along(linear, angular[0]) + ends[1].mobility_along(linear, angular[1]);
        self.mass = if mobility > 0.0 { 1.0 / mobility } else { 0.0 };
    }

    #[inline(always)]
    pub fn measure(&self, [first, second]: [&Coordinates<N>; 2]) -> f64 {
        dot(&self.jacobian[0], first) + dot(&self.jacobian[1], second)
    }

    #[inline(always)]
    pub fn firm_weight(&self, compliance: f64) -> f64 {
        self.mass * self.firmness * compliance.recip()
    }

    /// Asks for `rate + bias = 0`, starting from the impulse `start`.
    #[inline(always)]
    pub fn demand(&mut self, compliance: f64, start: f64, bias: f64) {
        self.weight = self.firm_weight(compliance);
        let most = self.weight * MOST_PRELOAD;
        self.offset = start.max(-most).min(most) - self.weight * bias;
    }

    /// Makes a brake that slips a damper, just strong enough to give its limit at these velocities.
    /// Many brakes that each switch between their bounds would never settle.
    pub fn slip_as_damper(&mut self, velocities: [&Coordinates<N>; 2]) {
        let needed = (self.offset - self.weight * self.measure(velocities)).abs();
        if needed > self.bounds[1] {
            let share = self.bounds[1] / needed;
            (self.weight, self.offset) = (share * self.weight, share * self.offset);
        }
        self.state = State::Holding;
    }

    pub fn is_motor(&self) -> bool {
        self.bounds[1].is_finite()
    }

    /// The weight in the present state. A table takes no branch.
    #[inline(always)]
    pub fn stiffness(&self) -> f64 {
        [0.0, self.weight, 0.0][self.state as usize]
    }

    /// The impulse at zero rate in the present state.
    #[inline(always)]
    pub fn preload(&self) -> f64 {
        [self.bounds[0], self.offset, self.bounds[1]][self.state as usize]
    }

    /// Lets go if the last solve took it past a bound. Says whether it did.
    #[inline(always)]
    pub fn release(&mut self) -> bool {
        let noise = 1e-3 * self.mass * self.tolerance;
        let (is_under, is_over) = (
            self.impulse < self.bounds[0] - noise,
            self.impulse > self.bounds[1] + noise,
        );
        let lets_go = (self.state == State::Holding) & (is_under | is_over);
        if lets_go {
            self.state = if is_under { State::Low } else { State::High };
        }
        lets_go
    }

    /// Whether it is at a bound, and its law has left that bound by more than `rate` would.
    #[inline(always)]
    pub fn wants_hold(&self, rate: f64) -> bool {
        let (law, margin) = (self.offset - self.weight * self.rate, self.weight * rate);
        (self.state == State::Low) & (law > self.bounds[0] + margin)
            | (self.state == State::High) & (law < self.bounds[1] - margin)
    }
}
