//! Runs a scene file on Cairn, and prints step times and frames as JSON.

use std::path::PathBuf;
use std::process::ExitCode;

use cairn_scene::{CairnSimulation, Error, run_program};
use cairn_solver::SimdLevel;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Command, arg, value_parser};

const SIMD_LEVELS: [(&str, SimdLevel); 3] = [
    ("baseline", SimdLevel::Baseline),
    ("avx2", SimdLevel::Avx2),
    ("avx512", SimdLevel::Avx512),
];

const AFTER_HELP: &str = r#"A scene file, in m, kg, s and rad, with y up:
  { "steps": 60,
    "shapes": [{ "kind": "sphere", "radius": 0.5 }],
    "bodies": [{ "shape": 0, "position": [0, 3, 0] }] }

With "dimensions": 2, vectors have two numbers, a body has an "angle", and shapes are
such as "circle" and "rectangle". The output keeps its form, in the plane z = 0.

The output has the time of each step in ms, and each recorded frame. In a frame, a
body is 13 numbers: position (3), rotation (4), velocity (3), angular velocity (3).
The frames are the same for every thread count and SIMD level."#;

fn main() -> ExitCode {
    let arguments = command().get_matches();
    let path: &PathBuf = arguments.get_one("SCENE").expect("it is required");
    let threads: u8 = *arguments.get_one("threads").expect("it has a default");
    run_program(path, |scene| {
        let mut simulation = CairnSimulation::new(scene)?.with_threads(threads.into())?;
        if let Some(&level) = arguments.get_one("simd") {
            let world = simulation.world_mut();
            let mut settings = world.settings().clone();
            settings.simd = level;
            world.set_settings(settings).map_err(Error::new)?;
        }
        Ok(simulation)
    })
}

fn command() -> Command {
    let version = format!("{} ({})", env!("CARGO_PKG_VERSION"), SimdLevel::detect());
    let levels = PossibleValuesParser::new(SIMD_LEVELS.map(|(name, _)| name));
    Command::new("cairn-run")
        .about("Runs a scene file on the Cairn physics engine, and prints the result as JSON")
        .version(&*version.leak())
        .after_help(AFTER_HELP)
        .arg_required_else_help(true)
        .args([
            arg!(<SCENE> "The scene file").value_parser(value_parser!(PathBuf)),
            arg!(--threads <N> "Threads that work on each step")
                .value_parser(value_parser!(u8).range(1..))
                .default_value("1"),
            arg!(--simd <LEVEL> "The instructions to use; by default, the processor's best")
                .value_parser(levels.try_map(supported_level))
                .ignore_case(true),
        ])
}

fn supported_level(wanted: String) -> Result<SimdLevel, String> {
    let supported = SIMD_LEVELS.iter().filter(|(_, level)| level.is_supported());
    let is_wanted = |(name, _): &&(&str, _)| name.eq_ignore_ascii_case(&wanted);
    let found = supported.clone().find(is_wanted);
    found.map(|&(_, level)| level).ok_or_else(|| {
        let names: Vec<_> = supported.map(|&(name, _)| name).collect();
        format!("this processor lacks it; choose from {}", names.join(", "))
    })
}
