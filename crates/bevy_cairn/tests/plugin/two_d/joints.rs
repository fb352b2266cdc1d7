//! Each joint against a closed form.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{assert_at, in_each_unit};
use crate::game::{GRAVITY, assert_near};

#[test]
fn a_pendulum_has_its_period() {
    in_each_unit(|mut game, u| {
        let pivot = vec2(3.0, 5.0);
        let start = pivot + 2.0 * Vec2::from_angle(0.1).rotate(Vec2::NEG_Y);
        let bob = game.put(
            start.into(),
            (RigidBody::Dynamic, Collider::circle(0.05 * u)),
        );
        game.spawn(RevoluteJoint::to_world(bob).with_anchor(pivot * u));
        game.frames((60.0 * 1.25 * TAU * (2.0 / GRAVITY).sqrt()).round() as usize);
        assert_at(game.place(bob), [3.0, 3.0], 0.01);
    });
}

#[test]
fn a_weld_tells_its_load_and_breaks_above_its_strength() {
    in_each_unit(|mut game, u| {
        let beam = game.square([3.0, 1.0], ());
        let weld = FixedJoint::to_world(beam)
            .with_local_anchor1(Vec2::ONE * u)
            .with_local_anchor2(Vec2::NEG_X * 2.0 * u);
        let strength = JointStrength::new(30.0 * u, 30.0 * u * u);
        let joint = game.spawn((weld, JointForces::new(), strength));
        game.frames(20);
        let load = game.get::<JointForces>(joint);
        assert_at(load.force() / u, [0.0, GRAVITY], 0.05);
        assert_near(load.torque() / (u * u), 2.0 * GRAVITY, 0.1);
        game.entity(beam).insert(Mass(2.0));
        let [broken] = game.collect::<JointBroken>(20)[..] else {
            panic!("it breaks once");
        };
        assert_at(broken.point / u, [1.0, 1.0], 0.01);
        assert!((30.0..60.0).contains(&(broken.torque / (u * u))));
        assert!(game.velocity(beam).y < -1.0);
    });
}

#[test]
fn a_pin_has_limits_and_a_motor_which_a_mirror_reverses() {
    for way in [1.0, -1.0] {
        in_each_unit(|mut game, u| {
            let base = game.spawn((
                RigidBody::Static,
                Transform::from_scale(vec3(way, 1.0, 1.0)),
            ));
            let wheel = game.square([0.0, 0.0], AngularInertia(2.0 * u * u));
            let motor = JointMotor::velocity(10.0, u * u);
            game.spawn(
                RevoluteJoint::new(base, wheel)
                    .with_motor(motor)
                    .with_angle_limits(-0.1, 1.0),
            );
            game.frames(60);
            assert_near(game.spin(wheel), 0.5 * way, 0.01);
            game.frames(120);
            assert_near(game.angle(wheel), way, 0.01);
        });
    }
}

#[test]
fn a_pin_s_spring_gives_by_its_stiffness() {
    in_each_unit(|mut game, u| {
        let wheel = game.square([0.0, 0.0], ConstantTorque(2.0 * u * u));
        let spring = JointMotor::spring(0.3, 10.0 * u * u, 2.0 * u * u);
        game.spawn(RevoluteJoint::to_world(wheel).with_motor(spring));
        let soft = game.square([5.0, 0.0], ConstantTorque(2.0 * u * u));
        let give = JointCompliance {
            linear: 0.01,
            angular: 0.1 / (u * u),
        };
        let calm = JointDamping {
            linear: 10.0,
            angular: 2.0 * u * u,
        };
        game.spawn((
            FixedJoint::to_world(soft).with_anchor(Vec2::X * 5.0 * u),
            give,
            calm,
        ));
        game.frames(180);
        assert_near(game.angle(wheel), 0.5, 0.01);
        assert_near(game.angle(soft), 0.2, 0.01);
        assert_near(game.place(soft).y, -0.01 * GRAVITY, 0.002);
    });
}

#[test]
fn a_slider_stops_at_its_limit_and_is_driven_along_its_axis() {
    in_each_unit(|mut game, u| {
        let block = game.square([0.0, 0.0], ());
        let rail = PrismaticJoint::to_world(block)
            .with_slider_axis(vec2(-3.0, 4.0))
            .with_limits(-u, 5.0 * u);
        let joint = game.spawn(rail);
        game.frames(60);
        assert_at(game.place(block), [0.6, -0.8], 0.01);
        game.edit::<PrismaticJoint>(joint).motor =
            Some(JointMotor::position(2.0 * u, 1.5 * u, 100.0 * u));
        game.frames(60);
        assert_at(game.velocity(block), [-0.9, 1.2], 0.01);
        game.frames(120);
        assert_at(game.place(block), [-1.2, 1.6], 0.01);
    });
}

#[test]
fn a_rope_and_a_spring_hang_at_their_lengths() {
    in_each_unit(|mut game, u| {
        let [tied, sprung] = [0.0, 5.0].map(|x| game.square([x, -1.0], ()));
        game.spawn(DistanceJoint::to_world(tied).with_max_length(3.0 * u));
        let spring = SpringJoint::to_world(sprung).with_anchor1(Vec2::X * 5.0 * u);
        game.spawn(
            spring
                .with_rest_length(2.0 * u)
                .with_stiffness(50.0)
                .with_damping(10.0),
        );
        game.frames(180);
        assert_at(game.place(tied), [0.0, -3.0], 0.01);
        assert_at(game.place(sprung), [5.0, -2.0 - GRAVITY / 50.0], 0.01);
    });
}

#[test]
fn gears_turn_at_their_ratio() {
    in_each_unit(|mut game, u| {
        let [first, second] = [0.0, 3.0].map(|x| game.square([x, 0.0], ()));
        game.spawn(
            RevoluteJoint::to_world(first).with_motor(JointMotor::velocity(1.0, f32::INFINITY)),
        );
        game.spawn(RevoluteJoint::to_world(second).with_anchor(Vec2::X * 3.0 * u));
        game.spawn(GearJoint::new(first, second).with_ratio(-2.5));
        game.frames(30);
        assert_near(game.spin(second), -2.5, 0.01);
    });
}

#[test]
fn a_car_sags_on_its_springs_and_rolls_at_its_wheels_speed() {
    in_each_unit(|mut game, u| {
        game.floor();
        let car = game.put(
            [0.0, 1.0],
            (
                RigidBody::Dynamic,
                Collider::rectangle(3.0 * u, 0.4 * u),
                Mass(400.0),
            ),
        );
        let axles = [-1.0, 1.0].map(|x| {
            let wheel = game.put(
                [x, 0.4],
                (RigidBody::Dynamic, Collider::circle(0.4 * u), Mass(20.0)),
            );
            let joint = WheelJoint::new(car, wheel)
                .with_anchor(vec2(x, 0.4) * u)
                .with_spring(2e4, 2e3);
            game.spawn(joint.with_limits(-0.3 * u, 0.3 * u))
        });
        game.frames(180);
        assert_at(game.place(car), [0.0, 1.0 - 400.0 * GRAVITY / 4e4], 0.01);
        for axle in axles {
            game.edit::<WheelJoint>(axle).motor = Some(JointMotor::velocity(-20.0, 300.0 * u * u));
        }
        game.frames(360);
        assert_at(game.velocity(car), [8.0, 0.0], 0.05);
    });
}
