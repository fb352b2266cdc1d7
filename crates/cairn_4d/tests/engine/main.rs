//! The engine against closed forms and invariants.

mod car;
mod chains;
mod collision;
mod edits;
mod embedding;
mod everyday;
mod gears;
mod joints;
mod props;
mod rolling;
mod rotors;
mod same_bits;
mod shapes;
mod sleep;
mod solids;
mod stacks;
mod support;
mod tops;
