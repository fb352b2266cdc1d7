//! Engines, gearboxes and differentials.

use std::f32::consts::TAU;

use super::*;

fn car_with(world: &mut World, drivetrain: Drivetrain, controls: Controls) -> BodyId {
    let car = add_guide_car(world, Vec3::ZERO, 0.0);
    let vehicle = guide_vehicle(|wheel| wheel).with_drivetrain(drivetrain);
    world.set_vehicle(car, Some(&vehicle)).unwrap();
    world.drive(car, controls).unwrap();
    car
}

fn flat_out() -> Controls {
    Controls::default().with_throttle(1.0)
}

#[test]
fn in_a_gear_it_pulls_by_the_ratio_and_tops_out_at_the_engines_limit() {
    for (gear, ratio) in [(2, 2.1), (3, 1.5), (-1, -3.2_f32)] {
        let mut world = on_road(World::new());
        let flat = Drivetrain::default().with_torque_curve(vec![(1000.0, 150.0), (6000.0, 150.0)]);
        let car = car_with(&mut world, flat, flat_out().with_gear(gear));
        run(&mut world, 60);
        let pull = (150.0 * ratio.abs() * 3.7 / 0.4 / MASS - ROLLING * G) / INERTIA;
        assert_near(-velocity(&world, car).z, pull.copysign(ratio), 0.01 * pull);
        run(&mut world, 2400);
        let top = 6000.0 / 60.0 * TAU * 0.4 / (ratio * 3.7);
        assert_near(-velocity(&world, car).z, top, 0.005 * top.abs());
        assert_near(world.drivetrain(car).unwrap().rpm, 6000.0, 30.0);
    }
}

#[test]
fn against_drag_it_tops_out_where_its_power_is_used_up() {
    let mut world = on_road(World::new());
    let car = car_with(&mut world, Drivetrain::default(), flat_out());
    world
        .set_dynamics(car, &Dynamics::default().with_linear_damping(0.06))
        .unwrap();
    run(&mut world, 6000);
    let (speed, rpm) = (-velocity(&world, car).z, world.drivetrain(car).unwrap().rpm);
    let power = (300.0 - 50.0 * (rpm - 4000.0) / 2500.0) * rpm / 60.0 * TAU;
    assert!((4000.0..6300.0).contains(&rpm), "{rpm}");
    // The tyres' slip takes a few percent.
    assert_near(
        MASS * (0.06 * speed + ROLLING * G) * speed / power,
        0.97,
        0.02,
    );
}

#[test]
fn it_shifts_up_through_each_gear_once_and_down_again_and_reverses() {
    let mut world = on_road(World::new());
    let car = car_with(&mut world, Drivetrain::default(), flat_out());
    let mut gears = Vec::new();
    for (controls, steps) in [
        (flat_out(), 1800),
        (Controls::default().with_brake(0.2), 1200),
        (flat_out().with_throttle(-0.5), 120),
    ] {
        world.drive(car, controls).unwrap();
        for _ in 0..steps {
            run(&mut world, 1);
            gears.push(world.drivetrain(car).unwrap().gear);
        }
    }
    gears.dedup();
    assert_eq!(gears, [1, 2, 3, 4, 5, 4, 3, 2, 1, -1]);
    assert!(velocity(&world, car).z > 3.0);
}

#[test]
fn with_one_wheel_on_ice_only_a_limited_slip_gets_it_going() {
    let [open, limited] = [0.0, 1.0].map(|limited_slip| {
        let mut world = World::new();
        for (x, friction) in [(-100.0, 0.0), (100.0, 0.5)] {
            let half = BodyDef::new(BodyKind::Static).with_collider(slab().with_friction(friction));
            world
                .add_body(&half.with_position(Vec3::new(x, -1.0, 0.0)))
                .unwrap();
        }
        let drivetrain = Drivetrain::default().with_limited_slip(limited_slip);
        let car = car_with(&mut world, drivetrain, flat_out().with_throttle(0.2));
        run(&mut world, 120);
        velocity(&world, car).length()
    });
    assert!(open < 0.5 && limited > 1.5, "{open}, {limited}");
}

#[test]
fn bad_drivetrains_are_refused_by_name() {
    let mut world = World::new();
    let (car, plain) = (add(&mut world, cube(), Vec3::ZERO), Drivetrain::default);
    for (drivetrain, cause) in [
        (plain().with_torque_curve(vec![(1000.0, 100.0)]), "points"),
        (
            plain().with_torque_curve(vec![(2000.0, 1.0), (1000.0, 1.0)]),
            "rpm",
        ),
        (plain().with_gears(Vec::new()), "gears"),
        (plain().with_reverse(-3.0), "ratio"),
        (plain().with_shift_time(f32::NAN), "shift"),
    ] {
        let vehicle = guide_vehicle(|wheel| wheel).with_drivetrain(drivetrain);
        assert_refused(world.set_vehicle(car, Some(&vehicle)), cause);
    }
    let undriven = guide_vehicle(|wheel| wheel.with_drive_torque(0.0)).with_drivetrain(plain());
    assert_refused(world.set_vehicle(car, Some(&undriven)), "drive torque");
}

#[test]
fn driven_against_its_gear_it_tops_out_at_the_same_limit() {
    let mut world = on_road(World::new());
    let backward = Controls::default().with_throttle(-1.0).with_gear(2);
    let flat = Drivetrain::default().with_torque_curve(vec![(1000.0, 150.0), (6000.0, 150.0)]);
    let car = car_with(&mut world, flat, backward);
    run(&mut world, 2400);
    let top = 6000.0 / 60.0 * TAU * 0.4 / (2.1 * 3.7);
    assert_near(velocity(&world, car).z, top, 0.01 * top);
    assert_near(world.drivetrain(car).unwrap().rpm, 6000.0, 60.0);
}
