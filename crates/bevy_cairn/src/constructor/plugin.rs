//! Where constructors run, and what they observe.

use bevy::prelude::*;

use super::components::{
    ColliderConstructor, ColliderConstructorReady, ConstructedCollider, ConstructorSettings,
};
use super::construct::construct_colliders;
use super::kitchen::{Kitchen, forget_old_meshes};
use crate::compat::{Add, On, Remove};
use crate::hierarchy::Nodes;
use crate::sets::{Construct, Mirror};
use crate::wheel_constructor::construct_wheels;
use crate::{RigidBody, Wheel, WheelConstructor};

/// Those whose removal may change what the meshes below are to be given.
type Rules = (
    ColliderConstructor,
    ConstructorSettings,
    ConstructedCollider,
    RigidBody,
    Wheel,
    ChildOf,
);

pub(crate) fn plugin(app: &mut App) {
    let has_meshes = resource_exists::<Assets<Mesh>>;
    let has_work = |constructors: Nodes<&ColliderConstructor>, kitchen: Res<Kitchen>| {
        !(constructors.is_empty() && kitchen.is_idle())
    };
    let construct = (construct_wheels, construct_colliders.run_if(has_work)).chain();
    app.init_resource::<Kitchen>()
        .add_message::<ColliderConstructorReady>()
        .register_type::<WheelConstructor>()
        .add_systems(Mirror, construct.run_if(has_meshes).in_set(Construct))
        .add_systems(Last, forget_old_meshes.run_if(has_meshes))
        .add_observer(add_root)
        .add_observer(look_again)
        .add_observer(
            |removed: On<Remove, ColliderConstructor>, mut kitchen: ResMut<Kitchen>| {
                kitchen.roots.remove(&removed.entity);
            },
        )
        .add_observer(
            |removed: On<Remove, (Mesh3d, ConstructedCollider)>, mut kitchen: ResMut<Kitchen>| {
                kitchen.given.remove(&removed.entity);
            },
        );
}

// With no meshes no pass would empty the kitchen's lists, so these two leave them alone.

fn add_root(
    added: On<Add, ColliderConstructor>,
    mut kitchen: ResMut<Kitchen>,
    _: If<Res<Assets<Mesh>>>,
) {
    kitchen.add_root(added.entity);
}

fn look_again(removed: On<Remove, Rules>, mut kitchen: ResMut<Kitchen>, _: If<Res<Assets<Mesh>>>) {
    if !kitchen.roots.is_empty() {
        kitchen.edited.push(removed.entity);
    }
}
