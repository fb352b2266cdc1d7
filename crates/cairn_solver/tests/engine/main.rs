//! Tests of the engine against closed forms and invariants.

mod contacts;
mod edits;
mod free_motion;
mod joint_kinds;
mod joints;
mod linkages;
mod same_bits;
mod settings;
mod sleep;
mod stacks;
mod support;
