//! Sleep comes to what has stopped, and to nothing else.

use cairn_4d::{Bivector, BodyId, JointDef, JointKind, Motor, Shape, Vec4, World};

use crate::support::*;

/// With sleep on and no gravity.
fn lone_block() -> (World, BodyId) {
    let mut world = World::new();
    tune(&mut world, |settings| settings.gravity = Vec4::ZERO);
    let block = world.add_body(&solid(Shape::tesseract(Vec4::splat(0.4)), 0.6));
    (world, block.unwrap())
}

/// A hinge's angle after ten seconds, and whether its arm then sleeps.
fn driven_by(motor: Motor) -> (f32, bool) {
    let (mut world, arm) = lone_block();
    let hinge = JointDef::new(JointKind::Hinge(Some(motor)), BodyId::WORLD, arm);
    let hinge = world.add_joint(&hinge).unwrap();
    run(&mut world, 10.0);
    let angle = world.joint(hinge).unwrap().angles[0];
    (angle, state(&world, arm).sleeping)
}

#[test]
fn a_slow_motor_keeps_turning() {
    for speed in [0.1, 0.001] {
        let (angle, _) = driven_by(Motor::velocity(speed, 10.0));
        assert_within(angle, 10.0 * speed, 0.01);
    }
}

#[test]
fn a_slow_servo_sleeps_once_it_has_arrived() {
    let (angle, is_asleep) = driven_by(Motor::position(0.3, 0.05, 10.0));
    assert_within(angle, 0.3, 0.01);
    assert!(is_asleep);
}

#[test]
fn a_slow_drift_goes_on() {
    let (mut world, block) = lone_block();
    let drift = Vec4::W * 0.04;
    world.set_velocity(block, drift, Bivector::ZERO).unwrap();
    run(&mut world, 10.0);
    assert_within(state(&world, block).position.w, 0.4, 0.01);
}

#[test]
fn a_slow_turn_goes_on() {
    let (mut world, block) = lone_block();
    let spin = Bivector::XW * 0.04;
    world.set_velocity(block, Vec4::ZERO, spin).unwrap();
    run(&mut world, 10.0);
    assert_within(
        state(&world, block).rotation.to_plane_angles().xw,
        0.4,
        0.01,
    );
}

#[test]
fn a_faint_force_gathers_speed() {
    let (mut world, block) = lone_block();
    let force = Vec4::W * 1e-5;
    world.set_load(block, force, Bivector::ZERO).unwrap();
    run(&mut world, 10.0);
    assert_within(state(&world, block).linear_velocity.w, 1e-4, 0.01);
}

#[test]
fn a_body_that_floats_still_sleeps() {
    let (mut world, block) = lone_block();
    run(&mut world, 0.6);
    assert!(state(&world, block).sleeping);
}
