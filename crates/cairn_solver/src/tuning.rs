//! The constants that shape the simulation. Those that hold in any dimension are `cairn_core`'s.

pub use cairn_core::tuning::*;

/// Bodies and constraints that one thread takes through all substeps at once: few enough to stay
/// in a core's cache, and enough to fill the lanes of each colour. It changes no result.
pub const GROUP_SIZE: u32 = 1536;
