//! The sum of the forces on one body.

use core::ops::AddAssign;

use cairn_math::glam::BVec3;
use cairn_math::{Real, Vector};

use crate::body::{Bodies, Trait};
use crate::solve::{Drive, StoredDrive};

/// Forces that leave less than this share of their sizes are in balance.
const BALANCE: f32 = 1e-3;

/// A force and a torque about the centre of mass, or their impulses, in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub force: Vector,
    pub torque: Vector,
}

impl Load {
    pub fn at(force: Vector, arm: Vector) -> Self {
        let torque = arm.cross(force);
        Self { force, torque }
    }

    pub fn turning(torque: Vector) -> Self {
        let force = Vector::ZERO;
        Self { force, torque }
    }
}

impl AddAssign for Load {
    fn add_assign(&mut self, other: Self) {
        self.force += other.force;
        self.torque += other.torque;
    }
}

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

    pub fn drive(&self, store: &Bodies, body: u32, substep: f32) -> StoredDrive {
        let (dynamics, motion) = (store.dynamics(body), store.kinematics(body));
        // The flow brakes a spinning surface as it does a travelling one, at half its swing.
        let churn = 0.5 * self.drag * motion.swing_radius * motion.angular.length();
        let [(decay, mean), (spin_decay, _)] =
            [self.damping[0], self.damping[1] + churn].map(|rate| fading(rate * substep));
        let free = |locked: BVec3| {
            let [x, y, z] = <[bool; 3]>::from(!locked).map(f32::from);
            Vector::new(x, y, z)
        };
        let is_upright = BVec3::splat(store.has(body, Trait::Character));
        StoredDrive::new(&Drive {
            kick: self.acceleration * (mean * substep),
            twist: self.torque * substep,
            decay: [decay, spin_decay],
            flow: self.flow,
            drag: self.drag * substep,
            freedom: [
                dynamics.locked_translation,
                dynamics.locked_rotation | is_upright,
            ]
            .map(free),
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
