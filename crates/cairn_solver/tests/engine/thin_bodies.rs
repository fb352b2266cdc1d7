//! Sticks and plates spin up about their light axes when they land, and must gain nothing by it.

use crate::support::*;

#[test]
fn a_stick_that_lands_on_a_corner_comes_to_rest() {
    for direct_solver in [true, false] {
        let mut world = floored(direct_solver);
        let stick = dynamic(
            Collider::new(Shape::cuboid(0.02, 0.02, 1.0)),
            [0.0, 3.0, 0.0],
        );
        let rotation = Quat::from_xyzw(0.5, 0.0, 0.5, 1.0).normalize();
        world.add_body(&stick.with_rotation(rotation)).unwrap();
        assert!(worst(&mut world, 6.0, 60.0, top_speed) < 8.0);
        assert!(is_asleep(&world));
    }
}

#[test]
fn thin_and_flat_bodies_of_every_shape_gain_no_energy() {
    let pencil = Vec3::new(0.007, 0.18, 0.007);
    let part = |shape, y: f32| (shape, Vec3::Y * y, Quat::IDENTITY);
    let nail = [
        part(Shape::cylinder(0.003, 0.2), 0.0),
        part(Shape::cylinder(0.008, 0.003), 0.1),
    ];
    let shapes = [
        Shape::Cuboid { size: pencil },
        block(pencil, Vec3::ZERO),
        Shape::cylinder(0.0035, 0.18),
        Shape::capsule(0.0035, 0.18),
        Shape::cone(0.005, 0.3),
        Shape::compound(&nail).unwrap(),
        Shape::cylinder(0.012, 0.002),
        Shape::cuboid(1.0, 0.005, 0.6),
    ];
    let mut rng = Rng::with_seed(1);
    for (shape, round) in shapes
        .iter()
        .flat_map(|shape| (0..30).map(move |round| (shape, round)))
    {
        let mut world = floored(true);
        let def = dynamic(Collider::new(shape.clone()), [0.0, 2.0, 0.0]);
        let body = world
            .add_body(&def.with_rotation(random_rotation(&mut rng)))
            .unwrap();
        let regained = energy_regained(&mut world, 2.0, RATES[round % 3]);
        assert!(regained < 0.03, "{shape:?}, round {round}: {regained}");
        assert!(position(&world, body).y > 0.0, "{shape:?}, round {round}");
    }
}

#[test]
fn a_heavy_block_does_not_press_a_thin_plate_through_a_mesh() {
    for (direct_solver, rate) in [true, false]
        .into_iter()
        .flat_map(|on| RATES.map(|rate| (on, rate)))
    {
        let mut world = World::new();
        configure(&mut world, |settings| {
            settings.direct_solver = direct_solver
        });
        add_static(&mut world, flat_field(8, 2.0), Vec3::ZERO);
        let plate = Collider::new(Shape::cuboid(0.3, 0.005, 0.3)).with_density(100.0);
        let plate = add(&mut world, plate, [0.3, 0.003, 0.2]);
        add(&mut world, cube().with_density(8000.0), [0.3, 4.0, 0.2]);
        assert!(energy_regained(&mut world, 3.0, rate) < 0.03);
        assert!(position(&world, plate).y > 0.0);
    }
}

#[test]
fn a_slender_link_that_strikes_its_limit_on_the_sweep_gains_no_energy() {
    let mut rng = Rng::with_seed(9);
    for round in 0..60 {
        let mut world = weightless();
        configure(&mut world, |settings| settings.direct_solver = false);
        let stick = Collider::new(Shape::cuboid(0.3, 0.015, 0.015));
        let (axis, spin) = (
            random_vector(&mut rng).with_x(0.2).normalize(),
            5.0 + 10.0 * rng.f32(),
        );
        let def = dynamic(stick, Vec3::X * 0.15)
            .with_angular_velocity(axis * spin)
            .with_linear_velocity((axis * spin).cross(Vec3::X * 0.15));
        let link = world.add_body(&def).unwrap();
        join(
            &mut world,
            JointKind::limited_hinge(-0.3, 0.3),
            [BodyId::WORLD, link],
            Vec3::ZERO,
            axis,
        );
        let kinetic = |world: &World| totals(world).2;
        let start = kinetic(&world);
        let most = worst(&mut world, 1.0, RATES[round % 3], kinetic);
        assert!(most < 1.05 * start, "round {round}: {most} J from {start}");
    }
}

