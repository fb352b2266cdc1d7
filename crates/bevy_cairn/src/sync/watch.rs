//! Notices what the game has added, removed and edited.

use bevy::{
    ecs::{
        change_detection::Tick,
        entity_disabling::Disabled,
        query::ArchetypeFilter,
        schedule::ScheduleConfigs,
        system::{ScheduleSystem, SystemParam},
    },
    prelude::*,
};

use super::{pending::Pending, write_back::LastWrite};
use crate::{
    components::{for_all_inherited, for_all_traits, joint::for_all_joints},
    hierarchy::Nodes,
    prelude::*,
};

macro_rules! watch_joints {
    ($($joint:ident),*) => {
        type Joints = ($($joint,)*);

        /// Looks for edits to joints.
        #[expect(non_snake_case, reason = "each binding is named after its type")]
        pub(crate) fn find_joint_edits(
            mut pending: ResMut<Pending>,
            ($($joint,)*): ($(Changes<$joint>,)*),
            strengths: Changes<JointStrength>,
        ) {
            $($joint.for_each(|entity, _| pending.joints.enlist(entity));)*
            strengths.for_each(|entity, _| pending.joints.touch(entity));
        }
    };
}
for_all_joints!(watch_joints);

type Markers = (Sleeping, SleepingDisabled, JointDisabled, Disabled);

macro_rules! watch_inherited {
    ($($component:ident),*) => {
        type Inherited = ($($component,)*);

        pub(crate) fn find_material_edits() -> ScheduleConfigs<ScheduleSystem> {
            ($(find_edits_to::<$component, true>,)*).chain()
        }
    };
}
for_all_inherited!(watch_inherited);

macro_rules! watch_traits {
    ($($component:ident),*) => {
        type Traits = ($($component,)*);

        pub(crate) fn find_trait_edits() -> ScheduleConfigs<ScheduleSystem> {
            ($(find_edits_to::<$component, false>,)*).chain()
        }
    };
}
for_all_traits!(watch_traits);

fn find_edits_to<T: Component, const IS_INHERITED: bool>(
    mut pending: ResMut<Pending>,
    edits: Changes<T>,
) {
    edits.for_each(|entity, _| match IS_INHERITED {
        true => pending.touch_with_descendants(entity),
        false => pending.bodies.touch(entity),
    });
}

/// Observers see what change ticks cannot: removals, and the order of spawns.
pub(crate) fn add_observers(app: &mut App) {
    app.add_observer(enlist_body)
        .add_observer(enlist_joint)
        .add_observer(touch::<Add, Markers>)
        .add_observer(touch::<Remove, Markers>)
        .add_observer(enlist_field)
        .add_observer(touch_field)
        .add_observer(super::refusals::forget_faults)
        .add_observer(touch::<Remove, (Traits, Joints, JointStrength)>)
        .add_observer(touch_with_descendants::<Insert, ChildOf>)
        .add_observer(touch_with_descendants::<Remove, (ChildOf, RigidBody, Collider, Inherited)>)
        .add_observer(forget_ancestor);
}

fn enlist_body(added: On<Add, (RigidBody, Collider)>, mut pending: If<ResMut<Pending>>) {
    pending.bodies.enlist(added.entity);
}

fn enlist_joint(added: On<Add, Joints>, mut pending: If<ResMut<Pending>>) {
    pending.joints.enlist(added.entity);
}

fn enlist_field(added: On<Add, (ForceField, Explosion)>, mut pending: If<ResMut<Pending>>) {
    pending.fields.enlist(added.entity);
}

fn touch_field(removed: On<Remove, (ForceField, Explosion)>, mut pending: If<ResMut<Pending>>) {
    pending.fields.touch(removed.entity);
}

fn touch<E: EntityEvent, B: Bundle>(event: On<E, B>, mut pending: If<ResMut<Pending>>) {
    pending.bodies.touch(event.event_target());
    pending.joints.touch(event.event_target());
}

fn touch_with_descendants<E: EntityEvent, B: Bundle>(
    event: On<E, B>,
    mut pending: If<ResMut<Pending>>,
) {
    pending.touch_with_descendants(event.event_target());
}

fn forget_ancestor(removed: On<Remove, Children>, mut pending: If<ResMut<Pending>>) {
    pending.ancestors.remove(&removed.entity);
}

