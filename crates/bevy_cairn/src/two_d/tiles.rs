//! A collider made of a grid's cells.

use bevy::prelude::*;
use cairn_solver::{Shape, ShapeError};

use super::Collider;
use super::vectors::in_plane;
use crate::components::voxels::merged;

/// Gives its entity the [`Collider`] of the filled cells of a grid, and makes it anew after each
/// edit. With no cell filled, it has none. Nothing catches on the seams between cells.
///
/// The cell `[i, j]` reaches from that times the tile size to one more along each axis. An edit
/// takes time for every filled cell, so give each chunk of a large map its own entity.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::two_d::prelude::*;
/// fn dig(mut ground: Single<&mut Tiles>) {
///     let cell = ground.cell_at(Vec2::new(40.0, -3.0));
///     ground.set(cell, false);
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "Tiles2d"]
#[require(Transform)]
pub struct Tiles {
    /// The lengths of a cell. With a negative y, rows count downwards.
    pub tile_size: Vec2,
    /// The filled cells, each once and in order.
    cells: Vec<[i32; 2]>,
}

impl Tiles {
    /// With these cells filled.
    pub fn new(tile_size: Vec2, cells: impl IntoIterator<Item = IVec2>) -> Self {
        let mut cells = Vec::from_iter(cells.into_iter().map(<[i32; 2]>::from));
        cells.sort_unstable();
        cells.dedup();
        Self { tile_size, cells }
    }

    /// Whether a cell is filled.
    pub fn get(&self, cell: IVec2) -> bool {
        self.cells.binary_search(&cell.into()).is_ok()
    }

    /// Fills or empties a cell.
    pub fn set(&mut self, cell: IVec2, is_filled: bool) {
        match (self.cells.binary_search(&cell.into()), is_filled) {
            (Err(place), true) => self.cells.insert(place, cell.into()),
            (Ok(place), false) => _ = self.cells.remove(place),
            _ => {}
        }
    }

    /// The filled cells.
    pub fn iter(&self) -> impl Iterator<Item = IVec2> {
        self.cells.iter().copied().map(IVec2::from)
    }

    /// The cell that holds a point of the entity's own space.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.tile_size).floor().as_ivec2()
    }

    /// None if no cell is filled.
    pub(super) fn collider(&self) -> Result<Option<Collider>, ShapeError> {
        let runs = merged(self.cells.iter().map(|&[x, y]| [x, y, 0]));
        let rectangles = Vec::from_iter(runs.into_iter().map(|own| {
            let [corner, size] = own.map(|cells| cells.truncate() * self.tile_size);
            let shape = Shape::rectangle(size.x.abs(), size.y.abs());
            (shape, in_plane(corner + 0.5 * size), Quat::IDENTITY)
        }));
        (!rectangles.is_empty())
            .then(|| Shape::compound(&rectangles).map(Collider::from))
            .transpose()
    }
}
