//! Makes the colliders of edited [`Voxels`].

use bevy::prelude::*;

use super::changes::Changes;
use super::refusals::{Fault, Refusals};
use crate::hierarchy::Nodes;
use crate::{Collider, Voxels};

pub(crate) fn build_voxel_colliders(
    edits: Changes<Voxels>,
    colliders: Nodes<&Collider>,
    mut refusals: Refusals,
    mut commands: Commands,
) {
    edits.for_each(|entity, voxels| match voxels.collider() {
        Ok(made) if made.as_ref() == colliders.get(entity).ok() => {}
        Ok(Some(made)) => _ = commands.entity(entity).try_insert(made),
        Ok(None) => _ = commands.entity(entity).try_remove::<Collider>(),
        Err(cause) => refusals.report(entity, Fault::Voxels, cause),
    });
}
