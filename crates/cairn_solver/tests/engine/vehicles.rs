mod drivetrain;
mod handling;
mod obstacles;

use crate::support::*;

const MASS: f32 = 1200.0;
/// The wheels' inertia adds 4% to the mass, and they roll against 1.2% of the load.
const INERTIA: f32 = 1.04;
const ROLLING: f32 = 0.012;

/// Its tyres do not slip until they skid, which keeps the closed forms exact.
fn add_car(world: &mut World, heading: f32, speed: f32) -> BodyId {
    let rotation = Quat::from_rotation_y(heading);
    let body = Collider::new(Shape::cuboid(1.7, 0.5, 4.0))
        .with_mass(MASS)
        .with_center_of_mass(Vec3::Y * -0.2);
    let def = dynamic(body, Vec3::Y * 0.74)
        .with_rotation(rotation)
        .with_linear_velocity(rotation * Vec3::NEG_Z * speed);
    let car = world.add_body(&def).unwrap();
    let wheels = [(-0.8, -1.3), (0.8, -1.3), (-0.8, 1.3), (0.8, 1.3)].map(|(x, z)| {
        let wheel = Wheel::new(Vec3::new(x, -0.5, z), 0.35)
            .with_friction(0.8)
            .with_peak_slip(0.0)
            .with_drive_torque(300.0);
        wheel.with_max_steering(if z < 0.0 { 0.5 } else { 0.0 })
    });
    world.set_vehicle(car, Some(&Vehicle::new(wheels))).unwrap();
    car
}

/// The car of the guide, at rest on its springs and rolling toward −z.
pub fn add_guide_car(world: &mut World, place: impl Into<Vec3>, speed: f32) -> BodyId {
    let body = Collider::new(Shape::cuboid(1.7, 0.6, 4.0)).with_mass(MASS);
    let car = add_moving(
        world,
        body,
        place.into() + Vec3::Y * 0.79,
        Vec3::NEG_Z * speed,
    );
    world
        .set_vehicle(car, Some(&guide_vehicle(|wheel| wheel)))
        .unwrap();
    car
}

fn guide_vehicle(change: impl Fn(Wheel) -> Wheel) -> Vehicle {
    Vehicle::new([-0.9, 0.9].into_iter().flat_map(|x| {
        let wheel = |z| Wheel::new(Vec3::new(x, -0.5, z), 0.4);
        [
            wheel(-1.3).with_max_steering(0.55),
            wheel(1.3).with_drive_torque(1200.0),
        ]
        .map(&change)
    }))
}

fn uprightness(world: &World, car: BodyId) -> f32 {
    (state(world, car).rotation * Vec3::Y).y
}

fn on_road(mut world: World) -> World {
    add_static(&mut world, Shape::half_space(Vec3::Y), Vec3::ZERO);
    world
}

#[test]
fn a_car_sags_by_its_springs_and_its_wheels_bear_its_weight() {
    let mut world = on_road(World::new());
    let car = add_car(&mut world, 0.3, 0.0);
    run(&mut world, 300);
    assert_near(
        position(&world, car).y,
        0.85 - G / (std::f32::consts::TAU * 1.5).powi(2),
        1e-5,
    );
    for wheel in world.wheels(car) {
        assert_near(wheel.load, 0.25 * MASS * G, 0.1);
    }
}

#[test]
fn a_car_overshoots_a_new_load_by_its_damping_ratio() {
    let mut world = on_road(sleepless());
    let car = add_car(&mut world, 0.0, 0.0);
    run(&mut world, 120);
    let start = position(&world, car).y;
    configure(&mut world, |settings| settings.gravity *= 1.5);
    // Short steps, since an implicit spring adds damping of its own.
    let sag = |world: &World| start - position(world, car).y;
    let deepest = worst(&mut world, 3.0, 600.0, sag);
    let right = (-std::f32::consts::PI * 0.5 / 0.75_f32.sqrt()).exp();
    assert_near(deepest / sag(&world) - 1.0, right, 0.005);
}

