//! Another name for `cairn_common`. In the registry this one belongs to someone else.

pub use cairn_common::*;
