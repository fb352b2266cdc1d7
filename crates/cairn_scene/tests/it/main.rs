//! The crate's tests, as one binary.

mod properties;
mod reading;
mod refusals;
