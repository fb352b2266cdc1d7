//! What the format lays down, checked against mechanics on every runner.
//!
//! The peers' package includes this file too. Its parent module lists the programs in `RUNNERS`.

use std::f32::consts::FRAC_PI_2;

use cairn_scene::{BodyKind, BodyState, Joint, JointKind, Quat, Scene, Shape, Vec3};

use super::RUNNERS;
use super::runner::{add, expect, reports};

const GRAVITY: f32 = 9.81;

fn cuboid(x: f32, y: f32, z: f32) -> Shape {
    let size = Vec3::new(x, y, z);
    Shape::Cuboid { size }
}

const BALL: Shape = Shape::Sphere { radius: 0.5 };

/// Body 0 is a floor with its top at y = 0.
fn on_floor(steps: u32) -> Scene {
    let mut scene = Scene::new(steps);
    add(&mut scene, cuboid(50.0, 2.0, 50.0), [0.0, -1.0, 0.0]).kind = BodyKind::Static;
    scene
}

/// Body 1 is an arm that sticks out along x from a joint at the origin. Both bodies start turned,
/// by quaternions that are not of unit length, so a mix-up of world and body axes shows.
fn arm_on(kind: JointKind, steps: u32) -> Scene {
    let mut scene = Scene::new(steps);
    let post = add(&mut scene, BALL, [0.0; 3]);
    (post.kind, post.rotation) = (BodyKind::Static, Quat::from_xyzw(1.0, 2.0, 3.0, 4.0));
    let arm = add(&mut scene, cuboid(1.0, 1.0, 2.0), [1.0, 0.0, 0.0]);
    arm.rotation = Quat::from_xyzw(0.0, 2.0, 0.0, 2.0);
    scene.joints.push(Joint::new(kind, [0, 1], Vec3::ZERO));
    scene
}

fn arm_angle(bodies: &[BodyState]) -> f32 {
    bodies[1].position.y.atan2(bodies[1].position.x)
}

#[test]
fn frames_come_at_the_interval_and_once_at_the_end() {
    for (every, expected) in [(0, &[6][..]), (3, &[3, 6]), (4, &[4, 6]), (9, &[6])] {
        let mut scene = on_floor(6);
        scene.record_every = every;
        for report in reports(&RUNNERS, &scene) {
            let steps: Vec<_> = report.frames.iter().map(|frame| frame.step).collect();
            assert_eq!((&steps[..], report.step_ms.len()), (expected, 6));
        }
    }
}

#[test]
fn a_free_body_follows_gravity_and_dt_undamped() {
    let mut scene = Scene::new(50);
    (scene.dt, scene.gravity) = (0.01, Vec3::new(4.0, 0.0, 0.0));
    let body = add(&mut scene, BALL, [0.0; 3]);
    (body.velocity, body.angular_velocity) = (Vec3::Y, Vec3::Z);
    expect(&scene, 0.0, 1e-3, |bodies| {
        bodies[0].velocity.distance(Vec3::new(2.0, 1.0, 0.0))
            + bodies[0].angular_velocity.distance(Vec3::Z)
            + (bodies[0].rotation - Quat::from_rotation_z(0.5)).length()
    });
}

#[test]
fn shapes_rest_at_the_heights_that_their_sizes_give() {
    let capsule = Shape::Capsule {
        radius: 0.3,
        length: 1.0,
    };
    let lying = Quat::from_rotation_x(FRAC_PI_2);
    for (shape, rotation, height) in [
        (BALL, lying, 0.5),
        (cuboid(3.0, 2.0, 1.4), lying, 0.7),
        (capsule.clone(), lying, 0.3),
        (capsule, Quat::IDENTITY, 0.8),
    ] {
        let mut scene = on_floor(30);
        add(&mut scene, shape, [0.0, height + 0.05, 0.0]).rotation = rotation;
        expect(&scene, height, 0.01, |bodies| bodies[1].position.y);
    }
}

