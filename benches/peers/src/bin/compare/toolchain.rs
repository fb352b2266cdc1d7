//! The compilers and the machine that a comparison is made with.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The oldest clang that is looked for under a numbered name.
const OLDEST_CLANG: u32 = 14;

pub struct Clang {
    pub program: String,
    /// The first line of its `--version`.
    pub version: String,
}

impl Clang {
    /// The C++ compiler that is installed beside it.
    pub fn for_cpp(&self) -> String {
        match self.program.rsplit_once("clang") {
            Some((folder, version)) => format!("{folder}clang++{version}"),
            None => self.program.clone(),
        }
    }
}

pub struct Toolchain {
    clang: Option<Clang>,
    rust_version: String,
    /// This package's build folder.
    pub target: PathBuf,
}

impl Toolchain {
    pub fn find(chosen_clang: Option<&str>) -> Result<Self> {
        let rust = text_of(Command::new("rustc").arg("-vV"))?;
        let candidates = match chosen_clang {
            Some(clang) => vec![clang.to_owned()],
            None => clang_candidates(&rust),
        };
        let with_version = |program: String| {
            let version = first_line(&text_of(Command::new(&program).arg("--version")).ok()?);
            Some(Clang { program, version })
        };
        let clang = candidates.into_iter().find_map(with_version);

        let mut metadata = cargo("metadata", "Cargo.toml");
        let metadata = text_of(metadata.args(["--no-deps", "--format-version=1"]))?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let target = metadata["target_directory"].as_str();
        Ok(Self {
            clang,
            rust_version: first_line(&rust),
            target: target.context("cargo named no build folder")?.into(),
        })
    }

    /// Its lack is an error only where C is to be compiled.
    pub fn clang(&self) -> Result<&Clang> {
        let found = self.clang.as_ref();
        found.context("found no clang for the peers; install one, or give its path with --clang")
    }

    pub fn describe(&self) -> String {
        let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = value_of(&processors, "model name").unwrap_or(env::consts::ARCH);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let (system, rust) = (env::consts::OS, &self.rust_version);
        format!("{model}, {cores} logical cores, {system}, {rust}")
    }
}

/// Newest first, as newer ones make faster code. Rust's linker optimises clang's bitcode, and
/// cannot read that of an LLVM newer than its own.
fn clang_candidates(rust_version: &str) -> Vec<String> {
    let llvm = value_of(rust_version, "LLVM version").and_then(|llvm| llvm.split('.').next());
    let newest = llvm.and_then(|major| major.parse().ok()).unwrap_or(0);
    let numbered = (OLDEST_CLANG..=newest).rev().map(|n| format!("clang-{n}"));
    numbered.chain(["clang".to_owned()]).collect()
}

/// A cargo command on a manifest, whose path is relative to this package.
pub fn cargo(subcommand: &str, manifest: &str) -> Command {
    let manifest = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(manifest);
    let mut command = Command::new(env!("CARGO"));
    command.arg(subcommand).arg("--manifest-path").arg(manifest);
    command
}

/// Runs a command to its end and returns its stdout. If it fails, the error has its stderr.
pub fn text_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output();
    let output = output.with_context(|| format!("cannot start {program}"))?;
    let (status, stderr) = (output.status, String::from_utf8_lossy(&output.stderr));
    ensure!(status.success(), "{program}, {status}: {}", stderr.trim());
    Ok(String::from_utf8(output.stdout)?)
}

fn first_line(text: &str) -> String {
    text.lines().next().unwrap_or_default().to_owned()
}

/// From lines of the form `key: value`.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut pairs = text.lines().filter_map(|line| line.split_once(':'));
    let (_, value) = pairs.find(|(name, _)| name.trim() == key)?;
    Some(value.trim())
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_numbered_clang_is_newer_than_the_linker() {
        assert_eq!(
            super::clang_candidates("release: 1.70.0\nLLVM version: 16.0.2\n"),
            ["clang-16", "clang-15", "clang-14", "clang"]
        );
    }
}
