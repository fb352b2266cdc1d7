//! Two tesseracts, by their separating axes.
//!
//! There are 56: each one's four axes, and those square to an edge of one and a 2D face of the
//! other. Seen along the best, the two facing cells are slanted 3D boxes, and the contact is
//! their common solid. Each of its corners is on an edge of one cell and within the other.

use cairn_math::glam::{DMat4, DVec4};

use super::Touches;
use crate::shape::{PLANE_AXES, Pose};

/// An axis must be better than an earlier one by this share of the thickness, so that a resting
/// pair keeps to one.
const PREFERENCE: f64 = 2e-3;

/// An edge whose sine against a face is under this lies in it, and gives no axis.
const PARALLEL: f64 = 1e-3;

/// Sides that meet to within this share of the thickness are clipped once, not twice or never.
const FLUSH: f64 = 1e-3;

/// One box, in the axes of the other.
struct View {
    own_half: DVec4,
    half: DVec4,
    axes: DMat4,
    center: DVec4,
}

impl View {
    /// The gap along the best of the viewer's axes, and that axis, pointing at the box.
    fn best_cell(&self) -> (f64, DVec4) {
        let gaps = self.center.abs() - self.own_half - self.axes.abs() * self.half;
        let axis = gaps.max_position();
        (
            gaps[axis],
            DVec4::AXES[axis] * 1f64.copysign(self.center[axis]),
        )
    }

    /// The same among the axes square to a face of the viewer and an edge of the box.
    fn best_crossing(&self) -> (f64, DVec4) {
        let (rows, mut best) = (self.axes.transpose(), (f64::NEG_INFINITY, DVec4::ZERO));
        for (p, q) in PLANE_AXES {
            // For each of the four edges at once, the axis is `on_p`·q − `on_q`·p.
            let (on_p, on_q) = (rows.col(p), rows.col(q));
            let offsets = on_p * self.center[q] - on_q * self.center[p];
            let mut reach = on_p.abs() * self.own_half[q] + on_q.abs() * self.own_half[p];
            for other in 0..4 {
                reach += (on_p * on_q[other] - on_q * on_p[other]).abs() * self.half[other];
            }
            let lengths = (on_p * on_p + on_q * on_q).map(f64::sqrt);
            let gaps = (offsets.abs() - reach) / lengths;
            for edge in 0..4 {
                if gaps[edge] > best.0 && lengths[edge] > PARALLEL {
                    let axis = DVec4::AXES[q] * on_p[edge] - DVec4::AXES[p] * on_q[edge];
                    best = (gaps[edge], axis / lengths[edge].copysign(offsets[edge]));
                }
            }
        }
        best
    }

    /// Clips the edges of the box's facing cell to the viewer's, as seen along `normal`, and gives
    /// `emit` each end on the viewer's cell with its height.
    fn clip(&self, normal: DVec4, slack: f64, margin: f64, mut emit: impl FnMut(DVec4, f64)) {
        let up = normal.abs().max_position();
        let level = self.own_half[up].copysign(normal[up]);
        // Slides a vector along the normal into the viewer's cell. Its height takes the place of `up`.
        let flatten = |vector: DVec4| {
            let height = vector[up] / normal[up];
            let mut flat = vector - normal * height;
            flat[up] = height;
            flat
        };
        let facing = self.axes.transpose() * normal;
        let down = facing.abs().max_position();
        let middle = self.center - self.axes.col(down) * self.half[down].copysign(facing[down]);
        let middle = flatten(middle - DVec4::AXES[up] * level);
        let [a, b, c] =
            [1, 2, 3].map(|k| flatten(self.axes.col((down + k) % 4) * self.half[(down + k) % 4]));
        let corners: [DVec4; 8] = core::array::from_fn(|corner| {
            let side = |bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
            middle + a * side(1) + b * side(2) + c * side(4)
        });

        let mut bounds = self.own_half + slack;
        bounds[up] = f64::INFINITY;
        let mut emit = |mut point: DVec4| {
            let height = core::mem::replace(&mut point[up], level);
            emit(point, height);
        };
        for (index, &start) in corners.iter().enumerate() {
            if start.abs().cmple(bounds).all() {
                emit(start);
            }
            for bit in [1, 2, 4].into_iter().filter(|bit| index & bit == 0) {
                let end = corners[index | bit];
                if start[up] > margin && end[up] > margin {
                    continue;
                }
                let along = end - start;
                let rates = along.recip();
                let (low, high) = ((-bounds - start) * rates, (bounds - start) * rates);
                let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
                for share in [enters, leaves] {
                    if enters <= leaves && share > 0.0 && share < 1.0 {
                        emit(start + along * share);
                    }
                }
            }
        }
    }
}

/// Adds the places, and returns the clearance.
pub(super) fn add(touches: &mut Touches, halves: [DVec4; 2], poses: [&Pose; 2]) -> f64 {
    let turn = poses[0].axes.transpose() * poses[1].axes;
    let views = [(0, turn), (1, turn.transpose())].map(|(side, axes)| View {
        own_half: halves[side],
        half: halves[1 - side],
        axes,
        center: poses[side].local_point(poses[1 - side].origin),
    });
    let (thickness, margin) = (halves[0].min(halves[1]).min_element(), touches.margin);
    let mut best = (f64::NEG_INFINITY, DVec4::ZERO, 0);
    for test in 0..4 {
        let (side, view) = (test % 2, &views[test % 2]);
        let (gap, axis) = if test < 2 {
            view.best_cell()
        } else {
            view.best_crossing()
        };
        if gap > margin {
            return gap;
        }
        if gap > best.0 + PREFERENCE * thickness {
            best = (gap, axis, side);
        }
    }
    let (gap, axis, viewer) = best;
    let normal = poses[viewer].axes * axis * [1.0, -1.0][viewer];
    let slack = FLUSH * thickness;
    views[0].clip(
        poses[0].local_direction(normal),
        slack,
        margin,
        |point, height| {
            if height <= margin {
                touches.add(poses[0].point(point), normal, height);
            }
        },
    );
    views[1].clip(
        poses[1].local_direction(-normal),
        -slack,
        margin,
        |point, height| {
            if height <= margin {
                touches.add(poses[1].point(point) - normal * height, normal, height);
            }
        },
    );
    gap
}
