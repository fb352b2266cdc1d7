//! Each kind of joint against its textbook motion.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::game::*;

#[test]
fn a_ball_joint_stops_at_its_cone_and_its_twist_limit() {
    let mut game = Game::new();
    let arm = game.spawn(cube(0.0, 0.0, 2.0));
    let ball = SphericalJoint::to_world(arm)
        .with_anchor(Vec3::ZERO)
        .with_twist_axis(Vec3::Z)
        .with_swing_limit(0.5)
        .with_twist_limits(-0.1, 0.3)
        .with_motor(SphericalMotor::velocity(Vec3::Z, 0.5));
    let joint = game.spawn(ball);
    game.frames(180);
    assert_near(game.position(arm).angle_between(Vec3::Z), 0.5, 0.01);
    assert_near(game.joint(joint).angle, 0.3, 0.01);
}

#[test]
fn a_slider_runs_down_its_axis_to_its_limit() {
    let mut game = Game::new();
    let axis = Vec3::new(0.8, -0.6, 0.0);
    let cart = game.spawn((cube(0.0, 0.0, 0.0), AngularVelocity(Vec3::ONE)));
    let slider = PrismaticJoint::to_world(cart).with_slider_axis(axis);
    let joint = game.spawn(slider.with_limits(0.0, 4.0));
    game.frames(60);
    assert_at(game.velocity(cart), 0.6 * GRAVITY * axis, 0.02);
    game.frames(60);
    assert_at(game.position(cart), 4.0 * axis, 0.005);
    assert_near(game.joint(joint).offset.x, 4.0, 0.005);
    assert!(game.rotation(cart).abs_diff_eq(Quat::IDENTITY, 1e-3));
}

#[test]
fn a_rod_pushes_and_a_rope_only_pulls() {
    let mut game = Game::new();
    let [propped, tied] = [0.0, 5.0].map(|x| game.spawn(cube(x, 2.0, 0.0)));
    game.spawn(DistanceJoint::to_world(propped).with_length(2.0));
    let rope = DistanceJoint::to_world(tied).with_anchor1(5.0 * Vec3::X);
    game.spawn(rope.with_max_length(2.0));
    game.frames(30);
    assert_near(game.velocity(tied).y, -GRAVITY / 2.0, 0.01);
    game.frames(90);
    assert_at(game.position(propped), [0.0, 2.0, 0.0], 0.002);
    assert_at(game.position(tied), [5.0, -2.0, 0.0], 0.002);
}

#[test]
fn a_spring_swings_with_its_period_and_settles_by_hookes_law() {
    let mut game = Game::new();
    let weight = game.spawn(cube(0.0, -1.0, 0.0));
    // A period of 1 s for 1 kg.
    let stiffness = 4.0 * PI * PI;
    let spring = SpringJoint::to_world(weight).with_rest_length(1.0);
    let joint = game.spawn(spring.with_stiffness(stiffness));
    let sag = GRAVITY / stiffness;
    for stretch in [2.0 * sag, 0.0] {
        game.frames(30);
        assert_near(game.gap(joint), 1.0 + stretch, 0.005);
    }
    game.edit::<SpringJoint>(joint).damping = 8.0;
    game.frames(180);
    assert_near(game.gap(joint), 1.0 + sag, 0.005);
}

#[test]
fn a_gear_turns_the_second_wheel_by_its_ratio() {
    let mut game = Game::new();
    let [driver, driven] = [0.0, 3.0].map(|x| game.spawn(cube(x, 0.0, 0.0)));
    let axle = |wheel, x| {
        let hinge = RevoluteJoint::to_world(wheel).with_anchor(Vec3::X * x);
        hinge.with_hinge_axis(Vec3::Y)
    };
    game.spawn(axle(driver, 0.0).with_motor(JointMotor::velocity(1.0, 100.0)));
    game.spawn(axle(driven, 3.0));
    let gear = GearJoint::new(driver, driven).with_axis(Vec3::Y);
    game.spawn(gear.with_ratio(-2.5));
    game.frames(60);
    assert_at(game.spin(driven), -2.5 * Vec3::Y, 0.01);
}

/// Where a joint takes a cube in its parent's space, which must not depend on the parent's mirrors.
#[track_caller]
fn assert_reaches<J: Bundle>(joint: impl Fn(Entity, Entity) -> J, place: Vec3, turn: Quat) {
    for scale in [Vec3::ONE, vec3(-1.0, 1.0, 1.0), vec3(1.0, -1.0, -1.0)] {
        let mut game = Game::weightless();
        let root = game.spawn(Transform::from_scale(scale));
        let base = game.spawn((RigidBody::Static, ChildOf(root)));
        let body = game.spawn((cube(0.0, 0.0, 0.0), ChildOf(root)));
        game.spawn(joint(base, body));
        game.frames(120);
        let local = game.get::<Transform>(body);
        assert_at(local.translation, place, 0.005);
        assert_near(local.rotation.angle_between(turn), 0.0, 0.01);
    }
}

#[test]
fn a_generic_joint_frees_limits_locks_and_drives_each_axis() {
    let pushed = JointAxis::limited(-0.1, 0.5).with_motor(JointMotor::velocity(1.0, 50.0));
    let placed = JointAxis::FREE.with_motor(JointMotor::position(-0.3, 2.0, 50.0));
    let joint = |base, body| {
        GenericJoint::new(base, body)
            .with_linear_axes([pushed, JointAxis::LOCKED, placed])
            .with_angular_axes([JointAxis::LOCKED, pushed, JointAxis::LOCKED])
    };
    assert_reaches(joint, vec3(0.5, 0.0, -0.3), Quat::from_rotation_y(0.5));
}

#[test]
fn a_driven_slider_reaches_its_target() {
    let axis = vec3(0.6, 0.8, 0.0);
    let motor = JointMotor::position(1.5, 2.0, 50.0);
    let joint = |base, body| {
        let slider = PrismaticJoint::new(base, body).with_slider_axis(axis);
        slider.with_motor(motor)
    };
    assert_reaches(joint, 1.5 * axis, Quat::IDENTITY);
}

#[test]
fn a_driven_ball_joint_reaches_its_target() {
    let target = Quat::from_euler(EulerRot::XYZ, 0.4, -0.9, 1.2);
    for motor in [
        SphericalMotor::position(target, 4.0, 50.0),
        SphericalMotor::spring(target, 40.0, 4.0).with_max_torque(50.0),
    ] {
        let joint = |base, body| SphericalJoint::new(base, body).with_motor(motor);
        assert_reaches(joint, Vec3::ZERO, target);
    }
}
