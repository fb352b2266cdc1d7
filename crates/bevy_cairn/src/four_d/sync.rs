//! Hands the game's edits to the engine, and writes back what moved.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use cairn_4d::{BodyDef, BodyKind};

use super::simulation::Link;
use super::watch::{IsBody, velocity_of};
use super::{
    AngularVelocity4d, BodyState4d, Collider4d, ConstantForce4d, ConstantTorque4d, Error4d,
    Joint4d, LinearVelocity4d, Pose4d, RigidBody4d, Simulation4d,
};
use crate::sync::refusals::{Fault, Refusals};
use crate::sync::update::mark_sleeping;
use crate::{ColliderDensity, CollisionLayers, Friction, Restitution, Sleeping, SleepingDisabled};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Components {
    body: Option<&'static RigidBody4d>,
    collider: Option<&'static Collider4d>,
    pose: &'static mut Pose4d,
    linear: Option<&'static mut LinearVelocity4d>,
    angular: Option<&'static mut AngularVelocity4d>,
    force: Option<&'static ConstantForce4d>,
    torque: Option<&'static ConstantTorque4d>,
    friction: Option<&'static Friction>,
    restitution: Option<&'static Restitution>,
    density: Option<&'static ColliderDensity>,
    layers: Option<&'static CollisionLayers>,
    is_sleeping: Has<Sleeping>,
    never_sleeps: Has<SleepingDisabled>,
}

impl ComponentsItem<'_, '_> {
    fn def(&self) -> BodyDef {
        let mut def = BodyDef::new(self.body.map_or(BodyKind::Static, |body| body.kind()));
        def.collider = self.collider.map(|source| {
            let mut collider = cairn_4d::Collider::new(source.shape.clone());
            let layers = self.layers.copied().unwrap_or_default();
            collider.mass = source.mass;
            collider.friction = self
                .friction
                .map_or(collider.friction, |it| it.dynamic_coefficient);
            collider.restitution = self
                .restitution
                .map_or(collider.restitution, |it| it.coefficient);
            collider.density = self.density.map_or(collider.density, |density| density.0);
            collider.with_layers(layers.memberships(), layers.filters())
        });
        (def.position, def.rotation) = (self.pose.position, self.pose.rotation);
        (def.linear_velocity, def.angular_velocity) =
            velocity_of(self.linear.as_deref(), self.angular.as_deref());
        def.can_sleep = !self.never_sleeps;
        def
    }

    /// Makes the components and the link agree with the engine.
    fn show(
        &mut self,
        entity: Entity,
        state: BodyState4d,
        link: &mut Link,
        commands: &mut Commands,
    ) {
        link.pose = Pose4d::new(state.position, state.rotation);
        self.pose.set_if_neq(link.pose);
        if let Some(linear) = &mut self.linear {
            linear.set_if_neq(LinearVelocity4d(state.linear_velocity));
        }
        if let Some(angular) = &mut self.angular {
            angular.set_if_neq(AngularVelocity4d(state.angular_velocity));
        }
        link.velocity = velocity_of(self.linear.as_deref(), self.angular.as_deref());
        link.sleeping = state.sleeping;
        if self.is_sleeping != state.sleeping {
            mark_sleeping(&mut commands.entity(entity), state.sleeping);
        }
    }
}

/// Applies each part of `def` on its own, so that a fault in one spares the others.
fn edit(
    engine: &mut cairn_4d::World,
    link: &mut Link,
    def: BodyDef,
    mut check: impl FnMut(Fault, Result<(), Error4d>),
) {
    let id = link.id;
    // A half-space must stop being dynamic before it comes, and go before the body is dynamic.
    let kind = engine.set_kind(id, def.kind);
    check(Fault::Collider, engine.set_collider(id, def.collider));
    check(Fault::Kind, kind.or_else(|_| engine.set_kind(id, def.kind)));
    if link.pose != Pose4d::new(def.position, def.rotation) {
        link.last_move = None;
        check(
            Fault::Transform,
            engine.set_pose(id, def.position, def.rotation),
        );
    }
    if link.velocity != (def.linear_velocity, def.angular_velocity) {
        check(
            Fault::Velocity,
            engine.set_velocity(id, def.linear_velocity, def.angular_velocity),
        );
    }
    // Only an unknown id is refused.
    let _ = engine.set_can_sleep(id, def.can_sleep);
}

