use std::sync::Arc;

use crate::support::*;

fn rough(rest: f32, sliding: f32) -> Material {
    Material::default()
        .with_friction(sliding)
        .with_static_friction(rest)
}

/// A flat box on a slope. A heavy lid has it solved directly.
fn on_slope(material: Material, angle: f32, has_lid: bool) -> (World, BodyId) {
    let mut world = under(tilted(angle));
    add_floor(&mut world, slab().with_material(material));
    let flat = Collider::new(Shape::cuboid(2.0, 0.2, 2.0));
    let body = add(
        &mut world,
        flat.clone().with_material(material),
        Vec3::Y * 0.1,
    );
    if has_lid {
        add(
            &mut world,
            flat.with_density(100.0).with_friction(10.0),
            Vec3::Y * 0.3,
        );
    }
    (world, body)
}

fn acceleration(world: &mut World, body: BodyId) -> f32 {
    run(world, 30);
    let before = velocity(world, body).x;
    run(world, 60);
    velocity(world, body).x - before
}

#[test]
fn aluminium_on_steel_holds_to_its_angle_and_then_slides_by_the_kinetic_coefficient() {
    for has_lid in [false, true] {
        let (mut world, body) = on_slope(rough(0.61, 0.47), 0.6_f32.atan(), has_lid);
        run(&mut world, 600);
        assert!(
            position(&world, body).x.abs() < 1e-3,
            "{has_lid}: {}",
            position(&world, body)
        );
        assert_eq!(world.is_solved_directly(body), has_lid);

        let angle = 0.62_f32.atan();
        configure(&mut world, |settings| settings.gravity = tilted(angle));
        let right = G * (angle.sin() - 0.47 * angle.cos());
        assert_near(acceleration(&mut world, body), right, 0.02 * right);
    }
}

#[test]
fn a_box_held_by_static_friction_slides_once_nudged() {
    let (mut world, body) = on_slope(rough(0.8, 0.4), 30_f32.to_radians(), false);
    run(&mut world, 600);
    assert!(position(&world, body).x.abs() < 1e-3);
    world.set_velocity(body, Vec3::X * 0.5, Vec3::ZERO).unwrap();
    assert_near(acceleration(&mut world, body), 1.507, 0.015);
}

#[test]
fn each_rule_combines_as_it_says_and_the_later_wins() {
    use Combine::*;
    for (rules, right) in [
        ([None, None], 0.2),
        ([Some(Average), None], 0.25),
        ([Some(Average), Some(Min)], 0.1),
        ([Some(Multiply), Some(GeometricMean)], 0.04),
        ([Some(Min), Some(Max)], 0.4),
    ] {
        let mut world = sleepless();
        let [first, second] = [(0.1, rules[0]), (0.4, rules[1])].map(|(friction, rule)| {
            let mut material = Material::default().with_friction(friction);
            material.friction_combine = rule;
            material
        });
        add_floor(&mut world, slab().with_material(first));
        let body = add_moving(
            &mut world,
            cube().with_material(second),
            Vec3::Y * 0.5,
            Vec3::X * 10.0,
        );
        assert_near(acceleration(&mut world, body), -right * G, 0.01);
    }
    let mut world = weightless();
    add_floor(
        &mut world,
        slab().with_material(Material::default().with_restitution_combine(Min)),
    );
    let body = add_moving(
        &mut world,
        ball().with_restitution(1.0),
        Vec3::Y,
        Vec3::Y * -3.0,
    );
    run(&mut world, 30);
    assert_near(velocity(&world, body).y, 0.0, 1e-3);
}

/// The heights of a dropped body's first `count` rebounds.
fn apexes(collider: Collider, height: f32, rate: f32, count: usize) -> Vec<f32> {
    let mut world = sleepless();
    add_floor(&mut world, slab());
    let body = add(&mut world, collider, Vec3::Y * (height + 0.5));
    let (mut heights, mut was_rising) = (Vec::new(), false);
    while heights.len() < count {
        world.step(1.0 / rate).unwrap();
        let speed = velocity(&world, body).y;
        if was_rising && speed <= 0.0 {
            heights.push(position(&world, body).y - 0.5 + speed * speed / (2.0 * G));
        }
        was_rising = speed > 0.0;
    }
    heights
}

