//! What has stopped reports no velocity and falls asleep. What is only slow goes on.

use crate::support::*;

fn top_spin(world: &World) -> f32 {
    largest(
        world
            .bodies()
            .map(|id| state(world, id).angular_velocity.length()),
    )
}

/// An arm along x, joined to the world at the origin about `axis`.
fn add_arm(world: &mut World, size: [f32; 3], kind: JointKind, axis: Vec3) -> JointId {
    let arm = add_block(world, BodyKind::Dynamic, size, [0.5 * size[0], 0.0, 0.0]);
    join(world, kind, [BodyId::WORLD, arm], Vec3::ZERO, axis)
}

#[test]
fn what_lies_on_a_limit_reports_no_velocity() {
    let kinds = [
        (JointKind::limited_hinge(-0.4, 0.4), Vec3::Z),
        (
            JointKind::Ball(BallJoint::default().with_cone(0.4).with_twist(-0.1, 0.1)),
            Vec3::X,
        ),
        (
            JointKind::Slider(Axis::limited(-0.1, 0.1)),
            Vec3::new(0.6, 0.8, 0.0),
        ),
    ];
    for size in [[0.1, 0.02, 0.02], [0.03, 0.01, 0.01], [2.0, 0.05, 1.0]] {
        for ((kind, axis), rate) in kinds.iter().flat_map(|kind| RATES.map(|rate| (kind, rate))) {
            let mut world = sleepless();
            add_arm(&mut world, size, kind.clone(), *axis);
            worst(&mut world, 4.0, rate, |_| 0.0);
            let motion = worst(&mut world, 1.0, rate, |world| {
                top_spin(world).max(top_speed(world))
            });
            assert!(
                motion < 0.01,
                "{motion} for {size:?} on {kind:?} at {rate} Hz"
            );
        }
    }
}

#[test]
fn a_weighted_ball_rocks_no_wider() {
    for (depth, tilt, rate) in [(0.2, 0.15, 60.0), (0.35, 0.6, 64.0), (0.05, 0.05, 30.0)] {
        let mut world = sleepless();
        add_floor(&mut world, slab());
        let mut collider = ball();
        collider.center_of_mass = Some(Vec3::NEG_Y * depth);
        let def = dynamic(collider, [0.0, 0.5, 0.0]).with_rotation(Quat::from_rotation_z(tilt));
        let body = world.add_body(&def).unwrap();
        let widest = worst(&mut world, 60.0, rate, |world| {
            (state(world, body).rotation * Vec3::Y).angle_between(Vec3::Y)
        });
        assert!(widest < 1.1 * tilt, "{widest} from {tilt}");
    }
}

#[test]
fn a_heap_of_light_and_heavy_cubes_on_a_mesh_falls_asleep() {
    for seed in 0..10 {
        let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
        add_static(&mut world, flat_field(100, 1.0), Vec3::ZERO);
        for index in 0..40 {
            let cube = Collider::new(Shape::cuboid(0.5, 0.5, 0.5))
                .with_density([100.0, 8000.0][rng.usize(0..2)]);
            let place =
                Vec3::from([index % 2, 1 + index / 4, index / 2 % 2].map(|k| 0.9 * k as f32));
            world
                .add_body(&dynamic(cube, place).with_rotation(random_rotation(&mut rng)))
                .unwrap();
        }
        run(&mut world, 600);
        assert!(is_asleep(&world), "seed {seed}");
    }
}

#[test]
fn a_slow_motor_keeps_turning() {
    for speed in [0.1, -0.02, 0.001] {
        let mut world = World::new();
        let driven = Axis::FREE.with_motor(Motor::velocity(speed, 100.0));
        let joint = add_arm(
            &mut world,
            [0.3, 0.05, 0.05],
            JointKind::Hinge(driven),
            Vec3::Y,
        );
        run(&mut world, 300);
        assert_near(world.joint(joint).unwrap().angle / speed, 5.0, 0.05);
    }
}

#[test]
fn a_motor_that_has_arrived_or_met_its_limit_sleeps() {
    for motor in [
        Motor::position(0.2, 0.1, 100.0),
        Motor::velocity(0.1, 100.0),
    ] {
        let mut world = World::new();
        let driven = Axis::limited(-0.2, 0.2).with_motor(motor);
        let joint = add_arm(
            &mut world,
            [0.3, 0.05, 0.05],
            JointKind::Hinge(driven),
            Vec3::Y,
        );
        run(&mut world, 240);
        assert_near(world.joint(joint).unwrap().angle, 0.2, 0.005);
        assert!(is_asleep(&world));
    }
}

#[test]
fn a_body_that_drifts_or_turns_slowly_goes_on() {
    for speed in [0.04, 0.001] {
        let mut world = World::new();
        configure(&mut world, |settings| settings.gravity = Vec3::ZERO);
        let drifting = add_moving(&mut world, cube(), Vec3::ZERO, Vec3::X * speed);
        let turning = dynamic(cube(), Vec3::Y * 5.0).with_angular_velocity(Vec3::Y * speed);
        let turning = world.add_body(&turning).unwrap();
        run(&mut world, 600);
        assert_near(position(&world, drifting).x / speed, 10.0, 0.01);
        assert_near(
            state(&world, turning).rotation.to_scaled_axis().y / speed,
            10.0,
            0.01,
        );
    }
}

#[test]
fn a_body_that_slides_slowly_on_ice_goes_on() {
    let mut world = World::new();
    add_floor(&mut world, slab().with_friction(0.0));
    let sliding = add_moving(
        &mut world,
        cube().with_friction(0.0),
        [0.0, 0.5, 0.0],
        Vec3::X * 0.01,
    );
    run(&mut world, 600);
    assert_near(position(&world, sliding).x, 0.1, 0.001);
}
