//! Hands vehicles, their wheels and their input to the engine, and writes back what they did.

use bevy::math::DQuat;
use bevy::prelude::*;

use super::pending::List;
use super::refusals::{Fault, Refusals};
use crate::hierarchy::{Nodes, Places, mirror_rotation};
use crate::pose::Pose;
use crate::worlds::WorldsMut;
use crate::{
    Collider, Drivetrain, DrivetrainState, PhysicsWorlds, RigidBody, Sensor, Simulation, Vehicle,
    VehicleInput, Wheel, WheelState,
};

/// The wheels of this tick, by vehicle and in the engine's order.
#[derive(Resource, Default)]
pub(crate) struct Mounts(Vec<Mount>);

struct Mount {
    vehicle: Entity,
    entity: Entity,
    wheel: cairn_solver::Wheel,
    input: Option<VehicleInput>,
    /// Where the wheel's parent is in the vehicle's axes.
    parent: Transform,
}

type Wheels<'w, 's> = Query<
    'w,
    's,
    (
        Entity,
        &'static Wheel,
        Option<&'static VehicleInput>,
        Has<Collider>,
        Has<Sensor>,
    ),
>;

pub(crate) fn mount_wheels(
    wheels: Wheels,
    bodies: Nodes<(Has<RigidBody>, Has<Vehicle>)>,
    (mut places, worlds): (Places, PhysicsWorlds),
    mut mounts: ResMut<Mounts>,
    mut refusals: Refusals,
) {
    mounts.0.clear();
    for (entity, wheel, input, has_collider, is_sensor) in &wheels {
        let ancestry = places.ancestry(entity);
        let body = |&(ancestor, _): &(Entity, Transform)| {
            let (is_body, is_vehicle) = bodies.get(ancestor).ok()?;
            is_body.then_some((ancestor, is_vehicle))
        };
        let Some((vehicle, true)) = ancestry.ancestors().iter().find_map(body) else {
            refusals.report(
                entity,
                Fault::Wheel,
                "the nearest body above it must be a `Vehicle`",
            );
            continue;
        };
        if has_collider && !is_sensor {
            let cause = "a wheel feels for the ground by itself, so remove its `Collider`";
            refusals.report(entity, Fault::SolidWheel, cause);
        }
        if let Some(link) = worlds.home(List::Bodies, vehicle).bodies.get(vehicle) {
            let parent = ancestry.to_axes_of(vehicle, link.scale, &Transform::IDENTITY);
            let own = Transform::from_translation(wheel.position);
            let position = ancestry.to_axes_of(vehicle, link.scale, &own).translation;
            mounts.0.push(Mount {
                vehicle,
                entity,
                wheel: wheel.to_engine(position, link.scale),
                input: input.copied(),
                parent,
            });
        }
    }
    // By place, since a rollback may change both their ids and their order among the children.
    (mounts.0).sort_by_key(|own| (own.vehicle, own.wheel.position.to_array().map(f32::to_bits)));
}

impl Mounts {
    fn of(&self, vehicle: Entity) -> &[Mount] {
        let start = self.0.partition_point(|own| own.vehicle < vehicle);
        &self.0[start..self.0.partition_point(|own| own.vehicle <= vehicle)]
    }
}

