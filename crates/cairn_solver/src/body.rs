//! Bodies: how users describe them, and how the world stores them.

mod def;
mod records;
mod store;

pub use def::{BodyDef, BodyKind, BodyState, Collider};
pub(crate) use records::{Bounds, Build, Kinematics, Motion};
pub(crate) use store::{Activity, Bodies, Treatment, WORLD};
