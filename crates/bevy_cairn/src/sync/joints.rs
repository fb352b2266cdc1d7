//! Makes each pending joint in the engine what its components say.

use bevy::prelude::*;

use super::refusals::{Fault, Refusals, Refused};
use crate::components::joint::attachment::JointEnd;
use crate::components::joint::{Joint, for_all_joints};
use crate::disabling::Disablers;
use crate::{JointCompliance, JointDamping, JointDisabled, JointStrength, Simulation};

macro_rules! any_joint {
    ($($joint:ident),*) => {
        type AnyJoint = AnyOf<($(&'static mut crate::$joint,)*)>;

        #[expect(non_snake_case, reason = "each binding is named after its type")]
        fn present<'a>(
            ($($joint,)*): ($(Option<Mut<'a, crate::$joint>>,)*),
        ) -> impl Iterator<Item = Mut<'a, dyn Joint>> {
            [$($joint.map(|joint| joint.map_unchanged(|joint| joint as &mut dyn Joint))),*]
                .into_iter()
                .flatten()
        }
    };
}
for_all_joints!(any_joint);

type Switches = (Disablers, Has<JointDisabled>);

type Options = (
    Option<&'static JointStrength>,
    Option<&'static JointDamping>,
    Option<&'static JointCompliance>,
);

pub(crate) fn sync_joints(
    mut joints: Query<(AnyJoint, Options, Switches)>,
    mut simulation: ResMut<Simulation>,

    mut refusals: Refusals,
    mut due: Local<Vec<Entity>>,
) {
    simulation.pending.joints.take_due(&mut due);
    for entity in due.drain(..) {
        let Ok((kinds, (strength, damping, compliance), switches)) = joints.get_mut(entity) else {
            simulation.joints.set_bodies(entity, None);
            detach(&mut simulation, entity);
            simulation.pending.joints.forget(entity);
            refusals.forget(entity);
            continue;
        };
        let options = (
            strength.copied().unwrap_or_default(),
            damping.copied().unwrap_or_default(),
            compliance.copied().unwrap_or_default(),
        );
        for (count, joint) in present(kinds).enumerate() {
            if count > 0 {
                let cause = "an entity holds one joint, so give each its own";
                refusals.report(entity, Fault::ExtraJoint, cause);
                break;
            }
            (simulation.joints).set_bodies(entity, Some(joint.attachment().bodies()));
            if switches != ((false, false), false) {
                detach(&mut simulation, entity);
            } else if let Err(cause) = attach(&mut simulation, entity, joint, options) {
                refusals.report(entity, Fault::Joint, cause);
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
) -> Result<(), Refused> {
    let end = |body: Option<Entity>| {
        body.map_or(Some(JointEnd::WORLD), |body| {
            let link = simulation.bodies.get(body)?;
            let (body, scale) = (link.id, link.scale);
            Some(JointEnd { body, scale })
        })
    };
    let [Some(first), Some(second)] = joint.attachment().bodies().map(end) else {
        detach(simulation, entity);
        return Ok(());
    };
    let Simulation { engine, joints, .. } = simulation;
    if !joint.attachment().is_local() {
        joint.attachment_mut().make_local(engine, [first, second])?;
    }
    let (kind, turn) = joint.kind_and_turn(first.scale)?;
    let mut definition = (joint.attachment().definition(kind, [first, second], turn))
        .with_strength(strength.max_force, strength.max_torque);
    definition.damping = [damping.linear, damping.angular];
    definition.compliance = [compliance.linear, compliance.angular];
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
