//! A collider made of a grid's cells.

use std::collections::BTreeSet;

use bevy::prelude::*;
use cairn_solver::{Shape, ShapeError};

use crate::Collider;

/// Gives its entity the [`Collider`] of the filled cells of a grid, and makes it anew after each
/// edit. With no cell filled, it has none.
///
/// The cell `[i, j, k]` reaches from that times the voxel size to one more along each axis. An edit
/// takes time for every filled cell, so give each chunk of a large world its own entity.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn dig(mut ground: Single<&mut Voxels>) {
///     let cell = ground.cell_at(Vec3::new(3.2, -0.1, 0.7));
///     ground.set(cell, false);
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Voxels {
    /// The lengths of a cell, in m.
    pub voxel_size: Vec3,
    /// The filled cells, each once and in order.
    cells: Vec<[i32; 3]>,
}

impl Voxels {
    /// With these cells filled.
    pub fn new(voxel_size: Vec3, cells: impl IntoIterator<Item = IVec3>) -> Self {
        let mut cells = Vec::from_iter(cells.into_iter().map(<[i32; 3]>::from));
        cells.sort_unstable();
        cells.dedup();
        Self { voxel_size, cells }
    }

    /// Whether a cell is filled.
    pub fn get(&self, cell: IVec3) -> bool {
        self.cells.binary_search(&cell.into()).is_ok()
    }

    /// Fills or empties a cell.
    pub fn set(&mut self, cell: IVec3, is_filled: bool) {
        match (self.cells.binary_search(&cell.into()), is_filled) {
            (Err(place), true) => self.cells.insert(place, cell.into()),
            (Ok(place), false) => _ = self.cells.remove(place),
            _ => {}
        }
    }

    /// The filled cells.
    pub fn iter(&self) -> impl Iterator<Item = IVec3> {
        self.cells.iter().copied().map(IVec3::from)
    }

    /// The cell that holds a point of the entity's own space.
    pub fn cell_at(&self, point: Vec3) -> IVec3 {
        (point / self.voxel_size).floor().as_ivec3()
    }

    /// None if no cell is filled.
    pub(crate) fn collider(&self) -> Result<Option<Collider>, ShapeError> {
        let boxes = Vec::from_iter(merged(self.cells.iter().copied()).into_iter().map(|own| {
            let [corner, size] = own.map(|cells| cells * self.voxel_size);
            (Shape::Cuboid { size }, corner + 0.5 * size, Quat::IDENTITY)
        }));
        (!boxes.is_empty())
            .then(|| Shape::compound(&boxes).map(Collider::from))
            .transpose()
    }
}

/// Cells merged greedily into boxes, each as its least corner and its size, in cells.
pub(crate) fn merged(cells: impl Iterator<Item = [i32; 3]>) -> Vec<[Vec3; 2]> {
    let mut left = BTreeSet::from_iter(cells.map(|cell| cell.map(i64::from)));
    let mut boxes = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut counts = [1; 3];
        // Sideways first, so that a floor has few seams.
        for axis in [2, 0, 1] {
            loop {
                let (mut start, mut size) = (first, counts);
                (start[axis], size[axis]) = (first[axis] + counts[axis], 1);
                if !cells_in(start, size).all(|cell| left.contains(&cell)) {
                    break;
                }
                cells_in(start, size).for_each(|cell| _ = left.remove(&cell));
                counts[axis] += 1;
            }
        }
        boxes.push([first, counts].map(|own| Vec3::from(own.map(|k| k as f32))));
    }
    boxes
}

fn cells_in([x, y, z]: [i64; 3], size: [i64; 3]) -> impl Iterator<Item = [i64; 3]> {
    (x..x + size[0]).flat_map(move |x| {
        (y..y + size[1]).flat_map(move |y| (z..z + size[2]).map(move |z| [x, y, z]))
    })
}
