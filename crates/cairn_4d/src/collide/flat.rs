//! Anything against one flat side: a half-space, or a cell of a polytope that it lies wholly over.

use cairn_math::glam::DVec4;

use super::{Placed, Touches};
use crate::shape::{Cell, Form};

/// Adds the places and returns the clearance, unless the contact is more than one side of `first`.
pub(super) fn add(touches: &mut Touches, first: Placed, second: Placed) -> Option<f64> {
    match &first.solid.form {
        &Form::HalfSpace(normal) => add_cells(
            touches,
            first,
            &[Cell {
                normal,
                offset: 0.0,
            }],
            second,
        ),
        Form::Box(half) => {
            let cells: [Cell; 8] = core::array::from_fn(|side| Cell {
                normal: DVec4::AXES[side / 2] * [1.0, -1.0][side % 2],
                offset: half[side / 2],
            });
            add_cells(touches, first, &cells, second)
        }
        Form::Polytope(polytope) => add_cells(touches, first, &polytope.cells, second),
        _ => None,
    }
}

fn add_cells(touches: &mut Touches, first: Placed, cells: &[Cell], second: Placed) -> Option<f64> {
    let height = |cell: &Cell, point| cell.normal.dot(first.pose.local_point(point)) - cell.offset;
    let lowest = |cell| {
        (
            cell,
            height(cell, second.support(first.pose.axes * -cell.normal)),
        )
    };
    let (cell, clearance) = cells
        .iter()
        .map(lowest)
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    if clearance > touches.margin {
        return Some(clearance);
    }
    let (normal, start) = (first.pose.axes * cell.normal, touches.found.len());
    second.features(-normal, &mut touches.features[0]);
    for index in 0..touches.features[0].len() {
        let point = touches.features[0][index];
        let separation = height(cell, point);
        touches.add(point - normal * separation, normal, separation);
    }
    let slack = 1e-4 * second.solid.thickness;
    let mut others = cells.iter().filter(|&other| !core::ptr::eq(other, cell));
    if others.any(|other| {
        touches.found[start..]
            .iter()
            .any(|touch| height(other, touch.point) > slack)
    }) {
        touches.found.truncate(start);
        return None;
    }
    Some(clearance)
}
