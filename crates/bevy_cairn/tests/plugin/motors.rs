//! Motors on joints.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::game::*;

/// The angle in degrees at which a motor leaves a hinge that is limited to three quarters of a turn.
fn final_angle(motor: JointMotor) -> f32 {
    let mut game = Game::new();
    let arm = game.spawn(cube(1.0, 0.0, 0.0));
    let hinge = RevoluteJoint::to_world(arm).with_anchor(Vec3::ZERO);
    let hinge = hinge.with_angle_limits(0.0, 270_f32.to_radians());
    let joint = game.spawn(hinge.with_motor(motor));
    game.frames(240);
    let angle = game.joint(joint).angle;
    assert_at(
        game.position(arm),
        Vec2::from_angle(angle).extend(0.0),
        0.01,
    );
    angle.to_degrees()
}

#[test]
fn a_hinge_is_driven_and_servoed_to_wide_angles() {
    assert_near(final_angle(JointMotor::velocity(2.0, 100.0)), 270.0, 1.0);
    for target in [90.0_f32, 135.0] {
        let servo = JointMotor::position(target.to_radians(), 2.0, 100.0);
        assert_near(final_angle(servo), target, 1.0);
    }
}

/// A 1 kg cube on a vertical slider, and that slider.
fn lift(game: &mut Game, motor: JointMotor) -> [Entity; 2] {
    let cube = game.spawn(cube(0.0, 0.0, 0.0));
    let slider = PrismaticJoint::to_world(cube).with_slider_axis(Vec3::Y);
    [cube, game.spawn(slider.with_motor(motor))]
}

#[test]
fn a_motor_gives_no_more_than_its_cap() {
    for motor in [
        JointMotor::velocity(1.0, 6.0),
        JointMotor::position(1.0, 1.0, 6.0),
        JointMotor::spring(1.0, 500.0, 0.0).with_max_force(6.0),
    ] {
        let mut game = Game::new();
        let [cube, joint] = lift(&mut game, motor);
        game.frames(60);
        assert_near(game.velocity(cube).y, 6.0 - GRAVITY, 0.02);
        assert_near(game.joint(joint).force.y, 6.0, 0.02);
    }
}

#[test]
fn a_motor_that_changes_in_every_frame_keeps_its_load() {
    let mut game = Game::new();
    let [cube, joint] = lift(&mut game, JointMotor::velocity(0.0, 100.0));
    game.frames(10);
    for frame in 1..=120 {
        // 1 m/s².
        let speed = frame as f32 / 60.0;
        game.edit::<PrismaticJoint>(joint).motor = Some(JointMotor::velocity(speed, 100.0));
        game.frames(1);
        assert_near(game.velocity(cube).y, speed, 0.001);
        assert_near(game.joint(joint).force.y, GRAVITY + 1.0, 0.05);
    }
}

#[test]
fn a_new_target_wakes_a_winch() {
    let mut game = Game::new();
    let load = game.spawn(cube(0.0, -3.0, 0.0));
    let joint = game.spawn(DistanceJoint::to_world(load).with_max_length(3.0));
    game.frames(120);
    assert!(game.is_asleep(load));
    game.edit::<DistanceJoint>(joint).motor = Some(JointMotor::position(1.0, 2.0, 100.0));
    game.frames(120);
    assert_at(game.position(load), Vec3::NEG_Y, 0.005);
}
