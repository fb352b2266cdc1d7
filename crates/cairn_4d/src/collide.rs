//! Which bodies are near each other, and where they touch.

mod anchor;
mod boxes;
mod broad_phase;
mod convex;
mod dispatch;
mod flat;
mod gjk;
mod pair;
mod placed;
mod reduce;
mod rings;
mod touch;
mod tree;

pub(crate) use broad_phase::{Bounds, BroadPhase};
pub(crate) use pair::Pair;
pub(crate) use placed::Placed;
pub(crate) use touch::{Contact, Touches};
