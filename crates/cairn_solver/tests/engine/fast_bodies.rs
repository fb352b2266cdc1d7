use crate::support::*;

/// A closed room of walls 2 cm thick, 4 m across, as boxes or as a mesh.
fn add_room(world: &mut World, is_mesh: bool) {
    if let (true, Shape::Hull(hull)) = (is_mesh, block(Vec3::splat(4.0), Vec3::ZERO)) {
        add_static(
            world,
            Shape::mesh(hull.vertices(), hull.triangles()).unwrap(),
            Vec3::ZERO,
        );
        return;
    }
    for axis in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        add_static(
            world,
            Shape::Cuboid {
                size: Vec3::splat(4.04) - axis.abs() * 4.02,
            },
            axis * 2.01,
        );
    }
}

#[test]
fn nothing_leaves_a_room_by_rebounding_or_being_struck() {
    let mut rng = Rng::with_seed(1);
    for round in 0..40 {
        let mut world = weightless();
        add_room(&mut world, round % 2 == 0);
        let bodies = Vec::from_iter((0..6).map(|index| {
            let shape = random_solid(&mut rng)
                .shape
                .scaled(Vec3::splat(0.4))
                .unwrap();
            let collider = Collider::new(shape).with_restitution([0.0, 0.9][round / 2 % 2]);
            let place = Vec3::AXES[index % 3] * if index < 3 { 1.2 } else { -1.2 };
            let pace = (random_vector(&mut rng) * 0.2 - place) * 200.0 * f32::from(index < 3);
            add_moving(&mut world, collider, place, pace)
        }));
        let farthest = worst(&mut world, 1.0, 60.0, |world| {
            largest(
                bodies
                    .iter()
                    .map(|&body| world.center_of_mass(body).unwrap().abs().max_element()),
            )
        });
        assert!(farthest < 2.0, "round {round}: {farthest}");
    }
}

fn add_rod(world: &mut World, rng: &mut Rng, spin: f32) -> BodyId {
    let shape = [
        Shape::cuboid(0.04, 2.0, 0.04),
        Shape::capsule(0.02, 1.96),
        Shape::cylinder(0.02, 2.0),
    ][rng.usize(0..3)]
    .clone();
    let def = dynamic(Collider::new(shape), Vec3::ZERO)
        .with_rotation(Quat::from_rotation_z(rng.f32() - 0.5));
    world
        .add_body(&def.with_angular_velocity(Vec3::Z * spin))
        .unwrap()
}

#[test]
fn a_fast_spinning_rod_hits_a_thin_post() {
    let mut rng = Rng::with_seed(2);
    for round in 0..120 {
        let mut world = weightless();
        let post = add_block(
            &mut world,
            [BodyKind::Static, BodyKind::Dynamic][round % 2],
            [0.02, 0.02, 4.0],
            Vec3::X * 0.8,
        );
        let spin = 20.0 + 280.0 * rng.f32();
        let rod = add_rod(&mut world, &mut rng, spin);
        // Long enough for an end to come round to the post, and a step to deal with it.
        run(&mut world, (2.1 / (spin * DT)).ceil() as usize + 1);
        let pushed = velocity(&world, rod)
            .length()
            .max(velocity(&world, post).length());
        assert!(pushed > 0.1 * spin, "round {round} at {spin}: {pushed}");
    }
}

#[test]
fn a_spinning_rod_that_clears_a_wall_by_a_hair_does_not_feel_it() {
    let mut rng = Rng::with_seed(3);
    for round in 0..60 {
        let mut world = weightless();
        configure(&mut world, |settings| settings.contact_events = true);
        match round % 2 {
            0 => add_block(
                &mut world,
                BodyKind::Static,
                [9.0, 1.0, 9.0],
                Vec3::Y * -1.505,
            ),
            _ => add_static(&mut world, flat_field(8, 1.0), Vec3::Y * -1.005),
        };
        let spin = 3.0 + 200.0 * rng.f32() * rng.f32();
        let rod = add_rod(&mut world, &mut rng, spin);
        assert_eq!(
            worst(&mut world, 2.0, 60.0, |world| world.contact_events().len()
                as f32),
            0.0,
            "round {round} at {spin}"
        );
        assert_eq!(velocity(&world, rod), Vec3::ZERO, "round {round} at {spin}");
    }
}

