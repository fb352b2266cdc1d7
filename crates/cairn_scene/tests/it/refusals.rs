//! Each mistake in a file is refused with its place and its fix.

use cairn_scene::limits::{MAX_FILE_BYTES, MAX_OBJECTS};
use cairn_scene::{Body, JointKind, Quat, Scene, Shape, Vec3};

const VALID: &str = r#"{
  "steps": 10,
  "shapes": [
    { "kind": "sphere", "radius": 0.5 },
    { "kind": "cuboid", "size": [1, 2, 3] },
    { "kind": "capsule", "radius": 0.25, "length": 1 },
    { "kind": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] },
    { "kind": "mesh", "vertices": [[0, 0, 0], [0, 0, 2], [2, 0, 0]], "triangles": [[0, 1, 2]] }
  ],
  "bodies": [
    { "kind": "static", "shape": 0 },
    { "shape": 1, "position": [4, 5, 6] }
  ],
  "joints": [{ "kind": "hinge", "bodies": [0, 1], "anchor": [7, 8, 9], "axis": [0, 3, 0] }]
}"#;

const VALID_PLANAR: &str = r#"{
  "dimensions": 2,
  "steps": 10,
  "shapes": [
    { "kind": "circle", "radius": 0.5 },
    { "kind": "rectangle", "size": [1, 3] },
    { "kind": "capsule", "radius": 0.25, "length": 1 },
    { "kind": "polygon", "points": [[0, 0], [4, 0], [0, 4]] },
    { "kind": "polyline", "points": [[9, 0], [0, 0]] },
    { "kind": "compound", "polygons": [[[0, 0], [6, 0], [0, 6]]] }
  ],
  "bodies": [
    { "kind": "static", "shape": 0 },
    { "shape": 1, "position": [4, 5], "angle": 0.1, "angular_velocity": 0.2 }
  ],
  "joints": [{ "kind": "hinge", "bodies": [0, 1], "anchor": [7, 8] }]
}"#;

#[track_caller]
fn assert_refused(cases: &str) {
    assert_edits_refused(VALID, cases);
}

/// Each line is: text of the valid file | what replaces it | the place named | part of the message.
#[track_caller]
fn assert_edits_refused(valid: &str, cases: &str) {
    Scene::from_json(valid).unwrap();
    for case in cases.trim().lines() {
        let parts: Vec<_> = case.split('|').map(str::trim).collect();
        let [old, new, place, message] = parts[..] else {
            panic!("not a case: {case}");
        };
        assert!(valid.contains(old), "{case}");
        let error = Scene::from_json(valid.replacen(old, new, 1)).expect_err(case);
        assert_eq!(error.place(), place, "{error}");
        assert!(error.to_string().contains(message), "{error}");
        assert!(error.line_and_column().is_some(), "{error}");
    }
}

fn message(contents: impl AsRef<[u8]>) -> String {
    Scene::from_json(contents).unwrap_err().to_string()
}

#[test]
fn a_message_has_line_column_place_and_fix_with_any_line_end() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = VALID.replace('\n', line_end);
        assert_eq!(
            message(text.replace("position", "positon")),
            "line 12, column 19: bodies[1].positon: a body has no such field; \
             did you mean `position`?"
        );
        assert_eq!(
            message(text.replace("[1, 2, 3]", "[1, -2, 3]")),
            "line 5, column 37: shapes[1].size[1]: must be above 0, but is -2"
        );
        assert_eq!(
            message(text.replace("\"static\",", "\"stätic\" ")),
            "line 11, column 25: not valid JSON: expected `,` or `}`"
        );
    }
}

#[test]
fn unknown_repeated_and_missing_fields() {
    assert_refused(
        r#"
        "steps" | "Steps" | Steps | did you mean `steps`?
        "steps" | "title": "", "steps" | title | choose from version, dimensions, steps
        "position" | "angularVelocity" | bodies[1].angularVelocity | `angular_velocity`?
        "position" | "position\u00a0" | bodies[1].position\u{a0} | `position`?
        "kind": "sphere" | "knid": "sphere" | shapes[0].knid | did you mean `kind`?
        "radius": 0.5 | "size": [1, 1, 1] | shapes[0].size | a sphere shape has no such field
        "hinge" | "ball" | joints[0].axis | a ball joint has no such field
        "shape": 1 | "shape": 1, "sh\u0061pe": 1 | bodies[1].shape | column 19: bodies[1].shape: is given twice
        "steps": 10, | | steps | is missing
        "kind": "sphere", | | shapes[0].kind | line 4, column 5: shapes[0].kind: is missing
        , "axis": [0, 3, 0] | | joints[0].axis | is missing
        "sphere" | "cylinder", "height": 1 | shapes[0].kind | choose from sphere, cuboid, capsule
        "static" | "Static" | bodies[0].kind | did you mean `static`?
        "#,
    );
}

