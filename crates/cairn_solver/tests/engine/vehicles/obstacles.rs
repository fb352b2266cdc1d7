//! Litter, kerbs and loose ground under wheels.

use super::*;

/// The guide's car at full speed, with its wheels spun up and its front hubs at z = 0 for the while.
fn rolling(speed: f32) -> (World, BodyId) {
    let mut world = on_road(World::new());
    let car = add_guide_car(&mut world, Vec3::ZERO, speed);
    for _ in 0..120 {
        let now = state(&world, car);
        world
            .set_velocity(
                car,
                now.linear_velocity.with_z(-speed),
                now.angular_velocity,
            )
            .unwrap();
        run(&mut world, 1);
    }
    let now = state(&world, car);
    world
        .set_pose(car, now.position.with_z(1.3), now.rotation)
        .unwrap();
    (world, car)
}

#[test]
fn a_wheel_sends_a_light_box_flying_and_the_car_goes_on() {
    for round in 0..20 {
        let (mut world, car) = rolling(20.0);
        let place = [0.7 + 0.02 * round as f32, 0.2, -3.0 - 0.07 * round as f32];
        let crate_ = add(
            &mut world,
            Collider::new(Shape::cuboid(0.4, 0.4, 0.4)).with_mass(2.0),
            place,
        );
        let fastest = worst(&mut world, 2.0, 60.0, |world| {
            assert!(uprightness(world, car) > 0.995, "round {round}");
            velocity(world, crate_).length()
        });
        assert!((8.0..40.0).contains(&fastest), "round {round}: {fastest}");
        assert_at(velocity(&world, car), Vec3::NEG_Z * 19.5, 0.6);
    }
}

#[test]
fn a_stick_or_a_can_that_is_run_over_stays_under_twice_the_cars_speed() {
    let props = [
        Collider::new(Shape::cuboid(0.02, 1.0, 0.02)),
        Collider::new(Shape::cylinder(0.05, 0.3)).with_mass(0.4),
    ];
    for (prop, speed, turn) in props.iter().flat_map(|prop| {
        [
            (2.0, 0.0),
            (4.0, 0.0),
            (4.0, 30.0),
            (4.0, 60.0),
            (10.0, 30.0),
            (25.0, 30.0),
        ]
        .map(|(speed, turn)| (prop, speed, turn))
    }) {
        let (mut world, car) = rolling(speed);
        let lying = Quat::from_rotation_y(f32::to_radians(turn))
            * Quat::from_rotation_arc(Vec3::Y, Vec3::X);
        let place = [0.9, prop.shape.thickness(), -1.5];
        let prop = world
            .add_body(&dynamic(prop.clone(), place).with_rotation(lying))
            .unwrap();
        let fastest = worst(&mut world, 3.0, 60.0, |world| {
            let rim_speed = state(world, prop).angular_velocity.length() * place[1];
            top_speed(world).max(rim_speed)
        });
        assert!(fastest < 2.0 * speed, "{turn}° at {speed}: {fastest}");
        assert_near(-velocity(&world, car).z, speed - 0.34, 0.1);
    }
}

#[test]
fn a_kerb_gives_a_like_bump_wherever_in_a_step_it_comes() {
    for (speed, is_mesh) in [(30.0, false), (30.0, true), (12.0, false), (6.0, true)] {
        let rises = Vec::from_iter((0..10).map(|place| {
            let (mut world, car) = rolling(speed);
            let edge = Vec3::new(0.0, 0.0, -1.0 - 0.1 * place as f32);
            let corners = [(0.0, 0.0), (0.1, 0.0), (0.1, -90.0)]
                .map(|(y, z)| [-9.0, 9.0].map(|x| Vec3::new(x, y, z)));
            let kerb = match is_mesh {
                true => Shape::mesh(
                    corners.as_flattened(),
                    &[[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]],
                )
                .unwrap(),
                false => block(Vec3::new(18.0, 0.2, 90.0), Vec3::NEG_Z * 45.0),
            };
            add_static(&mut world, kerb, edge);
            world
                .drive(car, Controls::default().with_throttle(0.05))
                .unwrap();
            let start = position(&world, car).y;
            let top = worst(&mut world, 2.5, 60.0, |world| position(world, car).y);
            assert!(-velocity(&world, car).z > 0.9 * speed, "{speed}");
            top - start
        }));
        let [least, most] =
            [f32::min, f32::max].map(|pick| rises.iter().copied().reduce(pick).unwrap());
        assert!(
            least > 0.099 && most < 0.16 && most - least < 0.02,
            "{speed}: {rises:?}"
        );
    }
}

#[test]
fn a_car_crosses_a_bridge_of_light_planks() {
    let mut world = World::new();
    for z in [20.0, -28.0] {
        add_block(
            &mut world,
            BodyKind::Static,
            [9.0, 2.0, 40.0],
            [0.0, -1.0, z],
        );
    }
    let mut last = BodyId::WORLD;
    for index in 0..=16 {
        let (z, plank) = (
            -0.5 * index as f32,
            Collider::new(Shape::cuboid(3.0, 0.08, 0.46)),
        );
        let next = match index {
            16 => BodyId::WORLD,
            _ => add(&mut world, plank.with_mass(20.0), [0.0, -0.04, z - 0.25]),
        };
        join(
            &mut world,
            JointKind::hinge(),
            [last, next],
            [0.0, -0.04, z],
            Vec3::X,
        );
        last = next;
    }
    let car = add_guide_car(&mut world, Vec3::Z * 4.0, 4.0);
    world
        .drive(car, Controls::default().with_throttle(0.2))
        .unwrap();
    let lowest = -worst(&mut world, 4.0, 60.0, |world| -position(world, car).y);
    assert!(lowest > 0.2 && position(&world, car).z < -12.0 && uprightness(&world, car) > 0.99);
}

