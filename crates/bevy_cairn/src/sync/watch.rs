//! Notices what the game has added, removed and edited.
//!
//! Change ticks show edits. Observers see what ticks cannot: removals, and the order of spawns.

use bevy::{
    ecs::{
        change_detection::Tick, entity_disabling::Disabled, schedule::ScheduleConfigs,
        system::ScheduleSystem,
    },
    prelude::*,
};

use super::{changes::Changes, links::BodyLink, pending::List, refusals::forget_faults};
use crate::compat::{Add, Insert, On, Remove};
use crate::{
    RigidBody, Sleeping, SpawnOrder, TransformOrigin,
    disabling::CustomDisabled,
    face::{AsVector, Face},
    hierarchy::Nodes,
    space::Space,
    worlds::WorldsMut,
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
    fn touch(self, worlds: &mut WorldsMut, entity: Entity) {
        match self {
            Self::Body | Self::Inherited => worlds.touch_with_descendants(entity),
            Self::Own | Self::Joint => {
                worlds.touch(List::Bodies, entity);
                worlds.touch(List::Joints, entity);
            }
            Self::Field => worlds.touch(List::Fields, entity),
            Self::Unwatched => {}
        }
    }

    fn enlist(self, worlds: &mut WorldsMut, entity: Entity) {
        match self {
            Self::Body => worlds.enlist(List::Bodies, entity),
            Self::Joint => worlds.enlist(List::Joints, entity),
            Self::Field => worlds.enlist(List::Fields, entity),
            Self::Inherited | Self::Own | Self::Unwatched => {}
        }
    }
}

pub(crate) fn watch<T: Component>(app: &mut App, part: Part, finders: &mut Finders) {
    if matches!(part, Part::Body | Part::Joint | Part::Field) {
        app.add_observer(move |added: On<Add, T>, mut worlds: If<WorldsMut>| {
            part.enlist(&mut worlds, added.entity)
        });
    }
    if part != Part::Unwatched {
        app.add_observer(move |removed: On<Remove, T>, mut worlds: If<WorldsMut>| {
            part.touch(&mut worlds, removed.entity)
        });
    }
    if !matches!(part, Part::Field | Part::Unwatched) {
        let find = move |mut worlds: WorldsMut, edits: Changes<T>| {
            edits.for_each(|entity, _| {
                // Enlisting here too takes in entities that are older than the observers.
                part.enlist(&mut worlds, entity);
                part.touch(&mut worlds, entity);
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
        .add_observer(touch_below::<Add, TransformOrigin>)
        .add_observer(touch_below::<Remove, TransformOrigin>)
        .add_observer(forget_ancestor)
        .add_observer(forget_faults);
}

fn touch<E: EntityEvent, B: Bundle>(event: On<E, B>, mut worlds: If<WorldsMut>) {
    Part::Own.touch(&mut worlds, event.event_target());
}

fn touch_below<E: EntityEvent, B: Bundle>(event: On<E, B>, mut worlds: If<WorldsMut>) {
    worlds.touch_with_descendants(event.event_target());
}

fn touch_with_descendants<E: EntityEvent>(event: On<E, ChildOf>, mut worlds: If<WorldsMut>) {
    worlds.touch_with_descendants(event.event_target());
    if worlds.directory.has_named() {
        worlds.directory.revision += 1;
    }
}

fn forget_ancestor(removed: On<Remove, Children>, mut worlds: If<WorldsMut>) {
    worlds.directory.ancestors.known.remove(&removed.entity);
}

/// When velocities were last written. One that still has this tick holds no edit.
#[derive(Resource, Default)]
pub(crate) struct LastWrite(pub Option<Tick>);

type BodyOrParent<F> = Or<(With<RigidBody>, With<<F as Face>::Collider>, With<Children>)>;

/// Takes in the spawn keys, and looks for edits to the components that the plugin writes too. An edit is a value other than
/// the one that the plugin left there. Smoothing rewrites an edited transform, so its tick tells nothing.
pub(crate) fn find_moves<F: Face>(
    mut worlds: WorldsMut,
    (space, last_write): (Res<Space>, Res<LastWrite>),
    keys: Changes<SpawnOrder>,
    transforms: Changes<Transform, BodyOrParent<F>>,
    linear_velocities: Changes<F::LinearVelocity>,
    angular_velocities: Changes<F::AngularVelocity>,
    children: Nodes<&Children>,
) {
    keys.for_each(|entity, key| {
        for list in List::ALL {
            let members = worlds.home(list, entity).pending.list_mut(list);
            members.set_key(entity, key.0);
        }
    });
    transforms.for_each(|entity, transform| {
        // A game that sorts its sprites writes each one's z in every frame, which is no move.
        let is_like = |seen: &Transform| space.flatten(seen) == space.flatten(transform);
        match worlds.home(List::Bodies, entity).bodies.get_mut(entity) {
            Some(link) if link.transform == *transform => {}
            Some(link) if is_like(&link.transform) => link.transform = *transform,
            Some(_) => worlds.touch_with_descendants(entity),
            None => {
                let last_seen = (worlds.directory.ancestors.known.get_mut(&entity))
                    .map(|seen| std::mem::replace(&mut seen.transform, *transform));
                if !last_seen.as_ref().is_some_and(is_like) {
                    worlds.touch_with_descendants(entity);
                }
            }
        }
    });
    let mut compare = |entity, velocity: Vec3, seen: fn(&BodyLink) -> Vec3| {
        let home = worlds.home(List::Bodies, entity);
        if (home.bodies.get(entity)).is_some_and(|link| seen(link) != velocity) {
            home.pending.bodies.touch(entity);
        }
    };
    linear_velocities.for_each_but(last_write.0, |entity, own| {
        compare(entity, own.vector(), |link| link.linear_velocity);
    });
    angular_velocities.for_each_but(last_write.0, |entity, own| {
        compare(entity, own.vector(), |link| link.angular_velocity);
    });
    let mut changed = std::mem::take(&mut worlds.directory.ancestors.changed);
    changed.walk(&children, |entity| worlds.touch(List::Bodies, entity));
    worlds.directory.ancestors.changed = changed;
}
