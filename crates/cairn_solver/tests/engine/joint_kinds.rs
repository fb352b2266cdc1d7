//! Each kind of joint, limit and motor against its textbook motion.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::support::*;

/// The moment of inertia of `cube()`, which has 1 kg.
const CUBE_INERTIA: f32 = 1.0 / 6.0;

/// Joins the origin of a cube to the world's, with the frames along the world's axes.
fn mount(world: &mut World, kind: JointKind, body: BodyDef) -> (BodyId, JointId) {
    let body = world.add_body(&body).unwrap();
    (
        body,
        world
            .add_joint(&JointDef::new(kind, BodyId::WORLD, body))
            .unwrap(),
    )
}

fn cube_at(position: impl Into<Vec3>) -> BodyDef {
    dynamic(cube(), position)
}

fn hinge_with(axis: Axis) -> (World, BodyId, JointId) {
    let mut world = weightless();
    let (body, joint) = mount(&mut world, JointKind::Hinge(axis), cube_at(Vec3::ZERO));
    (world, body, joint)
}

#[test]
fn a_driven_hinge_stops_at_a_limit_past_half_a_turn() {
    let axis = Axis::limited(0.0, 270f32.to_radians()).with_motor(Motor::velocity(2.0, 100.0));
    let (mut world, _, joint) = hinge_with(axis);
    run(&mut world, 60);
    assert_near(world.joint(joint).unwrap().angle, 2.0, 0.01);
    run(&mut world, 180);
    assert_near(world.joint(joint).unwrap().angle.to_degrees(), 270.0, 0.5);
}

#[test]
fn a_servo_reaches_wide_angles_without_overshoot() {
    for degrees in [90f32, 135.0, -400.0] {
        let motor = Motor::position(degrees.to_radians(), 5.0, 3.0);
        let (mut world, body, joint) = hinge_with(Axis::FREE.with_motor(motor));
        for _ in 0..180 {
            run(&mut world, 1);
            assert!(state(&world, body).angular_velocity.length() < 5.01);
            assert!(world.joint(joint).unwrap().angle.to_degrees().abs() < degrees.abs() + 0.5);
        }
        assert_near(world.joint(joint).unwrap().angle.to_degrees(), degrees, 0.1);
    }
}

#[test]
fn a_capped_motor_accelerates_at_torque_over_inertia() {
    let (mut world, body, joint) = hinge_with(Axis::FREE.with_motor(Motor::velocity(100.0, 2.0)));
    run(&mut world, 60);
    assert_near(
        state(&world, body).angular_velocity.x,
        2.0 / CUBE_INERTIA,
        0.01,
    );
    assert_near(world.joint(joint).unwrap().torque.x, 2.0, 1e-3);
}

#[test]
fn a_slider_runs_down_its_incline_at_g_sine_until_its_stop() {
    let mut world = sleepless();
    let along = Vec3::new(0.8, -0.6, 0.0);
    let body = world
        .add_body(&cube_at(Vec3::Z).with_angular_velocity(Vec3::ONE))
        .unwrap();
    let kind = JointKind::Slider(Axis::limited(f32::NEG_INFINITY, 4.0));
    let joint = join(&mut world, kind, [BodyId::WORLD, body], Vec3::ZERO, along);
    run(&mut world, 60);
    assert!(
        state(&world, body)
            .linear_velocity
            .distance(along * 0.6 * G)
            < 0.01
    );
    assert!(state(&world, body).rotation.angle_between(Quat::IDENTITY) < 0.005);
    run(&mut world, 60);
    assert!(world.joint(joint).unwrap().offset.distance(4.0 * Vec3::X) < 0.002);
}

#[test]
fn a_lift_holds_its_load_only_if_it_is_strong_enough() {
    for (force, acceleration) in [(1.1 * G, 0.0), (0.75 * G, -0.25 * G)] {
        let mut world = sleepless();
        let body = add(&mut world, cube(), Vec3::ZERO);
        let kind = JointKind::Slider(Axis::FREE.with_motor(Motor::velocity(0.0, force)));
        join(&mut world, kind, [BodyId::WORLD, body], Vec3::ZERO, Vec3::Y);
        run(&mut world, 60);
        assert_near(state(&world, body).linear_velocity.y, acceleration, 1e-3);
    }
}

#[test]
fn a_rod_swings_its_load_round_with_the_centripetal_force() {
    let mut world = weightless();
    let start = cube_at(2.0 * Vec3::X).with_linear_velocity(3.0 * Vec3::Y);
    let (body, joint) = mount(&mut world, JointKind::rod(2.0), start);
    run(&mut world, 300);
    assert_near(state(&world, body).position.length(), 2.0, 1e-3);
    assert_near(world.joint(joint).unwrap().force.length(), 9.0 / 2.0, 0.05);
}

