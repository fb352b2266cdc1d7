//! The checks that refuse a number.

use core::fmt::Display;

/// The largest component of a position, velocity or gravity. Its square still fits an `f32`.
pub const LARGEST: f32 = 1e12;

/// A number that is outside its range, or is not a number.
#[derive(Clone, Debug, PartialEq)]
pub struct BadValue {
    /// Which quantity.
    pub name: &'static str,
    /// What it may be.
    pub requirement: &'static str,
    /// What was given.
    pub value: String,
}

/// Refuses `value` unless its requirement `holds`.
pub fn require(
    holds: bool,
    name: &'static str,
    requirement: &'static str,
    value: impl Display,
) -> Result<(), BadValue> {
    if holds {
        return Ok(());
    }
    Err(BadValue {
        name,
        requirement,
        value: value.to_string(),
    })
}

/// Refuses what is negative, or past [`LARGEST`].
pub fn require_amount(name: &'static str, value: f32) -> Result<(), BadValue> {
    let holds = (0.0..=LARGEST).contains(&value);
    require(holds, name, "from 0 to 1e12", value)
}

/// Checks the length of a step, in s, and says whether it does anything.
pub fn require_step(dt: f32) -> Result<bool, BadValue> {
    let is_valid = dt == 0.0 || (1e-6..=10.0).contains(&dt);
    require(is_valid, "a step", "0, or from 0.000001 to 10 s", dt)?;
    Ok(dt > 0.0)
}

/// Checks the solver's counts.
pub fn require_iterations(substeps: u32, iterations: u32, relax: u32) -> Result<(), BadValue> {
    for (name, count) in [("substeps", substeps), ("iterations", iterations)] {
        require((1..=256).contains(&count), name, "from 1 to 256", count)?;
    }
    require(relax <= 256, "relax iterations", "from 0 to 256", relax)
}
