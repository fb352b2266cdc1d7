//! What the programs here share: a runner's arguments, joint frames in body axes, parts of scenes, and tables.

pub mod figure;
pub mod level;
pub mod markdown;
pub mod planar;
#[cfg(feature = "rapier")]
pub mod rapier;

use std::path::PathBuf;
use std::process::ExitCode;

use cairn_scene::{Error, Joint, Quat, Scene, Simulation, Vec3};
use clap::Parser;

/// Runs a scene file on another engine, and prints step times and frames as cairn-run does.
#[derive(Parser)]
struct Arguments {
    /// The scene file.
    scene: PathBuf,
    /// Threads that work on each step, the main one included.
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
}

/// The whole of a runner, given how to load a scene for a number of threads.
pub fn runner<S: Simulation>(build: impl FnOnce(&Scene, u8) -> Result<S, Error>) -> ExitCode {
    let arguments = Arguments::parse();
    cairn_scene::run_program(&arguments.scene, |scene| build(scene, arguments.threads))
}

/// The whole of a runner in wasm, which has no files: from a scene file's contents to its report, as JSON.
pub fn report_of<S: Simulation>(
    file: &[u8],
    build: impl FnOnce(&Scene) -> Result<S, Error>,
) -> Result<String, Error> {
    let scene = Scene::from_json(file)?;
    let report = scene.run(&mut build(&scene)?, |_| {})?;
    serde_json::to_string(&report).map_err(Error::new)
}

/// A joint's anchor and basis in the axes of each of its bodies.
/// `hinge_axis` is the axis of the basis that the engine turns a hinge about.
pub fn local_frames(scene: &Scene, joint: &Joint, hinge_axis: Vec3) -> [(Vec3, Quat); 2] {
    joint.bodies.map(|index| {
        let body = &scene.bodies[index];
        let to_local = body.orientation().normalize().conjugate();
        let basis = (to_local * joint.basis(hinge_axis)).normalize();
        (to_local * (joint.anchor - body.position), basis)
    })
}
