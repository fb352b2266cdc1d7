//! Sets the motors of a ragdoll's joints, to strive for the pose that is wanted.

use bevy::ecs::entity::EntityHashMap;
use bevy::math::DQuat;
use bevy::prelude::*;
use cairn_solver::atan2;

use super::{Limb, Limbs, Ragdoll};
use crate::compat::GetEach;
use crate::hierarchy::{MAX_DEPTH, Nodes, Places, mirror_rotation};
use crate::{JointMotor, RevoluteJoint, SphericalJoint, SphericalMotor};

/// A joint's torque at full strength, and its friction when limp, over its burden.
const FULL_STRENGTH: f32 = 2.0;
const FRICTION: f32 = 0.03;

/// The fastest that a joint is driven, in rad/s.
const TOP_SPEED: f32 = 15.0;

pub(super) fn drive_joints(
    ragdolls: Query<(Entity, &Ragdoll, &Limbs)>,
    limbs: Query<(Entity, &Limb)>,
    mut joints: Query<AnyOf<(&mut SphericalJoint, &mut RevoluteJoint)>>,
    bones: Nodes<(&Transform, Option<&ChildOf>)>,
    mut places: Places,
    mut wanted: Local<EntityHashMap<DQuat>>,
) {
    for (root, ragdoll, own) in &ragdolls {
        // A strength that is not a number is passed on, to be refused by the limb's name.
        let is_limp = ragdoll.strength <= 0.0;
        wanted.clear();
        // The bones' own rotations are seen in any mirror that is above them.
        let mut scale = None;
        for (entity, limb) in limbs.get_each(own.iter()) {
            let target = (!is_limp).then(|| {
                let own = above(limb.bone, root, &bones, &wanted) * limb.wanted.as_dquat();
                wanted.insert(limb.bone, own);
                let parent = limb.parent_bone.and_then(|bone| wanted.get(&bone).copied());
                let [before, after] = limb.to_joint.map(|turn| turn.as_dquat());
                let scale = *scale.get_or_insert_with(|| places.of(limb.bone).scale);
                let turn = mirror_rotation(parent.unwrap_or_default().inverse() * own, scale);
                (before * turn * after).normalize().as_quat()
            });
            let strength = if is_limp { 0.0 } else { ragdoll.strength };
            let torque = limb.burden * (FRICTION + FULL_STRENGTH * strength);
            match joints.get_mut(entity) {
                Ok((Some(ball), _)) => {
                    let limp = SphericalMotor::velocity(Vec3::ZERO, torque);
                    let motor = target.map_or(limp, |target| {
                        SphericalMotor::position(target, TOP_SPEED, torque)
                    });
                    ball.map_unchanged(|joint| &mut joint.motor)
                        .set_if_neq(Some(motor));
                }
                Ok((_, Some(hinge))) => {
                    let motor = target.map_or(JointMotor::velocity(0.0, torque), |target| {
                        let sine = target.xyz().dot(hinge.hinge_axis) * target.w.signum();
                        JointMotor::position(2.0 * atan2(sine, target.w.abs()), TOP_SPEED, torque)
                    });
                    hinge
                        .map_unchanged(|joint| &mut joint.motor)
                        .set_if_neq(Some(motor));
                }
                _ => {}
            }
        }
    }
}

/// The wanted rotation of a bone's parent, from the `root`. Those of the limbs above it are `known`.
fn above(
    bone: Entity,
    root: Entity,
    bones: &Nodes<(&Transform, Option<&ChildOf>)>,
    known: &EntityHashMap<DQuat>,
) -> DQuat {
    let parent =
        |entity: &Entity| Some(bones.get(*entity).ok()?.1?.parent()).filter(|&own| own != root);
    let mut between = DQuat::IDENTITY;
    for ancestor in std::iter::successors(parent(&bone), parent).take(MAX_DEPTH) {
        if let Some(&wanted) = known.get(&ancestor) {
            return wanted * between;
        }
        between = bones
            .get(ancestor)
            .map_or(DQuat::IDENTITY, |own| own.0.rotation.as_dquat())
            * between;
    }
    between
}
