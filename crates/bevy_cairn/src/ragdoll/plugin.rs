//! Where the systems of ragdolls run.

use bevy::{app::AnimationSystems, prelude::*};

use super::{Limbs, Ragdoll, build, humanoid, pose};
use crate::{
    PhysicsSystems,
    sets::{Construct, Mirror},
};

pub(crate) fn plugin(app: &mut App) {
    let follow = (pose::drive_joints, pose::pose_bones)
        .chain()
        .in_set(PhysicsSystems::PoseBones);
    app.register_type::<Ragdoll>()
        .register_type::<humanoid::Bones>()
        .register_type::<Limbs>()
        .add_observer(|removed: On<Remove, Ragdoll>, mut commands: Commands| {
            commands
                .entity(removed.entity)
                .queue_silenced(|mut ragdoll: EntityWorldMut| {
                    _ = ragdoll.despawn_related::<Limbs>()
                });
        })
        .add_systems(
            Mirror,
            (humanoid::spawn_bones, build::build_ragdolls)
                .chain()
                .in_set(Construct),
        )
        .add_systems(
            PostUpdate,
            follow
                .after(AnimationSystems)
                .before(TransformSystems::Propagate),
        );
}
