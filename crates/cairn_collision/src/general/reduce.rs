//! From any number of contact points to a manifold of four, or in the plane of two.

use cairn_math::glam::DVec3;
use cairn_math::{Space, Vector};

use super::FLUSH;
use crate::contact::{ABSENT, MAX_POINTS, Manifold, Point};
use crate::convex::Candidate;

pub(super) fn empty(normal: DVec3, gap: f64) -> Manifold<f32> {
    let absent = Point {
        position: Vector::ZERO,
        separation: ABSENT,
    };
    Manifold {
        normal: normal.as_vec3().into(),
        points: [absent; MAX_POINTS],
        gap: gap as f32,
    }
}

pub(super) fn manifold(
    space: Space,
    normal: DVec3,
    candidates: &[Candidate],
    margin: f64,
) -> Manifold<f32> {
    if space.is_plane() {
        return widest_two(normal, candidates, margin);
    }
    let mut manifold = widest_four(normal, candidates, margin);
    if let Some(guard) = candidates.iter().find(|candidate| candidate.is_guard) {
        manifold.points[MAX_POINTS - 1] = point_of(guard);
    }
    manifold
}

fn point_of(candidate: &Candidate) -> Point<f32> {
    Point {
        position: candidate.position.as_vec3().into(),
        // Adding zero drops the sign of a zero.
        separation: candidate.separation as f32 + 0.0,
    }
}

/// The widest candidate to each side of the deepest. If the deepest sticks out between them, it
/// takes the place of the narrower. A guard takes the second place, unless it lies between the two.
fn widest_two(normal: DVec3, candidates: &[Candidate], margin: f64) -> Manifold<f32> {
    let gap = (candidates.iter().map(|candidate| candidate.separation)).fold(f64::MAX, f64::min);
    let guard = candidates.iter().find(|candidate| candidate.is_guard);
    let mut manifold = empty(normal, gap);
    let Some(deepest) = highest(candidates, f64::MIN, |own| -own.separation).or(guard) else {
        return manifold;
    };
    let along = |own: &Candidate| normal.cross(own.position - deepest.position).z;
    let width = |own: &Candidate, side: f64| {
        (along(own) * side - 0.1 * margin) / (0.25 * margin + own.separation - gap)
    };
    let [left, right] = [-1.0, 1.0].map(|side| highest(candidates, 0.0, |own| width(own, side)));
    let is_flush = |own: &Candidate| own.separation - gap < f64::from(FLUSH) * margin;
    let mut pair = match (left, right) {
        (Some(left), Some(right)) if is_flush(left) && is_flush(right) => [Some(left), Some(right)],
        (Some(own), Some(right)) if width(own, -1.0) < width(right, 1.0) => {
            [Some(deepest), Some(right)]
        }
        (None, _) => [Some(deepest), right],
        _ => [left, Some(deepest)],
    };
    if let Some(guard) = guard.filter(|_| !deepest.is_guard)
        && !matches!(pair, [Some(a), Some(b)] if (along(a)..along(b)).contains(&along(guard)))
    {
        pair = [Some(deepest), Some(guard)];
    }
    for (point, candidate) in manifold.points.iter_mut().zip(pair.into_iter().flatten()) {
        *point = point_of(candidate);
    }
    manifold
}

/// The deepest candidate, the one farthest from it, and the two that then add the most area.
///
/// The second is flush with the first, if any is. A candidate counts for less the more it hovers,
/// or a body would rock between those that do not.
fn widest_four(normal: DVec3, candidates: &[Candidate], margin: f64) -> Manifold<f32> {
    let gap = (candidates.iter().map(|candidate| candidate.separation)).fold(f64::MAX, f64::min);
    let mut manifold = empty(normal, gap);
    if let [
        candidate @ Candidate {
            is_guard: false, ..
        },
    ] = candidates
    {
        manifold.points[0] = point_of(candidate);
        return manifold;
    }
    let mut points = manifold.points.iter_mut();
    let mut keep = |candidate: &Candidate| {
        if let Some(point) = points.next() {
            *point = point_of(candidate);
        }
        candidate.position
    };
    // The slight slant makes a level face start from the same corner at every step.
    let slant = DVec3::new(8e-4, 5e-4, 6e-4).reject_from_normalized(normal);
    let depth = |candidate: &Candidate| candidate.position.dot(slant) - candidate.separation;
    let Some(a) = highest(candidates, f64::MIN, depth).map(&mut keep) else {
        return manifold;
    };
    let (spacing, band) = (0.1 * margin, 0.25 * margin);
    let widest = |least: f64, measure: &dyn Fn(DVec3) -> f64| {
        highest(candidates, 0.0, |candidate| {
            (measure(candidate.position) - least) / (band + candidate.separation - gap)
        })
    };
    let span = |at: DVec3| (at - a).cross(normal).length();
    let flush_span =
        |candidate: &Candidate| match candidate.separation - gap < f64::from(FLUSH) * margin {
            true => span(candidate.position),
            false => 0.0,
        };
    let flush = highest(candidates, spacing, flush_span);
    let Some(b) = flush.or_else(|| widest(spacing, &span)).map(&mut keep) else {
        return manifold;
    };
    let area = |from: DVec3, to: DVec3, at: DVec3| (to - from).cross(at - from).dot(normal);
    let least_area = spacing * span(b);
    let Some(c) = widest(least_area, &|at| area(a, b, at).abs()).map(&mut keep) else {
        return manifold;
    };
    let (b, c) = if area(a, b, c) > 0.0 { (b, c) } else { (c, b) };
    let added = |at: DVec3| -area(a, b, at).min(area(b, c, at)).min(area(c, a, at));
    widest(least_area, &added).map(keep);
    manifold
}

/// The first candidate with the highest score, if that is above `least`.
#[inline]
fn highest(
    candidates: &[Candidate],
    mut least: f64,
    score: impl Fn(&Candidate) -> f64,
) -> Option<&Candidate> {
    let mut best = None;
    for candidate in candidates {
        let own = score(candidate);
        if own > least && !candidate.is_guard {
            (best, least) = (Some(candidate), own);
        }
    }
    best
}
