use crate::support::*;

fn brick() -> Collider {
    Collider::new(Shape::cuboid(1.0, 2.0, 3.0)).with_mass(12.0)
}

#[test]
fn force_is_mass_times_acceleration_and_torque_is_inertia_times_its_like() {
    let mut world = weightless();
    let lasting = Dynamics::default()
        .with_force(Directed::World(Vec3::X * 24.0))
        .with_torque(Directed::World(Vec3::Y * 5.0));
    let (held, shoved) = (
        add_with(&mut world, brick(), Vec3::ZERO, lasting),
        add(&mut world, brick(), Vec3::Z * 10.0),
    );
    for _ in 0..60 {
        world.push(shoved, Push::Force(Vec3::X * 24.0)).unwrap();
        world.push(shoved, Push::Torque(Vec3::Y * 5.0)).unwrap();
        run(&mut world, 1);
    }
    for body in [held, shoved] {
        assert_at(velocity(&world, body), Vec3::X * 2.0, 1e-4);
        assert_at(state(&world, body).angular_velocity, Vec3::Y * 0.5, 1e-4);
    }
    run(&mut world, 60);
    assert_at(velocity(&world, shoved), Vec3::X * 2.0, 1e-4);
}

#[test]
fn pushes_at_a_point_add_their_momentum_and_its_moment() {
    let mut rng = Rng::with_seed(1);
    for round in 0..200 {
        let mut world = weightless();
        let def = dynamic(
            random_solid(&mut rng).with_mass(2.0),
            random_vector(&mut rng),
        );
        let body = world
            .add_body(&def.with_rotation(random_rotation(&mut rng)))
            .unwrap();
        let (impulse, point) = (random_vector(&mut rng) * 0.1, random_vector(&mut rng));
        let push = [
            Push::ImpulseAt(impulse, point),
            Push::ForceAt(impulse / DT, point),
        ][round % 2];
        world.push(body, push).unwrap();
        run(&mut world, 1);
        let (momentum, spin, _) = totals(&world);
        assert_at(momentum, impulse, 1e-5);
        assert_at(spin, point.cross(impulse), 2e-4);
    }
}

#[test]
fn a_thruster_turns_with_its_body() {
    let mut world = weightless();
    let thrust = Dynamics::default()
        .with_force(Directed::Local(Vec3::X * 12.0))
        .with_force_point(Vec3::Z * 0.01);
    let def = dynamic(brick(), Vec3::ZERO)
        .with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    let rocket = world.add_body(&def.with_dynamics(thrust)).unwrap();
    run(&mut world, 60);
    assert_at(velocity(&world, rocket), Vec3::Y, 0.003);
    assert_at(
        state(&world, rocket).angular_velocity,
        Vec3::X * -0.012,
        1e-5,
    );
}

#[test]
fn a_sleeper_takes_a_force_as_its_waking_twin_does() {
    let mut world = World::new();
    configure(&mut world, |settings| settings.gravity = Vec3::ZERO);
    let twins = [0.0, 5.0].map(|z| add(&mut world, cube(), Vec3::Z * z));
    world.set_can_sleep(twins[1], false).unwrap();
    run(&mut world, 120);
    assert!(state(&world, twins[0]).sleeping);
    for twin in twins {
        world.push(twin, Push::Force(Vec3::X * 60.0)).unwrap();
    }
    run(&mut world, 2);
    assert_near(velocity(&world, twins[0]).x, 1.0, 1e-5);
    assert_eq!(velocity(&world, twins[0]), velocity(&world, twins[1]));
}

#[test]
fn a_slight_lasting_force_is_not_slept_through() {
    let mut world = World::new();
    configure(&mut world, |settings| settings.gravity = Vec3::ZERO);
    let body = add_with(
        &mut world,
        cube(),
        Vec3::ZERO,
        Dynamics::default().with_force(Directed::World(Vec3::X * 0.01)),
    );
    run(&mut world, 180);
    assert_near(velocity(&world, body).x, 0.03, 1e-5);
}

