use std::f32::consts::PI;

use crate::support::*;

fn air(wind: Vec3) -> Field {
    Field::new(FieldKind::Air {
        density: 1.225,
        wind,
    })
}

fn water() -> Field {
    Field::new(FieldKind::Water {
        density: 1000.0,
        current: Vec3::ZERO,
        damping: 1.0,
    })
}

#[test]
fn a_feather_and_a_cannonball_reach_their_terminal_speeds_in_the_wind() {
    let feather = Collider::new(Shape::cuboid(0.1, 0.001, 0.03));
    let cannonball = Collider::new(Shape::sphere(0.06));
    for (collider, mass, area, coefficient, seconds) in [
        (feather.clone(), 1e-4, 0.003, 1.05, 2),
        (feather, 1e-9, 0.003, 1.05, 2),
        (cannonball, 7.0, PI * 0.0036, 0.47, 70),
    ] {
        let mut world = World::new();
        let wind = Vec3::Y * 0.3;
        world.add_field(&air(wind)).unwrap();
        let body = add(&mut world, collider.with_mass(mass), Vec3::ZERO);
        let terminal = (2.0 * mass * G / (1.225 * coefficient * area)).sqrt();
        run(&mut world, 60);
        if mass > 1.0 {
            assert_near(
                velocity(&world, body).y,
                -terminal * (G / terminal).tanh(),
                0.02,
            );
        }
        run(&mut world, 60 * seconds);
        assert_at(
            velocity(&world, body) - wind,
            Vec3::Y * -terminal,
            0.002 * terminal,
        );
    }
}

#[test]
fn wind_carries_a_light_body_off_and_a_mask_spares_another() {
    let mut world = World::new();
    configure(&mut world, |settings| settings.gravity = Vec3::ZERO);
    let bodies = [1, 2].map(|layer| add(&mut world, ball().with_layers(layer, 0), Vec3::ZERO));
    run(&mut world, 60);
    world.add_field(&air(Vec3::X * 5.0).with_mask(1)).unwrap();
    run(&mut world, 120);
    let drag = 0.5 * 1.225 * 0.47 * PI * 0.25 / world.mass(bodies[0]).unwrap();
    assert_near(
        velocity(&world, bodies[0]).x,
        5.0 - 5.0 / (1.0 + drag * 5.0 * 2.0),
        0.01,
    );
    assert_eq!(velocity(&world, bodies[1]), Vec3::ZERO);
}

#[test]
fn cross_sections_and_wet_volumes_agree_with_sampling() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let (collider, rotation) = (random_solid(&mut rng), random_rotation(&mut rng));
        let is_compound = matches!(collider.shape, Shape::Compound(_));
        let mut world = under(Vec3::NEG_Y);
        let body = world
            .add_body(&dynamic(collider.clone().with_mass(1e3), Vec3::ZERO).with_rotation(rotation))
            .unwrap();
        let (mut area, mut wet) = (0.0, 0.0);
        for (x, z) in
            (-50..50).flat_map(|x| (-50..50).map(move |z| (x as f32 * 0.02, z as f32 * 0.02)))
        {
            let level = |y: f32| {
                let ray = Ray::new(Vec3::new(x, y, z), Vec3::Y * -y, 9.0);
                world
                    .cast_ray(&ray, &QueryFilter::default())
                    .unwrap()
                    .map(|hit| hit.point.y.min(0.05))
            };
            if let Some((top, bottom)) = level(2.0).zip(level(-2.0)) {
                (area, wet) = (area + 4e-4, wet + 4e-4 * (top - bottom));
            }
        }
        let section = collider.shape.cross_section(rotation.inverse() * Vec3::Y);
        assert!(
            section > 0.97 * area && (is_compound || section < 1.03 * area),
            "{collider:?}: {section} for {area}"
        );

        let still = FieldKind::Water {
            density: 100.0,
            current: Vec3::ZERO,
            damping: 0.0,
        };
        world
            .add_field(&Field::new(still).with_position(Vec3::Y * 0.05))
            .unwrap();
        run(&mut world, 1);
        let lifted = (velocity(&world, body).y / DT + 1.0) * 10.0;
        assert!(
            is_compound || (lifted - wet).abs() < 0.03 * wet + 2e-4,
            "{collider:?}: {lifted} for {wet}"
        );
    }
}

