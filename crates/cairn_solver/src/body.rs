//! Bodies: how users describe them, and how the world stores them.

mod collider;
mod def;
mod records;
mod store;

pub use collider::Collider;
pub use def::{BodyDef, BodyKind, BodyState};
pub(crate) use records::{Bounds, Build, Kinematics, Motion};
pub(crate) use store::{Activity, Bodies, Treatment, WORLD};