#[test]
fn a_link_with_a_twist_limit_swings_over_the_far_pole_without_gaining_energy() {
    let mut rng = Rng::with_seed(10);
    for round in 0..60 {
        let mut world = weightless();
        let spin = Vec3::new(rng.f32() - 0.5, 4.0 + 8.0 * rng.f32(), 0.0);
        let def = dynamic(
            Collider::new(Shape::cuboid(0.3, 0.06, 0.06)),
            Vec3::X * 0.15,
        )
        .with_angular_velocity(spin)
        .with_linear_velocity(spin.cross(Vec3::X * 0.15));
        let link = world.add_body(&def).unwrap();
        let kind = JointKind::Ball(BallJoint::default().with_twist(-0.6, 0.6));
        join(&mut world, kind, [BodyId::WORLD, link], Vec3::ZERO, Vec3::X);
        let kinetic = |world: &World| totals(world).2;
        let start = kinetic(&world);
        let most = worst(&mut world, 2.0, RATES[round % 3], kinetic);
        assert!(most < 1.02 * start, "round {round}: {most} J from {start}");
    }
}

#[test]
fn a_plate_pressed_into_the_foot_of_a_wall_comes_out_sideways() {
    let floor = (Shape::cuboid(4.0, 0.2, 4.0), Vec3::Y * -0.1, Quat::IDENTITY);
    let wall = (
        Shape::cuboid(0.2, 2.0, 4.0),
        Vec3::new(1.1, 1.0, 0.0),
        Quat::IDENTITY,
    );
    let mut rng = Rng::with_seed(2);
    for round in 0..60 {
        let mut world = World::default();
        if round % 2 == 0 {
            let room = Shape::compound(&[floor.clone(), wall.clone()]).unwrap();
            add_static(&mut world, room, Vec3::ZERO);
        } else {
            for (shape, position, _) in [floor.clone(), wall.clone()] {
                add_static(&mut world, shape, position);
            }
        }
        let (thickness, depth) = (0.003 + 0.007 * rng.f32(), 0.015 + 0.05 * rng.f32());
        let plate = Collider::new(Shape::cuboid(0.3, thickness, 0.2));
        let place = [0.85 + depth, (0.5 + rng.f32()) * thickness, 0.0];
        let plate = add(&mut world, plate, place);
        assert!(worst(&mut world, 2.0, 60.0, top_speed) < 3.5, "{round}");
        let end = position(&world, plate);
        assert!(end.x < 0.852 && end.y > 0.0, "{round}: {end}");
    }
}

#[test]
fn a_coin_that_leans_on_another_stops_rocking() {
    let is_restless = |&seed: &u64| {
        let (rng, mut world) = (&mut Rng::with_seed(seed), floored(true));
        let radius = spread(rng, 0.1, 0.5);
        let height = radius * spread(rng, 0.1, 0.25);
        let coin = Collider::new(Shape::cylinder(radius, height));
        add(&mut world, coin.clone(), [0.0, 0.5 * height, 0.0]);
        let place = [radius * (1.15 + 0.6 * rng.f32()), 1.6 * height, 0.0];
        let nudged = dynamic(coin, place).with_angular_velocity(random_vector(rng));
        world.add_body(&nudged).unwrap();
        worst(&mut world, 8.0, 64.0, |_| 0.0);
        !is_asleep(&world)
    };
    assert_eq!(Vec::from_iter(seeds(100).filter(is_restless)), []);
}