#[test]
fn a_float_settles_at_its_draught_and_sleeps() {
    let raft = Shape::cuboid(2.0, 0.5, 2.0);
    // A ball sinks to a quarter of its width at 5/32 of the water's density.
    for (shape, density, height, draught) in [
        (raft.clone(), 600.0, 0.5, 0.3),
        (raft, 40.0, 0.5, 0.02),
        (Shape::sphere(0.5), 156.25, 1.0, 0.25),
        (Shape::cylinder(1.0, 0.4), 250.0, 0.4, 0.1),
    ] {
        let mut world = World::new();
        world
            .add_field(
                &water()
                    .with_region(Region::Cuboid(Vec3::splat(20.0)))
                    .with_position(Vec3::Y * -10.0),
            )
            .unwrap();
        let def = dynamic(Collider::new(shape).with_density(density), Vec3::Y * 2.0)
            .with_rotation(Quat::from_rotation_z(0.3));
        let body = world.add_body(&def).unwrap();
        run(&mut world, 3600);
        assert_near(
            0.5 * height - position(&world, body).y,
            draught,
            0.01 * draught,
        );
        assert!(state(&world, body).sleeping, "{:?}", state(&world, body));
    }
}

#[test]
fn the_lightest_float_stays_on_the_water_and_a_stone_sinks_by_its_wet_weight() {
    let mut world = sleepless();
    world.add_field(&water()).unwrap();
    let (foam, stone) = (
        add(&mut world, cube(), Vec3::Y * -3.0),
        add(&mut world, ball().with_density(2000.0), [5.0, -3.0, 0.0]),
    );
    run(&mut world, 1);
    assert_near(velocity(&world, stone).y, -0.5 * G * DT, 1e-3);
    run(&mut world, 600);
    assert!(
        worst(&mut world, 5.0, 60.0, |world| (position(world, foam).y
            - 0.5)
            .abs())
            < 0.02
    );
}

#[test]
fn in_a_sideways_room_a_sleeper_falls_to_the_wall_and_back_when_it_is_gone() {
    let mut world = World::new();
    add_floor(&mut world, slab());
    add_block(
        &mut world,
        BodyKind::Static,
        [1.0, 10.0, 10.0],
        [5.5, 5.0, 0.0],
    );
    let (inside, outside) = (
        add(&mut world, cube(), Vec3::Y * 0.5),
        add(&mut world, cube(), [0.0, 0.5, 20.0]),
    );
    run(&mut world, 60);
    let room =
        Field::new(FieldKind::Gravity(Vec3::Y * -G)).with_region(Region::Cuboid(Vec3::splat(10.0)));
    let room = world
        .add_field(&room.with_rotation(Quat::from_rotation_z(0.6 * PI)))
        .unwrap();
    run(&mut world, 240);
    assert_near(position(&world, inside).x, 4.5, 0.01);
    assert!(position(&world, inside).y > 1.0 && state(&world, outside).sleeping);
    world.remove_field(room).unwrap();
    run(&mut world, 180);
    assert_near(position(&world, inside).y, 0.5, 0.01);
    assert_refused(world.remove_field(room), "not in this world");
}

#[test]
fn gravities_of_one_priority_add_up_each_by_its_falloff() {
    let mut world = sleepless();
    let body = add(&mut world, ball(), Vec3::ZERO);
    let pull = |at: Vec3, falloff| {
        Field::new(FieldKind::PointGravity(8.0))
            .with_position(at)
            .with_falloff(falloff)
    };
    for field in [
        pull(Vec3::X * 4.0, Falloff::InverseSquare(2.0)),
        pull(Vec3::Z * 4.0, Falloff::Linear(8.0)),
        pull(Vec3::Y, Falloff::Constant).with_priority(0),
        pull(Vec3::Y, Falloff::Constant).with_source(body),
        pull(Vec3::Y * 3.0, Falloff::Constant)
            .with_region(Region::Sphere(2.0))
            .with_priority(5),
    ] {
        world.add_field(&field).unwrap();
    }
    run(&mut world, 1);
    assert_at(velocity(&world, body) / DT, [2.0, 0.0, 4.0], 1e-4);
}

#[test]
fn a_blast_pushes_by_area_and_distance_and_walls_shelter() {
    let mut world = weightless();
    let small = add(&mut world, cube(), Vec3::X * 10.0);
    let far = add(&mut world, cube(), Vec3::X * -20.0);
    let round = add(&mut world, ball().with_mass(1.0), Vec3::Y * 10.0);
    let beyond = add(&mut world, cube(), Vec3::Y * -31.0);
    let sheltered = add(&mut world, cube(), Vec3::Z * 10.0);
    let peeping = add(&mut world, cube(), Vec3::Z * -10.0);
    add_block(&mut world, BodyKind::Static, [4.0, 4.0, 0.1], Vec3::Z * 8.0);
    add_block(
        &mut world,
        BodyKind::Static,
        [4.0, 4.0, 0.1],
        [2.0, 0.0, -8.0],
    );
    let blast = Explosion::new(Vec3::ZERO, 400.0, 30.0).with_falloff(Falloff::InverseSquare(1.0));
    world.explode(&blast.with_blocked_by(1)).unwrap();
    for (body, right) in [
        (small, Vec3::X * 4.0),
        (far, Vec3::NEG_X),
        (round, Vec3::Y * PI),
        (beyond, Vec3::ZERO),
        (sheltered, Vec3::ZERO),
    ] {
        assert_at(velocity(&world, body), right, 0.005 * right.length());
    }
    assert_near(velocity(&world, peeping).z, -2.0, 0.01);
    assert!(state(&world, peeping).angular_velocity.y < -1.0);
    world.explode(&blast).unwrap();
    assert_near(velocity(&world, sheltered).z, 4.0, 0.02);
}

