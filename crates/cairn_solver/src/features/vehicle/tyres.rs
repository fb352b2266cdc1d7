//! The forces of a vehicle's springs and tyres over one step.
//!
//! They are solved together, for the velocities at the end of the step. So a stiff spring is
//! stable, and a braked tyre holds on a slope with no creep.
//!
//! A tyre's force follows its slip s, the speed of the tread over the ground as a share of the wheel's:
//! F = μN·(2x − x²), with x = s over the peak slip. Past the peak it falls to the sliding grip. The peak
//! slip grows with the root of the load, as a real tyre's does.

use core::f32::consts::TAU;

use cairn_math::{Real, Symmetric, Vector};

use super::Wheel;
use crate::tuning::features::{
    CREEP_SPEED, FULL_SLIDE, ROLLING_RESISTANCE, STEERING_GIVE, STOP_RATE, TYRE_ITERATIONS,
    TYRE_PRECISION, WHEEL_SHARE,
};

/// The body, with the velocity that it would end the step with.
pub(super) struct Chassis {
    pub linear: Vector,
    pub angular: Vector,
    /// Along each world axis.
    pub inverse_mass: Vector,
    pub inverse_inertia: Symmetric,
}

/// Where a tyre is on the ground, in world axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    /// From the body's centre of mass.
    pub arm: Vector,
    /// Out of the ground, forward and sideways.
    pub axes: [Vector; 3],
    pub ground_velocity: Vector,
    /// The ground's mobility along each axis. It answers only to a change of force, since what holds
    /// it up bears the last step's.
    pub yields: [f32; 3],
    /// In N·s.
    pub most_load: f32,
    /// How far the wheel has risen, in m; negative if it lands within the step.
    pub rise: f32,
    /// The cosine between the normal and the suspension.
    pub squareness: f32,
    pub friction: f32,
}

/// One axis of a patch.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    axis: Vector,
    lever: Vector,
    /// What a unit impulse does to the body.
    shove: Vector,
    spin: Vector,
    ground_speed: f32,
    yields: f32,
    mobility: f32,
}

/// What stays the same about a spring through the iterations.
#[derive(Clone, Copy, Debug, Default)]
struct Spring {
    /// The impulse if the body did not move, and the other wheel of its bar hung free.
    impulse: f32,
    /// What that loses for each metre of the other wheel's rise, and for each m/s of the body's.
    bar: f32,
    damping: f32,
    /// The share of its error that one iteration mends.
    gain: f32,
    /// The speed that the stop allows, and the mass that it acts on.
    least_speed: f32,
    mass: f32,
    /// The rise for each m/s.
    rise_rate: f32,
}

impl Spring {
    fn new(tyre: &Tyre, patch: &Patch, dt: f32) -> Self {
        let (wheel, mobility) = (&tyre.wheel, tyre.rows[0].mobility);
        let omega = TAU * wheel.frequency;
        let (own, damper) = (
            tyre.mass * omega * omega,
            2.0 * wheel.damping_ratio * tyre.mass * omega,
        );
        let bar = tyre.partner.map_or(0.0, |_| own * wheel.anti_roll);
        let rise_rate = dt / patch.squareness;
        let damping = (damper + (own + bar) * dt) * rise_rate;
        let excess = (patch.rise - wheel.travel) / rise_rate;
        Self {
            // The damper has nothing to do while the wheel is yet to land.
            impulse: (own + bar) * patch.rise.min(wheel.travel) * dt + damper * patch.rise.min(0.0),
            bar: bar * dt,
            damping,
            gain: 1.0 / (1.0 + damping * mobility),
            least_speed: match excess > 0.0 {
                true => (STOP_RATE[0] * excess).min(STOP_RATE[1]),
                false => excess,
            },
            mass: 1.0 / mobility,
            rise_rate,
        }
    }
}

