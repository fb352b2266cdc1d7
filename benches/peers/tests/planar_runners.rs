//! The runners of two dimensions do the work that a scene file asks for.

#[path = "../../../crates/cairn_scene/tests/it/planar_contract.rs"]
mod planar_contract;
#[path = "../../../crates/cairn_scene/tests/it/runner.rs"]
mod runner;

use cairn_scene::{BodyKind, Joint, JointKind, Scene, Shape, Vec2, Vec3};
use runner::{add, output};

const BOX2D: &str = env!("CARGO_BIN_EXE_box2d-run");
const RUNNERS: [&str; 2] = [BOX2D, env!("CARGO_BIN_EXE_rapier2d-run")];

#[track_caller]
fn assert_refuses(program: &str, scene: &Scene, message: &str) {
    let output = output(program, &scene.to_json().unwrap(), &[]);
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(stderr.contains(message), "{stderr}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn three_dimensions_are_refused() {
    for program in RUNNERS {
        assert_refuses(program, &Scene::new(1), "only scenes of 2 dimensions");
    }
}

#[test]
fn what_box2d_cannot_take_is_refused_at_its_place() {
    let polygon = |points| Shape::Polygon { points };
    let polyline = |points| Shape::Polyline { points };
    let arc = |count: u8, step: f32| {
        Vec::from_iter((0..count).map(|k| Vec2::from_angle(step * f32::from(k))))
    };
    for (shape, message) in [
        (polygon(arc(9, 0.6)), "shapes[0]: Box2D needs 3 to 8"),
        (polyline(arc(3, 0.001)), "shapes[0]: Box2D needs a polyline"),
        (polyline(arc(3, 0.6)), "bodies[0]: Box2D gives"),
        (polygon(arc(8, 0.6)), "joints[0]: Box2D takes limits"),
    ] {
        let mut scene = Scene::planar(1);
        add(&mut scene, shape, [0.0; 3]);
        add(&mut scene, Shape::Circle { radius: 1.0 }, [0.0; 3]).kind = BodyKind::Static;
        let hinge = JointKind::hinge(Vec3::Z, Some([-4.0, 0.0]));
        scene.joints.push(Joint::new(hinge, [0, 1], Vec3::ZERO));
        assert_refuses(BOX2D, &scene, message);
    }
}
