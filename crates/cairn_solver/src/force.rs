//! Forces other than those of contacts and joints. Each is found once a step, and then acts evenly
//! through its substeps.

mod explosion;
mod field;
mod fluid;
mod forcing;
mod gravitation;
mod magnet;
mod push;

pub use explosion::Explosion;
pub(crate) use field::Fields;
pub use field::{Falloff, Field, FieldKind, Region};
pub(crate) use fluid::immerse;
pub(crate) use forcing::{Forcing, Load};
pub(crate) use gravitation::{Gravitation, Mass};
pub use magnet::Magnet;
pub(crate) use magnet::pull_of_magnets;
pub use push::Push;
