//! Starts a runner program on a scratch file. The peers' package includes this file too.

use std::path::{Path, PathBuf};
use std::process::{self, Command, Output};
use std::sync::atomic::{AtomicU32, Ordering};

use cairn_scene::{Body, BodyState, Report, Scene, Shape};

use super::RUNNERS;

/// A file that is removed when this is dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new(contents: &str) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let name = format!("scene-{}-{count}.json", process::id());
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::write(&path, contents).unwrap();
        Self(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.0);
    }
}

pub fn output(program: &str, contents: &str, arguments: &[&str]) -> Output {
    let file = Scratch::new(contents);
    let mut command = Command::new(program);
    command.arg(&file.0).args(arguments).output().unwrap()
}

/// From each program, on one thread and on two.
pub fn reports(programs: &[&str], scene: &Scene) -> Vec<Report> {
    let report = |program, threads| {
        let output = output(program, &scene.to_json().unwrap(), &["--threads", threads]);
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let both = |&program| [report(program, "1"), report(program, "2")];
    programs.iter().flat_map(both).collect()
}

/// Runs a scene, and hands each runner's last frame to `measure`, which must give `expected`.
#[track_caller]
pub fn expect(scene: &Scene, expected: f32, within: f32, measure: impl Fn(&[BodyState]) -> f32) {
    for report in reports(&RUNNERS, scene) {
        let value = measure(&report.frames.last().unwrap().bodies);
        let engine = report.engine;
        let close = (value - expected).abs() <= within;
        assert!(close, "{engine} gives {value}, not {expected}");
    }
}

/// Adds a body with a shape of its own, and lends it for changes.
pub fn add(scene: &mut Scene, shape: Shape, position: [f32; 3]) -> &mut Body {
    let shape = scene.add_shape(shape);
    let index = scene.add_body(Body::new(shape, position.into()));
    &mut scene.bodies[index]
}
