//! Notices what the game has added, removed and edited.
//!
//! Change ticks show edits. Observers see what ticks cannot: removals, and the order of spawns.

use bevy::{
    ecs::{entity_disabling::Disabled, schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};

use super::{changes::Changes, pending::Pending, refusals::forget_faults};
use crate::compat::{Add, Insert, On, Remove};
use crate::{
    RigidBody, Simulation, Sleeping, SpawnOrder,
    disabling::CustomDisabled,
    face::{AsVector, Face},
    hierarchy::Nodes,
    space::Space,
};

/// Systems that look for changes.
pub(crate) type Finders = Vec<ScheduleConfigs<ScheduleSystem>>;

/// The `finders` one after another, and then `last`.
pub(crate) fn in_turn(
    finders: Finders,
    last: ScheduleConfigs<ScheduleSystem>,
) -> ScheduleConfigs<ScheduleSystem> {
    finders
        .into_iter()
        .rfold(last, |rest, first| (first, rest).chain())
}

/// What a component is to the engine, and so what a change to it calls for a look at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    /// It makes its entity a body or a collider.
    Body,
    /// Colliders take it from their nearest ancestor that has it.
    Inherited,
    /// It counts on a body's or a joint's own entity.
    Own,
    /// It makes its entity a joint.
    Joint,
    /// It makes its entity a field or a blast, which is read in every tick.
    Field,
    /// It is read in every tick, or only written.
    Unwatched,
}

impl Part {
    fn touch(self, pending: &mut Pending, entity: Entity) {
        match self {
            Self::Body | Self::Inherited => pending.touch_with_descendants(entity),
            Self::Own | Self::Joint => pending.touch(entity),
            Self::Field => pending.fields.touch(entity),
            Self::Unwatched => {}
        }
    }

    fn enlist(self, pending: &mut Pending, entity: Entity) {
        match self {
            Self::Body => pending.bodies.enlist(entity),
            Self::Joint => pending.joints.enlist(entity),
            Self::Field => pending.fields.enlist(entity),
            Self::Inherited | Self::Own | Self::Unwatched => {}
        }
    }
}

pub(crate) fn watch<T: Component>(app: &mut App, part: Part, finders: &mut Finders) {
    if matches!(part, Part::Body | Part::Joint | Part::Field) {
        app.add_observer(
            move |added: On<Add, T>, mut simulation: If<ResMut<Simulation>>| {
                part.enlist(&mut simulation.pending, added.entity)
            },
        );
    }
    if part != Part::Unwatched {
        app.add_observer(
            move |removed: On<Remove, T>, mut simulation: If<ResMut<Simulation>>| {
                part.touch(&mut simulation.pending, removed.entity)
            },
        );
    }
    if !matches!(part, Part::Field | Part::Unwatched) {
        let find = move |mut simulation: ResMut<Simulation>, edits: Changes<T>| {
            edits.for_each(|entity, _| {
                // Enlisting here too takes in entities that are older than the observers.
                part.enlist(&mut simulation.pending, entity);
                part.touch(&mut simulation.pending, entity);
            });
        };
        finders.push(find.into_configs());
    }
}

/// For the components that the plugin writes, or that are Bevy's.
pub(crate) fn add_observers(app: &mut App) {
    app.add_observer(touch::<Add, (Sleeping, Disabled, CustomDisabled)>)
        .add_observer(touch::<Remove, (Sleeping, Disabled, CustomDisabled)>)
        .add_observer(touch_with_descendants::<Insert>)
        .add_observer(touch_with_descendants::<Remove>)
        .add_observer(forget_ancestor)
        .add_observer(forget_faults);
}

fn touch<E: EntityEvent, B: Bundle>(event: On<E, B>, mut simulation: If<ResMut<Simulation>>) {
    simulation.pending.touch(event.event_target());
}

fn touch_with_descendants<E: EntityEvent>(
    event: On<E, ChildOf>,
    mut simulation: If<ResMut<Simulation>>,
) {
    simulation
        .pending
        .touch_with_descendants(event.event_target());
}

fn forget_ancestor(removed: On<Remove, Children>, mut simulation: If<ResMut<Simulation>>) {
    simulation.pending.ancestors.remove(&removed.entity);
}

type BodyOrParent<F> = Or<(With<RigidBody>, With<<F as Face>::Collider>, With<Children>)>;

/// Takes in the spawn keys, and looks for edits to the components that the plugin writes too. An edit is a value other than
/// the one that the plugin left there. Smoothing rewrites an edited transform, so its tick tells nothing.
pub(crate) fn find_moves<F: Face>(
    mut simulation: ResMut<Simulation>,
    space: Res<Space>,
    keys: Changes<SpawnOrder>,
    transforms: Changes<Transform, BodyOrParent<F>>,
    linear_velocities: Changes<F::LinearVelocity>,
    angular_velocities: Changes<F::AngularVelocity>,
    children: Nodes<&Children>,
) {
    let Simulation {
        pending,
        bodies: links,
        last_write,
        ..
    } = &mut *simulation;
    keys.for_each(|entity, key| {
        pending
            .lists()
            .into_iter()
            .for_each(|list| list.set_key(entity, key.0))
    });
    transforms.for_each(|entity, transform| {
        // A game that sorts its sprites writes each one's z in every frame, which is no move.
        let is_like = |seen: &Transform| space.flatten(seen) == space.flatten(transform);
        match links.get_mut(entity) {
            Some(link) if link.transform == *transform => {}
            Some(link) if is_like(&link.transform) => link.transform = *transform,
            Some(_) => pending.touch_with_descendants(entity),
            None => {
                let last_seen = (pending.ancestors.get_mut(&entity))
                    .map(|seen| std::mem::replace(&mut seen.transform, *transform));
                if !last_seen.as_ref().is_some_and(is_like) {
                    pending.touch_with_descendants(entity);
                }
            }
        }
    });
    linear_velocities.for_each_but(*last_write, |entity, velocity| {
        if (links.get(entity)).is_some_and(|link| link.linear_velocity != velocity.vector()) {
            pending.bodies.touch(entity);
        }
    });
    angular_velocities.for_each_but(*last_write, |entity, velocity| {
        if (links.get(entity)).is_some_and(|link| link.angular_velocity != velocity.vector()) {
            pending.bodies.touch(entity);
        }
    });
    let bodies = &mut pending.bodies;
    pending
        .subtrees
        .walk(&children, |entity| bodies.touch(entity));
}
