//! The actors on Rapier: its kinematic character controller, and its ray-cast vehicle.

use anyhow::Result;
use cairn_peers::rapier::{Rapier, vector};
use cairn_scene::Scene;
use rapier3d::control::{
    CharacterAutostep, CharacterLength, DynamicRayCastVehicleController,
    KinematicCharacterController, WheelTuning,
};
use rapier3d::prelude::{QueryFilter, RigidBodyHandle, RigidBodyType, Vector};

use crate::cast::{
    Cast, DRIVE_TORQUE, HUBS, STEERING, WALKING_SPEED, WHEEL_RADIUS, heading, throttle,
};
use crate::measure::{Run, time_steps};

pub fn run(cast: Cast, scene: &Scene) -> Result<Run> {
    let mut rapier = Rapier::new(scene)?;
    match cast {
        Cast::Characters => walk(scene, rapier),
        Cast::Cars => drive(scene, rapier),
        Cast::Ragdolls => time_steps(scene, &mut rapier, |_, _| Ok(())),
    }
}

/// With the steps, slopes and snapping of Cairn's defaults.
fn walk(scene: &Scene, mut rapier: Rapier) -> Result<Run> {
    let controller = KinematicCharacterController {
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(0.35),
            ..Default::default()
        }),
        snap_to_ground: Some(CharacterLength::Absolute(0.35)),
        max_slope_climb_angle: 50_f32.to_radians(),
        ..Default::default()
    };
    let mut walkers = Vec::from_iter(rapier.bodies[1..].iter().map(|&body| (body, 0.0)));
    for &(body, _) in &walkers {
        rapier.world.bodies[body].set_body_type(RigidBodyType::KinematicPositionBased, true);
    }
    time_steps(scene, &mut rapier, |Rapier { world, .. }, step| {
        for (index, (handle, fall)) in walkers.iter_mut().enumerate() {
            *fall += scene.gravity.y * scene.dt;
            let travel = vector((heading(index, step) * WALKING_SPEED).with_y(*fall) * scene.dt);
            let body = &world.bodies[*handle];
            let queries = world
                .query_pipeline_with_filter(QueryFilter::default().exclude_rigid_body(*handle));
            let shape = world.colliders[body.colliders()[0]].shape();
            let moved =
                controller.move_shape(scene.dt, &queries, shape, body.position(), travel, |_| {});
            let goal = body.translation() + moved.translation;
            world.bodies[*handle].set_next_kinematic_translation(goal);
            *fall *= f32::from(!moved.grounded);
        }
        Ok(())
    })
}

/// With the springs and grip of Cairn's defaults.
fn drive(scene: &Scene, mut rapier: Rapier) -> Result<Run> {
    let tuning = WheelTuning {
        suspension_stiffness: 22.2,
        suspension_compression: 2.36,
        suspension_damping: 2.36,
        max_suspension_travel: 0.3,
        max_suspension_force: 60_000.0,
        friction_slip: 1.0,
        ..Default::default()
    };
    let on_wheels = |&chassis: &RigidBodyHandle| {
        let mut car = DynamicRayCastVehicleController::new(chassis);
        car.index_forward_axis = 2;
        for hub in HUBS {
            let top = vector(hub) + Vector::Y * 0.3;
            let wheel = car.add_wheel(top, -Vector::Y, Vector::X, 0.3, WHEEL_RADIUS, &tuning);
            wheel.steering = if hub.z < 0.0 { -STEERING } else { 0.0 };
        }
        car
    };
    let mut cars = Vec::from_iter(rapier.bodies[1..].iter().map(on_wheels));
    time_steps(scene, &mut rapier, |Rapier { world, .. }, _| {
        for car in &mut cars {
            let force =
                throttle(world.bodies[car.chassis].linvel().length()) * DRIVE_TORQUE / WHEEL_RADIUS;
            (car.wheels_mut()[2..].iter_mut()).for_each(|wheel| wheel.engine_force = force);
            let queries = world.broad_phase.as_query_pipeline_mut(
                world.narrow_phase.query_dispatcher(),
                &mut world.bodies,
                &mut world.colliders,
                QueryFilter::default().exclude_rigid_body(car.chassis),
            );
            car.update_vehicle(scene.dt, queries);
        }
        Ok(())
    })
}
