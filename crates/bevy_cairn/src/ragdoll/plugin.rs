//! Where the systems of ragdolls run.

use bevy::{app::AnimationSystems, prelude::*};

use super::{Limbs, Ragdoll, build, get_up, humanoid, motors, pose};
use crate::compat::{On, Remove};
use crate::{
    PhysicsSystems,
    sets::{Construct, Mirror},
};

pub(crate) fn plugin(app: &mut App) {
    // Motors are set before each tick, so that the frame rate has no say in them.
    let construct = (
        humanoid::spawn_bones,
        pose::sort_limbs,
        get_up::get_up,
        build::build_ragdolls,
        get_up::come_round,
        (pose::read_bones, motors::drive_joints).chain_ignore_deferred(),
    );
    let follow = (pose::read_bones, pose::pose_bones, get_up::blend_back)
        .chain_ignore_deferred()
        .in_set(PhysicsSystems::PoseBones);
    app.register_type::<humanoid::Bones>()
        .register_type::<pose::Posed>()
        .register_type::<Limbs>()
        .add_observer(|removed: On<Remove, Ragdoll>, mut commands: Commands| {
            commands
                .entity(removed.entity)
                .queue_silenced(|mut own: EntityWorldMut| _ = own.despawn_related::<Limbs>());
        })
        .add_systems(Mirror, construct.chain().in_set(Construct))
        .add_systems(
            PostUpdate,
            follow
                .after(AnimationSystems)
                .before(TransformSystems::Propagate),
        );
}
