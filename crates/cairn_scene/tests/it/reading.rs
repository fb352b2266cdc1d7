//! Valid files give the right scene, however they were saved.

use cairn_scene::{BodyKind, JointKind, Quat, Scene, Vec3};

const LEAST: &str = r#"{
  "steps": 3,
  "shapes": [{ "kind": "sphere", "radius": 1 }],
  "bodies": [{ "shape": 0 }]
}
"#;

#[test]
fn defaults_are_the_documented_ones() {
    let scene = Scene::from_json(LEAST).unwrap();
    assert_eq!((scene.dt, scene.gravity), (1.0 / 60.0, Vec3::Y * -9.81));
    assert_eq!((scene.sleep, scene.record_every), (true, 0));
    assert_eq!(scene.joints, []);
    let body = &scene.bodies[0];
    assert_eq!(body.kind, BodyKind::Dynamic);
    assert_eq!((body.position, body.rotation), (Vec3::ZERO, Quat::IDENTITY));
    assert_eq!([body.velocity, body.angular_velocity], [Vec3::ZERO; 2]);
    let material = [body.density, body.friction, body.restitution];
    assert_eq!(material, [1000.0, 0.6, 0.0]);
    assert_eq!((body.layers, body.mask), (1, u32::MAX));
}

#[test]
fn dimensions_may_stand_anywhere_and_are_three_unless_stated() {
    let with = |dimensions| LEAST.replace("0 }]", &format!(r#"0 }}], "dimensions": {dimensions}"#));
    assert_eq!(Scene::from_json(with(3)), Scene::from_json(LEAST));
    let planar = Scene::from_json(with(2).replace("sphere", "circle")).unwrap();
    assert!(planar.planar);
    assert_eq!(planar.gravity, Vec3::Y * -9.81);
    assert_eq!(planar.bodies, Scene::from_json(LEAST).unwrap().bodies);
}

#[test]
fn encodings_marks_and_line_ends_read_the_same() {
    let expected = Scene::from_json(LEAST);
    for mark in ["", "\u{feff}"] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = mark.to_owned() + &LEAST.replace('\n', line_end);
            assert_eq!(Scene::from_json(&text), expected);
            for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<_> = text.encode_utf16().flat_map(bytes_of).collect();
                assert_eq!(Scene::from_json(bytes), expected);
            }
        }
    }
}

#[test]
fn what_generators_write_is_understood() {
    let scene = Scene::from_json(
        r#"{
          "joints": [{ "limits": null, "axis": [0, 0, 2], "anchor": [0, 0, 0], "bodies": [1.0, 0], "kind": "hinge" }],
          "bodies": [{ "shape": 0, "kind": "static", "density": 0 }, { "shape": 0.0 }],
          "shapes": [{ "radius": 5E-1, "length": 0, "kind": "capsule" }],
          "steps": 1.2e2, "version": 1.0
        }"#,
    )
    .unwrap();
    assert_eq!((scene.steps, scene.joints[0].bodies), (120, [1, 0]));
    assert_eq!(scene.joints[0].kind, JointKind::hinge(Vec3::Z * 2.0, None));
}

#[test]
fn a_number_is_rounded_once() {
    // Just above the midpoint of 1 and the next `f32`. By way of `f64` it would round down.
    let field = r#""steps": 3, "dt": 1.00000005960464477539062500001"#;
    let scene = Scene::from_json(LEAST.replace(r#""steps": 3"#, field)).unwrap();
    assert_eq!(scene.dt, 1.0_f32.next_up());
}
