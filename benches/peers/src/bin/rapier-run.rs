//! Runs a scene file on Rapier.

use std::process::ExitCode;

use cairn_peers::rapier::{Rapier, start_threads};

fn main() -> ExitCode {
    cairn_peers::runner(|scene, threads| start_threads(threads).and_then(|()| Rapier::new(scene)))
}