#[test]
fn values_of_the_wrong_type() {
    assert_refused(
        r#"
        10 | "10" | steps | but is the text "10"
        10 | 10.5 | steps | must be a whole number
        10 | 10, "sleep": 1 | sleep | must be true or false, but is 1
        0.5 | null | shapes[0].radius | must be a number, but is null
        "static" | 3 | bodies[0].kind | must be a name in quotes
        [4, 5, 6] | [4, 5] | bodies[1].position | must have 3 numbers, but has 2
        [4, 5, 6] | [4, 5, 6, 7] | bodies[1].position | must have 3 numbers, but has 4
        [4, 5, 6] | {"x": 4} | bodies[1].position | a list of 3 numbers, but is an object
        { "kind": "static", "shape": 0 } | ["static", 0] | bodies[0] | but is a list
        "shape": 1 | "shape": 1, "mask": -1 | bodies[1].mask | from 0 to 4294967295
        "shape": 1 | "shape": 1, "mask": 4294967296 | bodies[1].mask | from 0 to 4294967295
        "#,
    );
}

#[test]
fn values_out_of_range() {
    assert_refused(
        r#"
        10 | 0 | steps | must be from 1
        10 | 10000001 | steps | the limit of 10000000
        10 | 10, "dt": 0 | dt | must be from 0.000001 to 10 seconds
        10 | 10, "gravity": [0, -1e39, 0] | gravity[1] | the range of a 32-bit float
        10 | 10000000, "record_every": 1 | record_every | raise it to 2 or more
        0.5 | 1e-50 | shapes[0].radius | must be above 0, but is 0
        0.5 | 1e999 | shapes[0].radius | but is 1e999
        "length": 1 | "length": -1 | shapes[2].length | must be 0 or more
        , [0, 0, 1]] | ] | shapes[3].points | needs 4 or more items, but has 3
        [[0, 1, 2]] | [[0, 1, 3]] | shapes[4].triangles[0][2] | `vertices` has indices from 0 to 2
        "shape": 1 | "shape": 5 | bodies[1].shape | is 5, but `shapes` has indices from 0 to 4
        "shape": 1 | "shape": 1, "density": 0 | bodies[1].density | must be above 0
        "shape": 1 | "shape": 1, "friction": -1 | bodies[1].friction | must be 0 or more
        "shape": 1 | "shape": 1, "restitution": -1 | bodies[1].restitution | must be 0 or more
        "shape": 1 | "shape": 1, "rotation": [0, 0, 0, 0] | bodies[1].rotation | [0, 0, 0, 1]
        "shape": 1 | "shape": 1, "rotation": [0, 0, 0, 1e30] | bodies[1].rotation | length 1e30
        [0, 1] | [0, 2] | joints[0].bodies[1] | `bodies` has indices from 0 to 1
        [0, 1] | [1, 1] | joints[0].bodies | two different bodies
        [0, 3, 0] | [0, 0, 0] | joints[0].axis | cannot be normalised
        [0, 3, 0] | [0, 3, 0], "limits": [1, -1] | joints[0].limits | 1 is above -1
        "#,
    );
}

#[test]
fn a_newer_version_is_named_before_its_unknown_fields() {
    assert_refused(
        r#"
        "steps" | "wind": 3, "version": 3, "steps" | version | of version 3, newer than version 2
        "steps" | "version": 0, "steps" | version | the first version is 1
        "#,
    );
}

#[test]
fn what_belongs_to_the_other_number_of_dimensions() {
    assert_refused(
        r#"
        "sphere" | "circle" | shapes[0].kind | a circle needs `dimensions` to be 2, but it is 3
        "shape": 1 | "shape": 1, "angle": 1 | bodies[1].angle | position, rotation, velocity
        "#,
    );
    assert_edits_refused(
        VALID_PLANAR,
        r#"
        "circle" | "sphere" | shapes[0].kind | a sphere needs `dimensions` to be 3, but it is 2
        "steps" | "gravity": [0, -9, 0], "steps" | gravity | must have 2 numbers, but has 3
        [1, 3] | [1, 3, 1] | shapes[1].size | must have 2 numbers, but has 3
        [4, 5] | [4, 5, 0] | bodies[1].position | must have 2 numbers, but has 3
        "angle" | "rotation" | bodies[1].rotation | position, angle, velocity
        0.2 } | [0, 0, 1] } | bodies[1].angular_velocity | must be a number, but is a list
        "hinge" | "ball" | joints[0].kind | choose from hinge, fixed
        [7, 8] | [7, 8], "axis": [0, 0, 1] | joints[0].axis | a hinge joint has no such field
        "#,
    );
}