#[test]
fn a_bullet_that_crosses_a_sensor_within_a_step_enters_and_leaves_it() {
    let mut world = weightless();
    let gate = Collider::new(Shape::cuboid(0.05, 2.0, 2.0)).with_sensor(true);
    world
        .add_body(&BodyDef::new(BodyKind::Static).with_collider(gate))
        .unwrap();
    for y in [0.0, 1.2] {
        add_moving(
            &mut world,
            Collider::new(Shape::sphere(0.05)),
            [-7.0, y, 0.0],
            Vec3::X * 300.0,
        );
    }
    let starts = Vec::from_iter((0..5).flat_map(|_| {
        run(&mut world, 1);
        Vec::from_iter(world.contact_events().iter().map(|event| event.started))
    }));
    assert_eq!(starts, [true, false]);
}

#[test]
fn a_jointed_limb_that_is_struck_stays_above_a_mesh() {
    let mut rng = Rng::with_seed(7);
    for round in 0..20 {
        let mut world = weightless();
        add_static(&mut world, flat_field(8, 1.0), Vec3::ZERO);
        let height = 0.1 + 0.05 * rng.f32();
        let limbs = [0.0, 0.2].map(|x| {
            add(
                &mut world,
                Collider::new(Shape::sphere(0.07)),
                [x, height, 0.0],
            )
        });
        let anchor = Vec3::new(0.1, height, 0.0);
        let [a, b] = limbs.map(|limb| world.joint_frame(limb, anchor, Quat::IDENTITY).unwrap());
        let joint = JointDef::new(JointKind::ball(), limbs[0], limbs[1]).with_frames(a, b);
        world.add_joint(&joint).unwrap();
        let hammer = Collider::new(Shape::sphere(0.1));
        add_moving(
            &mut world,
            hammer,
            Vec3::new(0.0, height + 0.171, 0.0),
            Vec3::Y * -40.0,
        );
        let depth = worst(&mut world, 0.5, 60.0, |world| {
            largest(limbs.iter().map(|&limb| -position(world, limb).y))
        });
        assert!(depth <= 0.0, "round {round}: {depth} m under");
        assert!(widest_gap(&world) < 0.005, "round {round}");
    }
}

#[test]
fn cargo_that_is_rewound_keeps_up_with_its_truck() {
    let (mut rng, speed, dt) = (Rng::with_seed(1), Vec3::X * 40.0, 1.0 / 60.0);
    for _ in 0..10 {
        let mut world = World::new();
        let slab = |y: f32| (Shape::cuboid(60.0, 1.0, 60.0), Vec3::Y * y, Quat::IDENTITY);
        let floor_and_roof = Shape::compound(&[slab(0.0), slab(4.0)]).unwrap();
        let bed = Collider::new(floor_and_roof);
        let mut truck = BodyDef::new(BodyKind::Kinematic).with_collider(bed);
        (truck.position, truck.linear_velocity) = (Vec3::Y * -0.5, speed);
        world.add_body(&truck).unwrap();
        let add_stick = |index: u8| {
            let stick = Collider::new(Shape::cuboid(0.01, 0.01, 0.5));
            let mut def = dynamic(stick, [0.0, 0.3 + 0.02 * f32::from(index), 0.0]);
            (def.linear_velocity, def.angular_velocity) = (speed, random_vector(&mut rng) * 40.0);
            world.add_body(&def).unwrap()
        };
        let sticks = Vec::from_iter((0..8).map(add_stick));
        for _ in 0..60 {
            let before = Vec::from_iter(sticks.iter().map(|&stick| position(&world, stick)));
            world.step(dt).unwrap();
            for (&stick, before) in sticks.iter().zip(before) {
                let slip = position(&world, stick) - before - speed * dt;
                assert!(slip.length() < 0.25, "{slip}");
            }
        }
    }
}

#[test]
fn two_spinning_sticks_that_meet_in_flight_keep_their_common_course() {
    for seed in 0..200 {
        let (rng, mut world) = (&mut Rng::with_seed(seed), weightless());
        let flight = random_vector(rng) * 30.0;
        let sticks = [-1.0, 1.0].map(|side| {
            let stick = dynamic(
                Collider::new(Shape::cuboid(1.0, 0.03, 0.03)),
                Vec3::X * side,
            )
            .with_rotation(random_rotation(rng))
            .with_linear_velocity(flight - Vec3::X * side * 5.0)
            .with_angular_velocity(random_vector(rng) * 40.0);
            world.add_body(&stick).unwrap()
        });
        run(&mut world, 30);
        let middle = 0.5 * (position(&world, sticks[0]) + position(&world, sticks[1]));
        assert_at(middle, flight * 30.0 * DT, 0.005);
    }
}
