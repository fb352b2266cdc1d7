//! The plugin in a headless app, used as a game would use it.

mod bad_input;
mod bodies;
mod determinism;
mod game;
mod hierarchy;
mod interpolation;
mod joints;
mod life_cycle;
mod log;
mod sleep;
mod time;
