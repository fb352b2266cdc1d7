//! Runs a scene file on Jolt, at its defaults but for what the format lays down.

mod filters;
mod world;

fn main() -> std::process::ExitCode {
    cairn_peers::runner(world::Jolt::new)
}
