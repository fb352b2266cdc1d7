//! Free rotation, with its gyroscopic effects, that keeps angular momentum at any rate of spin.
//!
//! With inverse moments m and momentum L in principal axes, the energy splits into
//! m_y·|L|²/2 + (m_x − m_y)·L_x²/2 + (m_z − m_y)·L_z²/2. Each term alone makes a steady turn about
//! a fixed axis, so the three are taken in turn, exactly. That is exact for a symmetric top, and
//! otherwise keeps the energy within a band: it needs no iteration that could diverge.

use cairn_math::{Quaternion, Real, Vector, sinc_cos_of_square};

/// Whether the moments differ, so that the axis of spin wanders.
#[inline(always)]
pub(super) fn is_lopsided<T: Real>(inverse_moments: Vector<T>) -> T::Mask {
    (inverse_moments.x - inverse_moments.z).abs().above(0.0)
}

/// Turns the axes of two coordinates by twice `half_angle`, and returns its sine and cosine.
#[inline(always)]
fn turn_axes<T: Real>(half_angle: T, [u, v]: [&mut T; 2]) -> (T, T) {
    let (sinc, cos) = sinc_cos_of_square(half_angle * half_angle);
    let sin = sinc * half_angle;
    let twice = sin + sin;
    (*u, *v) = (
        *u + twice * (cos * *v - sin * *u),
        *v - twice * (cos * *u + sin * *v),
    );
    (sin, cos)
}

/// The turn that a free body makes in `seconds`, and its √I·ω after it. `axes` are its principal
/// axes; they, `root_spin` and the results are in world terms. `roots` are √(m/m_y).
#[inline(always)]
pub(super) fn tumble<T: Real>(
    axes: Quaternion<T>,
    roots: Vector<T>,
    root_spin: Vector<T>,
    seconds: f32,
) -> (Quaternion<T>, Vector<T>) {
    // Scaled by m_y, the momentum is in rad/s and stays in range for any mass.
    let (to_world, ratios) = (axes.to_matrix(), roots.times(roots));
    let local = to_world.project(root_spin);
    let start = Vector::new(local.x / roots.x, local.y, local.z / roots.z);

    let mut momentum = start;
    let (about_x, about_z) = (
        (ratios.x - 1.0) * (0.25 * seconds),
        (ratios.z - 1.0) * (0.5 * seconds),
    );
    let (s1, c1) = turn_axes(about_x * momentum.x, [&mut momentum.y, &mut momentum.z]);
    let (s2, c2) = turn_axes(about_z * momentum.z, [&mut momentum.x, &mut momentum.y]);
    let (s3, c3) = turn_axes(about_x * momentum.x, [&mut momentum.y, &mut momentum.z]);
    // The product of the three turns.
    let wobble = Vector::new(
        c2 * (s1 * c3 + c1 * s3),
        s2 * (c1 * s3 - s1 * c3),
        s2 * (c1 * c3 + s1 * s3),
    );
    let wobble = Quaternion::new(to_world * wobble, c2 * (c1 * c3 - s1 * s3));

    let precession = Quaternion::from_rotation_vector((to_world * start).scaled(seconds));
    let step = precession * wobble;
    // Only the small change goes through the principal axes, so rounding does not build up.
    (
        step,
        step.rotate(root_spin + to_world * (momentum - start).times(roots)),
    )
}
