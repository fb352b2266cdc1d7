//! Runs a scene file on Box3D, at its defaults but for what the format lays down.

#[allow(unsafe_code)]
mod world;

fn main() -> std::process::ExitCode {
    cairn_peers::runner(world::Box3d::new)
}
