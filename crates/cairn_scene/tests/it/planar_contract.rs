//! What the format lays down for two dimensions, checked against mechanics on every runner.
//!
//! The peers' package includes this file too.

use std::f32::consts::FRAC_PI_2;

use cairn_scene::{BodyKind, BodyState, Joint, JointKind, Quat, Scene, Shape, Vec2, Vec3};

use super::runner::{add, expect};

const GRAVITY: f32 = 9.81;

const DISC: Shape = Shape::Circle { radius: 0.5 };

fn rectangle(x: f32, y: f32) -> Shape {
    let size = Vec2::new(x, y);
    Shape::Rectangle { size }
}

/// The corners of a square of 1 m with its lower left one here.
fn square(x: f32, y: f32) -> Vec<Vec2> {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    corners.map(|corner| corner + Vec2::new(x, y)).into()
}

fn polyline(points: &[[f32; 2]]) -> Shape {
    let points = points.iter().map(|&point| point.into()).collect();
    Shape::Polyline { points }
}

/// Body 0 is a floor with its top at y = 0.
fn on_floor(steps: u32) -> Scene {
    let mut scene = Scene::planar(steps);
    add(&mut scene, rectangle(50.0, 2.0), [0.0, -1.0, 0.0]).kind = BodyKind::Static;
    scene
}

/// Body 1 is an arm that sticks out along x from a joint at the origin. Both bodies start turned,
/// so a mix-up of world and body axes shows. They overlap, so a collision between them shows too.
fn arm_on(kind: JointKind, steps: u32) -> Scene {
    let mut scene = Scene::planar(steps);
    let post = add(&mut scene, rectangle(2.0, 2.0), [0.0; 3]);
    (post.kind, post.angle) = (BodyKind::Static, -2.5);
    add(&mut scene, rectangle(1.0, 2.0), [1.0, 0.0, 0.0]).angle = FRAC_PI_2;
    scene.joints.push(Joint::new(kind, [0, 1], Vec3::ZERO));
    scene
}

fn arm_angle(bodies: &[BodyState]) -> f32 {
    bodies[1].position.truncate().to_angle()
}

#[test]
fn a_free_body_follows_gravity_and_dt_undamped() {
    let mut scene = Scene::planar(50);
    (scene.dt, scene.gravity) = (0.01, Vec3::new(4.0, 0.0, 0.0));
    let body = add(&mut scene, DISC, [0.0; 3]);
    (body.angle, body.velocity, body.angular_velocity) = (0.25, Vec3::Y, Vec3::Z);
    expect(&scene, 0.0, 1e-3, |bodies| {
        bodies[0].velocity.distance(Vec3::new(2.0, 1.0, 0.0))
            + bodies[0].angular_velocity.distance(Vec3::Z)
            + (bodies[0].rotation - Quat::from_rotation_z(0.75)).length()
    });
}

#[test]
fn shapes_rest_at_the_heights_that_their_sizes_and_angles_give() {
    let stadium = Shape::Stadium {
        radius: 0.3,
        length: 1.0,
    };
    let (points, polygons) = (square(1.0, 2.0), vec![square(-2.0, 1.0), square(1.0, 1.0)]);
    for (shape, angle, height) in [
        (DISC, 1.0, 0.5),
        (rectangle(1.4, 2.0), FRAC_PI_2, 0.7),
        (stadium.clone(), FRAC_PI_2, 0.3),
        (stadium, 0.0, 0.8),
        (Shape::Polygon { points }, FRAC_PI_2, -1.0),
        (Shape::Compound { polygons }, 0.0, -1.0),
    ] {
        let mut scene = on_floor(30);
        add(&mut scene, shape, [0.0, height + 0.05, 0.0]).angle = angle;
        expect(&scene, height, 0.01, |bodies| bodies[1].position.y);
    }
}

#[test]
fn every_segment_of_a_polyline_holds_from_outside() {
    let open = polyline(&[[3.0, 0.0], [1.0, 0.0], [-1.0, 0.0], [-3.0, 0.0]]);
    let closed = polyline(&[[0.0, 0.0], [-3.0, 0.0], [0.0, -2.0], [3.0, 0.0], [0.0, 0.0]]);
    for floor in [open, closed] {
        let mut scene = Scene::planar(30);
        add(&mut scene, floor, [0.0; 3]).kind = BodyKind::Static;
        for x in [-2.0, 0.0, 2.0] {
            add(&mut scene, rectangle(1.0, 1.0), [x, 0.6, 0.0]);
        }
        expect(&scene, 0.0, 0.01, |bodies| {
            let errors = bodies[1..].iter().map(|body| (body.position.y - 0.5).abs());
            errors.sum()
        });
    }
}

