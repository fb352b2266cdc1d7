//! Bodies: how users describe them, and how the world stores them.

mod collider;
mod def;
mod dynamics;
mod filter;
mod mark;
mod material;
mod records;
mod store;

pub(crate) use cairn_core::BodyKind;
pub use collider::{Collider, Part};
pub use def::{BodyDef, BodyState};
pub use dynamics::{Directed, Dynamics, SolverChoice};
pub(crate) use filter::{Filter, Trait};
pub(crate) use mark::Mark;
pub use material::{Combine, Material};
pub(crate) use records::{Bounds, Build, Kinematics, Motion};
pub(crate) use store::{Activity, Bodies, Treatment, WORLD};
