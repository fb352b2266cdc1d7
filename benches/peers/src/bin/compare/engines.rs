//! How each engine's runner is built and started.
//!
//! Flags are set on each cargo command, never in a config file, so the peers' cannot reach Cairn.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cairn_scene::Report;
use serde_json::Value;

use crate::toolchain::{Toolchain, cargo, text_of};

/// It outranks `RUSTFLAGS` and every config file, even when it is empty.
const RUST_FLAGS_VARIABLE: &str = "CARGO_ENCODED_RUSTFLAGS";

const GAMES: &str = "frames/Cargo.toml";

const PEER_RUST_FLAGS: &str = "-Ctarget-cpu=native";

/// For C and C++. `boxddd-sys` alone builds at `-O2` and leaves Box3D's assertions on, and
/// `oxijolt-sys` turns off Jolt's link-time optimisation. That needs a linker that reads bitcode,
/// which Rust brings only on x86-64 Linux.
const PEER_C_FLAGS: &str = if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
    "-O3 -DNDEBUG -march=native -flto"
} else if cfg!(target_arch = "x86_64") {
    "-O3 -DNDEBUG -march=native"
} else {
    "-O3 -DNDEBUG -mcpu=native"
};

pub struct Engine {
    pub name: &'static str,
    /// Its version and how it was built, for the head of the table.
    pub build: String,
    runner: PathBuf,
    arguments: Vec<String>,
}

impl Engine {
    pub fn run(&self, scene: &Path, threads: u8) -> Result<Report> {
        let mut command = Command::new(&self.runner);
        command.arg(scene).args(&self.arguments);
        let printed = text_of(command.arg(format!("--threads={threads}")))?;
        serde_json::from_str(&printed).context("its output is not a report")
    }
}

/// Cairn first, then the peers.
pub fn build(toolchain: &Toolchain, simd: Option<&str>) -> Result<Vec<Engine>> {
    Ok(vec![
        cairn(simd)?,
        box3d(toolchain)?,
        jolt(toolchain)?,
        rapier(toolchain)?,
    ])
}

/// The three plugins, each in a headless Bevy game. They share one build of Bevy, with no flags.
pub fn build_games() -> Result<Vec<Engine>> {
    let game = |name: &'static str, package: &str, program: &str| -> Result<Engine> {
        let mut command = cargo("build", GAMES);
        command.args(["--release", "--bin", program]);
        let runner = compile(command.env(RUST_FLAGS_VARIABLE, ""))?;
        Ok(Engine {
            name,
            build: format!("{}, `--release` and no flags", version_of(package, GAMES)?),
            runner,
            arguments: Vec::new(),
        })
    };
    Ok(vec![
        game("Cairn", "bevy_cairn", "cairn-game")?,
        game("Avian", "avian3d", "avian-game")?,
        game("bevy_rapier", "bevy_rapier3d", "rapier-game")?,
    ])
}

fn version_of(package: &str, manifest: &str) -> Result<String> {
    let id = text_of(cargo("pkgid", manifest).arg(package))?;
    let version = id.trim().rsplit(['@', '#']).next().unwrap_or_default();
    Ok(format!("{package} {version}"))
}

fn cairn(simd: Option<&str>) -> Result<Engine> {
    let mut command = cargo("build", "../../Cargo.toml");
    command.args(["--release", "--package=cairn_scene", "--bin=cairn-run"]);
    let runner = compile(command.env(RUST_FLAGS_VARIABLE, ""))?;
    let version = text_of(Command::new(&runner).arg("--version"))?;
    let held = simd.map_or_else(String::new, |level| format!(", held to {level}"));
    Ok(Engine {
        name: "Cairn",
        build: format!("{}, `--release` and no flags{held}", version.trim()),
        runner,
        arguments: Vec::from_iter(simd.map(|level| format!("--simd={level}"))),
    })
}

fn box3d(toolchain: &Toolchain) -> Result<Engine> {
    let settings = format!("{}, `{PEER_C_FLAGS}`", toolchain.clang_version);
    peer(toolchain, "Box3D", "boxddd-sys", &settings)
}

fn jolt(toolchain: &Toolchain) -> Result<Engine> {
    let settings = format!("{}, `{PEER_C_FLAGS}`", toolchain.clang_version);
    peer(toolchain, "Jolt", "oxijolt", &settings)
        .context("cannot build Jolt, which needs cmake and the llvm-ar of clang's version")
}

fn rapier(toolchain: &Toolchain) -> Result<Engine> {
    let settings = format!("`parallel` and `simd8`, `{PEER_RUST_FLAGS}`, fat LTO");
    peer(toolchain, "Rapier", "rapier3d", &settings)
}

/// A peer's cargo feature is its name in lower case, and its runner is that with `-run`.
fn peer(toolchain: &Toolchain, name: &'static str, package: &str, how: &str) -> Result<Engine> {
    let feature = name.to_lowercase();
    let mut command = cargo("build", "Cargo.toml");
    command
        .args(["--profile=peer", "--features", &feature])
        .arg(format!("--bin={feature}-run"))
        .env(RUST_FLAGS_VARIABLE, PEER_RUST_FLAGS)
        .env("CC", &toolchain.clang)
        .env("CFLAGS", PEER_C_FLAGS)
        .env("CXX", toolchain.clang_for_cpp())
        .env("CXXFLAGS", PEER_C_FLAGS);
    let runner = compile(&mut command)?;
    Ok(Engine {
        name,
        build: format!("{}, {how}", version_of(package, "Cargo.toml")?),
        runner,
        arguments: Vec::new(),
    })
}

/// Runs a cargo build, and returns the program that it made.
fn compile(build: &mut Command) -> Result<PathBuf> {
    build.arg("--message-format=json-render-diagnostics");
    let messages = text_of(build.stderr(Stdio::inherit()))?;
    let program = messages.lines().find_map(|line| {
        let message: Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    });
    program.context("cargo built no program")
}
