//! Tells the game what its joints carried in a step, and which of them broke.

use bevy::prelude::*;

use super::pending::List;
use crate::face::{Face, Lower};
use crate::space::Space;
use crate::{JointBroken, JointDisabled, JointForces, PhysicsWorlds};

pub(crate) fn write_joint_forces<F: Face>(
    (worlds, space): (PhysicsWorlds, Res<Space>),
    mut joints: Query<(Entity, &mut F::JointForces)>,
) {
    for (entity, mut forces) in &mut joints {
        let state = worlds.home(List::Joints, entity).joint(entity);
        let load = state.map(JointForces::of).unwrap_or_default();
        forces.set_if_neq(Lower::lower(load, *space));
    }
}

pub(crate) fn report_broken_joints<F: Face>(
    (worlds, space): (PhysicsWorlds, Res<Space>),
    mut messages: MessageWriter<F::JointBroken>,
    mut commands: Commands,
) {
    let mut breaks = Vec::new();
    for simulation in worlds.stepped() {
        breaks.extend(
            (simulation.engine.broken_joints().iter()).filter_map(|broken| {
                Some(JointBroken {
                    entity: simulation.joints.entity_of(broken.id)?,
                    point: broken.state.anchors[1],
                    force: broken.state.force,
                    torque: broken.state.torque,
                    world: simulation.world,
                })
            }),
        );
    }
    // All are marked before any observer runs, so that each sees the whole step.
    for broken in &breaks {
        if let Ok(mut joint) = commands.get_entity(broken.entity) {
            joint.try_insert(JointDisabled);
        }
    }
    for broken in breaks.iter().map(|&own| F::JointBroken::lower(own, *space)) {
        messages.write(broken);
        commands.trigger(broken);
    }
}
