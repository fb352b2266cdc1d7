use std::f32::consts::FRAC_PI_2;

use crate::support::*;

fn center_of(world: &World, body: BodyId) -> Vec3 {
    let (state, collider) = (state(world, body), world.collider(body).unwrap());
    state.position + state.rotation * collider.mass_properties().center
}

fn floors() -> [(Shape, Vec3); 4] {
    [
        (slab().shape, Vec3::NEG_Y),
        (block(Vec3::new(40.0, 2.0, 40.0), Vec3::NEG_Y), Vec3::ZERO),
        (flat_field(60, 0.7), Vec3::ZERO),
        (Shape::half_space(Vec3::Y), Vec3::ZERO),
    ]
}

#[test]
fn every_solid_comes_to_rest_on_every_floor_and_sleeps() {
    let (aside, half) = (Vec3::new(3.0, 0.0, 1.0), Shape::cuboid(0.5, 1.0, 1.0));
    let parts = [0.0, 0.8].map(|x| (half.clone(), Vec3::X * x, Quat::IDENTITY));
    for (floor, place) in floors() {
        for shape in [
            ball().shape,
            cube().shape,
            Shape::cylinder(0.6, 1.0),
            Shape::cone(0.6, 1.0),
            block(Vec3::ONE, aside),
            Shape::compound(&parts).unwrap(),
        ] {
            let mut world = World::new();
            add_static(&mut world, floor.clone(), place);
            let body = add(&mut world, Collider::new(shape.clone()), [0.1, 1.0, 0.2]);
            run(&mut world, 120);
            let end = state(&world, body);
            let off = end.position - Vec3::new(0.1, 0.5, 0.2);
            assert!(
                end.sleeping && off.y.abs() < 0.002 && off.length() < 0.03,
                "{shape:?} {floor:?} {end:?}"
            );
        }
    }
}

#[test]
fn detailed_hulls_come_to_rest_without_jitter() {
    let mut rng = Rng::with_seed(1);
    for (floor, place) in floors() {
        let mut world = sleepless();
        add_static(&mut world, floor, place);
        let pebble = |_| random_vector(&mut rng).normalize() * Vec3::new(0.5, 0.2, 0.35);
        let shape = Shape::hull(&(0..3000).map(pebble).collect::<Vec<_>>()).unwrap();
        let def = dynamic(Collider::new(shape), Vec3::Y).with_rotation(random_rotation(&mut rng));
        let body = world.add_body(&def).unwrap();
        run(&mut world, 1200);
        for _ in 0..60 {
            run(&mut world, 1);
            assert!(state(&world, body).angular_velocity.length() < 0.01);
        }
        assert_near(state(&world, body).position.y, 0.2, 0.01);
    }
}

#[test]
fn a_cylinder_rolls_downhill_at_two_thirds_of_the_pull() {
    for (floor, place) in floors() {
        let mut world = sleepless();
        configure(&mut world, |settings| settings.gravity.x = 2.0);
        add_static(&mut world, floor, place);
        let barrel = dynamic(Collider::new(Shape::cylinder(0.5, 1.0)), Vec3::Y * 0.5);
        let barrel = world
            .add_body(&barrel.with_rotation(Quat::from_rotation_x(FRAC_PI_2)))
            .unwrap();
        for _ in 0..180 {
            run(&mut world, 1);
            assert_near(state(&world, barrel).position.y, 0.5, 0.002);
        }
        assert_near(state(&world, barrel).linear_velocity.x, 4.0, 0.04);
        assert_near(state(&world, barrel).position.z, 0.0, 0.02);
    }
}

#[test]
fn a_tower_of_hulls_stands() {
    let mut world = World::new();
    add_static(&mut world, flat_field(10, 0.7), Vec3::ZERO);
    let brick = Collider::new(block(Vec3::ONE, Vec3::Y * 0.5));
    let tower: Vec<_> = (0..12)
        .map(|k| {
            add(
                &mut world,
                brick.clone(),
                [0.01 * (k % 3) as f32, k as f32, 0.0],
            )
        })
        .collect();
    run(&mut world, 300);
    let top = state(&world, tower[11]);
    assert!(
        top.sleeping && top.position.distance(Vec3::new(0.02, 11.0, 0.0)) < 0.03,
        "{top:?}"
    );
}

#[test]
fn a_heap_of_every_shape_stays_in_a_mesh_bowl() {
    let (mut rng, mut world) = (Rng::with_seed(2), World::new());
    let height = |x: f32, z: f32| 0.12 * (x * x + z * z);
    let heights: Vec<_> = (0..41 * 41)
        .map(|k| height((k % 41 - 20) as f32 / 2.0, (k / 41 - 20) as f32 / 2.0))
        .collect();
    add_static(
        &mut world,
        Shape::height_field(&heights, 41, Vec3::new(0.5, 1.0, 0.5)).unwrap(),
        Vec3::ZERO,
    );
    let mut drop = |k: usize| {
        let place = Vec3::new(
            (k % 5) as f32 - 2.0,
            (k / 25) as f32 + 2.0,
            (k / 5 % 5) as f32 - 2.0,
        ) * 1.5;
        let def = dynamic(random_solid(&mut rng), place).with_rotation(random_rotation(&mut rng));
        world.add_body(&def).unwrap()
    };
    let heap: Vec<_> = (0..150).map(&mut drop).collect();
    run(&mut world, 600);
    for body in heap {
        let center = center_of(&world, body);
        assert!(
            center.y > height(center.x, center.z) && center.y < 4.0,
            "{center}"
        );
    }
    let deepest = world
        .contact_points()
        .map(|point| point.separation)
        .fold(0.0, f32::min);
    assert!(deepest > -0.02, "{deepest}");
    assert!(totals(&world).2 < 0.05, "{:?}", totals(&world));
}

