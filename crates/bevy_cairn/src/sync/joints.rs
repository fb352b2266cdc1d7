//! Makes each pending joint in the engine what its components say.

use bevy::prelude::*;

use super::pending::List;
use super::refusals::{Fault, Refusals, Refused};
use crate::components::joint::Joint;
use crate::components::joint::attachment::JointEnd;
use crate::disabling::Disablers;
use crate::face::Face;
use crate::simulation::WorldId;
use crate::space::Space;
use crate::worlds::WorldsMut;
use crate::{JointCompliance, JointDamping, JointDisabled, JointStrength, Simulation};

type Switches = (Disablers, Has<JointDisabled>);

type Options = (
    Option<&'static JointStrength>,
    Option<&'static JointDamping>,
    Option<&'static JointCompliance>,
);

pub(crate) fn sync_joints<F: Face>(
    mut joints: Query<(F::Joints, Options, Switches)>,
    mut worlds: WorldsMut,
    space: Res<Space>,
    mut refusals: Refusals,
    mut due: Local<Vec<Entity>>,
    mut all_due: Local<Vec<(WorldId, Entity)>>,
) {
    for simulation in worlds.iter().filter(|own| own.pass.is_due) {
        simulation.pending.joints.take_due(&mut due);
        all_due.extend(due.drain(..).map(|entity| (simulation.world, entity)));
    }
    for (world, entity) in all_due.drain(..) {
        let is_home = worlds.directory.homes.get(List::Joints, entity) == world;
        let simulation = worlds.get(world);
        simulation.joints.waiting.remove(&entity);
        let found = joints.get_mut(entity).ok().filter(|_| is_home);
        let Some((kinds, (strength, damping, compliance), switches)) = found else {
            simulation.joints.set_bodies(entity, None);
            detach(simulation, entity);
            simulation.pending.joints.forget(entity);
            if is_home {
                worlds.directory.homes.set(List::Joints, entity, None);
                refusals.forget(entity);
            }
            continue;
        };
        let options = (
            strength.copied().unwrap_or_default(),
            damping.copied().unwrap_or_default(),
            compliance.copied().unwrap_or_default(),
        );
        for (count, joint) in F::joints(kinds).enumerate() {
            if count > 0 {
                let cause = "an entity holds one joint, so give each its own";
                refusals.report(entity, Fault::ExtraJoint, cause);
                break;
            }
            let (simulation, ends) = (worlds.get(world), joint.attachment().bodies());
            simulation.joints.set_bodies(entity, Some(ends));
            if switches != ((false, false), false) {
                detach(simulation, entity);
            } else if let Err(cause) = attach(simulation, entity, joint, options, *space) {
                refusals.report(entity, Fault::Joint, cause);
            } else if simulation.joints.waiting.contains(&entity)
                && let [Some(first), Some(second)] = ends
                && let [Some(here), Some(there)] =
                    [first, second].map(|body| worlds.holder(List::Bodies, body))
                && here != there
            {
                let cause = format!("its bodies {first} and {second} are in different worlds");
                refusals.report(entity, Fault::SplitJoint, cause);
            }
        }
    }
}

/// Adds or updates the joint. If a body is missing it waits: that body's arrival touches it again.
fn attach(
    simulation: &mut Simulation,
    entity: Entity,
    mut joint: Mut<dyn Joint>,
    (strength, damping, compliance): (JointStrength, JointDamping, JointCompliance),
    space: Space,
) -> Result<(), Refused> {
    let end = |body: Option<Entity>| {
        body.map_or(Some(JointEnd::world(space)), |body| {
            let link = simulation.bodies.get(body)?;
            let (body, scale) = (link.id, link.scale);
            Some(JointEnd { body, scale })
        })
    };
    let [Some(first), Some(second)] = joint.attachment().bodies().map(end) else {
        detach(simulation, entity);
        simulation.joints.waiting.insert(entity);
        return Ok(());
    };
    let Simulation { engine, joints, .. } = simulation;
    if !joint.attachment().is_local() {
        joint
            .attachment_mut()
            .make_local(engine, [first, second], space)?;
    }
    let (kind, turn) = joint.kind_and_turn(first.scale, space)?;
    let mut definition = (joint
        .attachment()
        .definition(kind, [first, second], turn, space))
    .with_strength(
        space.metres(strength.max_force),
        space.square_metres(strength.max_torque),
    );
    // Along a line these two have no length in their units.
    definition.damping = [damping.linear, space.square_metres(damping.angular)];
    definition.compliance = [compliance.linear, space.square_units(compliance.angular)];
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
        // The engine has already dropped a joint that broke, or whose body was removed.
        let _ = simulation.engine.remove_joint(id);
    }
}
