//! Choosing the few points of a contact that hold a body as well as all of them.

use cairn_math::glam::DVec4;

use super::touch::Touch;

/// Points nearer each other than this share of the thickness are one.
const SAME_PLACE: f64 = 0.03;

/// A point that is this share of the thickness less deep than the deepest counts half as far.
const SHALLOW: f64 = 0.05;

/// Moves up to `most` of `touches` to the front, and returns how many.
///
/// The deepest is first. The next three span the largest segment, triangle and tetrahedron, and
/// each of the rest is the farthest from all before it.
pub(super) fn spread(touches: &mut [Touch], most: usize, thickness: f64) -> usize {
    if touches.len() < 2 {
        return touches.len();
    }
    let by_depth = |&a: &usize, &b: &usize| touches[a].separation.total_cmp(&touches[b].separation);
    touches.swap(0, (0..touches.len()).min_by(by_depth).unwrap_or(0));
    let (deepest, same) = (
        touches[0],
        (SAME_PLACE * thickness) * (SAME_PLACE * thickness),
    );
    let must_choose = touches.len() > most;
    let mut span = [DVec4::ZERO; 3];
    for kept in 1..most {
        let off_span = |touch: &Touch| {
            (span.iter()).fold(touch.point - deepest.point, |rest, axis| {
                rest - *axis * rest.dot(*axis)
            })
        };
        let mut best = None;
        for (index, touch) in touches.iter().enumerate().skip(kept) {
            let distances = touches[..kept]
                .iter()
                .map(|other| other.point.distance_squared(touch.point));
            let mut room = distances.fold(f64::INFINITY, f64::min);
            if room < same {
                continue;
            }
            if must_choose && kept <= span.len() {
                // Among points in a flat, the distance from the others still decides.
                room = off_span(touch).length_squared() + 1e-3 * room;
            }
            let shallowness = 1.0 + (touch.separation - deepest.separation) / (SHALLOW * thickness);
            let score = room / (shallowness * shallowness);
            if best.is_none_or(|(_, best)| score > best) {
                best = Some((index, score));
            }
        }
        let Some((index, _)) = best else { return kept };
        touches.swap(kept, index);
        if must_choose && kept <= span.len() {
            span[kept - 1] = off_span(&touches[kept]).normalize_or_zero();
        }
    }
    most
}
