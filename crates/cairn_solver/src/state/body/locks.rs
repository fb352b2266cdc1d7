//! Axes about which a body may not turn.

use cairn_math::{Real, Symmetric, Vector};

/// The inverse inertia that is left when each lock takes up the torque about its axis. `free` is 0 on
/// each locked axis, and else 1.
#[inline(always)]
pub(crate) fn constrain<T: Real>(mut inverse: Symmetric<T>, free: Vector<T>) -> Symmetric<T> {
    for axis in 0..3 {
        let column = inverse.to_matrix().columns()[axis];
        let pivot = column.to_array()[axis].inverse_or_zero();
        inverse -= outer(
            column,
            column * pivot.or_zero(free.to_array()[axis].below(0.5)),
        );
    }
    // Rounding must leave a locked axis nothing.
    let mask = outer(free, free);
    Symmetric::new(
        inverse.diagonal().times(mask.diagonal()),
        inverse.off_diagonal().times(mask.off_diagonal()),
    )
}

/// a·bᵀ, for parallel vectors.
#[inline(always)]
fn outer<T: Real>(a: Vector<T>, b: Vector<T>) -> Symmetric<T> {
    Symmetric::new(a.times(b), Vector::new(a.x * b.y, a.x * b.z, a.y * b.z))
}
