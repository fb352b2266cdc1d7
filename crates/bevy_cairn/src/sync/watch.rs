//! Notices what the game has added, removed and edited.

use bevy::{
    ecs::{entity_disabling::Disabled, query::ArchetypeFilter, system::SystemParam},
    prelude::*,
};

use super::pending::Pending;
use crate::{components::joint::for_all_joints, hierarchy::Nodes, prelude::*};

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
type Properties = (Friction, Restitution, ColliderDensity, CollisionLayers);

/// Observers see what change ticks cannot: removals, and the order of spawns.
pub(crate) fn add_observers(app: &mut App) {
    app.add_observer(enlist_body)
        .add_observer(enlist_joint)
        .add_observer(touch::<Add, Markers>)
        .add_observer(touch::<Remove, Markers>)
        .add_observer(touch::<Remove, (Collider, Properties, Joints, JointStrength)>)
        .add_observer(touch_with_descendants::<Insert, ChildOf>)
        .add_observer(touch_with_descendants::<Remove, (ChildOf, RigidBody)>)
        .add_observer(forget_ancestor);
}

fn enlist_body(added: On<Add, (RigidBody, Collider)>, mut pending: If<ResMut<Pending>>) {
    pending.bodies.enlist(added.entity);
}

fn enlist_joint(added: On<Add, Joints>, mut pending: If<ResMut<Pending>>) {
    pending.joints.enlist(added.entity);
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

    fn for_each(&self, mut visit: impl FnMut(Entity, &T)) {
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
                let changed = ticks.iter().map(|t| t.is_newer_than(last_run, this_run));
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

/// Looks for edits to the components of bodies that only the game writes.
pub(crate) fn find_edits(
    mut pending: ResMut<Pending>,
    bodies: (Changes<RigidBody>, Changes<Collider>),
    materials: (
        Changes<Friction>,
        Changes<Restitution>,
        Changes<ColliderDensity>,
    ),
    layers: Changes<CollisionLayers>,
) {
    // Enlisting here too takes in entities that are older than the observers.
    bodies.0.for_each(|entity, _| {
        pending.bodies.enlist(entity);
        pending.touch_with_descendants(entity);
    });
    bodies.1.for_each(|entity, _| pending.bodies.enlist(entity));
    materials
        .0
        .for_each(|entity, _| pending.bodies.touch(entity));
    materials
        .1
        .for_each(|entity, _| pending.bodies.touch(entity));
    materials
        .2
        .for_each(|entity, _| pending.bodies.touch(entity));
    layers.for_each(|entity, _| pending.bodies.touch(entity));
}

type BodyOrParent = Or<(With<RigidBody>, With<Collider>, With<Children>)>;

/// Looks for edits to the components that the plugin writes too. Change ticks cannot tell who
/// wrote, so an edit is a value other than the one that the plugin left there.
pub(crate) fn find_moves(
    mut pending: ResMut<Pending>,
    simulation: Res<Simulation>,
    transforms: Changes<Transform, BodyOrParent>,
    linear_velocities: Changes<LinearVelocity>,
    angular_velocities: Changes<AngularVelocity>,
    children: Nodes<&Children>,
) {
    let (pending, links) = (&mut *pending, &simulation.bodies);
    transforms.for_each(|entity, transform| {
        let last_seen = match links.get(entity) {
            Some(link) => Some(link.transform),
            None => {
                (pending.ancestors.get_mut(&entity)).map(|seen| std::mem::replace(seen, *transform))
            }
        };
        if last_seen != Some(*transform) {
            pending.touch_with_descendants(entity);
        }
    });
    linear_velocities.for_each(|entity, velocity| {
        if (links.get(entity)).is_some_and(|link| link.linear_velocity != velocity.0) {
            pending.bodies.touch(entity);
        }
    });
    angular_velocities.for_each(|entity, velocity| {
        if (links.get(entity)).is_some_and(|link| link.angular_velocity != velocity.0) {
            pending.bodies.touch(entity);
        }
    });
    let bodies = &mut pending.bodies;
    pending
        .subtrees
        .walk(&children, |entity| bodies.touch(entity));
}
