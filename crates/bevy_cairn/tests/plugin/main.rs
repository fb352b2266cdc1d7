//! The plugin in a headless app, used as a game would use it.

mod bad_input;
mod bodies;
mod breaking;
mod determinism;
mod game;
mod hierarchy;
mod interpolation;
mod joint_kinds;
mod joints;
mod life_cycle;
mod log;
mod motors;
mod sleep;
mod time;
