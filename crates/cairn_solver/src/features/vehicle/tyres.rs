//! The forces of a vehicle's springs and tyres over one step.
//!
//! They are solved together, for the velocities at the end of the step. So a stiff spring is
//! stable, and a braked tyre holds on a slope with no creep.

use core::f32::consts::TAU;

use cairn_math::{Real, Symmetric, Vector};

use super::Wheel;
use crate::tuning::features::{ROLLING_RESISTANCE, STOP_RATE, TYRE_ITERATIONS, WHEEL_SHARE};

/// The body, with the velocity that it would end the step with.
pub(crate) struct Chassis {
    pub linear: Vector,
    pub angular: Vector,
    pub inverse_mass: f32,
    pub inverse_inertia: Symmetric,
}

/// Where a tyre is on the ground, in world axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    /// From the body's centre of mass.
    pub arm: Vector,
    /// Out of the ground, forward and sideways.
    pub axes: [Vector; 3],
    pub ground_velocity: Vector,
    /// How far the wheel has risen, in m.
    pub rise: f32,
    /// The cosine between the normal and the suspension.
    pub squareness: f32,
    pub friction: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tyre<'a> {
    pub wheel: &'a Wheel,
    /// Its share of the body's mass.
    pub mass: f32,
    pub patch: Option<Patch>,
    /// The speed that the drive alone would give its rim by the end of the step.
    pub rim_speed: f32,
    /// The most speed that the brake can take from the rim in the step.
    pub brake: f32,
    /// Of the spring, of the stop, along and across.
    pub impulses: [f32; 4],
    pub is_skidding: bool,
}

impl Chassis {
    fn speed(&self, patch: &Patch, axis: usize) -> f32 {
        (self.linear + self.angular.cross(patch.arm) - patch.ground_velocity).dot(patch.axes[axis])
    }

    fn mobility(&self, patch: &Patch, axis: usize) -> f32 {
        let lever = patch.arm.cross(patch.axes[axis]);
        self.inverse_mass + lever.dot(self.inverse_inertia * lever)
    }

    fn push(&mut self, patch: &Patch, impulse: Vector) {
        self.linear += impulse * self.inverse_mass;
        self.angular += self.inverse_inertia * patch.arm.cross(impulse);
    }

    pub fn solve(&mut self, tyres: &mut [Tyre], dt: f32) {
        for tyre in tyres.iter_mut() {
            match tyre.patch {
                Some(patch) => self.push(&patch, tyre.impulse()),
                None => tyre.impulses = [0.0; 4],
            }
        }
        for _ in 0..TYRE_ITERATIONS {
            for tyre in tyres.iter_mut() {
                if let Some(patch) = tyre.patch {
                    tyre.suspend(self, &patch, dt);
                    tyre.grip(self, &patch);
                }
            }
        }
    }
}

impl Tyre<'_> {
    /// The speed of the rim for each N·s at it.
    pub fn rim_mobility(mass: f32) -> f32 {
        1.0 / (WHEEL_SHARE * mass)
    }

    pub fn load(&self) -> f32 {
        self.impulses[0] + self.impulses[1]
    }

    /// On the body.
    pub fn impulse(&self) -> Vector {
        self.patch.map_or(
            Vector::ZERO,
            |Patch {
                 axes: [up, along, across],
                 ..
             }| {
                up * self.load() + along * self.impulses[2] + across * self.impulses[3]
            },
        )
    }

    fn brake_with_rolling(&self) -> f32 {
        self.brake + ROLLING_RESISTANCE * self.load() * Self::rim_mobility(self.mass)
    }

    /// The rim's speed at the end of the step.
    pub fn final_rim_speed(&self) -> f32 {
        let free = self.rim_speed - self.impulses[2] * Self::rim_mobility(self.mass);
        (free.abs() - self.brake_with_rolling())
            .positive_part()
            .copysign(free)
    }

    fn suspend(&mut self, chassis: &mut Chassis, patch: &Patch, dt: f32) {
        let (omega, mobility) = (TAU * self.wheel.frequency, chassis.mobility(patch, 0));
        let stiffness = self.mass * omega * omega;
        let damping = (2.0 * self.wheel.damping_ratio * self.mass * omega + stiffness * dt) * dt
            / patch.squareness;
        let [spring, stop, ..] = self.impulses;
        let speed = chassis.speed(patch, 0);
        let wanted = stiffness * patch.rise.min(self.wheel.travel) * dt - damping * speed;
        self.impulses[0] =
            (spring + (wanted - spring) / (1.0 + damping * mobility)).positive_part();

        let speed = speed + (self.impulses[0] - spring) * mobility;
        let excess = (patch.rise - self.wheel.travel) * patch.squareness / dt;
        let least = if excess > 0.0 {
            (STOP_RATE[0] * excess).min(STOP_RATE[1])
        } else {
            excess
        };
        self.impulses[1] = (stop + (least - speed) / mobility).positive_part();
        chassis.push(patch, patch.axes[0] * (self.load() - spring - stop));
    }

    fn grip(&mut self, chassis: &mut Chassis, patch: &Patch) {
        let ([.., along, across], rim) = (self.impulses, Self::rim_mobility(self.mass));
        let [speed, drift] = [1, 2].map(|axis| chassis.speed(patch, axis));
        let [ahead, aside] = [1, 2].map(|axis| chassis.mobility(patch, axis));
        // The brake takes what it can of the rim's speed. If that is all, the wheel is locked.
        let (unpushed, brake) = (speed - along * ahead, self.brake_with_rolling());
        let braking = (self.rim_speed + unpushed / ahead * rim).clamp(-brake, brake);
        let mut new = [
            (self.rim_speed - braking - unpushed) / (ahead + rim),
            across - drift / aside,
        ];

        let (limit, size) = (patch.friction * self.load(), |[x, y]: [f32; 2]| {
            (x * x + y * y).sqrt()
        });
        self.is_skidding = size(new) > limit;
        if self.is_skidding {
            // With one mass for both ways, the force comes to oppose the slip itself.
            let mass = 1.0 / (ahead + rim).max(aside);
            new = [
                along - mass * (speed - self.final_rim_speed()),
                across - mass * drift,
            ];
            let share = (limit * size(new).inverse_or_zero()).min(1.0);
            new = new.map(|impulse| impulse * share);
        }
        chassis.push(
            patch,
            patch.axes[1] * (new[0] - along) + patch.axes[2] * (new[1] - across),
        );
        [self.impulses[2], self.impulses[3]] = new;
    }
}
