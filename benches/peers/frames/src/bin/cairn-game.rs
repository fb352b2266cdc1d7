//! Plays a scene file in Bevy with Cairn.

use cairn_frames::{Cairn, Game};

fn main() -> std::process::ExitCode {
    cairn_peers::runner(Game::new::<Cairn>)
}