#[test]
fn parked_cars_sleep_and_wake_to_whatever_would_move_them() {
    type Cause = fn(&mut World, BodyId, BodyId) -> Result<(), Error>;
    let causes: [Cause; 5] = [
        |world, car, _| world.drive(car, Controls::default().with_throttle(1.0)),
        |world, _, deck| world.remove_body(deck),
        |world, _, deck| world.set_pose(deck, Vec3::Y * -3.0, Quat::IDENTITY),
        |world, _, deck| {
            world
                .set_kind(deck, BodyKind::Kinematic)
                .and(world.set_velocity(deck, Vec3::Y, Vec3::ZERO))
        },
        |world, car, _| world.set_vehicle(car, None),
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        for kind in [BodyKind::Static, BodyKind::Dynamic] {
            let mut world = World::new();
            let far = Vec3::new(70.0, 0.0, -90.0);
            add_block(
                &mut world,
                BodyKind::Static,
                [20.0, 1.0, 20.0],
                far + Vec3::Y * -1.5,
            );
            let deck = Collider::new(Shape::cuboid(9.0, 1.0, 9.0)).with_mass(400.0);
            let deck = BodyDef::new(kind)
                .with_collider(deck)
                .with_position(far + Vec3::Y * -0.5);
            let deck = world.add_body(&deck).unwrap();
            let car = add_guide_car(&mut world, far + Vec3::Y * 0.3, 0.0);
            run(&mut world, 360);
            assert!(is_asleep(&world), "{kind:?}");
            let loads = world.contacts_of(car).map(|point| point.force);
            assert_near(loads.sum(), MASS * G, 5.0);
            let start = position(&world, car);
            cause(&mut world, car, deck).unwrap();
            run(&mut world, 60);
            assert!(
                position(&world, car).distance(start) > 0.3,
                "cause {index} on {kind:?}"
            );
        }
    }
}

#[test]
fn cars_that_are_braked_on_hills_sleep() {
    let (mut rng, mut world) = (Rng::with_seed(1), World::new());
    let heights = Vec::from_iter((0..2500).map(|_| 0.3 * rng.f32()));
    add_static(
        &mut world,
        Shape::height_field(&heights, 50, Vec3::new(2.0, 1.0, 2.0)).unwrap(),
        Vec3::ZERO,
    );
    for index in 0..100 {
        let place = [
            (index % 10) as f32 * 8.1 - 40.0,
            0.4,
            (index / 10) as f32 * 8.1 - 40.0,
        ];
        let car = add_guide_car(&mut world, place, 0.0);
        world
            .drive(car, Controls::default().with_handbrake(1.0))
            .unwrap();
    }
    run(&mut world, 480);
    assert_eq!(world.stats().awake_bodies, 0);
}

#[test]
fn wheels_fall_through_ground_that_the_hook_takes_away() {
    let mut world = World::new();
    add_floor(&mut world, slab().with_hook(true));
    let car = add_guide_car(&mut world, Vec3::ZERO, 0.0);
    for step in 0..360 {
        let hook = |_: &World, contact: &mut PendingContact| contact.enabled = step < 300;
        world.step_with_hook(DT, &SingleThread, hook).unwrap();
    }
    assert_near(position(&world, car).y, 0.79 - 0.5 * G, 0.05);
}

#[test]
fn litter_rests_on_the_belly_of_an_overturned_car() {
    let mut world = on_road(World::new());
    let car = add_guide_car(&mut world, Vec3::ZERO, 0.0);
    let overturned = Quat::from_rotation_z(std::f32::consts::PI);
    world.set_pose(car, Vec3::Y * 0.3, overturned).unwrap();
    let litter = Collider::new(Shape::cuboid(0.2, 0.2, 0.2)).with_mass(2.0);
    let litter = add(&mut world, litter, Vec3::Y);
    run(&mut world, 120);
    assert_near(position(&world, litter).y, 0.7, 0.01);
}

#[test]
fn light_cargo_that_is_thrown_up_stays_under_a_vans_roof() {
    let mut world = on_road(World::new());
    let car = add_guide_car(&mut world, Vec3::ZERO, 0.0);
    let slab = |height, y: f32| (Shape::cuboid(1.7, height, 4.0), Vec3::Y * y, Quat::IDENTITY);
    let van = Shape::compound(&[slab(0.6, 0.0), slab(0.1, 1.5)]).unwrap();
    (world.set_collider(car, Some(Collider::new(van).with_mass(MASS)))).unwrap();
    let cargo = Collider::new(Shape::cuboid(0.2, 0.2, 0.2)).with_mass(2.0);
    let cargo = add_moving(&mut world, cargo, Vec3::Y * 1.3, Vec3::Y * 8.0);
    assert!(worst(&mut world, 2.0, 60.0, |world| position(world, cargo).y) < 2.2);
}

#[test]
fn a_moving_car_that_is_set_down_higher_meets_no_slope() {
    let mut world = on_road(World::new());
    add_block(
        &mut world,
        BodyKind::Static,
        [9.0, 2.0, 200.0],
        [3.0 + 4.5, 0.0, 0.0],
    );
    let car = add_guide_car(&mut world, Vec3::ZERO, 20.0);
    run(&mut world, 30);
    let place = position(&world, car) + Vec3::new(4.5, 1.0, 0.0);
    world
        .set_pose(car, place, state(&world, car).rotation)
        .unwrap();
    assert!(worst(&mut world, 1.0, 60.0, |world| velocity(world, car).y.abs()) < 0.05);
}
