//! The peers' runners do the work that a scene file asks for.

#[path = "../../../crates/cairn_scene/tests/it/contract.rs"]
mod contract;
#[path = "../../../crates/cairn_scene/tests/it/runner.rs"]
mod runner;

use std::f32::consts::FRAC_PI_6;

use cairn_scene::{BodyKind, Joint, JointKind, Scene, Shape, Vec3};
use runner::{add, expect};

const RUNNERS: [&str; 3] = [
    env!("CARGO_BIN_EXE_box3d-run"),
    env!("CARGO_BIN_EXE_jolt-run"),
    env!("CARGO_BIN_EXE_rapier-run"),
];

/// A cube from (1, 1, 1) to (2, 2, 2), so that its origin is not its centre of mass.
fn offset_hull() -> Shape {
    let corner = |bits: u8| Vec3::from([0, 1, 2].map(|axis| f32::from(1 + (bits >> axis & 1))));
    let points = (0..8).map(corner).collect();
    Shape::Hull { points }
}

#[test]
fn a_hull_rests_on_a_mesh() {
    let mut scene = Scene::new(60);
    let corners = [[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]];
    let floor = Shape::Mesh {
        vertices: corners.map(Vec3::from).into(),
        triangles: vec![[0, 1, 2]],
    };
    add(&mut scene, floor, [0.0; 3]).kind = BodyKind::Static;
    add(&mut scene, offset_hull(), [0.0, -0.9, 0.0]);
    expect(&scene, -1.0, 0.01, |bodies| bodies[1].position.y);
}

#[test]
fn velocity_is_that_of_the_centre_of_mass() {
    let mut scene = Scene::new(60);
    scene.gravity = Vec3::ZERO;
    add(&mut scene, offset_hull(), [0.0; 3]).angular_velocity = Vec3::Y;
    expect(&scene, 0.0, 1e-3, |bodies| {
        let (state, center) = (bodies[0], Vec3::splat(1.5));
        (state.position + state.rotation * center).distance(center) + state.velocity.length()
    });
}

#[test]
fn a_joint_stops_collisions_only_between_its_own_two_bodies() {
    // Body 2 is hinged to the floor and swings into it, or to a post on the floor and rests.
    for (joined_to, height) in [(0, -0.5), (1, 0.5)] {
        let mut scene = Scene::new(60);
        let size = Vec3::new(9.0, 1.0, 9.0);
        add(&mut scene, Shape::Cuboid { size }, [0.0, -0.5, 0.0]).kind = BodyKind::Static;
        add(&mut scene, Shape::Sphere { radius: 0.5 }, [0.0, 0.5, 0.0]);
        add(&mut scene, Shape::Sphere { radius: 0.5 }, [2.0, 0.5, 0.0]);
        let pivot = Vec3::Y * 0.5;
        let hinge = JointKind::hinge(Vec3::Z, Some([-FRAC_PI_6, 0.1]));
        scene.joints = vec![
            Joint::new(JointKind::Fixed, [0, 1], pivot),
            Joint::new(hinge, [joined_to, 2], pivot),
        ];
        expect(&scene, height, 0.2, |bodies| bodies[2].position.y);
    }
}
