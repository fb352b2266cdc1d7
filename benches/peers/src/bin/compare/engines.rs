//! How each engine's runner is built and started.
//!
//! Flags are set on each cargo command, never in a config file, so the peers' cannot reach Cairn.

mod wasm;

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cairn_scene::Report;
use serde_json::Value;

use crate::toolchain::{Clang, Toolchain, cargo, text_of};

/// It outranks `RUSTFLAGS` and every config file, even when it is empty.
const RUST_FLAGS_VARIABLE: &str = "CARGO_ENCODED_RUSTFLAGS";

const GAMES: &str = "frames/Cargo.toml";

const PEER_RUST_FLAGS: &str = "-Ctarget-cpu=native";

/// For C and C++. Left alone, `boxdd-sys` and `boxddd-sys` build at `-O2` with assertions on, and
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
        command.args(&self.arguments).arg(scene);
        let printed = text_of(command.arg(format!("--threads={threads}")))?;
        serde_json::from_str(&printed).context("its output is not a report")
    }
}

/// Makes the engines for a comparison.
pub struct Builder<'a> {
    pub toolchain: &'a Toolchain,
    /// A folder of runners, each of which is used in place of a build.
    pub prebuilt: Option<&'a Path>,
}

impl Builder<'_> {
    /// Cairn first, then the peers.
    pub fn engines(&self, planar: bool, simd: Option<&str>) -> Result<Vec<Engine>> {
        let mut cairn = self.engine("Cairn", "cairn-run", cairn)?;
        if let Some(level) = simd {
            cairn.build += &format!(", held to {level}");
            cairn.arguments.push(format!("--simd={level}"));
        }
        let in_c = |package| move |program: &str| c_peer(self.toolchain, package, program);
        let rapier = |package| move |program: &str| rapier(package, program);
        Ok(match planar {
            true => vec![
                cairn,
                self.engine("Box2D", "box2d-run", |program| {
                    box2d(self.toolchain, program)
                })?,
                self.engine("Rapier 2D", "rapier2d-run", rapier("rapier2d"))?,
            ],
            false => vec![
                cairn,
                self.engine("Box3D", "box3d-run", in_c("boxddd-sys"))?,
                self.engine("Jolt", "jolt-run", in_c("oxijolt"))
                    .context("Jolt needs cmake and the llvm-ar of clang's version")?,
                self.engine("Rapier", "rapier-run", rapier("rapier3d"))?,
            ],
        })
    }

    /// The plugins, each in a headless Bevy game. They share one build of Bevy, with no flags.
    pub fn games(&self, planar: bool) -> Result<Vec<Engine>> {
        let games: &[_] = match planar {
            true => &[
                ("Cairn", "bevy_cairn", "cairn2d-game"),
                ("Avian 2D", "avian2d", "avian2d-game"),
            ],
            false => &[
                ("Cairn", "bevy_cairn", "cairn-game"),
                ("Avian", "avian3d", "avian-game"),
                ("bevy_rapier", "bevy_rapier3d", "rapier-game"),
            ],
        };
        let features = if planar { "2d" } else { "3d" };
        let engine = |&(name, package, program)| {
            self.engine(name, program, |program| game(package, program, features))
        };
        games.iter().map(engine).collect()
    }

    fn engine(
        &self,
        name: &'static str,
        program: &str,
        build: impl FnOnce(&str) -> Result<Built>,
    ) -> Result<Engine> {
        let file = format!("{program}{}", env::consts::EXE_SUFFIX);
        let (runner, build) = match self.prebuilt.map(|folder| folder.join(file)) {
            Some(runner) if runner.is_file() => {
                let build = format!("prebuilt, at `{}`", runner.display());
                (runner, build)
            }
            _ => build(program).with_context(|| format!("cannot build {name}"))?,
        };
        Ok(Engine {
            name,
            build,
            runner,
            arguments: Vec::new(),
        })
    }
}

/// A runner, and the words for [`Engine::build`].
type Built = (PathBuf, String);