pub(crate) fn drive_vehicles(
    vehicles: Query<(
        Entity,
        &Vehicle,
        &RigidBody,
        &VehicleInput,
        Option<&Drivetrain>,
    )>,
    mounts: Res<Mounts>,
    mut worlds: WorldsMut,
    mut refusals: Refusals,
) {
    // Each may wake its body, and the order of that decides the bits.
    let mut vehicles = Vec::from_iter(vehicles.iter().filter_map(|own| {
        let link = worlds.home(List::Bodies, own.0).bodies.get(own.0)?;
        (*own.2 == RigidBody::Dynamic).then_some((link.id, own))
    }));
    vehicles.sort_unstable_by_key(|&(id, _)| id);
    for (id, (entity, vehicle, _, input, drivetrain)) in vehicles {
        let engine = &mut worlds.home(List::Bodies, entity).engine;
        let own = mounts.of(entity);
        let mut wanted = cairn_solver::Vehicle::new(own.iter().map(|mount| mount.wheel));
        (wanted.top_speed, wanted.drivetrain) =
            (vehicle.top_speed, drivetrain.map(Drivetrain::to_engine));
        let is_driven = wanted.wheels.iter().any(|wheel| wheel.drive_torque > 0.0);
        // A car that has lost its driven wheels rolls on the rest.
        if !own.is_empty() && wanted.drivetrain.take_if(|_| !is_driven).is_some() {
            let cause = "its `Drivetrain` has no wheel with a positive drive torque";
            refusals.report(entity, Fault::Driver, cause);
        }
        if let Err(cause) = engine.set_vehicle(id, (!own.is_empty()).then_some(&wanted)) {
            refusals.report(entity, Fault::Driver, cause);
        }
        let count = engine.wheels(id).count();
        if count > 0
            && let Err(cause) = engine.drive(id, input.to_engine())
        {
            refusals.report(entity, Fault::Input, cause);
        }
        for (index, mount) in own.iter().enumerate().take(count) {
            if let Err(cause) =
                engine.drive_wheel(id, index, mount.input.map(VehicleInput::to_engine))
            {
                refusals.report(mount.entity, Fault::Input, cause);
            }
        }
    }
}

pub(crate) fn write_wheels(
    mounts: Res<Mounts>,
    mut wheels: Query<(&Wheel, &mut Transform, &mut WheelState)>,
    mut dials: Query<&mut DrivetrainState>,
    mut worlds: WorldsMut,
) {
    for own in mounts.0.chunk_by(|a, b| a.vehicle == b.vehicle) {
        let Simulation {
            has_stepped,
            easing,
            engine,
            bodies,
            motions,
            ..
        } = worlds.home(List::Bodies, own[0].vehicle);
        let Some(link) = bodies.get(own[0].vehicle).filter(|_| *has_stepped) else {
            continue;
        };
        if let (Ok(mut shown), Some(state)) =
            (dials.get_mut(link.entity), engine.drivetrain(link.id))
        {
            shown.set_if_neq(DrivetrainState {
                rpm: state.rpm,
                gear: state.gear,
            });
        }
        for (mount, state) in own.iter().zip(engine.wheels(link.id)) {
            let Ok((wheel, mut transform, mut shown)) = wheels.get_mut(mount.entity) else {
                continue;
            };
            if let Some(end) = mount.pose(wheel, &state) {
                let start = Pose::from(&*transform);
                end.write_to(&mut transform);
                if start != end && *shown != WheelState::default() {
                    motions.push(mount.entity, start, end, link.easing.unwrap_or(*easing));
                }
            }
            shown.set_if_neq(WheelState {
                ground: state.ground.and_then(|hit| bodies.hit(hit)),
                spin: state.spin,
                load: state.load,
                is_skidding: state.is_skidding,
            });
        }
    }
}

impl Mount {
    /// In its parent's axes. There is none under a scale of zero.
    fn pose(&self, wheel: &Wheel, state: &cairn_solver::WheelState) -> Option<Pose> {
        let parent: DQuat = self.parent.rotation.as_dquat();
        let hub = parent.inverse() * (state.position - self.parent.translation).as_dvec3();
        let turn = parent.inverse() * state.rotation.as_dquat() * parent;
        let turn = mirror_rotation(turn, self.parent.scale);
        let (offset, rest) = wheel.rest;
        let translation = (hub / self.parent.scale.as_dvec3() + turn * offset.as_dvec3()).as_vec3();
        translation.is_finite().then(|| Pose {
            translation,
            rotation: (turn * rest.as_dquat()).as_quat(),
        })
    }
}