/// The components `T` that have changed since the system last ran.
///
/// It reads each table's change ticks as one slice, which for entities at rest takes a fraction of
/// the time of a [`Changed`] filter.
#[derive(SystemParam)]
pub(crate) struct Changes<'w, 's, T: Component, F: ArchetypeFilter + 'static = ()> {
    /// Naming `Disabled` takes in disabled entities, which may have enabled bodies below them.
    query: Query<'w, 's, (Entity, Ref<'static, T>, Has<Disabled>), F>,
}

impl<T: Component, F: ArchetypeFilter> Changes<'_, '_, T, F> {
    /// Ticks that are tested together, without a branch.
    const BLOCK: usize = 64;

    pub fn for_each(&self, visit: impl FnMut(Entity, &T)) {
        self.for_each_but(None, visit);
    }

    /// Leaves out what was written at the tick `own`.
    fn for_each_but(&self, own: Option<Tick>, mut visit: impl FnMut(Entity, &T)) {
        let Ok(tables) = self.query.contiguous_iter() else {
            // The game has a sparse component that disables entities, so tables are mixed.
            for (entity, value, _) in &self.query {
                if value.is_changed() {
                    visit(entity, &value);
                }
            }
            return;
        };
        for (entities, values, _) in tables {
            let (last_run, this_run) = (values.last_run_tick(), values.this_run_tick());
            for (block, ticks) in values.changed_ticks_slice().chunks(Self::BLOCK).enumerate() {
                let changed = ticks
                    .iter()
                    .map(|&t| t.is_newer_than(last_run, this_run) & (Some(t) != own));
                if changed.clone().fold(false, |any, changed| any | changed) {
                    let rows = (block * Self::BLOCK..).zip(changed);
                    for (row, _) in rows.filter(|&(_, changed)| changed) {
                        visit(entities[row], &values[row]);
                    }
                }
            }
        }
    }
}

/// Looks for new and changed bodies. Enlisting here too takes in those older than the observers.
pub(crate) fn find_edits(
    mut pending: ResMut<Pending>,
    kinds: Changes<RigidBody>,
    colliders: Changes<Collider>,
    keys: Changes<SpawnOrder>,
) {
    let mut enlist = |entity| {
        pending.bodies.enlist(entity);
        pending.touch_with_descendants(entity);
    };
    kinds.for_each(|entity, _| enlist(entity));
    colliders.for_each(|entity, _| enlist(entity));
    keys.for_each(|entity, key| {
        pending
            .lists()
            .into_iter()
            .for_each(|list| list.set_key(entity, key.0))
    });
}

type BodyOrParent = Or<(With<RigidBody>, With<Collider>, With<Children>)>;

/// Looks for edits to the components that the plugin writes too. An edit is a value other than
/// the one that the plugin left there. Smoothing rewrites an edited transform, so its tick tells nothing.
pub(crate) fn find_moves(
    mut pending: ResMut<Pending>,
    simulation: Res<Simulation>,
    transforms: Changes<Transform, BodyOrParent>,
    linear_velocities: Changes<LinearVelocity>,
    angular_velocities: Changes<AngularVelocity>,
    children: Nodes<&Children>,
    written: Res<LastWrite>,
) {
    let (pending, links) = (&mut *pending, &simulation.bodies);
    transforms.for_each(|entity, transform| {
        let last_seen = match links.get(entity) {
            Some(link) => Some(link.transform),
            None => (pending.ancestors.get_mut(&entity))
                .map(|seen| std::mem::replace(&mut seen.transform, *transform)),
        };
        if last_seen != Some(*transform) {
            pending.touch_with_descendants(entity);
        }
    });
    linear_velocities.for_each_but(written.0, |entity, velocity| {
        if (links.get(entity)).is_some_and(|link| link.linear_velocity != velocity.0) {
            pending.bodies.touch(entity);
        }
    });
    angular_velocities.for_each_but(written.0, |entity, velocity| {
        if (links.get(entity)).is_some_and(|link| link.angular_velocity != velocity.0) {
            pending.bodies.touch(entity);
        }
    });
    let bodies = &mut pending.bodies;
    pending
        .subtrees
        .walk(&children, |entity| bodies.touch(entity));
}
