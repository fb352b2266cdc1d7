//! Colliders from Bevy's meshes.

use bevy::{
    mesh::{Indices, MeshAccessError, PrimitiveTopology},
    prelude::*,
};
use cairn_solver::ShapeError;

use super::Collider;

/// Why a [`Mesh`] gives no collider.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshColliderError {
    /// Its data has moved to the GPU.
    #[error("the mesh has left the main world; keep it there with `RenderAssetUsages::MAIN_WORLD`")]
    Unloaded,
    /// It has no `Mesh::ATTRIBUTE_POSITION` of three floats.
    #[error("the mesh has no positions")]
    NoPositions,
    /// It is made of points or lines.
    #[error("the mesh must be made of triangles, but is a {0:?}")]
    Topology(PrimitiveTopology),
    /// Its geometry cannot be used.
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

impl Collider {
    /// [`trimesh`](Self::trimesh) from a mesh's triangles.
    pub fn trimesh_from_mesh(mesh: &Mesh) -> Result<Self, MeshColliderError> {
        Ok(Self::trimesh(&vertices(mesh)?, &triangles(mesh)?)?)
    }

    /// [`convex_hull`](Self::convex_hull) from a mesh's vertices.
    pub fn convex_hull_from_mesh(mesh: &Mesh) -> Result<Self, MeshColliderError> {
        Ok(Self::convex_hull(&vertices(mesh)?)?)
    }

    /// [`convex_decomposition`](Self::convex_decomposition) from a mesh's triangles.
    #[cfg(feature = "decomposition")]
    pub fn convex_decomposition_from_mesh(mesh: &Mesh) -> Result<Self, MeshColliderError> {
        Ok(Self::convex_decomposition(
            &vertices(mesh)?,
            &triangles(mesh)?,
        )?)
    }
}

pub(crate) fn positions(mesh: &Mesh) -> Result<&[[f32; 3]], MeshColliderError> {
    match mesh.try_attribute(Mesh::ATTRIBUTE_POSITION) {
        Err(MeshAccessError::ExtractedToRenderWorld) => Err(MeshColliderError::Unloaded),
        found => found
            .ok()
            .and_then(|values| values.as_float3())
            .ok_or(MeshColliderError::NoPositions),
    }
}

pub(crate) fn vertices(mesh: &Mesh) -> Result<Vec<Vec3>, MeshColliderError> {
    Ok(positions(mesh)?.iter().copied().map(Vec3::from).collect())
}

pub(crate) fn triangles(mesh: &Mesh) -> Result<Vec<[u32; 3]>, MeshColliderError> {
    let is_strip = mesh.primitive_topology() == PrimitiveTopology::TriangleStrip;
    let indices: Vec<u32> = match mesh
        .try_indices_option()
        .map_err(|_| MeshColliderError::Unloaded)?
    {
        Some(Indices::U16(indices)) if is_strip => {
            let widen = |&index: &u16| {
                if index == u16::MAX {
                    u32::MAX
                } else {
                    index.into()
                }
            };
            indices.iter().map(widen).collect()
        }
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions(mesh)?.len() as u32).collect(),
    };
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => Ok(indices.as_chunks().0.to_vec()),
        // The greatest index starts a new strip, and every other triangle is wound the other way.
        PrimitiveTopology::TriangleStrip => Ok(indices
            .split(|&index| index == u32::MAX)
            .flat_map(|strip| strip.windows(3).enumerate())
            .map(|(place, own)| [own[place % 2], own[1 - place % 2], own[2]])
            .collect()),
        other => Err(MeshColliderError::Topology(other)),
    }
}
