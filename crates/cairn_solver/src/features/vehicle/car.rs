//! One vehicle through one step.

use cairn_math::glam::{DVec3, Vec3};
use cairn_math::{Quaternion, Real, Vector, wrap_angle};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::drivetrain::Gearbox;
use super::ground::Road;
use super::tyres::{Chassis, Tyre};
use super::{Controls, Vehicle, Wheel, WheelState};
use crate::error::{Error, ensure};
use crate::features::footing::{is_restful, lean};
use crate::features::forces::Forcing;
use crate::features::validate::{validate_hit, validate_numbers};
use crate::state::body::constrain;
use crate::state::{Load, SectorAabb, State};
use crate::tuning::features::STILL_SPIN;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Car {
    pub settings: Vehicle,
    pub controls: Controls,
    pub wheels: Vec<Rolling>,
    pub gearbox: Gearbox,
    /// All that its wheels could touch in the last step in which it was awake.
    pub reach: SectorAabb,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Rolling {
    pub state: WheelState,
    /// In place of the vehicle's.
    pub controls: Option<Controls>,
    /// Where its hub rests on the ground as the step begins, and that ground's velocity.
    pub track: Option<(DVec3, Vector)>,
    /// The wheel at the other end of its anti-roll bar.
    partner: Option<usize>,
    /// How far it has rolled, in rad.
    angle: f32,
    /// Its last forces: of the spring, of the stop, along and across.
    forces: [f32; 4],
}

impl Car {
    /// It goes on from the `old` one's motion.
    pub fn new(settings: Vehicle, old: Option<&Self>) -> Self {
        let rolling = |(index, wheel): (usize, &Wheel)| {
            let mut new = Rolling::default();
            new.state.position = wheel.position;
            Rolling {
                partner: settings.partner_of(index),
                ..*old.and_then(|old| old.wheels.get(index)).unwrap_or(&new)
            }
        };
        Self {
            wheels: settings.wheels.iter().enumerate().map(rolling).collect(),
            controls: old.map(|old| old.controls).unwrap_or_default(),
            gearbox: old.map(|old| old.gearbox).unwrap_or_default(),
            reach: SectorAabb::EMPTY,
            settings,
        }
    }

    pub fn validate(&self, state: &State) -> Result<(), Error> {
        self.settings.validate()?;
        let partners = (0..self.settings.wheels.len()).map(|own| self.settings.partner_of(own));
        let has_wheels = partners.eq(self.wheels.iter().map(|own| own.partner));
        ensure(
            has_wheels && self.gearbox.top_spin >= 0.0,
            "a vehicle suits its settings",
            0,
        )?;
        self.each_wheel().try_for_each(|(_, own, controls)| {
            ensure(controls.checked()? == controls, "controls are in range", 0)?;
            (own.state.ground.iter()).try_for_each(|hit| validate_hit(state, hit))?;
            let (place, velocity) = own.track.unwrap_or_default();
            validate_numbers(
                place
                    .as_vec3()
                    .to_array()
                    .into_iter()
                    .chain(velocity.to_array()),
            )?;
            let (shown, forces) = (own.state, own.forces.into_iter());
            validate_numbers(forces.chain([own.angle, shown.spin, shown.position.y]))
        })
    }

    /// Each wheel, with its state and the controls that it follows.
    pub fn each_wheel(&self) -> impl Iterator<Item = (&Wheel, &Rolling, Controls)> + Clone {
        (self.settings.wheels.iter().zip(&self.wheels))
            .map(|(wheel, own)| (wheel, own, own.controls.unwrap_or(self.controls)))
    }

    /// The share of the body's mass that each wheel bears.
    pub fn sprung_mass(&self, state: &State, body: u32) -> f32 {
        1.0 / (state.bodies.inverse_mass(body) * self.wheels.len() as f32)
    }

    pub fn drive(&mut self, state: &mut State, body: u32, outside: &Forcing, road: Road, dt: f32) {
        self.reach = road.reach;
        for blow in &road.blows {
            blow.deal(state, body, dt);
        }
        let (motion, [moves, turns]) = (state.bodies.kinematics(body), state.bodies.freedom(body));
        let inverse_inertia = constrain(state.bodies.inverse_inertia(body), turns);
        let mut chassis = Chassis {
            linear: outside.velocity_after(motion.linear, dt).times(moves),
            angular: motion.angular + inverse_inertia * outside.torque * dt,
            inverse_mass: moves * state.bodies.inverse_mass(body),
            inverse_inertia,
        };
        let (mass, mut gearbox) = (self.sprung_mass(state, body), self.gearbox);
        let torques = (self.settings.drivetrain.as_ref()).map(|drivetrain| {
            gearbox.run(drivetrain, self.shafts(&road, &motion), self.controls, dt)
        });
        self.gearbox = gearbox;

        let mut tyres = SmallVec::<[Tyre; 4]>::new();
        for (index, (wheel, own, controls)) in self.each_wheel().enumerate() {
            let per_torque = Tyre::rim_mobility(mass) * dt / wheel.radius;
            let rim_speed = own.state.spin * wheel.radius;
            let gain = torques.as_ref().map_or_else(
                || {
                    self.direct_gain(
                        wheel.drive_torque * per_torque,
                        rim_speed,
                        controls.throttle,
                    )
                },
                |torques| torques[index] * per_torque,
            );
            let handbrake = controls.handbrake * f32::from(wheel.max_steering == 0.0);
            let brake = wheel.brake_torque * controls.brake.max(handbrake) * per_torque;
            tyres.push(Tyre::new(
                *wheel,
                mass,
                [rim_speed, gain, brake],
                own.partner,
            ));
            if let Some(ground) = &road.wheels[index].1 {
                let impulses = own.forces.map(|force| force * dt);
                tyres[index].put_on(&ground.patch, &chassis, impulses, dt);
            }
        }
        chassis.solve(&mut tyres);
        self.take_forces(state, body, &tyres, &road, dt);
    }

    /// With no drivetrain, the speed that the drive gives a rim, of the `most` that it could.
    fn direct_gain(&self, most: f32, rim_speed: f32, throttle: f32) -> f32 {
        let top = self.settings.top_speed;
        let room = (top - rim_speed * throttle.sign()).positive_part();
        (most * (room / top).min(1.0)).min(room) * throttle
    }

    fn take_forces(&mut self, state: &mut State, body: u32, tyres: &[Tyre], road: &Road, dt: f32) {
        let (mut total, mut is_idle) = (Load::default(), true);
        let top_spin = self.gearbox.top_spin;
        for ((own, tyre), (steering, ground)) in self.wheels.iter_mut().zip(tyres).zip(&road.wheels)
        {
            let (shown, wheel) = (&mut own.state, &tyre.wheel);
            let mut spin = tyre.final_rim_speed() / wheel.radius;
            // With no grip to hold it back, a wheel would pass the engine's limit within one step.
            if wheel.drive_torque > 0.0 && (tyre.is_skidding || tyre.load() == 0.0) {
                let most = top_spin.max(shown.spin.abs());
                let is_dragged = tyre.impulses[2] * spin < 0.0;
                spin = if is_dragged {
                    spin
                } else {
                    spin.clamped(-most, most)
                };
            }
            own.forces = tyre.impulses.map(|impulse| impulse / dt);
            (shown.spin, shown.load) = (spin, tyre.load() / dt);
            if !(own.forces.iter().sum::<f32>() + spin).is_finite() {
                (own.forces, shown.load, shown.spin) = Default::default();
            } else if let Some(ground) = ground {
                let force = tyre.impulse() * (1.0 / dt);
                total += Load::at(force, ground.patch.arm);
                lean(
                    state,
                    [body, ground.hit.body.0.index],
                    -force,
                    ground.hit.position(),
                    dt,
                );
                if let Some(litter) = &ground.litter {
                    litter.press(state, body, ground.patch.axes[0] * -shown.load, dt);
                }
                is_idle &= is_restful(state, body, &ground.hit) && ground.litter.is_none();
            }
            shown.is_skidding = tyre.is_skidding;
            shown.ground = ground.as_ref().map(|ground| ground.hit);
            let rise = shown
                .ground
                .map_or(0.0, |hit| hit.distance.min(wheel.travel));
            shown.position = wheel.position + Vec3::Y * rise;
            own.angle = wrap_angle(own.angle + shown.spin * dt);
            let roll = Quaternion::from_rotation_vector(Vector::X * -own.angle);
            shown.rotation = (*steering * roll).into();
            own.track = ground.as_ref().and_then(|ground| ground.track);
            let throttle = own.controls.unwrap_or(self.controls).throttle;
            is_idle &= throttle == 0.0 && (shown.spin.abs() < STILL_SPIN || ground.is_none());
        }
        state.hold(body, total);
        state.bodies.slow_times[body as usize] *= f32::from(is_idle);
    }
}
