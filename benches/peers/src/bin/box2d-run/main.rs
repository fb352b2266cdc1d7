//! Runs a planar scene file on Box2D, at its defaults but for what the format lays down.

#[allow(unsafe_code)]
mod world;

fn main() -> std::process::ExitCode {
    cairn_peers::runner(world::Box2d::new)
}
