//! The crate's tests, as one binary.

mod contract;
mod planar_contract;
mod program;
mod properties;
mod reading;
mod refusals;
mod released;
mod runner;
mod samples;

const CAIRN_RUN: &str = env!("CARGO_BIN_EXE_cairn-run");
const RUNNERS: [&str; 1] = [CAIRN_RUN];
