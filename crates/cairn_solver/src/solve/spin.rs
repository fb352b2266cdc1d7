//! Free rotation that keeps angular momentum, at any rate of spin.
//!
//! With inverse moments m and momentum L in principal axes, the energy splits into
//! m_y·|L|²/2 + (m_x − m_y)·L_x²/2 + (m_z − m_y)·L_z²/2. Each term alone makes a steady turn about
//! a fixed axis, so the three are taken in turn, exactly. That is exact for a symmetric top, and
//! otherwise keeps the energy within a band: it needs no iteration that could diverge.

use cairn_math::{Quaternion, Real, Vector};

/// Whether the moments differ, so that the axis of spin wanders.
#[inline(always)]
pub(super) fn is_lopsided<T: Real>(inverse_moments: Vector<T>) -> T::Mask {
    (inverse_moments.x - inverse_moments.z).abs().above(0.0)
}

/// The turn that a free body makes in `seconds`, and its angular velocity after it. `axes` are its
/// principal axes; they, `spin` and the results are in world terms.
#[inline(always)]
pub(super) fn tumble<T: Real>(
    axes: Quaternion<T>,
    inverse_moments: Vector<T>,
    spin: Vector<T>,
    seconds: f32,
) -> (Quaternion<T>, Vector<T>) {
    // Scaled by m_y, the momentum is in rad/s and stays in range for any mass.
    let to_world = axes.to_matrix();
    let ratios = inverse_moments * inverse_moments.y.inverse_or_zero();
    let local = to_world.project(spin);
    let start = Vector::new(local.x / ratios.x, local.y, local.z / ratios.z);
    let (x, z) = (Vector::X.broadcast(local.x), Vector::Z.broadcast(local.x));

    let mut momentum = start;
    let mut wobble = Quaternion::IDENTITY.broadcast(local.x);
    for (axis, ratio, share) in [(x, ratios.x, 0.5), (z, ratios.z, 1.0), (x, ratios.x, 0.5)] {
        let angle = (ratio - 1.0) * momentum.dot(axis) * (share * seconds);
        let turn = Quaternion::from_rotation_vector(axis * angle);
        momentum = turn.unrotate(momentum);
        wobble = wobble * turn;
    }

    let precession = Quaternion::from_rotation_vector((to_world * start).scaled(seconds));
    let step = precession * Quaternion::new(to_world * wobble.vector(), wobble.w);
    // Only the small change goes through the principal axes, so rounding does not build up.
    (
        step,
        step.rotate(spin + to_world * (momentum - start).times(ratios)),
    )
}
