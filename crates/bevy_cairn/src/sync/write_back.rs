//! Writes what a step moved to the components.

use bevy::ecs::system::{SystemChangeTick, SystemParam};
use bevy::prelude::*;

use super::ancestors::Ancestors;
use super::links::{BodyLink, Mover};
use super::pending::List;
use super::update::mark_sleeping;
use super::watch::LastWrite;
use crate::Simulation;
use crate::face::{AsVector, Face};
use crate::hierarchy::{Ancestry, Descent, Lineage, Nodes};
use crate::motions::{Easing, Motions};
use crate::pose::Pose;
use crate::space::Space;
use crate::worlds::WorldsMut;

type Moved<F> = (
    &'static mut Transform,
    Option<&'static mut <F as Face>::LinearVelocity>,
    Option<&'static mut <F as Face>::AngularVelocity>,
    Has<Children>,
);

#[derive(SystemParam)]
pub(crate) struct Targets<'w, 's, F: Face> {
    queries: ParamSet<
        'w,
        's,
        (
            Nodes<'w, 's, Moved<F>>,
            Nodes<'w, 's, &'static mut Transform>,
        ),
    >,
    lineage: Lineage<'w, 's>,
    children: Nodes<'w, 's, &'static Children>,
    commands: Commands<'w, 's>,
}

/// The bodies with a parent, whose transforms depend on others and so are written last.
#[derive(Default)]
pub(crate) struct Nested {
    /// Each with its depth.
    bodies: Vec<(usize, Entity)>,
    below_moved: Descent,
    ancestry: Ancestry,
}

pub(crate) fn write_back<F: Face>(
    mut worlds: WorldsMut,
    mut targets: Targets<F>,
    (mut last_write, space): (ResMut<LastWrite>, Res<Space>),
    mut nested: Local<Nested>,
    now: SystemChangeTick,
) {
    last_write.0 = Some(now.this_run());
    nested.ancestry.space = *space;
    let (all, _, ancestors) = worlds.split();
    for simulation in all {
        simulation.motions.clear();
        if simulation.has_stepped {
            write_moved(simulation, ancestors, &mut targets, &mut nested);
        }
    }
    write_nested(&mut worlds, &mut targets, &mut nested);
}

fn write_moved<F: Face>(
    simulation: &mut Simulation,
    ancestors: &Ancestors,
    targets: &mut Targets<F>,
    nested: &mut Nested,
) {
    let (usual, space) = (simulation.easing, nested.ancestry.space);
    let Simulation {
        engine,
        bodies,
        motions,
        ..
    } = simulation;
    let mut moved = targets.queries.p0();
    for (id, state) in engine.moved_bodies() {
        let Some(link) = bodies.by_id_mut(id) else {
            continue;
        };
        if link.mover != Mover::Simulation {
            let start = match &mut link.mover {
                Mover::Game(start) => start.take(),
                _ => None,
            };
            if let Some(start) = start {
                motions.push(
                    link.entity,
                    space.keep_depth(start, &link.transform),
                    Pose::from(&link.transform),
                    link.easing.unwrap_or(usual),
                );
            }
            continue;
        }
        link.placed = None;
        let Ok((transform, linear, angular, has_children)) = moved.get_mut(link.entity) else {
            continue;
        };
        if let Some(linear) = linear {
            let velocity = space.units(state.linear_velocity);
            write_velocity(linear, &mut link.linear_velocity, velocity);
        }
        if let Some(angular) = angular {
            write_velocity(angular, &mut link.angular_velocity, state.angular_velocity);
        }
        if link.sleeping != state.sleeping {
            link.sleeping = state.sleeping;
            mark_sleeping(&mut targets.commands.entity(link.entity), state.sleeping);
        }
        if has_children
            && ancestors
                .known
                .get(&link.entity)
                .is_some_and(|own| own.has_body_below)
        {
            // Even a body at rest needs a new local pose, to stay put while its parent moves.
            nested.below_moved.add_root(link.entity);
        }
        match link.depth {
            0 => {
                let pose = space.keep_depth(space.pose_in_units(state.into()), &link.transform);
                write_pose(transform, link, pose, (motions, usual));
            }
            depth => nested.bodies.push((depth, link.entity)),
        }
    }
}

/// A body may hang from one of another world, so this is for all worlds at once.
fn write_nested<F: Face>(worlds: &mut WorldsMut, targets: &mut Targets<F>, nested: &mut Nested) {
    nested.below_moved.walk(&targets.children, |entity| {
        let link = (worlds.home(List::Bodies, entity).bodies)
            .get(entity)
            .filter(|link| link.depth > 0 && link.mover != Mover::Carrier);
        nested.bodies.extend(link.map(|link| (link.depth, entity)));
    });
    // Parents first.
    nested.bodies.sort_unstable();
    nested.bodies.dedup();

    let mut transforms = targets.queries.p1();
    for (_, entity) in nested.bodies.drain(..) {
        let Simulation {
            easing,
            engine,
            bodies,
            motions,
            ..
        } = worlds.home(List::Bodies, entity);
        let Some(link) = bodies.get_mut(entity) else {
            continue;
        };
        let ancestry = &mut nested.ancestry;
        ancestry.gather(entity, &targets.lineage, &transforms.as_readonly());
        let local = link.shown(ancestry, engine);
        if let (Some(local), Ok(transform)) = (local, transforms.get_mut(entity)) {
            let local = ancestry.space.keep_depth(local, &link.transform);
            write_pose(transform, link, local, (motions, *easing));
        }
    }
}

// A system with no order may have run since `Prepare`. These two leave its edit for the next tick.

fn write_velocity<V: AsVector>(mut component: Mut<V>, last_seen: &mut Vec3, velocity: Vec3) {
    if component.vector() == *last_seen {
        component.set_if_neq(V::of(velocity));
    }
    *last_seen = velocity;
}

fn write_pose(
    mut transform: Mut<Transform>,
    link: &mut BodyLink,
    pose: Pose,
    (motions, usual): (&mut Motions, Easing),
) {
    let (last_seen, start) = (Pose::from(&link.transform), Pose::from(&*transform));
    let end = pose.with_edits(last_seen, start);
    end.write_to(&mut transform);
    link.transform = pose.with_scale(link.transform.scale);
    if start != end {
        motions.push(link.entity, start, end, link.easing.unwrap_or(usual));
    }
}
