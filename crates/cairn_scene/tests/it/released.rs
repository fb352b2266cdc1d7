//! A file of each version, as it was first written. They must never be edited.

use cairn_scene::{Body, BodyKind, Joint, JointKind, Quat, Scene, Shape, Vec2, Vec3};

/// Every kind of thing, and each field away from its default.
fn everything() -> Scene {
    let mut scene = Scene::new(90);
    (scene.dt, scene.gravity) = (0.02, Vec3::new(0.5, -9.0, 0.25));
    (scene.sleep, scene.record_every) = (!scene.sleep, 30);
    let points = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    scene.shapes = vec![
        Shape::Mesh {
            vertices: points.clone(),
            triangles: vec![[0, 3, 1]],
        },
        Shape::Cuboid {
            size: Vec3::new(1.0, 2.0, 3.0),
        },
        Shape::Sphere { radius: 0.25 },
        Shape::Capsule {
            radius: 0.125,
            length: 0.75,
        },
        Shape::Hull { points },
    ];
    for shape in 0..5 {
        scene.add_body(Body::new(shape, Vec3::X * 4.0 * shape as f32));
    }
    (scene.bodies[0].kind, scene.bodies[1].kind) = (BodyKind::Static, BodyKind::Kinematic);
    let body = &mut scene.bodies[2];
    body.rotation = Quat::from_xyzw(0.5, 0.5, 0.5, 0.5);
    (body.velocity, body.angular_velocity) = (Vec3::Z, Vec3::Y * 2.0);
    (body.density, body.friction, body.restitution) = (450.0, 0.3, 0.7);
    (body.layers, body.mask) = (2, 5);
    let hinge = JointKind::hinge(Vec3::Z, Some([-0.5, 1.0]));
    for (first, kind) in (1..).zip([JointKind::Ball, hinge, JointKind::Fixed]) {
        let anchor = Vec3::X * (4.0 * first as f32 + 2.0);
        scene
            .joints
            .push(Joint::new(kind, [first, first + 1], anchor));
    }
    scene
}

/// Written by commit f14a5a8.
#[test]
fn a_file_of_version_1_opens_whole() {
    let text = include_str!("../released/version_1.json");
    assert_eq!(Scene::from_json(text), Ok(everything()));
}

#[test]
fn three_dimensions_are_still_written_as_version_1() {
    let kept = include_str!("../released/version_1.json");
    assert!(everything().to_json().unwrap().lines().eq(kept.lines()));
}

fn everything_planar() -> Scene {
    let mut scene = Scene::planar(90);
    (scene.dt, scene.gravity) = (0.02, Vec3::new(0.5, -9.0, 0.0));
    (scene.sleep, scene.record_every) = (!scene.sleep, 30);
    let points = vec![Vec2::ZERO, Vec2::X, Vec2::Y];
    let opposite = vec![Vec2::ZERO, Vec2::new(-1.0, 0.0), Vec2::new(0.0, -1.0)];
    scene.shapes = vec![
        Shape::Polyline {
            points: points.clone(),
        },
        Shape::Rectangle {
            size: Vec2::new(1.0, 2.0),
        },
        Shape::Circle { radius: 0.25 },
        Shape::Stadium {
            radius: 0.125,
            length: 0.75,
        },
        Shape::Polygon {
            points: points.clone(),
        },
        Shape::Compound {
            polygons: vec![points, opposite],
        },
    ];
    for shape in 0..6 {
        scene.add_body(Body::new(shape, Vec3::X * 4.0 * shape as f32));
    }
    (scene.bodies[0].kind, scene.bodies[1].kind) = (BodyKind::Static, BodyKind::Kinematic);
    let body = &mut scene.bodies[2];
    body.angle = 0.3;
    (body.velocity, body.angular_velocity) = (Vec3::Y, Vec3::Z * 2.0);
    (body.density, body.friction, body.restitution) = (450.0, 0.3, 0.7);
    (body.layers, body.mask) = (2, 5);
    let [free, limited] = [None, Some([-0.5, 1.0])].map(|to| JointKind::hinge(Vec3::Z, to));
    for (first, kind) in (1..).zip([free, limited, JointKind::Fixed]) {
        let anchor = Vec3::X * (4.0 * first as f32 + 2.0);
        let joint = Joint::new(kind, [first, first + 1], anchor);
        scene.joints.push(joint);
    }
    scene
}

#[test]
fn a_file_of_version_2_opens_whole_and_is_what_is_written() {
    let kept = include_str!("../released/version_2.json");
    assert_eq!(Scene::from_json(kept), Ok(everything_planar()));
    let written = everything_planar().to_json().unwrap();
    assert!(written.lines().eq(kept.lines()), "{written}");
}
