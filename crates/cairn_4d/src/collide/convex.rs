//! Any two convex solids.
//!
//! Their gap gives a normal and one point. The rest of the patch is found by leaning one solid's
//! features in eight directions, and seeing where each lean would touch first. Features are
//! finite sets that hold the exact lowest points of round sides, so a wheel gains no flat.

use cairn_math::glam::{DMat4, DVec4};

use super::{Placed, Touches, gjk};
use crate::shape::farthest;

/// The slope of a lean. The far side of a patch is found once it slopes by less.
const LEAN: f64 = 0.05;

/// Heights are scaled by this, so that the nearest points lie one above the other.
const SQUASH: f64 = 0.03;

/// Points are one above the other to within this share of the thickness.
const ALIGNED: f64 = 0.02;

/// With their opposites, they reach each corner of a cube and each end of its axes.
const LEANS: [[f64; 4]; 4] = [
    [2.0, 1.0, 1.1, 0.0],
    [1.1, -2.0, 1.0, 0.0],
    [1.0, 1.1, -2.0, 0.0],
    [1.3, -1.5, -1.4, 0.0],
];

/// Axes whose last is `normal`, and whose others are near three of `axes`.
fn frame(normal: DVec4, axes: DMat4) -> DMat4 {
    let facing = axes.transpose() * normal;
    let up = facing.abs().max_position();
    let mirror = (axes.col(up) + normal * 1f64.copysign(facing[up])).normalize();
    let [x, y, z] = [1, 2, 3]
        .map(|k| axes.col((up + k) % 4))
        .map(|axis| axis - mirror * (2.0 * axis.dot(mirror)));
    DMat4::from_cols(x, y, z, normal)
}

/// Adds the places, and returns the clearance.
pub(super) fn add(touches: &mut Touches, first: Placed, second: Placed) -> f64 {
    let thickness = first.solid.thickness.min(second.solid.thickness);
    let support = |direction: DVec4| [first.support(direction), second.support(-direction)];
    let axes = (0..8).map(|k| [first, second][k / 4].pose.axes.col(k % 4));
    let (between, guesses) = (
        second.pose.origin - first.pose.origin,
        axes.flat_map(|axis| [axis, -axis]),
    );
    let gap = gjk::separation(&support, between, guesses, thickness, touches.margin);
    if gap.distance > touches.margin {
        return gap.distance;
    }

    let smaller = if first.solid.radius < second.solid.radius {
        first
    } else {
        second
    };
    let (frame, origin) = (frame(gap.normal, smaller.pose.axes), gap.points[0]);
    let mut features = core::mem::take(&mut touches.features);
    first.features(gap.normal, &mut features[0]);
    second.features(-gap.normal, &mut features[1]);
    for point in features.iter_mut().flatten() {
        *point = frame.transpose() * (*point - origin);
        point.w *= SQUASH;
    }
    let start = touches.found.len();
    // Enough that no lean brings the two together.
    let lift = SQUASH * (6.0 * LEAN * smaller.solid.radius - gap.distance);
    for lean in LEANS
        .into_iter()
        .map(DVec4::from)
        .flat_map(|lean| [lean, -lean])
    {
        let slope = lean * (LEAN * SQUASH);
        let rise = |point: DVec4| DVec4::W * (lift + slope.dot(point));
        let leaning = |direction: DVec4| {
            let top = farthest(&features[1], -direction - slope * direction.w);
            [farthest(&features[0], direction), top + rise(top)]
        };
        let Some(found) = gjk::gap(&leaning, DVec4::W, f64::INFINITY) else {
            continue;
        };
        let [mut below, above] = found.points;
        let offset = above - rise(above) - below;
        if offset.truncate().length() < ALIGNED * thickness {
            below.w /= SQUASH;
            touches.add(origin + frame * below, gap.normal, offset.w / SQUASH);
        }
    }
    touches.features = features;
    if touches.found[start..]
        .iter()
        .all(|touch| touch.separation > gap.distance + 1e-3 * thickness)
    {
        touches.add(origin, gap.normal, gap.distance);
    }
    gap.distance
}
