//! Between bones and limbs: the pose that is wanted, and the pose that is shown.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Limb, Limbs};
use crate::compat::GetEach;
use crate::hierarchy::{Ancestry, Lineage, Nodes};
use crate::pose::Pose;

/// On a bone: what was last written to it here. Any difference is the game's, or its animation's.
///
/// Like the bone's `Transform`, it is not rolled back. It outlasts the limbs, which a rollback may bring back.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub(crate) struct Posed(Vec3, Quat);

impl From<Pose> for Posed {
    fn from(pose: Pose) -> Self {
        Self(pose.translation, pose.rotation)
    }
}

/// Takes what the game has written to each bone as its wanted pose. The bone is set back, so that the same
/// write after a rollback is seen again.
pub(super) fn read_bones(
    mut limbs: Query<&mut Limb>,
    mut bones: Nodes<(&mut Transform, Option<&Posed>)>,
) {
    for mut limb in &mut limbs {
        let Ok((mut bone, posed)) = bones.get_mut(limb.bone) else {
            continue;
        };
        let first = Posed(bone.translation, limb.written);
        let Posed(translation, rotation) = posed.copied().unwrap_or(first);
        if bone.rotation != rotation && bone.rotation != limb.wanted {
            limb.wanted = bone.rotation;
        }
        if bone.translation != translation && Some(bone.translation) != limb.wanted_translation {
            limb.wanted_translation = Some(bone.translation);
        }
        Pose {
            translation,
            rotation,
        }
        .write_to(&mut bone);
    }
}

#[derive(SystemParam)]
pub(super) struct Poser<'w, 's> {
    transforms: Nodes<'w, 's, &'static mut Transform>,
    lineage: Lineage<'w, 's>,
    ancestry: Local<'s, Ancestry>,
}

impl Poser<'_, '_> {
    pub fn local(&self, entity: Entity) -> Pose {
        Pose::from(self.transforms.get(entity).unwrap_or(&Transform::IDENTITY))
    }

    fn in_parent(&mut self, entity: Entity, world: Pose) -> Option<Pose> {
        self.ancestry
            .gather(entity, &self.lineage, &self.transforms.as_readonly());
        self.ancestry.to_local(world)
    }

    /// Puts an entity at a place in the world.
    pub fn translate(&mut self, entity: Entity, translation: Vec3) {
        let local = self.in_parent(
            entity,
            Pose {
                translation,
                rotation: Quat::IDENTITY,
            },
        );
        if let (Some(local), Ok(mut own)) = (local, self.transforms.get_mut(entity)) {
            own.translation = local.translation;
        }
    }

    /// Moves a limb's bone to it. Returns the bone's pose in its parent's axes.
    pub fn follow(&mut self, entity: Entity, limb: &Limb) -> Option<Pose> {
        let body = self.local(entity);
        let rotation = body.rotation.as_dquat();
        let world = Pose {
            translation: body.translation + (rotation * limb.offset.0.as_dvec3()).as_vec3(),
            rotation: (rotation * limb.offset.1.as_dquat()).as_quat(),
        };
        let local = self.in_parent(limb.bone, world)?;
        local.write_to(&mut self.transforms.get_mut(limb.bone).ok()?);
        Some(local)
    }
}

pub(super) fn pose_bones(
    ragdolls: Query<&Limbs>,
    limbs: Query<(Entity, &Limb)>,
    (mut poser, mut marks): (Poser, Nodes<&mut Posed>),
    mut commands: Commands,
) {
    for (entity, limb) in limbs.get_each(ragdolls.iter().flat_map(|own| own.iter())) {
        let Some(local) = poser.follow(entity, limb) else {
            continue;
        };
        let posed = Posed::from(local);
        match marks.get_mut(limb.bone) {
            Ok(mut mark) => _ = mark.set_if_neq(posed),
            Err(_) => _ = commands.entity(limb.bone).try_insert(posed),
        }
    }
}

/// Puts each limb after the one that it hangs from again. A rollback reorders them.
pub(crate) fn sort_limbs(mut ragdolls: Query<&mut Limbs>, limbs: Nodes<&Limb>) {
    let rank = |entity: &Entity| limbs.get(*entity).map_or(u32::MAX, |limb| limb.rank);
    for mut own in &mut ragdolls {
        if !own.is_sorted_by_key(rank) {
            own.0.sort_by_key(rank);
        }
    }
}

/// A limb that a rollback has spawned again lacks its name.
pub(crate) fn name_limbs(
    limbs: Nodes<(Entity, &Limb, Has<Name>)>,
    names: Nodes<&Name>,
    mut commands: Commands,
) {
    for (entity, limb, is_named) in &limbs {
        if let (false, Ok(name)) = (is_named, names.get(limb.bone)) {
            commands.entity(entity).insert(name.clone());
        }
    }
}