#[test]
fn a_rebound_reaches_restitution_squared_wherever_in_a_step_it_comes() {
    let mut rng = Rng::with_seed(1);
    for restitution in [0.3, 0.5, 0.8, 0.95, 1.0] {
        for round in 0..30 {
            let (height, collider) = (2.0 + 0.3 * rng.f32(), [ball(), cube()][round % 2].clone());
            let apex = apexes(
                collider.with_restitution(restitution),
                height,
                RATES[round % 3],
                1,
            )[0];
            assert_near(apex / height, restitution * restitution, 0.005);
        }
    }
    assert_near(
        apexes(ball().with_restitution(1.0), 2.0, 60.0, 20)[19],
        2.0,
        0.01,
    );
}

#[test]
fn a_blow_runs_down_newtons_cradle() {
    for (strikers, count, gap, pace) in [
        (1, 5, 0.001, 4.0),
        (2, 5, 0.0, 0.4),
        (1, 20, 0.0, 2.0),
        (3, 5, 0.002, 3.0),
    ] {
        let mut world = weightless();
        let steel = ball().with_restitution(1.0).with_friction(0.0);
        let balls = Vec::from_iter((0..count).map(|index| {
            let striking = f32::from(index < strikers);
            add_moving(
                &mut world,
                steel.clone(),
                Vec3::X * (index as f32 * (1.0 + gap) - 0.2 * striking),
                Vec3::X * pace * striking,
            )
        }));
        run(&mut world, 90);
        for (index, &body) in balls.iter().enumerate() {
            assert_near(
                velocity(&world, body).x,
                pace * f32::from(index >= count - strikers),
                0.005 * pace,
            );
        }
    }
}

#[test]
fn a_hanging_cradle_keeps_clicking() {
    let mut world = sleepless();
    let steel = Collider::new(Shape::sphere(0.1))
        .with_restitution(1.0)
        .with_friction(0.0);
    let balls = [0, 1, 2, 3, 4].map(|index| {
        let pivot = Vec3::X * 0.2005 * index as f32;
        let angle: f32 = if index == 0 { -0.5 } else { 0.0 };
        let body = add(
            &mut world,
            steel.clone(),
            pivot + Vec3::new(angle.sin(), -angle.cos(), 0.0),
        );
        join(
            &mut world,
            JointKind::Hinge(Axis::FREE),
            [BodyId::WORLD, body],
            pivot,
            Vec3::Z,
        );
        body
    });
    assert!(
        worst(&mut world, 6.0, 60.0, |world| velocity(world, balls[2])
            .length())
            < 1.6
    );
    let swing = worst(&mut world, 2.1, 60.0, |world| {
        position(world, balls[4]).x - 0.802
    });
    assert_near(swing, 0.5_f32.sin(), 0.05);
    assert!(
        worst(&mut world, 2.0, 60.0, |world| (position(world, balls[2]).x
            - 0.401)
            .abs())
            < 0.03
    );
}

#[test]
fn a_bouncy_heap_comes_to_rest() {
    let (mut rng, mut world) = (Rng::with_seed(2), World::new());
    add_floor(&mut world, slab());
    for index in 0..60 {
        let place = Vec3::new(
            (index % 3) as f32,
            (1 + index / 9) as f32,
            (index / 3 % 3) as f32,
        ) * 1.8;
        let def =
            dynamic(cube().with_restitution(0.7), place).with_rotation(random_rotation(&mut rng));
        world.add_body(&def).unwrap();
    }
    let start = energy(&world);
    assert!(worst(&mut world, 20.0, 60.0, energy) <= start);
    assert_eq!(world.stats().awake_bodies, 0);
}

#[test]
fn a_spinning_ball_leaves_a_bounce_rolling() {
    let mut world = weightless();
    add_floor(&mut world, slab().with_friction(1.0));
    let def = dynamic(ball().with_restitution(0.8), Vec3::Y).with_linear_velocity(Vec3::Y * -5.0);
    let body = world
        .add_body(&def.with_angular_velocity(Vec3::Z * -7.0))
        .unwrap();
    run(&mut world, 20);
    assert_at(velocity(&world, body), [2.0 / 7.0 * 3.5, 4.0, 0.0], 0.02);
}