pub(super) fn sync_bodies(
    mut simulation: ResMut<Simulation4d>,
    mut components: Query<Components>,
    members: Query<(), (IsBody, Allow<Disabled>)>,
    joints: Query<Entity, With<Joint4d>>,
    mut refusals: Refusals,
    mut commands: Commands,
) {
    let (
        Simulation4d {
            engine,
            bodies,
            entities,
            pending,
            ..
        },
        mut due,
    ) = (&mut *simulation, Vec::new());
    pending.bodies.take_due(&mut due);
    let mut any_new = false;
    for entity in due {
        let found = components.get_mut(entity).ok();
        let Some(mut found) =
            found.filter(|found| found.body.is_some() || found.collider.is_some())
        else {
            if let Some(link) = bodies.remove(&entity) {
                // Only an unknown id is refused, and then there is nothing to remove.
                let _ = engine.remove_body(link.id);
            }
            if !members.contains(entity) {
                pending.bodies.forget(entity);
                refusals.forget(entity);
            }
            continue;
        };
        let def = found.def();
        let link = if let Some(link) = bodies.get_mut(&entity) {
            edit(engine, link, def, |fault, result| {
                _ = refusals.check(entity, fault, result)
            });
            link
        } else {
            let Some(id) = refusals.check(entity, Fault::NewBody, engine.add_body(&def)) else {
                continue;
            };
            entities.resize(entities.len().max(id.index() + 1), Entity::PLACEHOLDER);
            (entities[id.index()], any_new) = (entity, true);
            let link = Link {
                id,
                pose: *found.pose,
                velocity: default(),
                sleeping: false,
                last_move: None,
            };
            bodies.entry(entity).or_insert(link)
        };
        let (force, torque) = (
            found.force.copied().unwrap_or_default(),
            found.torque.copied().unwrap_or_default(),
        );
        refusals.check(
            entity,
            Fault::Dynamics,
            engine.set_load(link.id, force.0, torque.0),
        );
        if link.sleeping && !found.is_sleeping {
            let _ = engine.wake(link.id);
        }
        if let Some(state) = engine.body(link.id) {
            found.show(entity, state, link, &mut commands);
        }
    }
    if any_new {
        for joint in &joints {
            if simulation.joint(joint).is_none() {
                simulation.pending.joints.touch(joint);
            }
        }
    }
}

pub(super) fn sync_joints(
    mut simulation: ResMut<Simulation4d>,
    components: Query<(&Joint4d, Has<Disabled>)>,
    mut refusals: Refusals,
) {
    let (
        Simulation4d {
            engine,
            bodies,
            joints,
            pending,
            ..
        },
        mut due,
    ) = (&mut *simulation, Vec::new());
    pending.joints.take_due(&mut due);
    for entity in due {
        // The engine drops a joint with either of its bodies.
        let old = joints
            .remove(&entity)
            .filter(|&id| engine.joint(id).is_some());
        let found = components.get(entity).ok();
        let enabled = found.filter(|&(_, is_disabled)| !is_disabled);
        let def =
            enabled.and_then(|(joint, _)| joint.to_engine(|body| Some(bodies.get(&body)?.id)));
        let new = match (old, def) {
            (Some(id), Some(def)) => {
                refusals.check(entity, Fault::Joint, engine.set_joint(id, &def));
                old
            }
            (None, Some(def)) => refusals.check(entity, Fault::Joint, engine.add_joint(&def)),
            (Some(id), None) => engine.remove_joint(id).ok().and(None),
            (None, None) => None,
        };
        joints.extend(new.map(|id| (entity, id)));
        if found.is_none() {
            pending.joints.forget(entity);
            refusals.forget(entity);
        }
    }
}

pub(super) fn write_back(
    mut simulation: ResMut<Simulation4d>,
    mut components: Query<Components>,
    mut commands: Commands,
) {
    let Simulation4d {
        engine,
        bodies,
        entities,
        tick,
        ..
    } = &mut *simulation;
    for (id, state) in engine.moved_bodies() {
        let entity = entities[id.index()];
        if let (Some(link), Ok(mut found)) = (bodies.get_mut(&entity), components.get_mut(entity)) {
            link.last_move = Some((*tick, link.pose));
            found.show(entity, state, link, &mut commands);
        }
    }
}
