//! Bodies: how users describe them, and how the world stores them.

mod collider;
mod def;
mod dynamics;
mod filter;
mod locks;
mod magnet;
mod material;
mod records;
mod rest_pose;
mod review;
mod shapes;
mod store;

pub use collider::{Collider, Part};
pub use def::{BodyDef, BodyState};
pub use dynamics::{Directed, Dynamics, SolverChoice};
pub(crate) use filter::{Filter, Flag};
pub(crate) use locks::constrain;
pub use magnet::Magnet;
pub use material::{Combine, Material};
pub(crate) use records::{
    Bounds, FatBounds, Kinematics, Motion, Properties, Size, StoredProperties,
};
pub(crate) use rest_pose::RestPose;
pub(crate) use review::{Review, ReviewClock, Stay};
pub(crate) use store::{Activity, Bodies, Treatment};