#[test]
fn rolling_and_spinning_resistance_slow_a_ball_and_hold_it() {
    let felt = Material::default()
        .with_rolling_resistance(0.05)
        .with_spinning_resistance(0.02);
    let mut world = sleepless();
    add_floor(&mut world, slab().with_material(felt));
    let def = dynamic(ball(), Vec3::Y * 0.5).with_linear_velocity(Vec3::X * 3.0);
    let body = world
        .add_body(&def.with_angular_velocity(Vec3::new(0.0, 5.0, -6.0)))
        .unwrap();
    run(&mut world, 120);
    assert_near(
        velocity(&world, body).x,
        3.0 - 2.0 * 5.0 / 7.0 * 0.05 * G,
        0.01,
    );
    assert_near(
        state(&world, body).angular_velocity.y,
        5.0 - 2.0 * 0.02 * G / (0.4 * 0.5),
        0.02,
    );

    for (slope, right) in [(0.045_f32, 0.0), (0.1, 5.0 / 7.0 * 0.05 * G)] {
        let mut world = under(tilted(slope.atan()));
        add_floor(&mut world, slab().with_material(felt));
        let body = add(&mut world, ball(), Vec3::Y * 0.5);
        run(&mut world, 300);
        assert_near(velocity(&world, body).x, 5.0 * right, 1e-4 + 0.05 * right);
    }
}

#[test]
fn rolling_resistance_acts_on_what_is_solved_directly() {
    let mut world = sleepless();
    let felt = Material::default().with_rolling_resistance(0.05);
    add_floor(&mut world, slab().with_material(felt));
    let plank = Collider::new(Shape::cuboid(30.0, 0.2, 3.0))
        .with_mass(1.0)
        .with_material(felt);
    add(&mut world, plank, Vec3::Y * 0.1);
    let def = dynamic(ball().with_mass(500.0), Vec3::Y * 0.7).with_linear_velocity(Vec3::X * 3.0);
    let body = world
        .add_body(&def.with_angular_velocity(Vec3::Z * -6.0))
        .unwrap();
    assert_near(acceleration(&mut world, body), -5.0 / 7.0 * 0.05 * G, 0.01);
    assert!(world.is_solved_directly(body));
}

#[test]
fn a_belt_brings_its_load_to_its_own_speed() {
    for (pace, lid) in [(2.0, None), (0.01, None), (2.0, Some(100.0))] {
        let mut world = World::new();
        add_floor(
            &mut world,
            slab().with_material(Material::default().with_surface_velocity(Vec3::X * pace)),
        );
        let body = add(
            &mut world,
            Collider::new(Shape::cuboid(3.0, 1.0, 3.0)),
            Vec3::Y * 0.5,
        );
        if let Some(density) = lid {
            add(
                &mut world,
                Collider::new(Shape::cuboid(2.0, 0.4, 2.0))
                    .with_density(density)
                    .with_friction(5.0),
                Vec3::Y * 1.2,
            );
        }
        run(&mut world, 6);
        assert_near(velocity(&world, body).x, pace.min(0.06 * G), 0.04);
        run(&mut world, 120);
        assert_at(velocity(&world, body), Vec3::X * pace, 1e-3);
    }
}

#[test]
fn each_part_of_a_compound_has_its_own_density_material_and_layers() {
    let foot = |z: f32| (Shape::cuboid(4.0, 0.2, 1.0), Vec3::Z * z, Quat::IDENTITY);
    let sledge = |parts: [Collider; 3]| {
        let keel = (Shape::cuboid(0.1, 2.0, 0.1), Vec3::ZERO, Quat::IDENTITY);
        Collider::new(Shape::compound(&[foot(-1.0), foot(1.0), keel]).unwrap())
            .with_parts(Arc::from(parts.each_ref().map(Part::from)))
    };
    let ghost = cube().with_layers(2, 0).with_density(1e-6);
    let lopsided = sledge([cube(), cube().with_density(3.0), ghost.clone()]).mass_properties();
    assert_near(lopsided.mass, 3.2, 1e-5);
    assert_near(lopsided.center.z, 0.5, 1e-5);

    let mut world = sleepless();
    add_floor(&mut world, slab().with_friction(1.0));
    let body = add_moving(
        &mut world,
        sledge([cube().with_friction(0.0), cube().with_friction(0.25), ghost]),
        Vec3::Y * 0.1,
        Vec3::X * 10.0,
    );
    run(&mut world, 15);
    assert_near(position(&world, body).y, 0.1, 0.002);
    assert_near(velocity(&world, body).x, 10.0 - 0.25 * 0.25 * G, 0.05);
}

#[test]
fn bad_materials_are_refused_by_name() {
    let plain = Material::default();
    for (material, cause) in [
        (plain.with_static_friction(-1.0), "static friction"),
        (
            plain.with_rolling_resistance(f32::NAN),
            "rolling resistance",
        ),
        (plain.with_spinning_resistance(-0.1), "spinning resistance"),
        (
            plain.with_surface_velocity(Vec3::INFINITY),
            "surface's velocity",
        ),
    ] {
        assert_refused(
            World::new().add_body(&dynamic(cube().with_material(material), Vec3::ZERO)),
            cause,
        );
    }
}