#[test]
fn a_ball_in_a_trough_leans_on_both_walls_through_sleep_and_removal() {
    let mut world = World::new();
    let trough = Shape::height_field(&[1.0, 0.0, 1.0, 1.0, 0.0, 1.0], 3, Vec3::splat(4.0));
    let trough = add_static(&mut world, trough.unwrap(), Vec3::ZERO);
    let body = add(
        &mut world,
        ball().with_mass(2.0).with_friction(0.0),
        Vec3::Y,
    );
    for _ in 0..2 {
        run(&mut world, 120);
        assert!(state(&world, body).sleeping);
        assert_near(state(&world, body).position.y, 0.5f32.sqrt(), 0.002);
        assert_eq!(world.contact_points().count(), 2);
        let lift = |point: ContactPoint| point.normal.y.abs() * point.force;
        assert_near(world.contact_points().map(lift).sum(), 2.0 * G, 0.1);
        world.set_pose(body, Vec3::Y * 1.5, Quat::IDENTITY).unwrap();
    }
    run(&mut world, 120);
    world.remove_body(trough).unwrap();
    run(&mut world, 30);
    assert_eq!(world.stats().pairs, 0);
    assert!(state(&world, body).position.y < 0.0);
}

#[test]
fn a_body_turns_about_its_centre_of_mass_and_reports_its_origin() {
    let center = Vec3::new(2.0, 0.0, 0.0);
    for collider in [
        Collider::new(block(Vec3::ONE, center)),
        cube().with_center_of_mass(center),
    ] {
        let mut world = weightless();
        let def = dynamic(collider, Vec3::Y).with_angular_velocity(Vec3::Z * FRAC_PI_2);
        let body = world.add_body(&def).unwrap();
        assert_eq!(state(&world, body).position, Vec3::Y);
        run(&mut world, 60);
        assert!(
            state(&world, body)
                .position
                .distance(Vec3::new(2.0, -1.0, 0.0))
                < 1e-3
        );
        let before = state(&world, body).position;
        world.set_kind(body, BodyKind::Static).unwrap();
        assert_eq!(state(&world, body).position, before);
    }
}

#[test]
fn a_joint_keeps_its_anchor_when_the_centre_of_mass_moves() {
    let mut world = sleepless();
    let (post, body) = (add_post(&mut world), add(&mut world, cube(), Vec3::ZERO));
    let joint = join(
        &mut world,
        JointKind::ball(),
        [post, body],
        Vec3::ZERO,
        Vec3::X,
    );
    world
        .set_collider(body, Some(Collider::new(block(Vec3::ONE, Vec3::X))))
        .unwrap();
    let mut lowest = 0f32;
    for _ in 0..60 {
        run(&mut world, 1);
        assert!(joint_gap(&world, joint) < 0.002 && state(&world, body).position.length() < 0.002);
        lowest = lowest.min(center_of(&world, body).y);
    }
    assert_near(lowest, -1.0, 0.01);
}

#[test]
fn overrides_set_the_mass_and_the_balance() {
    let heavy = cube().with_mass(12.0);
    assert!(
        heavy
            .mass_properties()
            .inertia
            .abs_diff_eq(Mat3::IDENTITY * 2.0, 1e-5)
    );
    let mut world = sleepless();
    configure(&mut world, |settings| settings.gravity.x = 2.0);
    add_floor(&mut world, slab());
    // A hoop gains half the pull, and a loaded cube tips over its edge.
    let hoop = ball().with_mass(4.0).with_inertia(Mat3::IDENTITY);
    let hoop = add(&mut world, hoop, [0.0, 0.5, 5.0]);
    let loaded = add(
        &mut world,
        heavy.with_center_of_mass(Vec3::new(0.45, 0.4, 0.0)),
        Vec3::Y * 0.5,
    );
    run(&mut world, 120);
    assert_near(world.mass(loaded).unwrap(), 12.0, 1e-5);
    assert_near(state(&world, hoop).linear_velocity.x, 2.0, 0.02);
    assert!((state(&world, loaded).rotation * Vec3::Y).y < 0.1);
}

#[test]
fn what_cannot_move_is_refused_as_a_dynamic_body() {
    let mut world = World::new();
    for (collider, cause) in [
        (Collider::new(Shape::half_space(Vec3::Y)), "must be a solid"),
        (
            Collider::new(flat_field(2, 1.0)).with_mass(1.0),
            "must be a solid",
        ),
        (cube().with_mass(f32::NAN), "mass"),
        (cube().with_center_of_mass(Vec3::NAN), "centre of mass"),
        (cube().with_inertia(Mat3::ZERO), "inertia"),
        (cube().with_inertia(Mat3::NAN), "inertia"),
    ] {
        let error = world.add_body(&dynamic(collider, Vec3::ZERO)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let ground = add_static(&mut world, Shape::half_space(Vec3::Y), Vec3::ZERO);
    assert!(world.set_kind(ground, BodyKind::Dynamic).is_err());
}

#[test]
fn a_kinematic_mesh_lifts_a_sleeper() {
    let mut world = World::new();
    let lift = BodyDef::new(BodyKind::Kinematic).with_collider(Collider::new(flat_field(4, 1.0)));
    let lift = world.add_body(&lift).unwrap();
    let body = add(&mut world, cube(), Vec3::Y * 0.5);
    run(&mut world, 60);
    assert!(state(&world, body).sleeping);
    world.set_velocity(lift, Vec3::Y, Vec3::ZERO).unwrap();
    run(&mut world, 60);
    assert_near(state(&world, body).position.y, 1.5, 0.005);
}
