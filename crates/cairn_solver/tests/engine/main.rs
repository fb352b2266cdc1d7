//! Tests of the engine against closed forms and invariants.

mod contacts;
mod edits;
mod events;
mod free_motion;
mod joint_kinds;
mod joints;
mod linkages;
mod queries;
mod same_bits;
mod seams;
mod settings;
mod shapes;
mod sleep;
mod stacks;
mod support;