#[test]
fn a_rope_does_nothing_until_it_is_taut() {
    let mut world = sleepless();
    let (body, joint) = mount(&mut world, JointKind::rope(2.0), cube_at(Vec3::Y));
    run(&mut world, 40);
    assert_near(state(&world, body).linear_velocity.y, -G * 40.0 * DT, 1e-3);
    run(&mut world, 60);
    assert_near(state(&world, body).position.y, -2.0, 1e-3);
    assert_near(world.joint(joint).unwrap().force.y, G, 0.01);
}

#[test]
fn a_spring_oscillates_as_hookes_law_says() {
    let (stiffness, omega) = (TAU * TAU, TAU);
    for ratio in [0.0f32, 0.1] {
        let mut world = weightless();
        let kind = JointKind::spring(2.0, stiffness, 2.0 * ratio * omega);
        let (body, _) = mount(&mut world, kind, cube_at(2.5 * Vec3::X));
        let damped = omega * (1.0 - ratio * ratio).sqrt();
        for step in 1..=300 {
            run(&mut world, 1);
            let time = step as f32 * DT;
            let wave = (damped * time).cos() + ratio * omega / damped * (damped * time).sin();
            let right = 2.0 + 0.5 * (-ratio * omega * time).exp() * wave;
            assert_near(state(&world, body).position.x, right, 0.01);
        }
    }
}

#[test]
fn a_very_stiff_spring_settles_at_weight_over_stiffness() {
    for stiffness in [1e4, 1e9] {
        let mut world = sleepless();
        let (body, _) = mount(
            &mut world,
            JointKind::spring(1.0, stiffness, 1.0),
            cube_at(-1.1 * Vec3::Y),
        );
        run(&mut world, 240);
        assert_near(state(&world, body).position.y, -1.0 - G / stiffness, 1e-5);
    }
}

#[test]
fn gears_keep_their_ratio_and_share_the_torque() {
    let mut world = weightless();
    let [small, large] = [0.0, 2.0].map(|y| add(&mut world, cube(), [0.0, y, 0.0]));
    let driven = JointKind::Hinge(Axis::FREE.with_motor(Motor::velocity(1000.0, 1.0)));
    let counted = JointKind::limited_hinge(f32::NEG_INFINITY, f32::INFINITY);
    let input = join(
        &mut world,
        driven,
        [BodyId::WORLD, small],
        Vec3::ZERO,
        Vec3::X,
    );
    let output = join(
        &mut world,
        counted,
        [BodyId::WORLD, large],
        2.0 * Vec3::Y,
        Vec3::X,
    );
    world
        .add_joint(&JointDef::new(JointKind::Gear(-0.5), small, large))
        .unwrap();
    run(&mut world, 300);
    assert_near(
        state(&world, small).angular_velocity.x,
        5.0 / (CUBE_INERTIA * 1.25),
        0.01,
    );
    let angle = |joint| world.joint(joint).unwrap().angle;
    assert_near(angle(output), -0.5 * angle(input), 2e-3);
}

#[test]
fn a_ball_joint_stays_within_its_cone_and_twist() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..20 {
        let mut world = weightless();
        let kind = JointKind::Ball(BallJoint::default().with_cone(0.8).with_twist(-0.3, 0.5));
        let (body, joint) = mount(&mut world, kind, cube_at(Vec3::ZERO));
        let mut widest = 0f32;
        for step in 0..300 {
            if step % 30 == 0 {
                world
                    .set_velocity(body, Vec3::ZERO, random_vector(&mut rng) * 8.0)
                    .unwrap();
            }
            run(&mut world, 1);
            widest = widest.max((state(&world, body).rotation * Vec3::X).angle_between(Vec3::X));
            assert_near(world.joint(joint).unwrap().angle, 0.1, 0.41);
        }
        assert_near(widest, 0.8, 0.005);
    }
}

#[test]
fn a_ball_motor_holds_a_spin_or_a_pose() {
    let (spin, target) = (
        Vec3::new(1.0, -2.0, 0.5),
        Quat::from_scaled_axis(Vec3::new(2.0, 1.0, -1.5)),
    );
    let turned_by = |motor| {
        let mut world = weightless();
        let (body, _) = mount(
            &mut world,
            JointKind::Ball(BallJoint::default().with_motor(motor)),
            cube_at(Vec3::ZERO),
        );
        run(&mut world, 180);
        state(&world, body)
    };
    assert!(
        turned_by(BallMotor::velocity(spin, 10.0))
            .angular_velocity
            .distance(spin)
            < 1e-3
    );
    assert_near(
        turned_by(BallMotor::velocity(Vec3::Y * 99.0, 0.1))
            .angular_velocity
            .y,
        0.3 / CUBE_INERTIA,
        1e-3,
    );
    assert!(
        turned_by(BallMotor::position(target, 4.0, 10.0))
            .rotation
            .angle_between(target)
            < 2e-3
    );
    assert!(
        turned_by(BallMotor::spring(target, 20.0, 3.0))
            .rotation
            .angle_between(target)
            < 2e-3
    );
}

