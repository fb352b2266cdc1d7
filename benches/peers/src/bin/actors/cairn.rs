//! The actors on Cairn.

use anyhow::Result;
use cairn_scene::{CairnSimulation, Scene, Simulation};
use cairn_solver::{Character, Controls, Vehicle, Wheel};

use crate::cast::{
    Cast, DRIVE_TORQUE, HUBS, STEERING, WALKING_SPEED, WHEEL_RADIUS, heading, throttle,
};
use crate::measure::{Run, time_steps};

pub fn run(cast: Cast, scene: &Scene) -> Result<Run> {
    let mut simulation = CairnSimulation::new(scene)?;
    let actors = simulation.body_ids()[1..].to_vec();
    let wheel = |hub: cairn_solver::Vec3| match Wheel::new(hub, WHEEL_RADIUS) {
        wheel if hub.z < 0.0 => wheel.with_max_steering(STEERING),
        wheel => wheel.with_drive_torque(DRIVE_TORQUE),
    };
    for &actor in &actors {
        let world = simulation.world_mut();
        match cast {
            Cast::Characters => world.set_character(actor, Some(&Character::default()))?,
            Cast::Cars => world.set_vehicle(actor, Some(&Vehicle::new(HUBS.map(wheel))))?,
            Cast::Ragdolls => {}
        }
    }
    time_steps(scene, &mut simulation, |simulation, step| {
        for (index, &actor) in actors.iter().enumerate() {
            match cast {
                Cast::Characters => simulation
                    .world_mut()
                    .steer(actor, heading(index, step) * WALKING_SPEED)?,
                Cast::Cars => {
                    let throttle = throttle(simulation.body(index + 1).velocity.length());
                    let controls = Controls::default()
                        .with_throttle(throttle)
                        .with_steering(1.0);
                    simulation.world_mut().drive(actor, controls)?;
                }
                Cast::Ragdolls => {}
            }
        }
        Ok(())
    })
}
