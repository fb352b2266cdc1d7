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
