//! Every constant that tunes behaviour, with its unit and reason. Those that hold in any dimension are `cairn_common`'s.

pub mod choice;
pub mod collision;
pub mod direct;
pub mod features;
pub mod iterative;

pub use cairn_common::tuning::*;

/// Bodies and constraints that one thread takes through all substeps at once: few enough to stay
/// in a core's cache, and enough to fill the lanes of each colour. It changes no result.
pub const GROUP_SIZE: u32 = 1536;
