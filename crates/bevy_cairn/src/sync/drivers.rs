//! Hands the input of characters and vehicles to the engine, and writes back what they did.
//!
//! Each call concerns one body only, so the order of these queries decides nothing.

use bevy::prelude::*;
use cairn_solver::Controls;

use super::refusals::{Fault, Refusals};
use crate::pose::Pose;
use crate::{
    CharacterController, CharacterInput, CharacterState, PhysicsSettings, RigidBody, Simulation,
    Vehicle, VehicleInput, Wheel, WheelState,
};

pub(crate) fn steer_characters(
    mut characters: Query<(Entity, &mut CharacterInput), With<CharacterController>>,
    mut simulation: ResMut<Simulation>,
    mut refusals: Refusals,
) {
    let Simulation { engine, bodies, .. } = &mut *simulation;
    for (entity, mut input) in &mut characters {
        let Some(id) = bodies
            .get(entity)
            .map(|link| link.id)
            .filter(|&id| engine.character(id).is_some())
        else {
            continue;
        };
        let jump = input.jump.and_then(|_| input.jump.take());
        let jumped = jump.map_or(Ok(()), |speed| engine.jump(id, speed));
        if let Err(cause) = engine.steer(id, input.velocity).and(jumped) {
            refusals.report(entity, Fault::Input, cause);
        }
    }
}

pub(crate) fn write_character_states(
    mut characters: Query<(Entity, &mut CharacterState)>,
    simulation: Res<Simulation>,
) {
    for (entity, mut shown) in &mut characters {
        let state = simulation
            .bodies
            .get(entity)
            .and_then(|link| simulation.engine.character(link.id));
        shown.set_if_neq(state.map_or_else(default, |state| CharacterState {
            ground: state.ground.and_then(|hit| simulation.bodies.hit(hit)),
            wall: state.wall.and_then(|hit| simulation.bodies.hit(hit)),
            up: Dir3::new(state.up).unwrap_or(Dir3::Y),
        }));
    }
}

pub(crate) fn drive_vehicles(
    vehicles: Query<(
        Entity,
        &Vehicle,
        &RigidBody,
        &VehicleInput,
        Option<&Children>,
    )>,
    wheels: Query<&Wheel>,
    mut simulation: ResMut<Simulation>,
    mut refusals: Refusals,
) {
    let Simulation { engine, bodies, .. } = &mut *simulation;
    for (entity, vehicle, kind, input, children) in &vehicles {
        let Some(link) = bodies.get(entity).filter(|_| *kind == RigidBody::Dynamic) else {
            continue;
        };
        let own = wheels
            .iter_many(children.into_iter().flatten())
            .map(|wheel| wheel.to_engine(link.scale));
        let wanted = cairn_solver::Vehicle::new(own).with_top_speed(vehicle.top_speed);
        let has_wheels = !wanted.wheels.is_empty();
        if let Err(cause) = engine.set_vehicle(link.id, has_wheels.then_some(&wanted)) {
            refusals.report(entity, Fault::Driver, cause);
        }
        let controls = Controls::default()
            .with_throttle(input.throttle)
            .with_steering(input.steering)
            .with_brake(input.brake);
        if engine.wheels(link.id).next().is_some()
            && let Err(cause) = engine.drive(link.id, controls)
        {
            refusals.report(entity, Fault::Input, cause);
        }
    }
}

pub(crate) fn write_wheels(
    vehicles: Query<(Entity, &Children), With<Vehicle>>,
    mut wheels: Query<(Entity, &mut Transform, &mut WheelState), With<Wheel>>,
    (mut simulation, settings): (ResMut<Simulation>, Res<PhysicsSettings>),
) {
    let Simulation {
        engine,
        bodies,
        motions,
        ..
    } = &mut *simulation;
    for (entity, children) in &vehicles {
        let Some(link) = bodies
            .get(entity)
            .filter(|link| link.scale.cmpne(Vec3::ZERO).all())
        else {
            continue;
        };
        let (mut states, mut own) = (engine.wheels(link.id), wheels.iter_many_mut(children));
        while let Some(((wheel, mut transform, mut shown), state)) =
            own.fetch_next().zip(states.next())
        {
            let (start, end) = (
                Pose::from(&*transform),
                Pose {
                    translation: state.position / link.scale,
                    rotation: state.rotation,
                },
            );
            end.write_to(&mut transform);
            if settings.interpolation && start != end && start.translation != Vec3::ZERO {
                motions.push(wheel, start, end);
            }
            let ground = state.ground.and_then(|hit| bodies.hit(hit));
            shown.set_if_neq(WheelState {
                ground,
                spin: state.spin,
                load: state.load,
                is_skidding: state.is_skidding,
            });
        }
    }
}
