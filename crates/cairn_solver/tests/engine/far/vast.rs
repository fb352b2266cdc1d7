//! Bodies far out on one vast static body.

use crate::support::*;

/// Each with a place far out on it, and the way up there.
fn vast_grounds() -> [(Shape, DVec3, DVec3); 4] {
    let aslant = DVec3::new(0.6, -0.64, 0.48);
    let corners = [[-1e6, 0.0, -1e6], [-1e6, 0.0, 1e6], [1e6, 0.0, 0.0]].map(Vec3::from);
    [
        (
            Shape::half_space(Vec3::Y),
            DVec3::new(1e7 + 0.3, 0.0, -3e6),
            DVec3::Y,
        ),
        (
            Shape::cuboid(1e6, 2.0, 1e6),
            DVec3::new(412_345.6, 1.0, -3e5),
            DVec3::Y,
        ),
        (
            Shape::mesh(&corners, &[[0, 1, 2]]).unwrap(),
            DVec3::new(-512_345.6, 0.0, 2e5),
            DVec3::Y,
        ),
        (Shape::sphere(1e6), aslant * 1e6, aslant),
    ]
}

/// A world with its origin at `place` on a turned ground, and the rotation that is upright there.
fn on_vast_ground((shape, place, up): (Shape, DVec3, DVec3)) -> (World, Quat) {
    let (mut world, turn) = (World::new(), Quat::from_xyzw(0.1, 0.5, -0.5, 0.7));
    let ground = BodyDef::new(BodyKind::Static).with_collider(Collider::new(shape));
    let ground = world.add_body(&ground.with_rotation(turn)).unwrap();
    let turn = state(&world, ground).rotation.as_dquat().normalize();
    world.set_origin(turn * place).unwrap();
    let up = (turn * up).as_vec3();
    configure(&mut world, |settings| {
        (settings.gravity, settings.contact_events) = (up * -G, true)
    });
    (world, Quat::from_rotation_arc(Vec3::Y, up))
}

#[test]
fn a_stack_stands_and_sleeps_far_out_on_one_vast_ground() {
    for ground in vast_grounds() {
        let (name, (mut world, turn)) = (format!("{:?}", ground.0), on_vast_ground(ground));
        for level in 0..5 {
            let def = dynamic(cube(), turn * Vec3::Y * (level as f32 + 0.5));
            world.add_body(&def.with_rotation(turn)).unwrap();
        }
        add(&mut world, ball(), turn * Vec3::new(3.0, 0.5, 0.0));
        let drift = drift_from(&world);
        assert!(worst(&mut world, 3.0, 60.0, drift) < 0.01, "{name}");
        assert!(is_asleep(&world), "{name}");
        for point in world.contact_points() {
            assert!(
                point.position.length() < 5.0 && point.separation.abs() < 0.005,
                "{name}"
            );
        }
    }
}

#[test]
fn boxes_and_logs_rest_on_a_globe_of_any_size() {
    for seed in seeds(12) {
        let (mut rng, is_planar) = (Rng::with_seed(seed), seed % 2 == 1);
        let radius = spread(&mut rng, 100.0, 1e6);
        let (mut world, globe, brick, log) = match is_planar {
            true => (
                World::planar(),
                Shape::circle(radius),
                Shape::rectangle(1.0, 1.0),
                Shape::stadium(0.1, 1.0),
            ),
            false => (
                World::new(),
                Shape::sphere(radius),
                cube().shape,
                Shape::capsule(0.1, 1.0),
            ),
        };
        add_static(&mut world, globe, Vec3::ZERO);
        let pull = Field::new(FieldKind::PointGravity(G));
        world.add_field(&pull).unwrap();
        world.set_origin(DVec3::NEG_Y * f64::from(radius)).unwrap();
        for level in 0..3 {
            add(
                &mut world,
                Collider::new(brick.clone()),
                [0.02 * rng.f32(), -0.5 - level as f32, 0.0],
            );
        }
        let log = dynamic(Collider::new(log), [2.0, -0.12, 0.0]);
        world
            .add_body(&log.with_rotation(Quat::from_rotation_z(1.57)))
            .unwrap();
        let drift = drift_from(&world);
        assert!(worst(&mut world, 5.0, 60.0, drift) < 0.06, "{radius}");
        assert!(is_asleep(&world), "{radius}");
    }
}

#[test]
fn a_ball_rolls_for_kilometres_on_vast_ground_with_no_bump_and_no_event() {
    let from_the_middle = (Shape::cuboid(1e4, 2.0, 1e4), DVec3::Y, DVec3::Y);
    for ground in vast_grounds().into_iter().take(3).chain([from_the_middle]) {
        let (name, (mut world, turn)) = (format!("{:?}", ground.0), on_vast_ground(ground));
        let def = dynamic(ball(), turn * Vec3::Y * 0.5).with_linear_velocity(turn * Vec3::X * 40.0);
        let ball = world
            .add_body(&def.with_angular_velocity(turn * Vec3::Z * -80.0))
            .unwrap();
        run(&mut world, 30);
        let rise = worst(&mut world, 40.0, 60.0, |world| {
            assert_eq!(world.contact_events(), [], "{name}");
            state(world, ball).linear_velocity.dot(turn * Vec3::Y).abs()
        });
        assert!(rise < 0.05, "{name}: {rise}");
        assert_near(state(&world, ball).linear_velocity.length(), 40.0, 0.1);
    }
}

#[test]
fn a_door_far_out_on_a_static_body_does_not_tremble() {
    let (mut world, place) = (sleepless(), Vec3::new(3e5, 4e5, -2e5));
    let post = add_post(&mut world);
    world.set_origin(place.as_dvec3()).unwrap();
    let door = add(&mut world, cube(), [0.6, 0.0, 0.0]);
    join(
        &mut world,
        JointKind::hinge(),
        [post, door],
        Vec3::ZERO,
        Vec3::Y,
    );
    run(&mut world, 60);
    assert!(worst(&mut world, 1.0, 60.0, top_speed) < 1e-3 && widest_gap(&world) < 1e-3);
}
