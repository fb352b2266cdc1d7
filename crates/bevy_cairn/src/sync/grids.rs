//! Makes the colliders of edited grids, of voxels or of tiles.

use bevy::prelude::*;

use super::changes::Changes;
use super::refusals::{Fault, Refusals};
use crate::face::Face;
use crate::hierarchy::Nodes;

pub(crate) fn build_grid_colliders<F: Face>(
    edits: Changes<F::Grid>,
    colliders: Nodes<&F::Collider>,
    mut refusals: Refusals,
    mut commands: Commands,
) {
    edits.for_each(|entity, grid| match F::grid_collider(grid) {
        Ok(made) if made.as_ref() == colliders.get(entity).ok() => {}
        Ok(Some(made)) => _ = commands.entity(entity).try_insert(made),
        Ok(None) => _ = commands.entity(entity).try_remove::<F::Collider>(),
        Err(cause) => refusals.report(entity, Fault::Grid, cause),
    });
}
