use crate::support::*;

/// A level floor under gravity that is tilted by `angle` toward `heading`.
fn slope(angle: f32, heading: f32, friction: f32) -> (World, Vec3) {
    let downhill = Vec3::new(heading.cos(), 0.0, heading.sin());
    let mut world = sleepless();
    configure(&mut world, |settings| {
        settings.gravity = G * (downhill * angle.sin() - Vec3::Y * angle.cos())
    });
    add_floor(&mut world, slab().with_friction(friction));
    (world, downhill)
}

fn plank() -> Collider {
    Collider::new(Shape::cuboid(4.0, 1.0, 1.5))
}

#[test]
fn every_shape_rests_on_the_floor_with_its_weight() {
    let lying = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    for collider in [cube(), ball(), Collider::new(Shape::capsule(0.5, 2.0))] {
        let mut world = sleepless();
        add_floor(&mut world, slab());
        let body = world
            .add_body(&dynamic(collider, [0.0, 2.0, 0.0]).with_rotation(lying))
            .unwrap();
        run(&mut world, 180);
        assert_near(state(&world, body).position.y, 0.5, 1e-3);
        let force: f32 = world.contact_points().map(|point| point.force).sum();
        assert_near(force / (world.mass(body).unwrap() * G), 1.0, 1e-3);
    }
}

#[test]
fn friction_holds_just_under_its_angle() {
    for heading in [0.0, 0.7, 2.0] {
        let (mut world, _) = slope(0.49f32.atan(), heading, 0.5);
        let body = add(&mut world, plank().with_friction(0.5), [0.0, 0.5, 0.0]);
        run(&mut world, 300);
        assert!(state(&world, body).position.distance(0.5 * Vec3::Y) < 0.005);
    }
}

#[test]
fn a_plank_slides_straight_downhill_by_coulombs_law() {
    for heading in [0.0, 0.7, 2.0] {
        // The pair's coefficient is the geometric mean, 0.4.
        let (mut world, downhill) = slope(0.6, heading, 0.8);
        let body = add(&mut world, plank().with_friction(0.2), [0.0, 0.5, 0.0]);
        run(&mut world, 120);
        let right = downhill * 2.0 * G * (0.6f32.sin() - 0.4 * 0.6f32.cos());
        assert!(state(&world, body).linear_velocity.distance(right) < 0.01 * right.length());
    }
}

#[test]
fn a_sphere_rolls_at_five_sevenths_of_the_sliding_rate() {
    let (mut world, downhill) = slope(0.3, 1.0, 0.8);
    let body = add(&mut world, ball(), [0.0, 0.5, 0.0]);
    run(&mut world, 120);
    let speed = state(&world, body).linear_velocity.dot(downhill);
    assert_near(speed / (2.0 * 5.0 / 7.0 * G * 0.3f32.sin()), 1.0, 0.005);
}

#[test]
fn a_rebound_has_restitution_times_the_impact_speed() {
    for (collider, restitution) in [(ball(), 0.5), (cube(), 0.8), (ball(), 1.0)] {
        let mut world = weightless();
        add_floor(&mut world, slab());
        let body = dynamic(collider.with_restitution(restitution), [0.0, 1.03, 0.0]);
        let body = world
            .add_body(&body.with_linear_velocity(-5.0 * Vec3::Y))
            .unwrap();
        run(&mut world, 30);
        assert_near(
            state(&world, body).linear_velocity.y,
            5.0 * restitution,
            0.05,
        );
        assert!(state(&world, body).angular_velocity.length() < 0.05);
    }
}

#[test]
fn collisions_keep_momentum_and_never_add_energy() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let mut world = weightless();
        for side in [-1.0, 1.0] {
            let place = Vec3::X * side + 0.1 * random_vector(&mut rng);
            let body = dynamic(random_collider(&mut rng), place)
                .with_rotation(random_rotation(&mut rng))
                .with_linear_velocity(Vec3::X * -3.0 * side)
                .with_angular_velocity(random_vector(&mut rng));
            world.add_body(&body).unwrap();
        }
        let (momentum, _, energy) = totals(&world);
        run(&mut world, 40);
        assert!(totals(&world).0.distance(momentum) < 1e-4);
        assert!(totals(&world).2 < 0.999 * energy);
    }
}

#[test]
fn a_tower_of_twelve_stands() {
    for seed in 0..3 {
        let (mut rng, mut world) = (Rng::with_seed(seed), sleepless());
        add_floor(&mut world, slab());
        let starts: Vec<Vec3> = (0..12)
            .map(|y| (0.02 * random_vector(&mut rng)).with_y(y as f32 + 0.5))
            .collect();
        let cubes: Vec<BodyId> = starts
            .iter()
            .map(|&start| add(&mut world, cube(), start))
            .collect();
        run(&mut world, 1800);
        for (cube, start) in cubes.into_iter().zip(starts) {
            assert!(state(&world, cube).position.distance(start) < 0.06);
            assert!(state(&world, cube).linear_velocity.length() < 0.02);
        }
    }
}

#[test]
fn a_cube_stays_just_inside_an_edge_and_tips_just_past_it() {
    for (overhang, stays) in [(0.49, true), (0.51, false)] {
        let mut world = sleepless();
        add_floor(&mut world, Collider::new(Shape::cuboid(2.0, 2.0, 2.0)));
        let body = add(&mut world, cube(), [0.5 + overhang, 0.5, 0.0]);
        run(&mut world, 240);
        assert_eq!(state(&world, body).position.y > 0.49, stays);
    }
}

