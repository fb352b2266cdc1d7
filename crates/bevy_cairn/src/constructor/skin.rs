//! A skinned mesh as it is drawn: placed by its joints, whatever its own entity's transform.

use bevy::ecs::system::SystemParam;
use bevy::math::{DAffine3, DVec3};
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;

use crate::compat::GetEach;
use crate::hierarchy::{MAX_DEPTH, Nodes, affine};

/// For each joint, the bits of the map from a vertex to its place in the mesh's entity. It is empty
/// for a mesh with no skin.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct SkinPose(Vec<[u64; 12]>);

#[derive(SystemParam)]
pub(super) struct Skins<'w, 's> {
    skins: Nodes<'w, 's, &'static SkinnedMesh>,
    parents: Nodes<'w, 's, &'static ChildOf>,
    transforms: Nodes<'w, 's, &'static Transform>,
    bind_poses: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
}

impl Skins<'_, '_> {
    /// None while its bind poses are loading.
    pub fn pose_of(&self, entity: Entity) -> Option<SkinPose> {
        let (Ok(skin), Some(bind_poses)) = (self.skins.get(entity), &self.bind_poses) else {
            return Some(default());
        };
        let line = |own| {
            Vec::from_iter(
                std::iter::once(own).chain(self.parents.iter_ancestors(own).take(MAX_DEPTH)),
            )
        };
        let own = line(entity);
        // The ancestors that the two share are left out, so that like figures get the same bits.
        let up_to = |line: &[Entity], other: &[Entity]| {
            let apart = line.iter().take_while(|own| !other.contains(own));
            (self.transforms.get_each(apart))
                .fold(DAffine3::IDENTITY, |below, above| affine(above) * below)
        };
        let maps = (skin
            .joints
            .iter()
            .zip(bind_poses.get(&skin.inverse_bindposes)?.iter()))
        .map(|(&joint, bind)| {
            let joint = line(joint);
            let map = up_to(&own, &joint).inverse()
                * up_to(&joint, &own)
                * DAffine3::from_mat4(bind.as_dmat4());
            map.to_cols_array().map(f64::to_bits)
        });
        Some(SkinPose(maps.collect()))
    }
}

impl SkinPose {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Moves a mesh's `vertices` by linear blending. One with no weights stays where it is.
    pub fn apply(&self, mesh: &Mesh, vertices: &mut [Vec3]) {
        let (
            Ok(VertexAttributeValues::Uint16x4(joints)),
            Ok(VertexAttributeValues::Float32x4(weights)),
        ) = (
            mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_INDEX),
            mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT),
        )
        else {
            return;
        };
        let maps = Vec::from_iter(
            self.0
                .iter()
                .map(|bits| DAffine3::from_cols_array(&bits.map(f64::from_bits))),
        );
        for (vertex, (joints, weights)) in vertices.iter_mut().zip(joints.iter().zip(weights)) {
            let (mut sum, mut total) = (DVec3::ZERO, 0.0);
            for (&joint, &weight) in joints.iter().zip(weights) {
                if let Some(map) = maps.get(usize::from(joint)) {
                    sum += map.transform_point3(vertex.as_dvec3()) * f64::from(weight);
                    total += f64::from(weight);
                }
            }
            if total > 0.0 {
                *vertex = (sum / total).as_vec3();
            }
        }
    }
}
