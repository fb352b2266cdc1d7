//! Checks that features share, for what is read from a file.

use cairn_common::BodyKind;

use crate::collide::QueryHit;
use crate::error::{Error, ensure};
use crate::state::State;
use crate::table::Table;

/// Checks the table of one feature: its bodies are of this `kind`, and each value is sound.
pub(crate) fn validate_table<T>(
    state: &State,
    table: &Table<T>,
    kind: BodyKind,
    validate: impl Fn(&T) -> Result<(), Error>,
) -> Result<(), Error> {
    ensure(table.is_in_order(), "a feature's bodies are in order", 0)?;
    table.0.iter().try_for_each(|&(body, ref own)| {
        let fits = state.bodies.exists(body) && state.bodies.kind(body) == kind;
        ensure(fits, "a feature's body is of the right kind", body)?;
        validate(own)
    })
}

/// Checks a place that a foot or a wheel has found. Its body may have gone since.
pub(crate) fn validate_hit(state: &State, hit: &QueryHit) -> Result<(), Error> {
    let is_sound = hit.body.index() < state.bodies.filters.len()
        && hit.exact_point().is_finite()
        && hit.normal.is_finite();
    ensure(is_sound, "what a body stands on is sound", hit.body.0.index)
}

/// Checks numbers that a step has made.
pub(crate) fn validate_numbers(numbers: impl IntoIterator<Item = f32>) -> Result<(), Error> {
    let are_finite = numbers.into_iter().all(f32::is_finite);
    ensure(are_finite, "a feature's numbers are finite", 0)
}
