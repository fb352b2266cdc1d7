//! Restitution that does not depend on when in a step an impact comes.

use cairn_math::Real;

/// The parting speed for a point that is `gap` short of striking, and whose closing speeds up by
/// `fall`, in m/s². It is sent back from where it is, as fast as it would pass there again.
#[inline(always)]
pub fn rebound<T: Real>(closing: T, gap: T, restitution: T, fall: T, substep: f32) -> T {
    // A velocity is that of the last substep's middle, half a substep before the position.
    let lag = fall * (0.5 * substep);
    let (now, drop) = (closing + lag, fall * gap * 2.0);
    (restitution * restitution * (now * now + drop) - drop)
        .positive_part()
        .sqrt()
        + lag
}