#[test]
fn friction_is_the_geometric_mean() {
    let mut scene = on_floor(60);
    scene.bodies[0].friction = 0.9;
    let slab = add(&mut scene, cuboid(2.0, 0.5, 2.0), [0.0, 0.25, 0.0]);
    (slab.friction, slab.velocity) = (0.1, Vec3::X * 6.0);
    let slowed = 6.0 - 0.3 * GRAVITY;
    expect(&scene, slowed, 0.1, |bodies| bodies[1].velocity.x);
}

#[test]
fn restitution_is_the_larger_and_density_gives_the_mass() {
    let mut scene = Scene::new(30);
    scene.gravity = Vec3::ZERO;
    let light = add(&mut scene, BALL, [-1.5, 0.0, 0.0]);
    (light.velocity, light.restitution) = (Vec3::X * 4.0, 0.8);
    add(&mut scene, BALL, [0.0; 3]).density = 3000.0;
    // (1 + e) v m₁ / (m₁ + m₂)
    expect(&scene, 1.8, 0.05, |bodies| bodies[1].velocity.x);
}

#[test]
fn each_body_must_be_in_the_mask_of_the_other() {
    let (rests, falls) = (0.0, -GRAVITY / 2.0);
    for (layers, mask, speed) in [(6, 9, rests), (4, 9, falls), (6, 8, falls)] {
        let mut scene = on_floor(30);
        scene.bodies[0].mask = 2;
        let ball = add(&mut scene, BALL, [0.0, 0.5, 0.0]);
        (ball.layers, ball.mask) = (layers, mask);
        expect(&scene, speed, 0.01, |bodies| bodies[1].velocity.y);
    }
}

#[test]
fn a_kinematic_body_keeps_its_velocity_and_a_static_one_ignores_it() {
    for (kind, travel) in [(BodyKind::Kinematic, 1.0), (BodyKind::Static, 0.0)] {
        let mut scene = Scene::new(60);
        let body = add(&mut scene, BALL, [0.0; 3]);
        (body.kind, body.velocity, body.density) = (kind, Vec3::X, 0.0);
        expect(&scene, 0.0, 1e-3, |bodies| {
            let along = Vec3::X * travel;
            bodies[0].position.distance(along) + bodies[0].velocity.distance(along)
        });
    }
}

#[test]
fn a_body_that_has_all_but_stopped_sleeps_only_if_it_may() {
    for (sleep, speed) in [(true, 0.0), (false, 1e-6)] {
        let mut scene = Scene::new(240);
        (scene.sleep, scene.gravity) = (sleep, Vec3::ZERO);
        add(&mut scene, BALL, [0.0; 3]).velocity = Vec3::X * 1e-6;
        expect(&scene, speed, 1e-9, |bodies| bodies[0].velocity.x);
    }
}

#[test]
fn hinge_limits_are_on_the_second_body_about_the_axis() {
    for (axis, stop) in [(2.0, -0.3), (-2.0, -0.6)] {
        let hinge = JointKind::hinge(Vec3::Z * axis, Some([-0.3, 0.6]));
        expect(&arm_on(hinge, 120), stop, 0.02, arm_angle);
    }
}

#[test]
fn joints_leave_free_only_what_their_kind_says() {
    // After a third of a second, at an angular acceleration of m g r / (I + m r²).
    let swung = -GRAVITY / (5.0 / 12.0 + 1.0) / 18.0;
    for (kind, angle) in [
        (JointKind::Ball, swung),
        (JointKind::hinge(Vec3::Z, None), swung),
        (JointKind::hinge(Vec3::NEG_X, None), 0.0),
        (JointKind::hinge(Vec3::Y, None), 0.0),
        (JointKind::Fixed, 0.0),
    ] {
        expect(&arm_on(kind, 20), angle, 0.02, arm_angle);
    }
}
