//! Makes each pending joint in the engine what its component says.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use super::{
    pending::Pending,
    refusals::{Fault, Refusals, Refused},
};
use crate::{
    components::joint::{Joint, JointEnd},
    prelude::*,
};

type AnyJoint = AnyOf<(
    &'static FixedJoint,
    &'static RevoluteJoint,
    &'static SphericalJoint,
)>;

pub(crate) fn sync_joints(
    joints: Query<(AnyJoint, Has<Disabled>)>,
    mut simulation: ResMut<Simulation>,
    mut pending: ResMut<Pending>,
    mut refusals: Refusals,
    mut due: Local<Vec<Entity>>,
) {
    pending.joints.take_due(&mut due);
    for entity in due.drain(..) {
        let Ok(((fixed, revolute, spherical), disabled)) = joints.get(entity) else {
            simulation.joints.set_bodies(entity, None);
            detach(&mut simulation, entity);
            pending.joints.forget(entity);
            refusals.forget(entity);
            continue;
        };
        let present = [
            fixed.map(|joint| joint as &dyn Joint),
            revolute.map(|joint| joint as &dyn Joint),
            spherical.map(|joint| joint as &dyn Joint),
        ];
        for (count, joint) in present.into_iter().flatten().enumerate() {
            if count > 0 {
                let cause = "an entity holds one joint, so give each its own";
                refusals.report(entity, Fault::ExtraJoint, cause);
                break;
            }
            simulation.joints.set_bodies(entity, Some(joint.bodies()));
            if disabled {
                detach(&mut simulation, entity);
            } else if let Err(cause) = attach(&mut simulation, entity, joint) {
                refusals.report(entity, Fault::Joint, cause);
            }
        }
    }
}

/// Adds or updates the joint. If a body is missing it waits: that body's arrival touches it again.
fn attach(simulation: &mut Simulation, entity: Entity, joint: &dyn Joint) -> Result<(), Refused> {
    let end = |body| {
        let link = simulation.bodies.get(body)?;
        let (body, scale) = (link.id, link.scale);
        Some(JointEnd { body, scale })
    };
    let [Some(first), Some(second)] = joint.bodies().map(end) else {
        detach(simulation, entity);
        return Ok(());
    };
    let definition = joint.definition([first, second])?;
    let Simulation { engine, joints, .. } = simulation;
    let id = match (joints.attached(entity)).filter(|(id, _)| engine.joint(*id).is_some()) {
        Some((_, attached)) if *attached == definition => return Ok(()),
        Some(&(id, _)) => engine.set_joint(id, &definition).map(|()| id)?,
        None => engine.add_joint(&definition)?,
    };
    joints.attach(entity, id, definition);
    Ok(())
}

fn detach(simulation: &mut Simulation, entity: Entity) {
    if let Some(id) = simulation.joints.detach(entity) {
        // The engine has already dropped a joint whose body was removed.
        let _ = simulation.engine.remove_joint(id);
    }
}