#[test]
fn cubes_spawned_in_each_other_part_gently() {
    let (mut rng, mut world) = (Rng::with_seed(3), sleepless());
    add_floor(&mut world, slab());
    let place = |rng: &mut Rng| random_vector(rng) * Vec3::new(1.0, 0.5, 1.0) + Vec3::Y;
    let cubes: Vec<BodyId> = (0..80)
        .map(|_| add(&mut world, cube(), place(&mut rng)))
        .collect();
    for _ in 0..400 {
        run(&mut world, 1);
        assert!(
            cubes
                .iter()
                .all(|&cube| state(&world, cube).linear_velocity.length() < 10.0)
        );
    }
    assert!(world.contact_points().all(|point| point.separation > -0.02));
}

#[test]
fn a_tray_carries_more_cubes_than_there_are_colours() {
    let mut world = sleepless();
    add_floor(&mut world, slab());
    add(
        &mut world,
        Collider::new(Shape::cuboid(20.0, 1.0, 20.0)),
        [0.0, 0.5, 0.0],
    );
    let places = (0..100).map(|i| {
        [
            (i / 10) as f32 * 1.5 - 7.0,
            1.5,
            (i % 10) as f32 * 1.5 - 7.0,
        ]
    });
    let cubes: Vec<BodyId> = places.map(|place| add(&mut world, cube(), place)).collect();
    run(&mut world, 120);
    assert!(world.stats().colors > 100);
    for cube in cubes {
        assert_near(state(&world, cube).position.y, 1.5, 0.005);
    }
}

#[test]
fn bodies_collide_only_when_each_mask_has_the_others_layer() {
    for (layers, mask, lands) in [(2, 1, true), (4, 1, false), (2, 2, false)] {
        let mut world = World::new();
        add_floor(&mut world, slab().with_layers(1, 3));
        let body = add(
            &mut world,
            ball().with_layers(layers, mask),
            [0.0, 1.0, 0.0],
        );
        run(&mut world, 60);
        assert_eq!(state(&world, body).position.y > 0.4, lands);
    }
}

#[test]
fn a_kinematic_platform_carries_its_load_however_slowly() {
    for pace in [0.01, 1.0] {
        let mut world = World::new();
        let velocity = Vec3::new(1.0, 0.5, 0.0) * pace;
        let platform = BodyDef::new(BodyKind::Kinematic)
            .with_collider(slab())
            .with_position(Vec3::NEG_Y);
        world
            .add_body(&platform.with_linear_velocity(velocity))
            .unwrap();
        let body = add(&mut world, cube(), [0.0, 0.5, 0.0]);
        run(&mut world, 180);
        assert!(state(&world, body).linear_velocity.distance(velocity) < 1e-3);
    }
}

#[test]
fn reused_manifolds_add_no_creep_on_a_turntable_of_either_kind() {
    for kind in [BodyKind::Dynamic, BodyKind::Kinematic] {
        let mut world = sleepless();
        let mut table = dynamic(
            Collider::new(Shape::cuboid(8.0, 0.2, 8.0)).with_density(0.5),
            [0.0, -0.1, 0.0],
        );
        table.kind = kind;
        let table = world
            .add_body(&table.with_angular_velocity(0.2 * Vec3::Y))
            .unwrap();
        let motor = JointKind::Hinge(Axis::FREE.with_motor(Motor::velocity(0.2, 100.0)));
        join(
            &mut world,
            motor,
            [BodyId::WORLD, table],
            Vec3::ZERO,
            Vec3::Y,
        );
        let load = add(&mut world, cube(), [2.0, 0.5, 0.0]);
        run(&mut world, 1800);
        assert!(!world.is_solved_directly(load));
        // Arms are found once a step, so they lag by half a step's turn along the 12 m of arc.
        let creep = 12.0 * 0.2 * DT / 2.0;
        assert_near(
            state(&world, load).position.with_y(0.0).length(),
            2.0 + creep,
            0.005,
        );
    }
}

#[test]
fn balls_that_drift_together_get_a_pair_only_when_they_near_each_other() {
    for seed in seeds(20) {
        let (mut world, mut rng) = (weightless(), Rng::with_seed(seed));
        // Their boxes overlap from the start, and the struck ball's lasts for several steps.
        let (way, stream) = (Vec3::ONE.normalize(), random_vector(&mut rng) * 2.0);
        let (gap, speed) = (spread(&mut rng, 0.3, 0.6), spread(&mut rng, 0.2, 2.0));
        let first = add_moving(&mut world, ball(), Vec3::ZERO, stream + way * speed);
        let second = add_moving(&mut world, ball(), way * (1.0 + gap), stream);
        run(&mut world, 1);
        assert_eq!(world.stats().pairs, 0, "seed {seed}");
        let overlap = worst(&mut world, 4.0, 60.0, |world| {
            1.0 - position(world, first).distance(position(world, second))
        });
        assert!(overlap < 0.002, "seed {seed}: {overlap} m");
        assert_at(velocity(&world, second), stream + way * (0.5 * speed), 0.02);
    }
}
