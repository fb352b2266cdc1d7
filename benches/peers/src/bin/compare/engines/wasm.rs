//! Cairn and Rapier as wasm with SIMD, under Node.

use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::{Builder, Engine, RUST_FLAGS_VARIABLE, cargo_build, compile, version_of};
use crate::toolchain::{cargo, text_of};

const TARGET: &str = "wasm32-unknown-unknown";

const RUST_FLAGS: &str = "-Ctarget-feature=+simd128";

/// V8 optimises all of a module before it runs. Left alone it starts with quick, slow code,
/// and a short scene would time its compilers.
const NODE_FLAGS: [&str; 2] = ["--no-liftoff", "--no-wasm-lazy-compilation"];

const SCRIPT: &str = "require(process.argv[1]).run(fs.readFileSync(process.argv[2]))";

impl Builder<'_> {
    /// Cairn first, then Rapier, each with the profile that it has in the native comparison.
    pub fn in_wasm(&self) -> Result<Vec<Engine>> {
        let node = text_of(Command::new("node").arg("--version")).context("--wasm needs Node")?;
        let engine = |name, package, program, profile, settings| {
            let script = self.module(program, profile).with_context(|| {
                format!("cannot build {name}; is the target there? `rustup target add {TARGET}`")
            })?;
            let (version, node) = (version_of(package, "Cargo.toml")?, node.trim());
            let arguments = NODE_FLAGS.into_iter().chain(["--print", SCRIPT, &script]);
            Ok(Engine {
                name,
                build: format!("{version}, {settings}, `{RUST_FLAGS}`, Node {node}"),
                runner: "node".into(),
                arguments: arguments.map(str::to_owned).collect(),
            })
        };
        [
            engine("Cairn", "cairn_solver", "cairn-wasm", "release", "no LTO"),
            engine("Rapier", "rapier3d", "rapier-wasm", "peer", "fat LTO"),
        ]
        .into_iter()
        .collect()
    }

    /// Builds a runner, whose cargo feature has its name, and returns the script that loads it.
    fn module(&self, program: &str, profile: &str) -> Result<String> {
        let module = compile(
            cargo_build("build", "Cargo.toml")
                .args(["--profile", profile, "--target", TARGET])
                .args(["--bin", program, "--features", program])
                .env(RUST_FLAGS_VARIABLE, RUST_FLAGS),
        )?;
        let folder = self.toolchain.target.join("node");
        let mut bind = cargo("run", "../../web/Cargo.toml");
        bind.args(["--", "bind-for-node"]).args([&module, &folder]);
        text_of(bind.stderr(Stdio::inherit()))?;
        Ok(folder.join(format!("{program}.js")).display().to_string())
    }
}