#[test]
fn dipoles_pull_and_turn_each_other_by_the_textbook() {
    // At 2 m, moments of 4,000 A·m² give μ₀m²/4πr³ = 0.2 N·m.
    for (own, other, force, torque) in [
        (Vec3::X, Vec3::X, Vec3::X * -0.6, Vec3::ZERO),
        (Vec3::Y, Vec3::Y, Vec3::X * 0.3, Vec3::ZERO),
        (Vec3::Y, Vec3::X, Vec3::Y * 0.3, Vec3::Z * -0.4),
    ] {
        let mut world = weightless();
        let magnet = |moment: Vec3| Dynamics::default().with_magnet(Magnet::new(moment * 4000.0));
        add_with(&mut world, cube(), Vec3::ZERO, magnet(other));
        let body = add_with(&mut world, cube(), Vec3::X * 2.0, magnet(own));
        run(&mut world, 1);
        assert_at(velocity(&world, body) / DT, force, 1e-4);
        assert_at(
            state(&world, body).angular_velocity / (6.0 * DT),
            torque,
            1e-3,
        );
        let (momentum, spin, _) = totals(&world);
        assert!(momentum.length() < 1e-7 && spin.length() < 1e-5);
    }
}

#[test]
fn strong_little_magnets_wake_snap_together_and_rest() {
    let mut world = World::new();
    add_floor(&mut world, slab());
    let cubelet = Collider::new(Shape::cuboid(0.04, 0.04, 0.04)).with_density(7500.0);
    let magnet = Dynamics::default().with_magnet(Magnet::new(Vec3::X * 30.0));
    let first = add_with(&mut world, cubelet.clone(), Vec3::Y * 0.02, magnet.clone());
    run(&mut world, 60);
    assert!(state(&world, first).sleeping);
    let def = dynamic(cubelet, [0.1, 0.02, 0.0]).with_rotation(Quat::from_rotation_y(1.0));
    let second = world.add_body(&def.with_dynamics(magnet)).unwrap();
    run(&mut world, 300);
    assert_near(
        position(&world, first).distance(position(&world, second)),
        0.04,
        0.003,
    );
    assert!(position(&world, first).x > 0.01 && top_speed(&world) < 0.01);
}

#[test]
fn bad_fields_and_blasts_are_refused_by_name() {
    let mut world = World::new();
    for (field, cause) in [
        (air(Vec3::NAN), "the wind"),
        (
            Field::new(FieldKind::Air {
                density: -1.0,
                wind: Vec3::ZERO,
            }),
            "density",
        ),
        (
            Field::new(FieldKind::PointGravity(f32::INFINITY)),
            "gravity",
        ),
        (water().with_region(Region::Sphere(-1.0)), "radius"),
        (water().with_region(Region::Cuboid(Vec3::NAN)), "size"),
        (water().with_falloff(Falloff::Linear(0.0)), "falloff"),
    ] {
        assert_refused(world.add_field(&field), cause);
    }
    assert_refused(
        world.explode(&Explosion::new(Vec3::ZERO, 1.0, 0.0)),
        "radius",
    );
    assert_refused(
        world.explode(&Explosion::new(Vec3::ZERO, f32::NAN, 1.0)),
        "strength",
    );
}

#[test]
fn a_disabled_collider_gives_no_shelter_and_still_feels_fields_on_its_layer() {
    let mut world = weightless();
    let door = Collider::new(Shape::cuboid(0.1, 4.0, 4.0)).with_enabled(false);
    let door = BodyDef::new(BodyKind::Static).with_collider(door);
    world.add_body(&door.with_position(Vec3::X)).unwrap();
    let struck = add(&mut world, cube(), Vec3::X * 2.0);
    let blast = Explosion::new(Vec3::ZERO, 5.0, 10.0).with_blocked_by(u32::MAX);
    world.explode(&blast).unwrap();
    run(&mut world, 1);
    assert!(velocity(&world, struck).x > 0.1);

    let ghost = cube().with_layers(2, u32::MAX).with_enabled(false);
    let ghost = add(&mut world, ghost, Vec3::Z * 20.0);
    let pull = Field::new(FieldKind::Gravity(Vec3::Y * 3.0));
    world.add_field(&pull.with_mask(2)).unwrap();
    run(&mut world, 60);
    assert_near(velocity(&world, ghost).y, 3.0, 0.01);
}
