//! Between bones and limbs: the pose that is wanted, and the pose that is shown.

use bevy::math::DQuat;
use bevy::prelude::*;
use cairn_solver::atan2;

use super::{Limb, Limbs, Ragdoll};
use crate::hierarchy::{Ancestry, MAX_DEPTH, Nodes};
use crate::pose::Pose;
use crate::{JointMotor, RevoluteJoint, SphericalJoint, SphericalMotor};

/// A joint's torque at full strength, and its friction when limp, over its burden.
const FULL_STRENGTH: f32 = 2.0;
const FRICTION: f32 = 0.03;

/// The fastest that a joint is driven, in rad/s.
const TOP_SPEED: f32 = 15.0;

type Jointed = (
    &'static mut Limb,
    Option<&'static mut SphericalJoint>,
    Option<&'static mut RevoluteJoint>,
);

/// A rotation that was not written here is the game's, or its animation's.
pub(super) fn drive_joints(
    ragdolls: Query<(&Ragdoll, &Limbs)>,
    mut limbs: Query<Jointed>,
    bones: Nodes<(&Transform, Option<&ChildOf>)>,
) {
    for (ragdoll, own) in &ragdolls {
        let mut own = limbs.iter_many_mut(own.iter());
        while let Some((mut limb, ball, hinge)) = own.fetch_next() {
            let Ok((transform, parent)) = bones.get(limb.bone) else {
                continue;
            };
            if transform.rotation != limb.written && transform.rotation != limb.wanted {
                limb.wanted = transform.rotation;
            }
            let next = |parent: Option<&ChildOf>| {
                bones
                    .get(
                        parent
                            .map(ChildOf::parent)
                            .filter(|&bone| Some(bone) != limb.parent_bone)?,
                    )
                    .ok()
            };
            let between =
                std::iter::successors(next(parent), |&(_, parent)| next(parent)).take(MAX_DEPTH);
            let wanted = between.fold(limb.wanted.as_dquat(), |below: DQuat, (bone, _)| {
                bone.rotation.as_dquat() * below
            });
            let target =
                (limb.to_joint[0].as_dquat() * wanted * limb.to_joint[1].as_dquat()).as_quat();
            // A strength that is not a number is passed on, to be refused by the limb's name.
            let is_limp = ragdoll.strength <= 0.0;
            let torque = limb.burden
                * if is_limp {
                    FRICTION
                } else {
                    FRICTION + FULL_STRENGTH * ragdoll.strength
                };
            if let Some(ball) = ball {
                let motor = if is_limp {
                    SphericalMotor::velocity(Vec3::ZERO, torque)
                } else {
                    SphericalMotor::position(target, TOP_SPEED, torque)
                };
                ball.map_unchanged(|joint| &mut joint.motor)
                    .set_if_neq(Some(motor));
            } else if let Some(hinge) = hinge {
                let angle = 2.0
                    * atan2(
                        target.xyz().dot(hinge.hinge_axis) * target.w.signum(),
                        target.w.abs(),
                    );
                let motor = if is_limp {
                    JointMotor::velocity(0.0, torque)
                } else {
                    JointMotor::position(angle, TOP_SPEED, torque)
                };
                hinge
                    .map_unchanged(|joint| &mut joint.motor)
                    .set_if_neq(Some(motor));
            }
        }
    }
}

pub(super) fn pose_bones(
    ragdolls: Query<&Limbs>,
    mut limbs: Query<&mut Limb>,
    mut transforms: Nodes<&mut Transform>,
    parents: Nodes<&ChildOf>,
    mut ancestry: Local<Ancestry>,
) {
    for entity in ragdolls.iter().flat_map(|own| own.iter()) {
        let (Ok(mut limb), Ok(&body)) = (limbs.get_mut(entity), transforms.get(entity)) else {
            continue;
        };
        let world = Pose {
            translation: body.translation + body.rotation * limb.offset.0,
            rotation: body.rotation * limb.offset.1,
        };
        ancestry.gather(limb.bone, &parents, &transforms.as_readonly());
        if let (Some(local), Ok(mut bone)) =
            (ancestry.to_local(world), transforms.get_mut(limb.bone))
        {
            local.write_to(&mut bone);
            limb.reborrow()
                .map_unchanged(|limb| &mut limb.written)
                .set_if_neq(local.rotation);
        }
    }
}
