//! The parts of the Cairn physics engine that do not depend on the dimension.
//!
//! The engines re-export what a game needs. Depend on one of them, not on this crate: its other
//! items may change in any version.

mod body_kind;
mod check;
mod coloring;
mod executor;
mod motor;
mod rebound;
mod sleepers;
mod slots;
mod softness;
mod timing;
pub mod tuning;
mod union_find;

pub use body_kind::BodyKind;
pub use check::{BadValue, LARGEST, require, require_amount, require_iterations, require_step};
pub use coloring::{Color, Coloring};
pub use executor::{Executor, SingleThread, ThreadPool, lock, share};
pub use motor::{Drive, DriveLaw, Motor, UNLIMITED};
pub use rebound::rebound;
pub use sleepers::{Sleepers, SleepingIsland};
pub use slots::{Key, Slots, put};
pub use softness::{Pace, Softness, Springs, sprung_share};
pub use timing::{StageTimes, Stopwatch};
pub use union_find::root;