#[test]
fn friction_is_the_geometric_mean() {
    let line = polyline(&[[25.0, 1.0], [-25.0, 1.0]]);
    for floor in [rectangle(50.0, 2.0), line] {
        let mut scene = on_floor(60);
        (scene.shapes[0], scene.bodies[0].friction) = (floor, 0.9);
        let slab = add(&mut scene, rectangle(2.0, 0.5), [0.0, 0.25, 0.0]);
        (slab.friction, slab.velocity) = (0.1, Vec3::X * 6.0);
        let slowed = 6.0 - 0.3 * GRAVITY;
        expect(&scene, slowed, 0.1, |bodies| bodies[1].velocity.x);
    }
}

#[test]
fn restitution_is_the_larger_and_area_gives_the_mass() {
    let mut scene = Scene::planar(30);
    scene.gravity = Vec3::ZERO;
    let light = add(&mut scene, DISC, [-2.0, 0.0, 0.0]);
    (light.velocity, light.restitution) = (Vec3::X * 4.0, 0.8);
    add(&mut scene, Shape::Circle { radius: 1.0 }, [0.0; 3]).density = 750.0;
    // (1 + e) v m₁ / (m₁ + m₂)
    expect(&scene, 1.8, 0.05, |bodies| bodies[1].velocity.x);
}

#[test]
fn velocity_is_that_of_the_centre_of_mass() {
    let mut scene = Scene::planar(60);
    scene.gravity = Vec3::ZERO;
    let polygons = vec![square(1.0, 0.0), square(1.0, 2.0)];
    add(&mut scene, Shape::Compound { polygons }, [0.0; 3]).angular_velocity = Vec3::Z;
    expect(&scene, 0.0, 1e-3, |bodies| {
        let (state, center) = (bodies[0], Vec3::new(1.5, 1.5, 0.0));
        (state.position + state.rotation * center).distance(center) + state.velocity.length()
    });
}

#[test]
fn each_body_must_be_in_the_mask_of_the_other() {
    let (rests, falls) = (0.0, -GRAVITY / 2.0);
    for (layers, mask, speed) in [(6, 9, rests), (4, 9, falls), (6, 8, falls)] {
        let mut scene = on_floor(30);
        scene.bodies[0].mask = 2;
        let disc = add(&mut scene, DISC, [0.0, 0.5, 0.0]);
        (disc.layers, disc.mask) = (layers, mask);
        expect(&scene, speed, 0.01, |bodies| bodies[1].velocity.y);
    }
}

#[test]
fn a_kinematic_body_keeps_its_velocities_and_a_static_one_ignores_them() {
    for (kind, share) in [(BodyKind::Kinematic, 1.0), (BodyKind::Static, 0.0)] {
        let mut scene = Scene::planar(60);
        let body = add(&mut scene, DISC, [0.0; 3]);
        (body.kind, body.density) = (kind, 0.0);
        (body.velocity, body.angular_velocity) = (Vec3::X, Vec3::Z);
        expect(&scene, 0.0, 1e-3, |bodies| {
            bodies[0].position.distance(Vec3::X * share)
                + bodies[0].velocity.distance(Vec3::X * share)
                + (bodies[0].rotation - Quat::from_rotation_z(share)).length()
        });
    }
}

#[test]
fn a_body_that_has_all_but_stopped_sleeps_only_if_it_may() {
    for (sleep, speed) in [(true, 0.0), (false, 1e-6)] {
        let mut scene = Scene::planar(240);
        (scene.sleep, scene.gravity) = (sleep, Vec3::ZERO);
        add(&mut scene, DISC, [0.0; 3]).velocity = Vec3::X * 1e-6;
        expect(&scene, speed, 1e-9, |bodies| bodies[0].velocity.x);
    }
}

#[test]
fn hinge_limits_are_on_the_second_body_counter_clockwise() {
    for (bodies, stop) in [([0, 1], -0.3), ([1, 0], -0.6)] {
        let mut scene = arm_on(JointKind::hinge(Vec3::Z, Some([-0.3, 0.6])), 120);
        scene.joints[0].bodies = bodies;
        expect(&scene, stop, 0.02, arm_angle);
    }
}

#[test]
fn a_hinge_swings_and_a_fixed_joint_does_not() {
    // After a third of a second, at an angular acceleration of m g r / (I + m r²).
    let swung = -GRAVITY / (5.0 / 12.0 + 1.0) / 18.0;
    let hinge = JointKind::hinge(Vec3::Z, None);
    for (kind, angle) in [(hinge, swung), (JointKind::Fixed, 0.0)] {
        expect(&arm_on(kind, 20), angle, 0.02, arm_angle);
    }
}