#[test]
fn a_point_mass_has_its_mass_and_touches_nothing() {
    let mut world = weightless();
    add_floor(&mut world, slab());
    let dynamics =
        Dynamics::default().with_point_mass(MassProperties::new(4.0, Mat3::IDENTITY * 2.0));
    let point = world
        .add_body(
            &BodyDef::default()
                .with_position(Vec3::Y)
                .with_dynamics(dynamics),
        )
        .unwrap();
    world.push(point, Push::Impulse(Vec3::Y * -8.0)).unwrap();
    world.push(point, Push::AngularImpulse(Vec3::X)).unwrap();
    run(&mut world, 60);
    assert_at(position(&world, point), Vec3::NEG_Y, 1e-4);
    assert_at(state(&world, point).angular_velocity, Vec3::X * 0.5, 1e-6);
}

#[test]
fn damping_is_exponential_and_gravity_takes_its_scale() {
    for (rate, steps_a_second) in [0.5, 3.0, 1e6]
        .into_iter()
        .flat_map(|rate| RATES.map(|hertz| (rate, hertz)))
    {
        let mut world = sleepless();
        let dynamics = Dynamics::default()
            .with_linear_damping(rate)
            .with_angular_damping(2.0 * rate)
            .with_gravity_scale(-0.5);
        let def = dynamic(ball(), Vec3::ZERO)
            .with_linear_velocity(Vec3::X)
            .with_angular_velocity(Vec3::Z);
        let body = world.add_body(&def.with_dynamics(dynamics)).unwrap();
        worst(&mut world, 1.0, steps_a_second, |_| 0.0);
        let left = (-rate).exp();
        assert_at(
            velocity(&world, body),
            [left, 0.5 * G * (1.0 - left) / rate, 0.0],
            1e-3,
        );
        assert_near(state(&world, body).angular_velocity.z, left * left, 1e-4);
    }
}

#[test]
fn collisions_keep_momentum_and_angular_momentum() {
    let mut rng = Rng::with_seed(2);
    // Lever arms are fixed for a step, so angular momentum is off by up to the impulse of about
    // 3 N·s times the 4 m/s that the bodies pass each other at times the step.
    for rate in [60.0, 960.0].repeat(40) {
        let mut world = weightless();
        let restitution = [0.0, 0.5, 1.0][rng.usize(0..3)];
        for side in [-1.0, 1.0] {
            let collider = random_solid(&mut rng)
                .with_restitution(restitution)
                .with_mass(1.0 + rng.f32());
            let def = dynamic(
                collider,
                Vec3::X * side * 1.5 + random_vector(&mut rng) * 0.1,
            )
            .with_rotation(random_rotation(&mut rng))
            .with_linear_velocity(Vec3::X * side * -2.0)
            .with_angular_velocity(random_vector(&mut rng));
            world.add_body(&def).unwrap();
        }
        let before = totals(&world);
        worst(&mut world, 1.5, rate, |_| 0.0);
        let after = totals(&world);
        assert_at(after.0, before.0, 1e-4);
        assert_at(after.1, before.1, 12.0 / rate);
        assert!(after.2 <= 1.02 * before.2, "{before:?} {after:?}");
    }
}

fn planar() -> Dynamics {
    Dynamics::default()
        .with_locked_translation(BVec3::new(false, false, true))
        .with_locked_rotation(BVec3::new(true, true, false))
}

#[test]
fn bodies_locked_to_a_plane_stay_exactly_in_it() {
    let (mut rng, mut world) = (Rng::with_seed(3), World::new());
    add_floor(&mut world, slab());
    let mut bodies = Vec::new();
    for index in 0..40 {
        let place = Vec3::new(
            (index % 5) as f32 * 1.4,
            (1 + index / 5) as f32 * 1.4,
            0.1 * rng.f32(),
        );
        let def = dynamic(random_solid(&mut rng), place).with_rotation(random_rotation(&mut rng));
        let body = world
            .add_body(
                &def.with_linear_velocity(random_vector(&mut rng))
                    .with_dynamics(planar()),
            )
            .unwrap();
        bodies.push((
            body,
            world.center_of_mass(body).unwrap().z,
            state(&world, body).rotation.inverse() * Vec3::Z,
        ));
    }
    let start = energy(&world);
    assert!(worst(&mut world, 6.0, 60.0, energy) < start * 1.01);
    for (body, z, axis) in bodies {
        assert_eq!(world.center_of_mass(body).unwrap().z, z);
        assert_at(state(&world, body).rotation * axis, Vec3::Z, 1e-4);
        assert!(world.center_of_mass(body).unwrap().y > 0.05);
    }
}