fn version_of(package: &str, manifest: &str) -> Result<String> {
    let id = text_of(cargo("pkgid", manifest).arg(package))?;
    let version = id.trim().rsplit(['@', '#']).next().unwrap_or_default();
    Ok(format!("{package} {version}"))
}

fn cairn(program: &str) -> Result<Built> {
    let mut command = cargo_build("build", "../../Cargo.toml");
    command.args(["--release", "--package=cairn_scene", "--bin", program]);
    let runner = compile(command.env(RUST_FLAGS_VARIABLE, ""))?;
    let version = text_of(Command::new(&runner).arg("--version"))?;
    Ok((
        runner,
        format!("{}, `--release` and no flags", version.trim()),
    ))
}

fn game(package: &str, program: &str, features: &str) -> Result<Built> {
    let mut command = cargo_build("build", GAMES);
    command.args(["--release", "--no-default-features", "--features", features]);
    let runner = compile(
        command
            .args(["--bin", program])
            .env(RUST_FLAGS_VARIABLE, ""),
    )?;
    let version = version_of(package, GAMES)?;
    Ok((runner, format!("{version}, `--release` and no flags")))
}

fn c_peer(toolchain: &Toolchain, package: &str, program: &str) -> Result<Built> {
    let clang = toolchain.clang()?;
    let runner = compile(with_c(&mut peer(program), clang, PEER_C_FLAGS))?;
    let version = version_of(package, "Cargo.toml")?;
    Ok((
        runner,
        format!("{version}, {}, `{PEER_C_FLAGS}`", clang.version),
    ))
}

/// The build script of `boxdd-sys` reads one of its own objects, and fails on bare bitcode.
/// So its objects hold machine code too, and the linker is told to prefer the bitcode.
fn box2d(toolchain: &Toolchain, program: &str) -> Result<Built> {
    let clang = toolchain.clang()?;
    let (mut command, mut flags) = (peer(program), PEER_C_FLAGS.to_owned());
    if flags.contains("-flto") {
        flags += " -ffat-lto-objects";
        command.args(["--", "-Clink-arg=-Wl,--fat-lto-objects"]);
    }
    let runner = compile(with_c(&mut command, clang, &flags))?;
    let version = version_of("boxdd-sys", "Cargo.toml")?;
    Ok((
        runner,
        format!("{version}, `simd-avx2`, {}, `{flags}`", clang.version),
    ))
}

fn rapier(package: &str, program: &str) -> Result<Built> {
    let runner = compile(&mut peer(program))?;
    let version = version_of(package, "Cargo.toml")?;
    let settings = format!("`parallel` and `simd8`, `{PEER_RUST_FLAGS}`, fat LTO");
    Ok((runner, format!("{version}, {settings}")))
}

/// A peer's cargo feature is its runner's name without `-run`.
fn peer(program: &str) -> Command {
    let mut command = cargo_build("rustc", "Cargo.toml");
    command
        .args(["--profile=peer", "--bin", program])
        .args(["--features", program.trim_end_matches("-run")])
        .env(RUST_FLAGS_VARIABLE, PEER_RUST_FLAGS);
    command
}

fn with_c<'a>(command: &'a mut Command, clang: &Clang, flags: &str) -> &'a mut Command {
    command
        .env("CC", &clang.program)
        .env("CFLAGS", flags)
        .env("CXX", clang.for_cpp())
        .env("CXXFLAGS", flags)
}

/// A cargo command that names what it makes, for [`compile`].
fn cargo_build(subcommand: &str, manifest: &str) -> Command {
    let mut command = cargo(subcommand, manifest);
    command.arg("--message-format=json-render-diagnostics");
    command
}

/// Runs a cargo build, and returns the program that it made.
fn compile(build: &mut Command) -> Result<PathBuf> {
    let messages = text_of(build.stderr(Stdio::inherit()))?;
    let program = messages.lines().find_map(|line| {
        let message: Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    });
    program.context("cargo built no program")
}
