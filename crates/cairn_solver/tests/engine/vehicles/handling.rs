//! Tyres, anti-roll bars, the handbrake and input for each wheel.

use super::*;

fn car_with(world: &mut World, speed: f32, change: impl Fn(Wheel) -> Wheel) -> BodyId {
    let car = add_guide_car(world, Vec3::ZERO, speed);
    world
        .set_vehicle(car, Some(&guide_vehicle(change)))
        .unwrap();
    car
}

/// R = (L + K·v²)/δ. The understeer K is the front's slip angle less the rear's, for each m/s² of the turn.
#[test]
fn a_gentle_turn_widens_with_speed_by_the_slip_of_the_tyres() {
    for (speed, peak) in [(5.0, 0.1), (20.0, 0.1), (20.0, 0.2), (20.0, 0.0)] {
        let mut world = on_road(World::new());
        let car = car_with(&mut world, speed, |wheel| wheel.with_peak_slip(peak));
        let controls = Controls::default()
            .with_steering(0.005 / 0.55)
            .with_throttle(0.03);
        world.drive(car, controls).unwrap();
        run(&mut world, 240);
        let now = state(&world, car);
        let (speed, understeer) = (now.linear_velocity.length(), 0.5 * peak / (2.0 * G));
        let radius = (2.6 + understeer * speed * speed) / 0.005;
        assert_near(speed / -now.angular_velocity.y, radius, 0.03 * radius);
    }
}

#[test]
fn a_car_that_is_braked_or_let_off_in_a_fast_bend_does_not_spin() {
    for (speed, brake) in [(20.0, 0.0), (45.0, 0.0), (25.0, 0.15), (45.0, 0.15)] {
        let mut world = on_road(World::new());
        let car = add_guide_car(&mut world, Vec3::ZERO, speed);
        run(&mut world, 120);
        let controls = Controls::default().with_steering(15.0 / (speed * speed));
        world.drive(car, controls).unwrap();
        run(&mut world, 120);
        world.drive(car, controls.with_brake(brake)).unwrap();
        let drift = worst(&mut world, 3.0, 60.0, |world| {
            velocity(world, car).angle_between(state(world, car).rotation * Vec3::NEG_Z)
        });
        assert!(drift < 0.15, "{speed} m/s, {brake}: {drift}");
    }
}

#[test]
fn locked_wheels_stop_a_car_by_their_sliding_grip() {
    let mut world = on_road(World::new());
    let car = car_with(&mut world, 20.0, |wheel| wheel.with_sliding_grip(0.7));
    world
        .drive(car, Controls::default().with_brake(1.0))
        .unwrap();
    run(&mut world, 300);
    assert_near(-position(&world, car).z, 20.0 * 20.0 / (2.0 * 0.7 * G), 0.3);
}

#[test]
fn the_tightest_turn_at_speed_is_that_of_the_grip() {
    let mut world = on_road(World::new());
    let car = car_with(&mut world, 25.0, |wheel| wheel.with_friction(0.6));
    run(&mut world, 60);
    let (mut last, mut steering, mut tightest) = (velocity(&world, car), 0.0, 0.0_f32);
    for _ in 0..240 {
        steering += 0.001;
        world
            .drive(car, Controls::default().with_steering(steering))
            .unwrap();
        run(&mut world, 1);
        let now = velocity(&world, car);
        // v²/r
        tightest = tightest.max((now - last).with_y(0.0).reject_from(now).length() / DT);
        last = now;
    }
    assert_near(tightest, 0.6 * G, 0.02 * G);
}

#[test]
fn anti_roll_bars_lessen_roll_and_leave_the_sag() {
    let [(plain, sag), (barred, barred_sag)] = [0.0, 1.0].map(|bar| {
        let mut world = on_road(sleepless());
        let car = car_with(&mut world, 0.0, |wheel| wheel.with_anti_roll(bar));
        for _ in 0..300 {
            world.push(car, Push::Torque(Vec3::Z * 1000.0)).unwrap();
            run(&mut world, 1);
        }
        (
            state(&world, car).rotation.to_scaled_axis().z,
            position(&world, car).y,
        )
    });
    let stiffness = MASS * (std::f32::consts::TAU * 1.5 * 0.9).powi(2);
    // The body's weight, as it leans, works against the springs.
    let toppling = MASS * G * 0.79;
    assert_near(plain, 1000.0 / (stiffness - toppling), 0.03 * plain);
    assert_near(barred, 1000.0 / (3.0 * stiffness - toppling), 0.03 * barred);
    assert_near(barred_sag, sag, 0.002);
}

#[test]
fn the_handbrake_locks_the_rear_wheels_and_brings_the_tail_round() {
    let [gripping, drifting] = [0.0, 1.0].map(|handbrake| {
        let mut world = on_road(World::new());
        let car = add_guide_car(&mut world, Vec3::ZERO, 15.0);
        run(&mut world, 60);
        let controls = Controls::default()
            .with_steering(0.2)
            .with_handbrake(handbrake);
        world.drive(car, controls).unwrap();
        run(&mut world, 50);
        let locked = Vec::from_iter(world.wheels(car).map(|wheel| wheel.spin == 0.0));
        assert_eq!(locked, [false, handbrake > 0.0].repeat(2));
        velocity(&world, car).angle_between(state(&world, car).rotation * Vec3::NEG_Z)
    });
    assert!(gripping < 0.05 && drifting > 0.3, "{gripping}, {drifting}");
}

#[test]
fn wheels_that_are_driven_against_each_other_turn_it_on_the_spot() {
    let mut world = on_road(World::new());
    let car = car_with(&mut world, 0.0, |wheel| wheel.with_drive_torque(1500.0));
    for (index, throttle) in [1.0, 1.0, -1.0, -1.0].into_iter().enumerate() {
        let own = Controls::default().with_throttle(throttle);
        world.drive_wheel(car, index, Some(own)).unwrap();
    }
    run(&mut world, 120);
    assert!(state(&world, car).angular_velocity.y < -1.0);
    assert_at(position(&world, car), Vec3::Y * 0.79, 0.05);
    assert_refused(world.drive_wheel(car, 4, None), "index");
}
