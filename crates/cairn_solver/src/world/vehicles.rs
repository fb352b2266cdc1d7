//! Vehicles through a step: each wheel finds the ground, and their forces go to the body.

use cairn_collision::query::{Found, Sweep};
use cairn_collision::{Placed, Pose};
use cairn_math::glam::{DMat3, Vec3};
use cairn_math::{Quaternion, Real, Vector, wrap_angle};
use smallvec::SmallVec;

use super::World;
use super::queries::Cast;
use crate::error::require;
use crate::force::Load;
use crate::precision::{narrow, wide};
use crate::vehicle::{Car, Chassis, Patch, Rolling, Tyre};
use crate::{
    BodyId, BodyKind, Controls, Error, Material, QueryFilter, QueryHit, Vehicle, Wheel, WheelState,
};

/// A surface whose normal is less along the suspension than this cosine is a wall, for the body's
/// own collider to meet.
const LEAST_SQUARENESS: f64 = 0.3;

/// In m/s². A wheel in the air is about to bear its share of such a weight, so a light prop that
/// flies into it gives way, and does not throw the vehicle.
const USUAL_GRAVITY: f32 = 10.0;

impl World {
    /// Puts a dynamic body on wheels, or takes them off. It then never sleeps.
    pub fn set_vehicle(&mut self, id: BodyId, vehicle: Option<&Vehicle>) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let Some(vehicle) = vehicle else {
            self.vehicles.set(body, None);
            return Ok(());
        };
        vehicle.validate()?;
        require(
            self.bodies.kind(body) == BodyKind::Dynamic,
            "a vehicle's body",
            "dynamic",
            "not",
        )?;
        let old = self.vehicles.get(body);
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
        self.vehicles.set(
            body,
            Some(Car {
                settings: vehicle.clone(),
                controls,
                wheels,
            }),
        );
        Ok(())
    }

    /// Sets what a vehicle's driver does from now on.
    pub fn drive(&mut self, id: BodyId, controls: Controls) -> Result<(), Error> {
        let car = self.vehicles.get_mut(self.bodies.index(id)?);
        car.ok_or(Error::NotAVehicle(id))?.controls = controls.checked()?;
        Ok(())
    }

    /// A vehicle's wheels as of the last step, in the order given.
    pub fn wheels(&self, id: BodyId) -> impl Iterator<Item = WheelState> {
        let car = self
            .bodies
            .index(id)
            .ok()
            .and_then(|body| self.vehicles.get(body));
        car.into_iter()
            .flat_map(|car| car.wheels.iter().map(|wheel| wheel.state))
    }

    pub(super) fn drive_vehicles(&mut self, dt: f32) {
        let mut vehicles = core::mem::take(&mut self.vehicles);
        for (body, car) in &mut vehicles.0 {
            self.wake_body(*body);
            self.drive_vehicle(*body, car, dt);
        }
        self.vehicles = vehicles;
    }

    fn drive_vehicle(
        &mut self,
        body: u32,
        Car {
            settings,
            controls,
            wheels,
        }: &mut Car,
        dt: f32,
    ) {
        let (motion, inverse_mass) = (self.bodies.kinematics(body), self.bodies.inverse_mass(body));
        let mass = 1.0 / (inverse_mass * wheels.len() as f32);
        let mut tyres = SmallVec::<[Tyre; 8]>::new();
        for (
            wheel,
            Rolling {
                state,
                angle,
                forces,
            },
        ) in settings.wheels.iter().zip(wheels.iter_mut())
        {
            let steering = Quaternion::from_rotation_vector(
                Vector::Y * settings.steering_angle(wheel, controls.steering),
            );
            let load = state.load.max(mass * USUAL_GRAVITY);
            let found = self.find_ground(body, wheel, motion.rotation * steering, load);
            state.ground = found.map(|(hit, _)| hit);
            state.position = wheel.position
                + Vec3::Y * found.map_or(0.0, |(_, patch)| patch.rise.min(wheel.travel));
            *angle = wrap_angle(*angle + state.spin * dt);
            state.rotation =
                (steering * Quaternion::from_rotation_vector(Vector::X * -*angle)).into();

            let (rim_speed, per_torque) = (
                state.spin * wheel.radius,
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
            linear: motion.linear + self.fall_of(body) * dt,
            angular: motion.angular,
            inverse_mass,
            inverse_inertia: self.bodies.inverse_inertia(body),
        };
        chassis.solve(&mut tyres, dt);
        for (tyre, Rolling { state, forces, .. }) in tyres.iter().zip(wheels) {
            *forces = tyre.impulses.map(|impulse| impulse / dt);
            (state.load, state.is_skidding) = (tyre.load() / dt, tyre.is_skidding);
            state.spin = tyre.final_rim_speed() / tyre.wheel.radius;
            if !(forces.iter().sum::<f32>() + state.spin).is_finite() {
                (*forces, state.load, state.spin) = Default::default();
            } else if let Some((patch, hit)) = tyre.patch.zip(state.ground) {
                let force = tyre.impulse() * (1.0 / dt);
                self.press(body, Load::at(force, patch.arm));
                self.lean_on(hit.body.0.index, -force, hit.point.into());
            }
        }
    }

    /// Lowers a wheel from above the top of its travel. `rotation` is its hub's, in the world.
    fn find_ground(
        &self,
        body: u32,
        wheel: &Wheel,
        rotation: Quaternion,
        load: f32,
    ) -> Option<(QueryHit, Patch)> {
        let (store, motion) = (&self.bodies, self.bodies.kinematics(body));
        let [axle, up, back] = rotation
            .to_matrix()
            .columns()
            .map(|axis| wide(axis).normalize());
        let (shape, drop) = (wheel.shape(), f64::from(wheel.travel + 0.5 * wheel.radius));
        let hanging =
            wide(store.origin(body)) + wide(motion.rotation.rotate(wheel.position.into()));
        let pose = Pose {
            origin: hanging + up * drop,
            axes: DMat3::from_cols(-up, axle, back),
        };
        let cast = Cast::new(
            pose.origin,
            Some(Placed {
                shape: &shape,
                pose,
            }),
            Sweep {
                direction: -up,
                limit: drop,
                clearance: 0.0,
            },
        );
        let is_other = |id: BodyId| {
            let is_carried = self
                .seats
                .get(id.0.index)
                .is_some_and(|seat| seat.carrier == store.id(body));
            id.0.index != body
                && !is_carried
                && !self.joints.forbid_contact(store, [body, id.0.index])
        };
        let bears = |other: u32, found: &Found| {
            let meets =
                |ground: crate::Part| store.part(body, 0).is_none_or(|own| own.meets(&ground));
            found.normal.dot(up) > LEAST_SQUARENESS
                && store.part(other, found.piece).is_some_and(meets)
        };
        let (ground, found) = self.first_picked(
            &cast,
            &QueryFilter::default().with_predicate(&is_other),
            &bears,
        )?;

        // On the tread's middle, since the true point hops from one edge to the other.
        let (normal, rise) = (found.normal, drop - found.distance);
        let spoke = normal.reject_from_normalized(axle).normalize();
        let point = hanging + up * rise - spoke * f64::from(wheel.radius);
        let hit = QueryHit::new(
            store.id(ground),
            Found {
                distance: rise,
                point,
                ..found
            },
        );
        let forward = normal.cross(axle).normalize();
        let under =
            store.kinematics(ground).velocity_at(narrow(point)) * self.bearing_share(ground, load);
        let grip = store.part(ground, found.piece)?.material.friction / Material::DEFAULT.friction;
        let patch = Patch {
            arm: narrow(point - wide(motion.position)),
            axes: [normal, forward, forward.cross(normal)].map(narrow),
            ground_velocity: under + self.belt_of(ground, &hit),
            rise: rise as f32,
            squareness: normal.dot(up) as f32,
            friction: wheel.friction * grip.min(1.0),
        };
        Some((hit, patch))
    }
}
