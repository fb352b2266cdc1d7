//! Files with glTF's physics extensions, loaded as a game would load them.

mod bodies;
mod files;
#[expect(dead_code, reason = "the plugin's tests use the rest")]
#[path = "../plugin/game.rs"]
mod game;
mod joints;
#[path = "../plugin/log.rs"]
mod log;