#[test]
fn thin_things_skim_over_gentle_folds_and_not_under_them() {
    let is_lost = |&seed: &u64| {
        let (rng, mut world) = (&mut Rng::with_seed(seed), World::new());
        let relief = spread(rng, 0.01, 0.2);
        let heights = Vec::from_iter((0..1024).map(|_| -relief * rng.f32()));
        let ground = Shape::height_field(&heights, 32, Vec3::new(3.0, 1.0, 3.0)).unwrap();
        add_static(&mut world, ground, Vec3::ZERO);
        let (radius, height) = (spread(rng, 0.015, 0.1), spread(rng, 0.002, 0.01));
        let shape = match rng.u8(0..3) {
            0 => Shape::cone(radius, height),
            1 => Shape::cylinder(radius, height),
            _ => Shape::cuboid(2.0 * radius, height, 2.0 * radius),
        };
        let (prop, rate) = (
            add(&mut world, Collider::new(shape), [1.0, height, 0.5]),
            [30.0, 60.0, 120.0][rng.usize(0..3)],
        );
        worst(&mut world, 0.5, rate, |_| 0.0);
        let way = Quat::from_rotation_y(7.0 * rng.f32()) * Vec3::X;
        let speed = spread(rng, 3.0, 25.0);
        world.set_velocity(prop, way * speed, Vec3::ZERO).unwrap();
        worst(&mut world, 1.5, rate, |_| 0.0);
        position(&world, prop).y < -relief
    };
    assert_eq!(Vec::from_iter(seeds(300).filter(is_lost)), []);
}

/// A part that got under a sheet would be held there, against the rest of its body.
#[test]
fn the_small_parts_of_a_tumbling_body_stay_above_a_sheet() {
    for seed in seeds(400) {
        let (mut rng, is_planar) = (Rng::with_seed(seed), seed % 2 == 0);
        let (edge, mut world) = (
            spread(&mut rng, 0.05, 0.5),
            if is_planar {
                World::planar()
            } else {
                World::default()
            },
        );
        let (line, stud) = (
            [-50.0, 50.0].map(|x| Vec2::X * x),
            edge * spread(&mut rng, 0.01, 0.1),
        );
        let (ground, axes, shapes) = match is_planar {
            true => (
                Shape::Polyline(Polyline::through(&line).unwrap()),
                Vec3::new(1.0, 1.0, 0.0),
                [edge, stud].map(|size| Shape::rectangle(size, size)),
            ),
            false => (
                flat_field(10, 10.0),
                Vec3::ONE,
                [edge, stud].map(|size| Shape::Cuboid {
                    size: Vec3::splat(size),
                }),
            ),
        };
        add_static(&mut world, ground, Vec3::ZERO);
        let corners = [
            [1.0, 1.0, 1.0],
            [-1.0, 1.0, -1.0],
            [1.0, -1.0, -1.0],
            [-1.0, -1.0, 1.0],
        ]
        .map(|signs| Vec3::from(signs) * axes * (0.5 * edge));
        let mut parts = vec![(shapes[0].clone(), Vec3::ZERO, Quat::IDENTITY)];
        parts.extend(corners.map(|corner| (shapes[1].clone(), corner, Quat::IDENTITY)));
        let shape = Shape::compound(&parts).unwrap();
        let body = add(&mut world, Collider::new(shape), Vec3::Y * edge);
        let spin = match is_planar {
            true => Vec3::Z,
            false => random_vector(&mut rng),
        } * spread(&mut rng, 5.0, 60.0);
        world
            .set_velocity(body, random_vector(&mut rng) * axes * 3.0, spin)
            .unwrap();
        let depth = worst(&mut world, 2.0, 60.0, |world| {
            let now = state(world, body);
            largest(
                corners
                    .iter()
                    .map(|&corner| -(now.position + now.rotation * corner).y),
            )
        });
        assert!(depth <= 0.0, "seed {seed}: {depth} m under");
    }
}