impl Row {
    fn speed(&self, chassis: &Chassis) -> f32 {
        chassis.linear.dot(self.axis) + chassis.angular.dot(self.lever) - self.ground_speed
    }

    fn push(&mut self, chassis: &mut Chassis, impulse: f32) {
        chassis.linear += self.shove * impulse;
        chassis.angular += self.spin * impulse;
        self.ground_speed -= self.yields * impulse;
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tyre {
    pub wheel: Wheel,
    /// Its share of the body's mass.
    mass: f32,
    patch: Option<Patch>,
    rows: [Row; 3],
    spring: Spring,
    /// The speed that the drive alone would give its rim by the end of the step.
    rim_speed: f32,
    /// The part of that from this step.
    gain: f32,
    /// The most speed that the brake can take from the rim in the step.
    brake: f32,
    partner: Option<usize>,
    /// At the end of the step, in m.
    rise: f32,
    /// Of the spring, of the stop, along and across.
    pub impulses: [f32; 4],
    pub is_skidding: bool,
}

impl Chassis {
    pub fn solve(&mut self, tyres: &mut [Tyre]) {
        for tyre in tyres.iter() {
            let impulses = [tyre.load(), tyre.impulses[2], tyre.impulses[3]];
            for (row, impulse) in tyre.rows.iter().zip(impulses) {
                self.linear += row.shove * impulse;
                self.angular += row.spin * impulse;
            }
        }
        let mean_load = tyres.iter().map(Tyre::load).sum::<f32>() / tyres.len() as f32;
        let mass: f32 = tyres.iter().map(|tyre| tyre.mass).sum();
        for _ in 0..TYRE_ITERATIONS {
            let (mut change, mut load) = (0.0, 0.0);
            for index in 0..tyres.len() {
                let opposite = (tyres[index].partner).map_or(0.0, |partner| tyres[partner].rise);
                let tyre = &mut tyres[index];
                if let Some(patch) = tyre.patch {
                    change += tyre.suspend(self, &patch, opposite);
                    load += tyre.load();
                }
            }
            for tyre in tyres.iter_mut() {
                if let Some(patch) = tyre.patch {
                    change += tyre.grip(self, &patch, mean_load);
                }
            }
            // What is left over would keep a parked vehicle from sleeping.
            let momentum = self.linear.length() * mass;
            if change <= TYRE_PRECISION * load.min(momentum) {
                break;
            }
        }
    }
}

impl Tyre {
    /// A tyre in the air.
    pub fn new(
        wheel: Wheel,
        mass: f32,
        [rim_speed, gain, brake]: [f32; 3],
        partner: Option<usize>,
    ) -> Self {
        Self {
            wheel,
            mass,
            patch: None,
            rows: Default::default(),
            spring: Spring::default(),
            rim_speed: rim_speed + gain,
            gain,
            brake,
            partner,
            rise: 0.0,
            impulses: [0.0; 4],
            is_skidding: false,
        }
    }

    /// Puts it on a patch, to start from these `impulses`.
    pub fn put_on(&mut self, patch: &Patch, chassis: &Chassis, impulses: [f32; 4], dt: f32) {
        let mut patch = *patch;
        let row = |k: usize| {
            let (axis, yields) = (patch.axes[k], patch.yields[k]);
            let (lever, shove) = (patch.arm.cross(axis), axis.times(chassis.inverse_mass));
            let spin = chassis.inverse_inertia * lever;
            // An axis that is locked would take any impulse, and needs none.
            let mobility = (shove.dot(axis) + spin.dot(lever) + yields).max(1e-3 / self.mass);
            Row {
                axis,
                lever,
                shove,
                spin,
                ground_speed: patch.ground_velocity.dot(axis),
                yields,
                mobility,
            }
        };
        self.rows = [row(0), row(1), row(2)];
        let [speed, drift] = [1, 2].map(|k| self.rows[k].speed(chassis));
        let slip = size([speed - (self.rim_speed - self.gain), drift]);
        let peaks = slip
            * (self.wheel.peak_slip * speed.abs())
                .max(CREEP_SPEED)
                .inverse_or_zero();
        let slide = ((peaks - 1.0) / (FULL_SLIDE - 1.0)).clamped(0.0, 1.0);
        patch.friction *= 1.0 + (self.wheel.sliding_grip - 1.0) * slide;
        (self.patch, self.impulses) = (Some(patch), impulses);
        self.rise = patch.rise.clamped(0.0, self.wheel.travel);
        self.spring = Spring::new(self, &patch, dt);
    }

    /// The speed of the rim for each N·s at it.
    pub fn rim_mobility(mass: f32) -> f32 {
        1.0 / (WHEEL_SHARE * mass)
    }

    pub fn load(&self) -> f32 {
        self.impulses[0] + self.impulses[1]
    }

    /// On the body.
    pub fn impulse(&self) -> Vector {
        let [up, along, across] = self.rows.map(|row| row.axis);
        up * self.load() + along * self.impulses[2] + across * self.impulses[3]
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

    /// `opposite` is the rise at the other end of its anti-roll bar. Returns the size of the change.
    fn suspend(&mut self, chassis: &mut Chassis, patch: &Patch, opposite: f32) -> f32 {
        let (spring, row) = (&self.spring, &mut self.rows[0]);
        let ([old, stop, ..], speed) = (self.impulses, row.speed(chassis));
        let wanted = spring.impulse - spring.bar * opposite - spring.damping * speed;
        self.impulses[0] = (old + (wanted - old) * spring.gain).clamped(0.0, patch.most_load);

        let speed = speed + (self.impulses[0] - old) * row.mobility;
        let new = stop + (spring.least_speed - speed) * spring.mass;
        self.impulses[1] = new.clamped(0.0, patch.most_load - self.impulses[0]);
        let change = self.impulses[0] - old + self.impulses[1] - stop;
        row.push(chassis, change);
        self.rise = (patch.rise - speed * spring.rise_rate).clamped(0.0, self.wheel.travel);
        change.abs()
    }

    /// Returns the size of the change.
    fn grip(&mut self, chassis: &mut Chassis, patch: &Patch, mean_load: f32) -> f32 {
        let ([.., along, across], rim) = (self.impulses, Self::rim_mobility(self.mass));
        let [speed, drift] = [1, 2].map(|k| self.rows[k].speed(chassis));
        let [ahead, aside] = [1, 2].map(|k| self.rows[k].mobility);
        // The tread's speed for each N·s, on the secant of the curve. A tyre at rest has none.
        let (limit, per_limit) = (
            patch.friction * self.load(),
            (patch.friction * self.load()).inverse_or_zero(),
        );
        let reserve = (1.0 - size([along, across]) * per_limit).positive_part();
        let peak = self.wheel.peak_slip
            * (self.load() / mean_load.max(0.25 * self.load()).max(1e-30)).sqrt();
        let creep = peak * speed.abs() * per_limit / (1.0 + reserve.sqrt());
        let side_creep = creep
            * if self.wheel.max_steering == 0.0 {
                1.0
            } else {
                STEERING_GIVE
            };
        // The brake takes what it can of the rim's speed. If that is all, the wheel is locked.
        let (unpushed, brake) = (speed - along * ahead, self.brake_with_rolling());
        let braking = (self.rim_speed + unpushed / (ahead + creep) * rim).clamped(-brake, brake);
        let mut new = [
            (self.rim_speed - braking - unpushed) / (ahead + creep + rim),
            (across * aside - drift) / (aside + side_creep),
        ];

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
        self.rows[1].push(chassis, new[0] - along);
        self.rows[2].push(chassis, new[1] - across);
        [self.impulses[2], self.impulses[3]] = new;
        (new[0] - along).abs() + (new[1] - across).abs()
    }
}

fn size([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}
