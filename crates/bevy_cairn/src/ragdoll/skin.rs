//! Reads skinned meshes, and hands each vertex to its bone.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::system::SystemParam;
use bevy::math::DAffine3;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;

use super::bones::RagdollBones;
use super::skeleton::{Bone, Skeletons};
use crate::compat::GetEach;
use crate::components::collider::affine;
use crate::components::collider::from_mesh::positions;
use crate::hierarchy::{MAX_DEPTH, Nodes};
use crate::sync::refusals::{Fault, Refusals};

/// A bone bends a vertex, and counts it as its own, from these shares of the greatest weight on that.
const BENDING: f32 = 0.15;
const OWNING: f32 = 0.8;

#[derive(SystemParam)]
pub(super) struct Skins<'w, 's> {
    children: Nodes<'w, 's, &'static Children>,
    models: Nodes<'w, 's, AnyOf<(&'static SkinnedMesh, &'static Mesh3d)>>,
    transforms: Nodes<'w, 's, &'static Transform>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    bind_poses: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
}

impl Skins<'_, '_> {
    /// The bones of the figure at or below `root`, once all its meshes have loaded.
    pub fn read(
        &self,
        root: Entity,
        skeletons: &mut Skeletons,
        choices: &RagdollBones,
        refusals: &mut Refusals,
    ) -> Option<Vec<Bone>> {
        let below = self
            .children
            .iter_descendants(root)
            .take(MAX_DEPTH * MAX_DEPTH);
        let models = Vec::from_iter(self.models.get_each(std::iter::once(root).chain(below)));
        let skins = Vec::from_iter(
            models
                .iter()
                .filter_map(|&(skin, mesh)| Some((skin?, mesh))),
        );
        if skins.is_empty() {
            if !models.is_empty() {
                refusals.report(root, Fault::Ragdoll, "it has meshes, but no `SkinnedMesh`");
            }
            return None;
        }
        let mut shown = Vec::new();
        for (skin, mesh) in skins.iter().filter_map(|&(skin, mesh)| Some((skin, mesh?))) {
            let bind_poses = self.bind_poses.as_ref()?.get(&skin.inverse_bindposes)?;
            shown.push((skin, self.meshes.as_ref()?.get(mesh)?, bind_poses));
        }
        let mut seen = EntityHashSet::new();
        let joints = skins.iter().flat_map(|(skin, _)| &skin.joints).copied();
        let mut bones = skeletons.read(
            joints.filter(|&joint| seen.insert(joint)).collect(),
            choices,
        );

        for (skin, mesh, bind_poses) in shown {
            let to_world = |(&joint, bind): (&Entity, &Mat4)| {
                let index = bones.iter().position(|bone| bone.entity == joint)?;
                let ancestors = skeletons.places.ancestry(joint).ancestors().iter();
                let own =
                    affine(self.transforms.get(joint).ok()?) * DAffine3::from_mat4(bind.as_dmat4());
                Some((
                    index,
                    ancestors.fold(own, |below, (_, above)| affine(above) * below),
                ))
            };
            let maps = Vec::from_iter(skin.joints.iter().zip(bind_poses.iter()).map(to_world));
            let Some(vertices) = weighted_vertices(mesh) else {
                let cause =
                    "a mesh has no joint weights in the main world, so its skin cannot be measured";
                refusals.report(root, Fault::Rig, cause);
                continue;
            };
            for (vertex, joint, share) in vertices {
                if let Some(&Some((index, map))) = maps.get(joint) {
                    let point = map.transform_point3(vertex.as_dvec3());
                    bones[index].bends_skin |= share >= BENDING;
                    bones[index].skin.extend((share >= OWNING).then_some(point));
                }
            }
        }
        Some(bones)
    }
}

/// Each with one of its joints, and that one's weight as a share of the greatest.
fn weighted_vertices(mesh: &Mesh) -> Option<impl Iterator<Item = (Vec3, usize, f32)>> {
    let (VertexAttributeValues::Uint16x4(joints), VertexAttributeValues::Float32x4(weights)) = (
        mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_INDEX).ok()?,
        mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT).ok()?,
    ) else {
        return None;
    };
    let vertices = positions(mesh).ok()?.iter().zip(joints.iter().zip(weights));
    let sound = vertices.filter(|(vertex, _)| Vec3::from(**vertex).is_finite());
    Some(sound.flat_map(|(&vertex, (joints, weights))| {
        let greatest = weights.iter().copied().fold(0.0, f32::max);
        [0, 1, 2, 3].map(|k| (vertex.into(), joints[k].into(), weights[k] / greatest))
    }))
}
