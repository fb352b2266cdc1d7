//! Vehicles: each wheel finds the ground, and their forces go to the body.

mod ground;
mod settings;
mod tyres;

use cairn_core::BodyKind;
use cairn_math::glam::Vec3;
use cairn_math::{Quaternion, Real, Vector, wrap_angle};
use smallvec::SmallVec;

use super::fields::Fields;
use super::kinematic::Movers;
use crate::error::{Error, require};
use crate::id::BodyId;
use crate::state::{Load, State};
use crate::table::Table;
use crate::tuning::features::USUAL_GRAVITY;
use ground::find_ground;
use tyres::{Chassis, Tyre};

pub use settings::{Controls, Vehicle, Wheel, WheelState};

#[derive(Clone, Debug, Default)]
pub(crate) struct Vehicles {
    cars: Table<Car>,
}

#[derive(Clone, Debug)]
struct Car {
    settings: Vehicle,
    controls: Controls,
    wheels: Vec<Rolling>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Rolling {
    state: WheelState,
    /// How far it has rolled, in rad.
    angle: f32,
    /// Its last forces: of the spring, of the stop, along and across.
    forces: [f32; 4],
}

impl Vehicles {
    pub fn forget(&mut self, body: u32) {
        self.cars.set(body, None);
    }

    pub fn set(
        &mut self,
        state: &State,
        id: BodyId,
        vehicle: Option<&Vehicle>,
    ) -> Result<(), Error> {
        let body = state.bodies.index(id)?;
        let Some(vehicle) = vehicle else {
            self.cars.set(body, None);
            return Ok(());
        };
        vehicle.validate()?;
        require(
            state.bodies.kind(body) == BodyKind::Dynamic,
            "a vehicle's body",
            "dynamic",
            "not",
        )?;
        let old = self.cars.get(body);
        let (controls, mut wheels) = old
            .map(|car| (car.controls, car.wheels.clone()))
            .unwrap_or_default();
        wheels.truncate(vehicle.wheels.len());
        wheels.extend(vehicle.wheels[wheels.len()..].iter().map(|wheel| Rolling {
            state: WheelState {
                position: wheel.position,
                ..WheelState::default()
            },
            ..Rolling::default()
        }));
        self.cars.set(
            body,
            Some(Car {
                settings: vehicle.clone(),
                controls,
                wheels,
            }),
        );
        Ok(())
    }

    pub fn set_controls(
        &mut self,
        state: &State,
        id: BodyId,
        controls: Controls,
    ) -> Result<(), Error> {
        let car = self.cars.get_mut(state.bodies.index(id)?);
        car.ok_or(Error::NotAVehicle(id))?.controls = controls.checked()?;
        Ok(())
    }

    pub fn wheels(&self, state: &State, id: BodyId) -> impl Iterator<Item = WheelState> {
        let car = state
            .bodies
            .index(id)
            .ok()
            .and_then(|body| self.cars.get(body));
        car.into_iter()
            .flat_map(|car| car.wheels.iter().map(|wheel| wheel.state))
    }

    /// Before the forces are summed: pushes each body, and its ground, by its wheels.
    pub fn drive(&mut self, state: &mut State, fields: &Fields, movers: &Movers, dt: f32) {
        for (body, car) in &mut self.cars.0 {
            state.wake_body(*body);
            drive_car(state, (fields, movers), *body, car, dt);
        }
    }
}

fn drive_car(
    state: &mut State,
    (fields, movers): (&Fields, &Movers),
    body: u32,
    Car {
        settings,
        controls,
        wheels,
    }: &mut Car,
    dt: f32,
) {
    let (motion, inverse_mass) = (
        state.bodies.kinematics(body),
        state.bodies.inverse_mass(body),
    );
    let mass = 1.0 / (inverse_mass * wheels.len() as f32);
    let mut tyres = SmallVec::<[Tyre; 8]>::new();
    for (
        wheel,
        Rolling {
            state: shown,
            angle,
            forces,
        },
    ) in settings.wheels.iter().zip(wheels.iter_mut())
    {
        let steering = Quaternion::from_rotation_vector(
            Vector::Y * settings.steering_angle(wheel, controls.steering),
        );
        let load = shown.load.max(mass * USUAL_GRAVITY);
        let found = find_ground(state, movers, body, wheel, motion.rotation * steering, load);
        shown.ground = found.map(|(hit, _)| hit);
        shown.position =
            wheel.position + Vec3::Y * found.map_or(0.0, |(_, patch)| patch.rise.min(wheel.travel));
        *angle = wrap_angle(*angle + shown.spin * dt);
        shown.rotation = (steering * Quaternion::from_rotation_vector(Vector::X * -*angle)).into();

        let (rim_speed, per_torque) = (
            shown.spin * wheel.radius,
            Tyre::rim_mobility(mass) * dt / wheel.radius,
        );
        let room = (settings.top_speed - rim_speed * controls.throttle.sign()).positive_part();
        let gain =
            (wheel.drive_torque * per_torque * (room / settings.top_speed).min(1.0)).min(room);
        tyres.push(Tyre {
            wheel,
            mass,
            patch: found.map(|(_, patch)| patch),
            rim_speed: rim_speed + gain * controls.throttle,
            brake: wheel.brake_torque * controls.brake * per_torque,
            impulses: forces.map(|force| force * dt),
            is_skidding: false,
        });
    }
    let mut chassis = Chassis {
        linear: motion.linear + fields.fall_of(state, body) * dt,
        angular: motion.angular,
        inverse_mass,
        inverse_inertia: state.bodies.inverse_inertia(body),
    };
    chassis.solve(&mut tyres, dt);
    for (
        tyre,
        Rolling {
            state: shown,
            forces,
            ..
        },
    ) in tyres.iter().zip(wheels)
    {
        *forces = tyre.impulses.map(|impulse| impulse / dt);
        (shown.load, shown.is_skidding) = (tyre.load() / dt, tyre.is_skidding);
        shown.spin = tyre.final_rim_speed() / tyre.wheel.radius;
        if !(forces.iter().sum::<f32>() + shown.spin).is_finite() {
            (*forces, shown.load, shown.spin) = Default::default();
        } else if let Some((patch, hit)) = tyre.patch.zip(shown.ground) {
            let force = tyre.impulse() * (1.0 / dt);
            state.press(body, Load::at(force, patch.arm));
            state.lean_on(hit.body.0.index, -force, hit.point.into());
        }
    }
}
