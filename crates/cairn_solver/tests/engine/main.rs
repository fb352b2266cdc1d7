//! Tests of the engine against closed forms and invariants.

mod characters;
mod contacts;
mod crowds;
mod edits;
mod events;
mod fast_bodies;
mod fields;
mod forces;
mod free_motion;
mod joint_kinds;
mod joints;
mod kinematic;
mod linkages;
mod materials;
mod memory;
mod orbits;
mod queries;
mod same_bits;
mod seams;
mod settings;
mod shapes;
mod sleep;
mod snapshots;
mod stacks;
mod support;
mod vehicles;
