//! The world: its state, and one file for each thing that is done with it.

mod bodies;
mod contacts;
mod inspect;
mod islands;
mod joints;
mod pairs;
mod rest;
mod sleep;
mod state;
mod step;

pub use inspect::{ContactPoint, Ray, RayHit};
pub use state::World;
