//! Colliders from Bevy's meshes, seen along z.

use bevy::prelude::*;
use cairn_solver::Shape;

use super::Collider;
use super::concave::covered_by;
use crate::MeshColliderError;
use crate::components::collider::from_mesh::{triangles, vertices};

impl Collider {
    /// All that a mesh's triangles cover, with its holes and hollows left open, as a few convex pieces. It may
    /// have up to 65,536 triangles.
    pub fn from_mesh(mesh: &Mesh) -> Result<Self, MeshColliderError> {
        let (points, triangles) = (points(mesh)?, triangles(mesh)?);
        // It refuses an index that is out of range.
        Shape::mesh(&vertices(mesh)?, &triangles)?;
        Ok(covered_by(&points, &triangles)?.into())
    }

    /// [`convex_hull`](Self::convex_hull) from a mesh's vertices.
    pub fn convex_hull_from_mesh(mesh: &Mesh) -> Result<Self, MeshColliderError> {
        Ok(Self::convex_hull(&points(mesh)?)?)
    }
}

fn points(mesh: &Mesh) -> Result<Vec<Vec2>, MeshColliderError> {
    Ok(vertices(mesh)?.into_iter().map(Vec3::truncate).collect())
}