#[test]
fn a_generic_joint_moves_only_along_its_one_open_axis() {
    for open in 0..6 {
        let mut axes = [Axis::LOCKED; 6];
        axes[open] = Axis::limited(-2.0, 2.0).with_motor(Motor::velocity(1.0, f32::INFINITY));
        let [x, y, z, twist, swing_y, swing_z] = axes;
        let mut world = sleepless();
        let start = cube_at(Vec3::ZERO).with_angular_velocity(Vec3::ONE);
        let (body, _) = mount(
            &mut world,
            JointKind::generic([x, y, z], [twist, swing_y, swing_z]),
            start,
        );
        for (steps, travel) in [(90, 1.5), (90, 2.0)] {
            run(&mut world, steps);
            let motion = Vec3::AXES[open % 3] * travel;
            let (shift, turn) = if open < 3 {
                (motion, Vec3::ZERO)
            } else {
                (Vec3::ZERO, motion)
            };
            assert!(
                state(&world, body).position.distance(shift) < 0.005,
                "{open}"
            );
            assert!(
                state(&world, body)
                    .rotation
                    .angle_between(Quat::from_scaled_axis(turn))
                    < 0.005,
                "{open}"
            );
        }
    }
}

#[test]
fn a_joint_breaks_once_and_only_past_its_strength() {
    let arm = JointFrame {
        anchor: -2.0 * Vec3::X,
        ..Default::default()
    };
    for (force, torque, breaks) in [(1.5, 3.0, false), (0.9, 3.0, true), (1.5, 1.9, true)] {
        let mut world = World::new();
        let body = add(&mut world, cube(), 2.0 * Vec3::X);
        let def = JointDef::new(JointKind::Fixed, BodyId::WORLD, body)
            .with_frames(JointFrame::default(), arm);
        let joint = world
            .add_joint(&def.with_strength(force * G, torque * G))
            .unwrap();
        let mut broken = Vec::new();
        for _ in 0..60 {
            run(&mut world, 1);
            broken.extend(world.broken_joints().iter().map(|broken| broken.id));
        }
        assert_eq!(broken, Vec::from_iter(breaks.then_some(joint)));
        assert_eq!(world.joint(joint).is_none(), breaks);
        assert_eq!(state(&world, body).position.y < -4.0, breaks);
    }
}

#[test]
fn a_brief_jerk_counts_toward_the_load_wherever_in_a_step_it_falls() {
    for slack in [0.01, 0.03, 0.05, 0.07] {
        let mut world = weightless();
        let start = cube_at(Vec3::X).with_linear_velocity(5.0 * Vec3::X);
        let (_, joint) = mount(&mut world, JointKind::rope(1.0 + slack), start);
        let mut impulse = 0.0;
        for _ in 0..10 {
            run(&mut world, 1);
            impulse -= world.joint(joint).unwrap().force.x * DT;
        }
        assert_near(impulse, 5.0, 0.01);
    }
}

#[test]
fn bad_joints_are_refused_by_name() {
    let mut world = World::new();
    let body = add(&mut world, cube(), Vec3::ZERO);
    for (kind, cause) in [
        (JointKind::limited_hinge(FRAC_PI_2, 0.0), "limits"),
        (JointKind::rod(-1.0), "distance"),
        (JointKind::spring(1.0, f32::NAN, 0.0), "stiffness"),
        (JointKind::Gear(0.0), "ratio"),
        (JointKind::Ball(BallJoint::default().with_cone(4.0)), "cone"),
        (
            JointKind::Slider(Axis::FREE.with_motor(Motor::velocity(1.0, -1.0))),
            "force",
        ),
    ] {
        let error = world
            .add_joint(&JointDef::new(kind, BodyId::WORLD, body))
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(
        world.remove_body(BodyId::WORLD),
        Err(Error::NoSuchBody(BodyId::WORLD))
    );
    let idle = JointKind::generic([Axis::FREE; 3], [Axis::FREE; 3]);
    world
        .add_joint(&JointDef::new(idle, BodyId::WORLD, body))
        .unwrap();
    run(&mut world, 60);
    assert_near(state(&world, body).linear_velocity.y, -G, 1e-3);
}
