//! The plugin in a headless app, used as a game would use it.

#![allow(
    unexpected_cfgs,
    reason = "`derive(Reflect)` tests for an operating system that rustc does not list"
)]

mod any_order;
mod bad_input;
mod bodies;
mod breaking;
mod casters;
mod characters;
mod colliders;
mod computed;
mod constructors;
mod determinism;
mod disabling;
mod drivers;
mod events;
mod far;
mod files;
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
// No `bevy_ggrs` is out for Bevy 0.20.
#[cfg(not(bevy_0_20))]
mod netcode;
mod overlaps;
mod own_schedule;
#[cfg(feature = "egui")]
mod panel;
mod part_masses;
mod poses;
mod queries;
mod ragdolls;
mod recorder;
mod restraints;
mod saving;
mod scenes;
mod shapes;
mod shear;
mod sleep;
mod snapshots;
mod soft_joints;
mod time;
#[cfg(feature = "2d")]
mod two_d;
mod vehicles;
mod worlds;
