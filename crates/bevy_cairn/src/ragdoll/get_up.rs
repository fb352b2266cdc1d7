//! From a body that stands for a figure to its ragdoll, and back.

use bevy::math::DVec3;
use bevy::prelude::*;

use super::pose::{Posed, Poser};
use super::segment::Capsule;
use super::{Limb, Limbs, Ragdoll};
use crate::compat::GetEach;
use crate::components::body::KnockedOut;
use crate::controls::Gravities;
use crate::hierarchy::Nodes;
use crate::pose::Pose;
use crate::{Collider, LinearVelocity, Shape};

/// Insert it beside a [`Ragdoll`] to end that, and blend the bones from where they lie back to their
/// animation. It is taken off with the `Ragdoll`, in the next tick.
///
/// The figure, or the character that it is the model of, is first moved to stand where the limbs lie.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GetUp {
    /// How long the blend takes.
    pub seconds: f32,
}

impl GetUp {
    /// A blend of this many seconds.
    pub const fn over(seconds: f32) -> Self {
        Self { seconds }
    }
}

/// How a figure stood when its ragdoll was built, from the origin of its `mover` and in world axes.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug)]
pub(crate) struct Stand {
    #[entities]
    pub(super) mover: Entity,
    pub(super) hips: Vec3,
    /// The level of its lowest point.
    pub(super) sole: f32,
}

/// A blend that is under way. It only shows, so snapshots leave it out.
#[derive(Component)]
pub(super) struct Recovery {
    bones: Vec<Rising>,
    seconds: f32,
    elapsed: f32,
}

/// A bone's poses in its parent's axes.
struct Rising {
    bone: Entity,
    fallen: Pose,
    wanted: Pose,
    written: Pose,
}

pub(super) fn up_of(gravity: Vec3) -> DVec3 {
    (-gravity.as_dvec3()).normalize_or(DVec3::Y)
}

pub(super) fn lowest_level(capsules: impl Iterator<Item = Capsule>, up: DVec3) -> f64 {
    let level =
        |own: Capsule| own.center.dot(up) - 0.5 * own.length * own.axis.dot(up).abs() - own.radius;
    capsules.map(level).fold(f64::MAX, f64::min)
}

pub(super) fn get_up(
    figures: Query<(Entity, &GetUp, Option<&Stand>, &Limbs)>,
    limbs: Query<(Entity, &Limb, &Collider)>,
    (mut poser, gravity): (Poser, Gravities),
    mut commands: Commands,
) {
    for (root, &GetUp { seconds }, stand, own) in &figures {
        let (own, up) = (
            Vec::from_iter(limbs.get_each(own.iter())),
            up_of(gravity.on(root)),
        );
        let capsules = Vec::from_iter(
            own.iter()
                .map(|&(entity, _, collider)| capsule_of(collider, poser.local(entity))),
        );
        if let Some((stand, hips)) = stand.zip(capsules.first()) {
            let beside = (hips.center - stand.hips.as_dvec3()).reject_from_normalized(up);
            let level = lowest_level(capsules.iter().copied(), up) - f64::from(stand.sole);
            poser.translate(stand.mover, (beside + up * level).as_vec3());
            if let Ok(mut mover) = commands.get_entity(stand.mover) {
                mover
                    .entry::<LinearVelocity>()
                    .and_modify(|mut own| own.0 = Vec3::ZERO);
            }
        }
        let mut rising = |&(entity, limb, _): &(Entity, &Limb, &Collider)| {
            let fallen = poser.follow(entity, limb)?;
            commands.entity(limb.bone).try_insert(Posed::from(fallen));
            let wanted = Pose {
                translation: limb.wanted_translation.unwrap_or(fallen.translation),
                rotation: limb.wanted,
            };
            Some(Rising {
                bone: limb.bone,
                fallen,
                wanted,
                written: fallen,
            })
        };
        let bones = own.iter().filter_map(&mut rising).collect();
        let recovery = Recovery {
            bones,
            seconds,
            elapsed: 0.0,
        };
        (commands.entity(root).try_insert(recovery)).try_remove::<(Ragdoll, GetUp, Stand)>();
    }
}

/// Any other shape counts as the ball inside it.
fn capsule_of(collider: &Collider, place: Pose) -> Capsule {
    let (radius, length) = match collider.shape() {
        Shape::Capsule { radius, length } => (radius, length),
        shape => (shape.thickness(), 0.0),
    };
    Capsule {
        center: place.translation.as_dvec3(),
        axis: place.rotation.as_dquat() * DVec3::Y,
        length: length.into(),
        radius: radius.into(),
    }
}

/// Puts back the bodies whose ragdoll has gone, and drops a `GetUp` that has no ragdoll to end.
pub(super) fn come_round(
    bodies: Nodes<(Entity, &KnockedOut)>,
    strays: Query<Entity, (With<GetUp>, Without<Ragdoll>)>,
    ragdolls: Nodes<&Ragdoll>,
    mut commands: Commands,
) {
    for (body, _) in bodies.iter().filter(|(_, by)| !ragdolls.contains(by.0)) {
        commands.entity(body).try_remove::<KnockedOut>();
    }
    for entity in &strays {
        commands.entity(entity).try_remove::<GetUp>();
    }
}

pub(super) fn blend_back(
    mut figures: Query<(Entity, &mut Recovery, Has<Limbs>)>,
    mut bones: Nodes<(&mut Transform, &mut Posed)>,
    time: Res<Time>,
    mut commands: Commands,
) {
    for (root, mut recovery, has_limbs) in &mut figures {
        // A rollback has brought them back.
        if has_limbs {
            commands.entity(root).try_remove::<Recovery>();
            continue;
        }
        recovery.elapsed += time.delta_secs();
        let is_over = !(0.0..recovery.seconds).contains(&recovery.elapsed);
        let share = if is_over {
            1.0
        } else {
            recovery.elapsed / recovery.seconds
        };
        for own in &mut recovery.bones {
            if let Ok((mut bone, mut mark)) = bones.get_mut(own.bone) {
                own.wanted = edited(own.wanted, own.written, &bone);
                own.written = match is_over {
                    true => own.wanted,
                    false => own
                        .fallen
                        .towards(own.wanted, share * share * (3.0 - 2.0 * share)),
                };
                own.written.write_to(&mut bone);
                *mark = own.written.into();
            }
        }
        if is_over {
            commands.entity(root).try_remove::<Recovery>();
        }
    }
}

/// `wanted`, with whatever the game has put in a `bone` since that was `written`.
fn edited(wanted: Pose, written: Pose, bone: &Transform) -> Pose {
    Pose {
        translation: if bone.translation == written.translation {
            wanted.translation
        } else {
            bone.translation
        },
        rotation: if bone.rotation == written.rotation {
            wanted.rotation
        } else {
            bone.rotation
        },
    }
}
