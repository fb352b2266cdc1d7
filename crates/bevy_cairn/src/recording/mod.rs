//! The last seconds of a world's motion, to be looked at later.

mod file;
pub(crate) mod recorder;
pub(crate) mod tracks;
