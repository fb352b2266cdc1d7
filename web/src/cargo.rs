//! Compiles programs of the main workspace to wasm.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const TARGET: &str = "wasm32-unknown-unknown";

/// The root of the main workspace.
pub fn root() -> &'static Path {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    own.parent().expect("this package is in the repository")
}

/// The main workspace's build folder.
pub fn target_folder() -> Result<PathBuf> {
    let metadata = output(cargo().args(["metadata", "--no-deps", "--format-version=1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let folder = metadata["target_directory"].as_str();
    Ok(folder.context("cargo named no build folder")?.into())
}

/// Builds one program of a package, and returns its module. `kind` is `example` or `bin`.
pub fn build(package: &str, kind: &str, name: &str) -> Result<PathBuf> {
    install_target()?;
    let messages = output(
        cargo()
            .args(["build", "--profile=web", "--target", TARGET])
            .arg(format!("--package={package}"))
            .arg(format!("--{kind}={name}"))
            .arg("--message-format=json-render-diagnostics")
            // It outranks `RUSTFLAGS` and config files, whose flags are meant for the desktop.
            .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128"),
    );
    let messages = messages.with_context(|| format!("cannot build `{name}`"))?;
    let module = messages.lines().find_map(|line| {
        let message: Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    });
    module.context("cargo built no program")
}

fn install_target() -> Result<()> {
    let libraries =
        output(Command::new("rustc").args(["--print=target-libdir", "--target", TARGET]))?;
    if !Path::new(libraries.trim()).is_dir() {
        output(Command::new("rustup").args(["target", "add", TARGET]))
            .with_context(|| format!("Rust lacks the target {TARGET}, and it cannot be added"))?;
    }
    Ok(())
}

fn cargo() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(root());
    command
}

/// Runs a command to its end, and returns its stdout. Its stderr is shown as it comes.
fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {program}"))?;
    ensure!(output.status.success(), "{program}, {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