#[test]
fn mistakes_in_a_planar_file() {
    assert_edits_refused(
        VALID_PLANAR,
        r#"
        2, | 4, | dimensions | must be 2 or 3, but is 4
        2, | "2d", | dimensions | must be a whole number
        2, | 2, "version": 1, | dimensions | set `version` to 2
        "dimensions" | "dimension" | dimension | did you mean `dimensions`?
        "circle" | "cricle" | shapes[0].kind | did you mean `circle`?
        0.5 | 0 | shapes[0].radius | must be above 0
        [1, 3] | [1, 0] | shapes[1].size[1] | line 6, column 40: shapes[1].size[1]: must be above 0
        "length": 1 | "length": -1 | shapes[2].length | must be 0 or more
        , [0, 4]] | ] | shapes[3].points | needs 3 or more items, but has 2
        [9, 0], | | shapes[4].points | needs 2 or more items, but has 1
        [6, 0], | | shapes[5].polygons[0] | needs 3 or more items, but has 2
        [6, 0] | [6, 1e39] | shapes[5].polygons[0][1][1] | the range of a 32-bit float
        [[[0, 0], [6, 0], [0, 6]]] | [] | shapes[5].polygons | needs 1 or more items
        [7, 8] | [7, 8], "limits": [1, -1] | joints[0].limits | 1 is above -1
        "#,
    );
}

#[test]
fn a_scene_made_in_code_keeps_to_its_dimensions() {
    let refused = |valid: &str, edit: fn(&mut Scene), expected: &str| {
        let mut scene = Scene::from_json(valid).unwrap();
        edit(&mut scene);
        let message = scene.to_json().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    };
    refused(VALID, |s| s.planar = true, "shapes[0]: this sphere has 3");
    refused(VALID, |s| s.bodies[1].angle = 1.0, "bodies[1].angle: ");
    let planar = |edit, expected| refused(VALID_PLANAR, edit, expected);
    planar(|s| s.planar = false, "shapes[0]: this circle has 2");
    planar(|s| s.gravity.z = 1.0, "gravity[2]: must be 0");
    planar(|s| s.bodies[1].position.z = 1.0, "bodies[1].position[2]: ");
    planar(|s| s.bodies[1].velocity.z = 1.0, "bodies[1].velocity[2]: ");
    planar(|s| s.bodies[1].angle = f32::NAN, "bodies[1].angle: ");
    planar(|s| s.bodies[0].rotation = -Quat::IDENTITY, "bodies[0].rot");
    planar(|s| s.bodies[1].angular_velocity.x = 1.0, "bodies[1].angul");
    planar(|s| s.joints[0].anchor.z = 1.0, "joints[0].anchor[2]: ");
    planar(|s| s.joints[0].kind = JointKind::Ball, "joints[0].kind: ");
    planar(
        |s| s.joints[0].kind = JointKind::hinge(Vec3::NEG_Z, None),
        "joints[0].axis: ",
    );
}

#[test]
fn what_other_languages_allow_and_json_does_not() {
    assert_refused(
        r#"
        10, | 10, // ten | | line 2, column 16: not valid JSON: remove the comment
        [4, 5, 6] | [4, 5, 6,] | | remove the comma
        "steps" | 'steps' | | straight double quotes
        "steps" | “steps” | | line 2, column 3: not valid JSON: use straight double quotes
        { | ```json { | | line 1, column 1: not valid JSON: remove the Markdown fence
        0.5 | NaN | | numbers must be finite
        0.5 | .5 | | write numbers like 0.5
        10 | 10, "dt": 1/60 | | write a fraction as a decimal
        10 | 10, "sleep": False | | lower case
        "#,
    );
    assert!(message(&VALID[..100]).contains("ends too soon"));
    assert!(message(" \r\n").contains("the file is empty"));
    assert!(message("[".repeat(100_000) + &"]".repeat(100_000)).contains("but is a list"));
    assert!(message(b"{\n\"\xe9\"}").starts_with("line 2, column 2: this is not UTF-8"));
    assert!(message(b"\xff\xfe{\0}").contains("save the file as UTF-8"));
}

#[test]
fn too_much_is_refused_with_the_limit() {
    let shapes = "0,".repeat(MAX_OBJECTS);
    assert_eq!(
        message(format!(r#"{{"steps": 1, "shapes": [{shapes}0]}}"#)),
        "line 1, column 14: shapes: has 1000001 items, over the limit of 1000000"
    );
    let too_large = message(vec![0; MAX_FILE_BYTES + 1]);
    assert_eq!(too_large, "the file is over the size limit of 256 MiB");
}

#[test]
fn a_scene_made_in_code_is_not_written_unless_valid() {
    let mut scene = Scene::new(1);
    let shape = scene.add_shape(Shape::Sphere { radius: 1.0 });
    scene.add_body(Body::new(shape, Vec3::new(0.0, 0.0, f32::NAN)));
    assert_eq!(
        scene.to_json().unwrap_err().to_string(),
        "bodies[0].position[2]: must be finite, but is NaN"
    );
}
