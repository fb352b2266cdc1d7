//! Notices which entities the game has added, removed and edited. What to do is decided once in a
//! tick, from the components as they are by then.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use super::{
    AngularVelocity4d, Bivector, Collider4d, ConstantForce4d, ConstantTorque4d, Joint4d,
    LinearVelocity4d, Pose4d, RigidBody4d, Simulation4d,
};
use crate::compat::{Add, On, Remove};
use crate::disabling::CustomDisabled;
use crate::{ColliderDensity, CollisionLayers, Friction, Restitution, Sleeping, SleepingDisabled};

type Markers = (Sleeping, SleepingDisabled, Disabled, CustomDisabled);
type Parts = (
    RigidBody4d,
    Collider4d,
    Pose4d,
    Joint4d,
    ConstantForce4d,
    ConstantTorque4d,
);
type Properties = (Friction, Restitution, ColliderDensity, CollisionLayers);

/// Observers see what change ticks cannot: removals, and the order of spawns.
pub(super) fn add_observers(app: &mut App) {
    app.add_observer(
        |added: On<Add, (RigidBody4d, Collider4d)>, mut simulation: If<ResMut<Simulation4d>>| {
            simulation.pending.bodies.enlist(added.entity);
        },
    )
    .add_observer(
        |added: On<Add, Joint4d>, mut simulation: If<ResMut<Simulation4d>>| {
            simulation.pending.joints.enlist(added.entity);
        },
    )
    // Its queries cannot see such an entity, which has therefore been forgotten.
    .add_observer(
        |enabled: On<Remove, CustomDisabled>, mut simulation: If<ResMut<Simulation4d>>| {
            simulation.pending.bodies.enlist(enabled.entity);
            simulation.pending.joints.enlist(enabled.entity);
        },
    )
    .add_observer(touch::<Add, (Markers, Pose4d)>)
    .add_observer(touch::<Remove, (Markers, Parts, Properties)>);
}

fn touch<E: EntityEvent, B: Bundle>(event: On<E, B>, mut simulation: If<ResMut<Simulation4d>>) {
    simulation.pending.touch(event.event_target());
}

pub(super) type IsBody = Or<(With<RigidBody4d>, With<Collider4d>)>;
type Edited = (
    IsBody,
    Or<(
        Changed<RigidBody4d>,
        Changed<Collider4d>,
        Changed<ConstantForce4d>,
        Changed<ConstantTorque4d>,
        Changed<Friction>,
        Changed<Restitution>,
        Changed<ColliderDensity>,
        Changed<CollisionLayers>,
    )>,
);
type Moved = Or<(
    Changed<Pose4d>,
    Changed<LinearVelocity4d>,
    Changed<AngularVelocity4d>,
)>;
type Motion = (
    Entity,
    &'static Pose4d,
    Option<&'static LinearVelocity4d>,
    Option<&'static AngularVelocity4d>,
);

pub(super) fn find_edits(
    mut simulation: ResMut<Simulation4d>,
    edited: Query<Entity, Edited>,
    moved: Query<Motion, Moved>,
    joints: Query<Entity, Changed<Joint4d>>,
) {
    let Simulation4d {
        pending, bodies, ..
    } = &mut *simulation;
    // Enlisting here too takes in entities that are older than the observers.
    edited
        .iter()
        .for_each(|entity| pending.bodies.enlist(entity));
    joints
        .iter()
        .for_each(|entity| pending.joints.enlist(entity));
    // Change ticks cannot tell who wrote, so an edit is a value that the plugin did not leave.
    for (entity, pose, linear, angular) in &moved {
        let link = bodies.get(&entity);
        if link
            .is_none_or(|link| (link.pose, link.velocity) != (*pose, velocity_of(linear, angular)))
        {
            pending.bodies.touch(entity);
        }
    }
}

pub(super) fn velocity_of(
    linear: Option<&LinearVelocity4d>,
    angular: Option<&AngularVelocity4d>,
) -> (Vec4, Bivector) {
    (
        linear.map_or(Vec4::ZERO, |linear| linear.0),
        angular.map_or(Bivector::ZERO, |angular| angular.0),
    )
}