#[test]
fn locked_wheels_stop_a_car_in_the_same_distance_on_any_heading() {
    let distances = [0.0, 0.1_f32.to_radians(), 2.0].map(|heading| {
        let mut world = on_road(World::new());
        let car = add_car(&mut world, heading, 20.0);
        world
            .drive(car, Controls::default().with_brake(1.0))
            .unwrap();
        run(&mut world, 60);
        for wheel in world.wheels(car) {
            assert!(wheel.spin == 0.0 && wheel.is_skidding, "{wheel:?}");
        }
        run(&mut world, 240);
        assert_near(velocity(&world, car).length(), 0.0, 1e-4);
        position(&world, car).with_y(0.0).length()
    });
    for distance in distances {
        assert_near(distance, 20.0 * 20.0 / (2.0 * 0.8 * G), 0.12);
        assert_near(distance, distances[0], 1e-3);
    }
}

#[test]
fn a_light_brake_slows_a_car_by_its_torque() {
    let mut world = on_road(World::new());
    let car = add_car(&mut world, 0.0, 20.0);
    // The wheels start still, and skid until they have spun up.
    run(&mut world, 60);
    let start = velocity(&world, car).length();
    world
        .drive(car, Controls::default().with_brake(0.1))
        .unwrap();
    run(&mut world, 120);
    let right = (4.0 * 0.1 * 3000.0 / 0.35 / MASS + ROLLING * G) / INERTIA;
    assert_near((start - velocity(&world, car).length()) / 2.0, right, 5e-4);
    assert!(world.wheels(car).all(|wheel| !wheel.is_skidding));
}

#[test]
fn a_braked_car_holds_along_and_across_a_slope_and_rolls_when_let_go() {
    for heading in [0.0, std::f32::consts::FRAC_PI_2, 0.7] {
        let mut world = on_road(under(tilted(15_f32.to_radians())));
        let car = add_car(&mut world, heading, 0.0);
        world
            .drive(car, Controls::default().with_brake(1.0))
            .unwrap();
        run(&mut world, 180);
        let drift = drift_from(&world);
        assert_near(worst(&mut world, 30.0, 60.0, drift), 0.0, 1e-5);
        world.drive(car, Controls::default()).unwrap();
        run(&mut world, 60);
        let right = (G
            * (15_f32.to_radians().sin() * heading.sin() - ROLLING * 15_f32.to_radians().cos())
            / INERTIA)
            .max(0.0);
        assert_near(velocity(&world, car).length(), right, 5e-4);
    }
}

#[test]
fn a_car_speeds_up_by_its_torque_and_turns_on_its_steering_circle() {
    let mut world = on_road(World::new());
    let car = add_car(&mut world, 0.0, 0.0);
    world
        .drive(car, Controls::default().with_throttle(1.0))
        .unwrap();
    run(&mut world, 60);
    let right = (4.0 * 300.0 / 0.35 * (1.0 - 1.3 / 50.0) / MASS - ROLLING * G) / INERTIA;
    assert_near(-velocity(&world, car).z, right, 0.003);
    world
        .drive(
            car,
            Controls::default().with_steering(1.0).with_throttle(0.05),
        )
        .unwrap();
    run(&mut world, 120);
    let (now, radius) = (state(&world, car), (2.6 / 0.5_f32.tan()).hypot(1.3));
    assert_near(
        now.linear_velocity.length() / -now.angular_velocity.y,
        radius,
        0.001 * radius,
    );
}

#[test]
fn a_car_pushes_a_loose_deck_back_with_the_momentum_that_it_gains() {
    let mut world = sleepless();
    let ice = BodyDef::new(BodyKind::Static).with_collider(slab().with_friction(0.0));
    world.add_body(&ice.with_position(Vec3::Y * -1.5)).unwrap();
    let deck = Collider::new(Shape::cuboid(6.0, 0.5, 12.0)).with_mass(2.0 * MASS);
    let deck = add(&mut world, deck, [0.0, -0.25, 0.0]);
    let car = add_car(&mut world, 0.0, 0.0);
    world
        .drive(car, Controls::default().with_throttle(1.0))
        .unwrap();
    run(&mut world, 60);
    let speed = -velocity(&world, car).z;
    assert!(speed > 2.0, "{speed}");
    assert_near(velocity(&world, deck).z, 0.5 * speed, 1e-3);
}

