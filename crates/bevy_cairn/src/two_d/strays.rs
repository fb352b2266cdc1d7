//! Warns of components from the other prelude, which have the same names and so are easy to import.

use std::any::type_name;

use bevy::prelude::*;

use super::face::{TwoD, only_in_2d};
use crate::RigidBody;
use crate::compat::{Add, On};
use crate::face::AsVector;
use crate::hierarchy::Nodes;
use crate::registry::{Visit, of_face, only_in_3d};
use crate::sets::Mirror;
use crate::sync::refusals::{Fault, Refusals};
use crate::sync::watch::Part;
use crate::three_d::ThreeD;

const IN_2D: &str =
    "is for 3D, but the app's `PhysicsPlugin` is 2D; use only `bevy_cairn::two_d::prelude`";
const IN_3D: &str = "is for 2D, but the app's `PhysicsPlugin` is 3D; take that too from `bevy_cairn::two_d::prelude`";

fn cause<T>(advice: &str) -> String {
    let name = type_name::<T>().rsplit("::").next().unwrap_or_default();
    format!("this `{name}` {advice}")
}

struct Strays<'a> {
    app: &'a mut App,
    advice: &'static str,
}

impl Visit for Strays<'_> {
    fn add_unsaved<T: Component + Clone>(&mut self, _: Part) {
        let advice = self.advice;
        self.app
            .add_observer(move |added: On<Add, T>, mut refusals: Refusals| {
                refusals.report(added.entity, Fault::Dimension, cause::<T>(advice));
            });
    }
}

impl Strays<'_> {
    fn add_resource<R: Resource>(&mut self) {
        let advice = self.advice;
        let warn = move || warn!("a resource does nothing: {}", cause::<R>(advice));
        self.app
            .add_systems(Mirror, warn.run_if(resource_added::<R>));
    }
}

pub(crate) fn warn_of_2d(app: &mut App) {
    let mut all = Strays { app, advice: IN_3D };
    of_face::<TwoD>(&mut all);
    only_in_2d(&mut all);
    all.add::<super::LinearVelocity>(Part::Own);
    all.add::<super::AngularVelocity>(Part::Own);
    all.add_resource::<super::Gravity>();
}

pub(super) fn warn_of_3d(app: &mut App) {
    let mut all = Strays { app, advice: IN_2D };
    of_face::<ThreeD>(&mut all);
    only_in_3d(&mut all);
    all.add_resource::<crate::Gravity>();
    swap_velocities(app);
}

type Velocities3d = (crate::LinearVelocity, crate::AngularVelocity);
type Velocities2d = (super::LinearVelocity, super::AngularVelocity);

/// A [`RigidBody`] requires the 3D velocities. In a 2D app it gets the 2D ones, and loses those.
fn swap_velocities(app: &mut App) {
    let world = app.world_mut();
    let has_2d = [
        world.try_register_required_components::<RigidBody, super::LinearVelocity>(),
        world.try_register_required_components::<RigidBody, super::AngularVelocity>(),
    ];
    // Bevy refuses that once a body has been spawned.
    if has_2d.iter().any(Result::is_err) {
        let mut bodies = world.query_filtered::<Entity, With<RigidBody>>();
        for body in Vec::from_iter(bodies.iter(world)) {
            world
                .entity_mut(body)
                .insert_if_new(Velocities2d::default())
                .remove::<Velocities3d>();
        }
        world.add_observer(|added: On<Add, RigidBody>, mut commands: Commands| {
            commands
                .entity(added.entity)
                .try_insert_if_new(Velocities2d::default());
        });
    }
    world.add_observer(take_off::<crate::LinearVelocity>);
    world.add_observer(take_off::<crate::AngularVelocity>);
}

fn take_off<V: Component + AsVector>(
    added: On<Add, V>,
    velocities: Nodes<&V>,
    mut refusals: Refusals,
    mut commands: Commands,
) {
    if velocities
        .get(added.entity)
        .is_ok_and(|own| own.vector() != Vec3::ZERO)
    {
        refusals.report(added.entity, Fault::Dimension, cause::<V>(IN_2D));
    }
    commands.entity(added.entity).try_remove::<Velocities3d>();
}
