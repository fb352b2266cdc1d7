//! `cairn-run`, as a user starts it.

use std::io::Read;
use std::process::{Command, Output, Stdio};

use cairn_scene::Scene;
use cairn_solver::SimdLevel;

use crate::CAIRN_RUN;
use crate::runner::{Scratch, output};
use crate::samples::sample;

fn command() -> Command {
    Command::new(CAIRN_RUN)
}

fn cairn_run(contents: &str, arguments: &[&str]) -> Output {
    output(CAIRN_RUN, contents, arguments)
}

/// The report, less its times.
fn frames(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    assert_eq!(output.stderr, b"");
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.starts_with(r#"{"engine":"cairn","step_ms":["#));
    report.split_once(r#""frames":"#).unwrap().1.to_owned()
}

#[track_caller]
fn assert_fails(output: Output, status: i32, message: &str) {
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(stderr.contains(message), "{stderr}");
    assert_eq!(output.status.code(), Some(status));
    assert_eq!(output.stdout, b"");
}

fn with_shape(shape: &str) -> String {
    format!(r#"{{ "steps": 1, "shapes": [{shape}], "bodies": [{{ "shape": 0 }}] }}"#)
}

#[test]
fn every_thread_count_and_supported_level_prints_the_same_frames() {
    assert_same_frames(&sample("wrecking_ball").to_json().unwrap());
    assert_same_frames(include_str!("../released/version_2.json"));
}

fn assert_same_frames(scene: &str) {
    let expected = frames(cairn_run(scene, &[]));
    assert!(!expected.contains("null"), "{expected}");
    assert_eq!(frames(cairn_run(scene, &["--threads", "3"])), expected);
    for (name, level) in [
        ("baseline", SimdLevel::Baseline),
        ("avx2", SimdLevel::Avx2),
        ("avx512", SimdLevel::Avx512),
    ] {
        let output = cairn_run(scene, &["--simd", name]);
        if level.is_supported() {
            assert_eq!(frames(output), expected);
        } else {
            assert_fails(output, 2, "this processor lacks it; choose from baseline");
        }
    }
}

#[test]
fn what_cairn_cannot_simulate_is_refused_at_its_place() {
    let points = "[[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]";
    let hull = format!(r#"{{ "kind": "hull", "points": {points} }}"#);
    let mesh = format!(r#"{{ "kind": "mesh", "vertices": {points}, "triangles": [[0, 1, 2]] }}"#);
    for (shape, message) in [
        (
            hull.as_str(),
            "shapes[0]: a hull's points must enclose a volume",
        ),
        (
            mesh.as_str(),
            "bodies[0]: a dynamic body's shape must be a solid",
        ),
        (r#"{ "kind": "sphere", "radius": 1e9 }"#, "shapes[0]: "),
    ] {
        assert_fails(cairn_run(&with_shape(shape), &[]), 1, message);
    }
}

#[test]
fn what_cairn_cannot_simulate_in_the_plane_is_refused_at_its_place() {
    let (fair, line) = ("[[0, 0], [1, 0], [0, 1]]", "[[0, 0], [1, 0], [2, 0]]");
    let polygons = format!("[{fair}, {line}]");
    for (kind, field, value, message) in [
        ("polygon", "points", line, "shapes[0]: "),
        ("polyline", "points", "[[1, 1], [1, 1]]", "shapes[0]: "),
        ("polyline", "points", fair, "bodies[0]: "),
        ("compound", "polygons", &polygons, "shapes[0].polygons[1]: "),
    ] {
        let scene = with_shape(&format!(r#"{{ "kind": "{kind}", "{field}": {value} }}"#));
        let planar = scene.replacen('{', r#"{ "dimensions": 2,"#, 1);
        assert_fails(cairn_run(&planar, &[]), 1, message);
    }
}

#[test]
fn a_bad_file_gives_status_1_and_a_bad_argument_2() {
    let misspelt = with_shape(r#"{ "kind": "sphere", "raduis": 1 }"#);
    assert_fails(cairn_run(&misspelt, &[]), 1, "column 46: shapes[0].raduis");
    let absent = command().arg("absent.json").output().unwrap();
    assert_fails(absent, 1, "error: absent.json: cannot read the file");
    assert_fails(cairn_run("", &["--threads", "0"]), 2, "--threads");
    assert_fails(cairn_run("", &["--simd", "mmx"]), 2, "baseline, avx2");
}

#[test]
fn the_scene_in_the_help_runs() {
    let help = command().arg("--help").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let scene = &help[help.find('{').unwrap()..=help.rfind('}').unwrap()];
    assert!(frames(cairn_run(scene, &[])).starts_with(r#"[{"step":60,"bodies":[[0.0,-1.9"#));
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    // The times alone are more than a pipe holds.
    let file = Scratch::new(&Scene::new(50_000).to_json().unwrap());
    let mut command = command();
    let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.arg(&file.0).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(output.stderr, b"");
}

#[test]
fn a_restitution_above_one_is_refused_with_its_body() {
    let bouncy = |restitution: &str| {
        let body = format!(r#""shape": 0, "restitution": {restitution}"#);
        with_shape(r#"{ "kind": "sphere", "radius": 1 }"#).replace(r#""shape": 0"#, &body)
    };
    frames(cairn_run(&bouncy("1"), &[]));
    assert_fails(
        cairn_run(&bouncy("1.5"), &[]),
        1,
        "bodies[0]: restitution must be",
    );
}
