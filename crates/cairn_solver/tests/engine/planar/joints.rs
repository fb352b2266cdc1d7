//! Each kind of joint against a closed form, in both solvers.

use core::f32::consts::TAU;

use super::{at, disc, pin, spin, square, under};
use crate::support::*;

/// Runs `check` on a body at (1, 0) that each solver holds.
fn with_each_solver(gravity: Vec3, collider: Collider, check: impl Fn(&mut World, BodyId)) {
    for solver in [SolverChoice::Iterative, SolverChoice::Direct] {
        let mut world = under(gravity);
        let body = add_with(
            &mut world,
            collider.clone(),
            at(1.0, 0.0),
            Dynamics::default().with_solver(solver),
        );
        check(&mut world, body);
        assert_eq!(
            world.is_solved_directly(body),
            solver == SolverChoice::Direct
        );
    }
}

#[test]
fn a_pendulum_has_its_period() {
    with_each_solver(Vec3::X * G, disc(), |world, bob| {
        pin(world, JointKind::hinge(), [BodyId::WORLD, bob], Vec3::ZERO);
        world
            .set_velocity(bob, Vec3::Y * 0.1, Vec3::Z * 0.1)
            .unwrap();
        run(world, 180);
        let rate = (G / 1.125).sqrt();
        assert_near(
            position(world, bob).y,
            0.1 / rate * (3.0 * rate).sin(),
            0.001,
        );
    });
}

#[test]
fn a_hinge_stops_at_its_limit_and_reports_the_torque() {
    with_each_solver(Vec3::NEG_Y * G, square(), |world, body| {
        let joint = pin(
            world,
            JointKind::limited_hinge(-0.5, 0.2),
            [BodyId::WORLD, body],
            Vec3::ZERO,
        );
        run(world, 120);
        let state = world.joint(joint).unwrap();
        assert_near(state.angle, -0.5, 0.01);
        assert_at(state.force, Vec3::Y * G, 0.05);
        assert_at(state.torque, Vec3::Z * G * 0.5f32.cos(), 0.1);
    });
}

#[test]
fn a_motor_is_as_strong_as_it_may_be_and_counts_turns() {
    with_each_solver(Vec3::ZERO, square(), |world, body| {
        let motor = Axis::FREE.with_motor(Motor::velocity(12.0, 1.0));
        let joint = pin(
            world,
            JointKind::Hinge(motor),
            [BodyId::WORLD, body],
            at(1.0, 0.0),
        );
        run(world, 60);
        assert_near(spin(world, body), 6.0, 0.02);
        run(world, 120);
        assert_near(world.joint(joint).unwrap().angle, 24.0, 0.1);
    });
}

#[test]
fn a_slider_runs_along_its_axis_to_its_stop() {
    with_each_solver(Vec3::NEG_Y * G, square(), |world, body| {
        let (kind, axis) = (JointKind::Slider(Axis::limited(-1.0, 5.0)), at(0.6, -0.8));
        join(world, kind, [BodyId::WORLD, body], at(1.0, 0.5), axis);
        run(world, 30);
        assert_at(velocity(world, body), axis * 0.4 * G, 0.02);
        run(world, 90);
        assert_at(position(world, body), at(1.0, 0.0) + axis * 5.0, 0.01);
    });
}

#[test]
fn a_rod_and_a_weld_hold_and_a_weak_weld_breaks() {
    with_each_solver(Vec3::NEG_Y * G, square(), |world, body| {
        let rod = world
            .add_joint(&JointDef::new(JointKind::rod(1.0), BodyId::WORLD, body))
            .unwrap();
        assert!(
            worst(world, 1.0, 60.0, |world| (position(world, body).length()
                - 1.0)
                .abs())
                < 0.005
        );
        world.remove_joint(rod).unwrap();
        world.set_pose(body, Vec3::ZERO, Quat::IDENTITY).unwrap();
        world.set_velocity(body, Vec3::ZERO, Vec3::ZERO).unwrap();
        let weld = JointDef::new(JointKind::Fixed, BodyId::WORLD, body);
        world
            .add_joint(&weld.with_strength(f32::INFINITY, 5.0))
            .unwrap();
        world.push(body, Push::Torque(Vec3::Z * 4.0)).unwrap();
        run(world, 30);
        assert_at(position(world, body), Vec3::ZERO, 0.002);
        world.push(body, Push::Torque(Vec3::Z * 8.0)).unwrap();
        run(world, 1);
        assert_eq!(world.broken_joints().len(), 1);
    });
}

#[test]
fn a_wheel_bobs_on_its_spring_while_it_is_driven() {
    with_each_solver(Vec3::NEG_Y * G, square(), |world, wheel| {
        let spring = Axis::FREE.with_motor(Motor::spring(0.0, TAU * TAU, 6.0));
        let drive = Axis::FREE.with_motor(Motor::velocity(-5.0, 10.0));
        let kind = JointKind::generic(
            [Axis::LOCKED, spring, Axis::LOCKED],
            [Axis::LOCKED, Axis::LOCKED, drive],
        );
        pin(world, kind, [BodyId::WORLD, wheel], at(1.0, 0.0));
        run(world, 180);
        assert_at(position(world, wheel), at(1.0, -G / (TAU * TAU)), 0.002);
        assert_near(spin(world, wheel), -5.0, 0.001);
    });
}

#[test]
fn gears_and_racks_keep_their_ratios() {
    with_each_solver(Vec3::ZERO, disc(), |world, first| {
        let second = add(world, disc(), at(3.0, 0.0));
        let drive = JointKind::Hinge(Axis::FREE.with_motor(Motor::velocity(1.0, 100.0)));
        pin(world, drive, [BodyId::WORLD, first], at(1.0, 0.0));
        pin(world, JointKind::Gear(-2.0), [first, second], Vec3::ZERO);
        let rolling = JointRow::new(Vec3::X, Vec3::Z * 0.5);
        pin(
            world,
            JointKind::Custom([rolling].into()),
            [BodyId::WORLD, second],
            at(3.0, 0.0),
        );
        run(world, 120);
        assert_near(spin(world, second), -2.0, 0.01);
        assert_at(velocity(world, second), Vec3::X, 0.01);
    });
}
