//! The points at which two convex pieces face each other along a normal.

use cairn_math::glam::{DVec2, DVec3};

use super::{Convex, Core, Corners};

/// A face steeper than this cosine to the normal gives heights too unsure to use.
pub(crate) const LEAST_SQUARENESS: f64 = 0.1;

/// Two edges within this sine of each other lie side by side.
const PARALLEL_SINE: f64 = 0.05;

/// A ball of more than this radius, in m, bears a face at its corners. On one point, which the least
/// tilt sends from edge to edge, a box would rock for ever.
pub(crate) const GLOBE_RADIUS: f32 = 20.0;

/// A contact point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    /// Midway between the surfaces.
    pub position: DVec3,
    pub separation: f64,
    /// Whether it holds back a centre, and must be kept however the others lie.
    pub is_guard: bool,
}

/// Visits the corners of the overlap of the pieces' faces, as seen along `normal`.
///
/// The second is about to `turn` on the first. A rim's points are those for the end of that, since they
/// are kept for at least this step, and points that lag would feed its rocking.
#[inline]
pub(crate) fn clip(
    first: &Convex,
    second: &Convex,
    normal: DVec3,
    turn: DVec3,
    mut visit: impl FnMut(Candidate),
) {
    let (mut of_first, mut of_second, mut spare) = (Corners::new(), Corners::new(), Corners::new());
    let first_facing = first.face(normal, -turn, &mut of_first);
    let second_facing = second.face(-normal, turn, &mut of_second);
    if is_globe(first) {
        return bear(first, &of_second, second.radius, visit);
    } else if is_globe(second) {
        return bear(second, &of_first, first.radius, visit);
    }
    // The squarer face is the reference, and the other is cut to fit it.
    let (reference, mut incident, mut facing, up, radius) =
        if first_facing.dot(normal) + 1e-6 >= -second_facing.dot(normal) {
            (
                &of_first,
                &mut of_second,
                first_facing,
                normal,
                first.radius,
            )
        } else {
            (
                &of_second,
                &mut of_first,
                second_facing,
                -normal,
                second.radius,
            )
        };
    let mut spare = &mut spare;
    let mut keep_behind = |origin: DVec3, outward: DVec3, slack: f64| {
        if cut(incident, spare, outward, origin.dot(outward) + slack) {
            core::mem::swap(&mut incident, &mut spare);
        }
    };
    // A little slack keeps the corners of flush faces from being lost to rounding.
    let slack = 1e-4 * first.thickness.min(second.thickness);
    if facing.dot(up) > LEAST_SQUARENESS && reference.len() > 2 {
        let mut from = reference[reference.len() - 1];
        for &to in reference {
            let outward = (to - from).cross(up);
            keep_behind(from, outward, slack * outward.abs().max_element());
            from = to;
        }
    } else if let [from, to] = reference[..] {
        let along = (to - from).normalize();
        let outward = along.reject_from_normalized(up);
        // In the plane an edge is a face, and all that it meets lies beside it.
        let slack = if first.is_planar { slack } else { 0.0 };
        keep_behind(from, -outward, slack);
        keep_behind(to, outward, slack);
        facing = up.reject_from_normalized(along);
        let is_beside = first.is_planar
            || matches!(incident[..], [a, b]
            if (b - a).dot(along.cross(up)).abs() < PARALLEL_SINE * a.distance(b));
        if !is_beside || facing.dot(up) <= LEAST_SQUARENESS {
            return;
        }
    } else {
        return;
    }
    let slope = facing / facing.dot(up);
    for &corner in incident.iter() {
        let height = (corner - reference[0]).dot(slope);
        let separation = height - first.radius - second.radius;
        visit(Candidate {
            position: corner + up * (radius + 0.5 * separation - height),
            separation,
            is_guard: false,
        });
    }
}

#[inline]
fn is_globe(solid: &Convex) -> bool {
    solid.radius > f64::from(GLOBE_RADIUS)
        && matches!(
            solid.core,
            Core::Segment(0.0) | Core::Rectangle(DVec2::ZERO)
        )
}

/// Visits the `corners` of a core with this `border`, each with its own height over a globe.
fn bear(globe: &Convex, corners: &[DVec3], border: f64, mut visit: impl FnMut(Candidate)) {
    for &corner in corners {
        let (up, distance) = (corner - globe.pose.origin).normalize_and_length();
        let separation = distance - globe.radius - border;
        visit(Candidate {
            position: corner - up * (border + 0.5 * separation),
            separation,
            is_guard: false,
        });
    }
}

/// Puts in `kept` the part of a polygon, an edge or a point that is no higher than `level` along
/// `outward`, unless that is all of it. Says whether it did.
#[inline]
fn cut(corners: &[DVec3], kept: &mut Corners, outward: DVec3, level: f64) -> bool {
    let height = |corner: DVec3| corner.dot(outward) - level;
    if corners.iter().all(|&corner| height(corner) <= 0.0) {
        return false;
    }
    kept.clear();
    // An edge is not closed.
    let mut from = corners[if corners.len() > 2 {
        corners.len() - 1
    } else {
        0
    }];
    let mut from_height = height(from);
    for &to in corners {
        let to_height = height(to);
        if (from_height > 0.0) != (to_height > 0.0) {
            kept.push(from + (to - from) * (from_height / (from_height - to_height)));
        }
        if to_height <= 0.0 {
            kept.push(to);
        }
        (from, from_height) = (to, to_height);
    }
    true
}
