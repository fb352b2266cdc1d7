//! The sum of the forces on one body.

use cairn_math::{Real, Vector};

use crate::solve::{Drive, StoredDrive};
use crate::state::Load;
use crate::state::body::Bodies;
use crate::tuning::features::BALANCE;

/// dv/dt = acceleration − damping·v − drag·|v − flow|·(v − flow), and the like for the spin.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forcing {
    pub acceleration: Vector,
    /// The sum of the sizes of its parts.
    effort: f32,
    pub torque: Vector,
    /// Of the velocity and of the spin, in 1/s.
    pub damping: [f32; 2],
    /// In 1/m.
    drag: f32,
    flow: Vector,
}

impl Forcing {
    pub fn accelerate(&mut self, acceleration: Vector) {
        self.acceleration += acceleration;
        self.effort += acceleration.length();
    }

    pub fn add(&mut self, load: Load, inverse_mass: f32) {
        self.accelerate(load.force * inverse_mass);
        self.torque += load.torque;
    }

    /// Several flows act as their mean, weighted by their drag.
    pub fn add_drag(&mut self, drag: f32, flow: Vector) {
        self.drag += drag;
        self.flow += (flow - self.flow) * (drag * self.drag.inverse_or_zero());
    }

    /// Whether a body at rest would stay so with nothing to hold it.
    pub fn is_balanced(&self) -> bool {
        let net = self.acceleration + self.flow * (self.drag * self.flow.length());
        net.length() <= BALANCE * self.effort
    }

    /// By one implicit step of `dt`.
    pub fn velocity_after(&self, velocity: Vector, dt: f32) -> Vector {
        let drag = self.drag * (velocity - self.flow).length();
        (velocity + (self.acceleration + self.flow * drag) * dt)
            * (1.0 / (1.0 + (self.damping[0] + drag) * dt))
    }

    pub fn drive(&self, store: &Bodies, body: u32, substep: f32) -> StoredDrive {
        let motion = store.kinematics(body);
        // The flow brakes a spinning surface as it does a travelling one, at half its swing.
        let churn = 0.5 * self.drag * store.swing_radii[body as usize] * motion.angular.length();
        let [(decay, mean), (spin_decay, _)] =
            [self.damping[0], self.damping[1] + churn].map(|rate| fading(rate * substep));

        StoredDrive::new(&Drive {
            kick: self.acceleration * (mean * substep),
            twist: self.torque * substep,
            decay: [decay, spin_decay],
            flow: self.flow,
            drag: self.drag * substep,
            freedom: store.freedom(body),
            caps: store.dynamics(body).speed_caps(),
        })
    }
}

/// e^−x and its mean from 0 to x, by a series for eˣ that is positive and rising for any x ≥ 0.
fn fading(x: f32) -> (f32, f32) {
    let x = x.min(1e6);
    let growth = 1.0 + x * (0.5 + x * (1.0 / 6.0 + x / 24.0));
    let decay = 1.0 / (1.0 + x * growth);
    (decay, growth * decay)
}
