//! Makes one collider of one mesh, on any thread.

use bevy::math::DVec3;
use bevy::prelude::*;
use cairn_solver::ShapeError;

use super::components::ColliderConstructor;
use super::skin::SkinPose;
use crate::components::collider::from_mesh::{triangles, vertices};
use crate::{Collider, MeshColliderError};

pub(super) type Cooked = Result<Collider, MeshColliderError>;

/// A flat mesh's slab is 2 cm thick, but within these shares of its width.
const SLAB_DEPTH: f64 = 0.02;
const SLAB_SHARES: [f64; 2] = [0.001, 0.01];

/// Copies what it needs of the mesh, and returns the rest of the work.
pub(super) fn prepare(
    mesh: &Mesh,
    pose: &SkinPose,
    constructor: ColliderConstructor,
) -> impl FnOnce() -> Cooked + use<> {
    let (mut vertices, triangles) = (vertices(mesh), triangles(mesh));
    if let Ok(vertices) = &mut vertices {
        pose.apply(mesh, vertices);
    }
    move || {
        let vertices = vertices?;
        Ok(match constructor {
            ColliderConstructor::ConvexHull => match Collider::convex_hull(&vertices) {
                Err(ShapeError::Flat | ShapeError::Count { count: 3, .. }) => {
                    slab(&vertices, &triangles.unwrap_or_default())
                }
                hull => hull,
            },
            #[cfg(feature = "decomposition")]
            ColliderConstructor::ConvexDecomposition => {
                Collider::convex_decomposition(&vertices, &triangles?)
            }
            _ => Collider::trimesh(&vertices, &triangles?),
        }?)
    }
}

/// The hull of flat points, drawn out behind their triangles so that the face stays where it is drawn.
fn slab(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Collider, ShapeError> {
    let origin = vertices[0].as_dvec3();
    let farthest = |measure: &dyn Fn(DVec3) -> DVec3| {
        let all = vertices.iter().map(|at| measure(at.as_dvec3() - origin));
        all.fold(DVec3::ZERO, |best, own| {
            if own.length_squared() > best.length_squared() {
                own
            } else {
                best
            }
        })
    };
    let span = farthest(&|arm| arm);
    let normal = farthest(&|arm| span.cross(arm))
        .try_normalize()
        .ok_or(ShapeError::Flat)?;
    let area = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|k| vertices.get(k as usize).map(|at| at.as_dvec3()));
        Some((b? - a?).cross(c? - a?))
    };
    // With no side that is its front, its top is.
    let front = triangles.iter().filter_map(area).sum::<DVec3>().dot(normal);
    let back = -normal * if front == 0.0 { normal.y } else { front }.signum();
    let depth = SLAB_DEPTH.clamp(
        SLAB_SHARES[0] * span.length(),
        SLAB_SHARES[1] * span.length(),
    );
    let behind = vertices.iter().map(|&at| at + (back * depth).as_vec3());
    Collider::convex_hull(&Vec::from_iter(vertices.iter().copied().chain(behind)))
}