#[test]
fn a_car_drives_over_hills_and_loose_props() {
    let distances = Vec::from_iter((1..=24).map(drive_over_props));
    let mean = distances.iter().sum::<f32>() / 24.0;
    assert!(distances[0] > 30.0 && mean > 30.0, "{distances:?}");
}

/// Returns how far the car got.
fn drive_over_props(seed: u64) -> f32 {
    let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
    let heights = Vec::from_iter((0..3600).map(|k| {
        if (k / 60 - 30_i32).abs() < 3 {
            0.0
        } else {
            0.25 * rng.f32()
        }
    }));
    add_static(
        &mut world,
        Shape::height_field(&heights, 60, Vec3::new(2.0, 1.0, 2.0)).unwrap(),
        Vec3::ZERO,
    );
    let props = Vec::from_iter((0..40).map(|index| {
        let shape = random_solid(&mut rng)
            .shape
            .scaled(Vec3::splat(0.25))
            .unwrap();
        let place = Vec3::new(1.2 * random_vector(&mut rng).x, 0.6, -6.0 - index as f32);
        add(
            &mut world,
            Collider::new(shape).with_density([1.0, 600.0][index % 2]),
            place,
        )
    }));
    let car = add_car(&mut world, 0.0, 0.0);
    world
        .drive(car, Controls::default().with_throttle(0.6))
        .unwrap();
    let fastest = worst(&mut world, 8.0, 60.0, |world| {
        assert!(
            (state(world, car).rotation * Vec3::Y).y > 0.9,
            "seed {seed}"
        );
        largest(
            props
                .iter()
                .map(|&prop| velocity(world, prop).with_y(0.0).length()),
        )
    });
    assert!(fastest < 18.0, "seed {seed}: {fastest}");
    -position(&world, car).z
}

#[test]
fn a_pebble_thrown_up_at_a_wheel_in_the_air_does_not_throw_the_car() {
    let mut world = weightless();
    let car = add_car(&mut world, 0.0, 0.0);
    let pebble = Collider::new(Shape::sphere(0.05)).with_mass(0.1);
    add_moving(
        &mut world,
        pebble,
        Vec3::new(0.8, -0.5, 1.3),
        Vec3::Y * 10.0,
    );
    run(&mut world, 6);
    let speed = velocity(&world, car).length();
    assert!(speed < 0.3, "{speed}");
}

#[test]
fn bad_vehicles_are_refused_by_name() {
    let mut world = World::new();
    let (car, wheel) = (
        add(&mut world, cube(), Vec3::ZERO),
        Wheel::new(Vec3::ZERO, 0.3),
    );
    assert_refused(world.drive(car, Controls::default()), "not a vehicle");
    assert_refused(
        world.set_vehicle(car, Some(&Vehicle::new([]))),
        "number of wheels",
    );
    for (wheel, cause) in [
        (Wheel::new(Vec3::ZERO, 0.0), "radius"),
        (wheel.with_travel(-1.0), "travel"),
        (wheel.with_frequency(0.0), "frequency"),
        (wheel.with_friction(f32::NAN), "friction"),
        (wheel.with_max_steering(2.0), "steering"),
        (wheel.with_anti_roll(-1.0), "anti-roll"),
        (wheel.with_peak_slip(2.0), "peak slip"),
    ] {
        assert_refused(world.set_vehicle(car, Some(&Vehicle::new([wheel]))), cause);
    }
    world
        .set_vehicle(car, Some(&Vehicle::new([wheel])))
        .unwrap();
    assert_refused(
        world.drive(car, Controls::default().with_brake(f32::NAN)),
        "the brake",
    );
}
