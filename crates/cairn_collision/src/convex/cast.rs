//! When one convex piece, moving in a straight line, first meets another.

use cairn_math::glam::DVec3;

use super::{Convex, Separation, separation};

/// A graze of a curved piece halves its distance at each step. All else takes a few.
const MOST_STEPS: usize = 40;

/// Pieces have met within this share of the thinner one's half width, and of a metre.
const PRECISION: f64 = 1e-6;

/// The share of `travel` by which `second` has come within `clearance` of `first`, and their
/// separation then. `start` is their separation now.
///
/// Each step goes up to the plane that separates them, and so never too far.
pub(crate) fn cast(
    first: &Convex,
    second: &Convex,
    start: Separation,
    travel: DVec3,
    clearance: f64,
) -> Option<(f64, Separation)> {
    let precision = PRECISION * first.thickness.min(second.thickness).min(1.0);
    let (mut share, mut now) = (0.0, start);
    for _ in 0..MOST_STEPS {
        let (room, closing) = (now.gap - clearance, -travel.dot(now.normal));
        if room <= precision {
            break;
        } else if room > closing * (1.0 - share) {
            return None;
        }
        share += room / closing;
        now = separation(first, &second.moved(travel * share), now.normal);
    }
    Some((share, now))
}
