//! The plugin in a headless app, used as a game would use it.

#![allow(
    unexpected_cfgs,
    reason = "`derive(Reflect)` tests for an operating system that rustc does not list"
)]

mod any_order;
mod bad_input;
mod bodies;
mod breaking;
mod characters;
mod colliders;
mod determinism;
mod drivers;
mod events;
mod forces;
mod game;
mod hierarchy;
mod interpolation;
mod joint_kinds;
mod joints;
mod life_cycle;
mod log;
mod meshes;
mod motors;
mod netcode;
mod queries;
mod ragdolls;
mod saving;
mod sleep;
mod snapshots;
mod time;
mod vehicles;
