//! Writes what a step moved to the components.

use bevy::ecs::system::{SystemChangeTick, SystemParam};
use bevy::prelude::*;

use super::links::{BodyLink, BodyLinks, Mover};
use super::update::mark_sleeping;
use crate::hierarchy::{Ancestry, Descent, Nodes};
use crate::motions::{Easing, Motions};
use crate::pose::Pose;
use crate::{AngularVelocity, LinearVelocity, PhysicsSettings, Simulation};

type Moved = (
    &'static mut Transform,
    Option<&'static mut LinearVelocity>,
    Option<&'static mut AngularVelocity>,
    Has<Children>,
);

#[derive(SystemParam)]
pub(crate) struct Targets<'w, 's> {
    queries: ParamSet<'w, 's, (Nodes<'w, 's, Moved>, Nodes<'w, 's, &'static mut Transform>)>,
    parents: Nodes<'w, 's, &'static ChildOf>,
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

pub(crate) fn write_back(
    mut simulation: ResMut<Simulation>,
    mut targets: Targets,

    settings: Res<PhysicsSettings>,
    mut nested: Local<Nested>,
    now: SystemChangeTick,
) {
    simulation.last_write = Some(now.this_run());
    let Simulation {
        engine,
        bodies,
        motions,
        pending,
        ..
    } = &mut *simulation;
    motions.clear();
    let usual = Easing::usual(&settings);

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
                    start,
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
            let linear = linear.map_unchanged(|velocity| &mut velocity.0);
            write_velocity(linear, &mut link.linear_velocity, state.linear_velocity);
        }
        if let Some(angular) = angular {
            let angular = angular.map_unchanged(|velocity| &mut velocity.0);
            write_velocity(angular, &mut link.angular_velocity, state.angular_velocity);
        }
        if link.sleeping != state.sleeping {
            link.sleeping = state.sleeping;
            mark_sleeping(&mut targets.commands.entity(link.entity), state.sleeping);
        }
        if has_children
            && pending
                .ancestors
                .get(&link.entity)
                .is_some_and(|own| own.has_body_below)
        {
            // Even a body at rest needs a new local pose, to stay put while its parent moves.
            nested.below_moved.add_root(link.entity);
        }
        match link.depth {
            0 => write_pose(transform, link, state.into(), (motions, usual)),
            depth => nested.bodies.push((depth, link.entity)),
        }
    }
    write_nested(engine, bodies, &mut targets, &mut nested, (motions, usual));
}

fn write_nested(
    engine: &cairn_solver::World,
    bodies: &mut BodyLinks,
    targets: &mut Targets,
    nested: &mut Nested,
    (motions, usual): (&mut Motions, Easing),
) {
    nested.below_moved.walk(&targets.children, |entity| {
        let link = bodies
            .get(entity)
            .filter(|link| link.depth > 0 && link.mover != Mover::Carrier);
        nested.bodies.extend(link.map(|link| (link.depth, entity)));
    });
    // Parents first.
    nested.bodies.sort_unstable();
    nested.bodies.dedup();

    let mut transforms = targets.queries.p1();
    for (_, entity) in nested.bodies.drain(..) {
        let Some(link) = bodies.get_mut(entity) else {
            continue;
        };
        let ancestry = &mut nested.ancestry;
        ancestry.gather(entity, &targets.parents, &transforms.as_readonly());
        let local = (engine.body(link.id)).and_then(|state| ancestry.to_local(state.into()));
        if let (Some(local), Ok(transform)) = (local, transforms.get_mut(entity)) {
            write_pose(transform, link, local, (motions, usual));
        }
    }
}

// A system with no order may have run since `Prepare`. These two leave its edit for the next tick.

fn write_velocity(mut component: Mut<Vec3>, last_seen: &mut Vec3, velocity: Vec3) {
    if *component == *last_seen {
        component.set_if_neq(velocity);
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