#[test]
fn a_locked_body_has_friction_turns_on_a_hinge_and_bears_a_load() {
    let mut world = sleepless();
    add_floor(&mut world, slab());
    let slider = dynamic(cube(), Vec3::Y * 0.5)
        .with_linear_velocity(Vec3::X * 5.0)
        .with_dynamics(planar());
    let slider = world.add_body(&slider).unwrap();
    let wheel = dynamic(Collider::new(Shape::cylinder(0.5, 0.2)), [0.0, 5.0, 9.0])
        .with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2))
        .with_angular_velocity(Vec3::Z * 3.0);
    let wheel = world.add_body(&wheel.with_dynamics(planar())).unwrap();
    join(
        &mut world,
        JointKind::Hinge(Axis::FREE),
        [BodyId::WORLD, wheel],
        [0.0, 5.0, 9.0],
        Vec3::Z,
    );
    let hovering = Dynamics::default()
        .with_locked_translation(BVec3::new(false, true, false))
        .with_locked_rotation(BVec3::TRUE);
    let loads = [(2.0, 20.0), (500.0, 30.0)].map(|(mass, z)| {
        add_with(&mut world, cube(), [0.0, 5.0, z], hovering.clone());
        add(&mut world, cube().with_mass(mass), [0.1, 6.0, z])
    });
    run(&mut world, 180);
    assert_near(position(&world, slider).x, 25.0 / (2.0 * 0.6 * G), 0.03);
    assert_near(state(&world, wheel).angular_velocity.z, 3.0, 1e-3);
    for load in loads {
        assert_near(position(&world, load).y, 6.0, 0.003);
    }
}

#[test]
fn a_lock_takes_up_the_torque_about_its_axis() {
    let mut world = weightless();
    let rotation = Quat::from_rotation_x(0.7);
    let body = world
        .add_body(
            &dynamic(brick(), Vec3::ZERO)
                .with_rotation(rotation)
                .with_dynamics(planar()),
        )
        .unwrap();
    world
        .push(body, Push::AngularImpulse(Vec3::new(3.0, 4.0, 2.0)))
        .unwrap();
    world
        .push(body, Push::Torque(Vec3::new(3.0, 4.0, 2.0) / DT))
        .unwrap();
    run(&mut world, 30);
    let axis = rotation.inverse() * Vec3::Z;
    let moment = axis.dot(brick().mass_properties().inertia * axis);
    assert_at(
        state(&world, body).angular_velocity,
        Vec3::Z * 4.0 / moment,
        1e-5,
    );
}

#[test]
fn bad_forces_are_refused_by_name_and_change_nothing() {
    let mut world = weightless();
    let body = add(&mut world, cube(), Vec3::ZERO);
    let plain = Dynamics::default;
    for (dynamics, cause) in [
        (plain().with_linear_damping(-1.0), "linear damping"),
        (plain().with_angular_damping(f32::NAN), "angular damping"),
        (plain().with_gravity_scale(f32::INFINITY), "gravity scale"),
        (plain().with_drag_coefficient(-0.1), "drag coefficient"),
        (plain().with_force(Directed::Local(Vec3::NAN)), "a force"),
        (
            plain().with_point_mass(MassProperties::new(0.0, Mat3::IDENTITY)),
            "mass",
        ),
        (
            plain().with_magnet(Magnet::new(Vec3::X).with_range(-1.0)),
            "range",
        ),
    ] {
        assert_refused(world.set_dynamics(body, &dynamics), cause);
    }
    assert_refused(world.push(body, Push::ForceAt(Vec3::X, Vec3::NAN)), "point");
    assert_refused(
        world.push(body, Push::Impulse(Vec3::INFINITY)),
        "an impulse",
    );
    run(&mut world, 2);
    assert_eq!(position(&world, body), Vec3::ZERO);
}

#[test]
fn a_body_that_overflows_is_named_and_stopped() {
    let mut world = weightless();
    let body = add(&mut world, cube().with_mass(1e-12), Vec3::ZERO);
    world.push(body, Push::Force(Vec3::X * 1e12)).unwrap();
    run(&mut world, 1);
    assert_eq!(world.overflowed_bodies(), [body]);
    assert_eq!(
        (position(&world, body), velocity(&world, body)),
        (Vec3::ZERO, Vec3::ZERO)
    );
}
