//! The 4D plugin in headless apps.

mod bodies;
mod game;
mod joints;
#[path = "../plugin/log.rs"]
mod log;
mod saving;
#[path = "../plugin/scenes.rs"]
mod scenes;
mod sections;
mod settings;
