//! Makes each pending body in the engine what its components say.

use bevy::{
    ecs::{entity_disabling::Disabled, query::QueryData, system::SystemParam},
    prelude::*,
};
use cairn_solver::{BodyDef, BodyKind};

use super::{
    links::BodyLink,
    pending::Pending,
    refusals::{Fault, Refusals, Refused},
};
use crate::{
    hierarchy::{Ancestry, Nodes},
    pose::Pose,
    prelude::*,
};

/// The components that make up a body.
#[derive(QueryData)]
pub(crate) struct Body {
    entity: Entity,
    rigid_body: Option<&'static RigidBody>,
    collider: Option<&'static Collider>,
    transform: Option<&'static Transform>,
    linear_velocity: Option<&'static LinearVelocity>,
    angular_velocity: Option<&'static AngularVelocity>,
    friction: Option<&'static Friction>,
    restitution: Option<&'static Restitution>,
    density: Option<&'static ColliderDensity>,
    layers: Option<&'static CollisionLayers>,
    sleeping: Has<Sleeping>,
    sleeping_disabled: Has<SleepingDisabled>,
    disabled: Has<Disabled>,
}

impl BodyItem<'_, '_> {
    fn kind(&self) -> BodyKind {
        self.rigid_body.map_or(BodyKind::Static, |body| body.kind())
    }

    fn engine_collider(&self, scale: Vec3) -> Option<cairn_solver::Collider> {
        let layers = self.layers.copied().unwrap_or_default();
        let collider = cairn_solver::Collider::new(self.collider?.scaled_shape(scale))
            .with_friction(
                self.friction
                    .copied()
                    .unwrap_or_default()
                    .dynamic_coefficient(),
            )
            .with_restitution(self.restitution.copied().unwrap_or_default().coefficient)
            .with_density(self.density.copied().unwrap_or_default().0)
            .with_layers(layers.memberships(), layers.filters());
        Some(collider)
    }
}

pub(crate) fn sync_bodies(
    bodies: Query<Body>,
    parents: Nodes<&ChildOf>,
    transforms: Nodes<&Transform>,
    mut sync: BodySync,
    mut due: Local<Vec<Entity>>,
    mut ancestry: Local<Ancestry>,
) {
    sync.pending.bodies.take_due(&mut due);
    for entity in due.drain(..) {
        let body = bodies.get(entity).ok();
        let Some(body) = body.filter(|body| body.rigid_body.is_some() || body.collider.is_some())
        else {
            sync.remove(entity);
            sync.pending.bodies.forget(entity);
            sync.refusals.forget(entity);
            continue;
        };
        ancestry.gather(entity, &parents, &transforms);
        (sync.pending.ancestors).extend(ancestry.ancestors().iter().copied());

        if body.disabled {
            sync.remove(entity);
        } else if body.rigid_body.is_none() && is_below_moving_body(&ancestry, &bodies) {
            // As a static body it would be left behind, and its parent would collide with it.
            let cause = "it is below a moving body, whose one collider goes on that body's entity";
            sync.refusals.report(entity, Fault::ChildCollider, cause);
            sync.remove(entity);
        } else {
            sync.add_or_update(&body, &ancestry);
        }
    }
}

fn is_below_moving_body(ancestry: &Ancestry, bodies: &Query<Body>) -> bool {
    let mut ancestors = ancestry.ancestors().iter();
    let nearest = ancestors.find_map(|&(ancestor, _)| bodies.get(ancestor).ok()?.rigid_body);
    nearest.is_some_and(|&body| body != RigidBody::Static)
}

#[derive(SystemParam)]
pub(crate) struct BodySync<'w, 's> {
    simulation: ResMut<'w, Simulation>,
    pending: ResMut<'w, Pending>,
    refusals: Refusals<'w, 's>,
    commands: Commands<'w, 's>,
}

impl BodySync<'_, '_> {
    fn remove(&mut self, entity: Entity) {
        let Some(link) = self.simulation.bodies.remove(entity) else {
            return;
        };
        // Only an unknown id is refused, and then there is nothing to remove.
        let _ = self.simulation.engine.remove_body(link.id);
        if let (true, Ok(mut entity)) = (link.sleeping, self.commands.get_entity(entity)) {
            entity.try_remove::<Sleeping>();
        }
        self.touch_joints(entity);
    }

    fn add_or_update(&mut self, body: &BodyItem, ancestry: &Ancestry) {
        let entity = body.entity;
        let Simulation { engine, bodies, .. } = &mut *self.simulation;
        let scale_before = bodies.get(entity).map(|link| link.scale);
        if scale_before.is_none() {
            match add(engine, body, ancestry) {
                Ok(link) => bodies.insert(link),
                Err(cause) => return self.refusals.report(entity, Fault::NewBody, cause),
            }
        }
        let Some(link) = bodies.get_mut(entity) else {
            return;
        };
        link.depth = ancestry.ancestors().len();

        let mut update = BodyUpdate {
            kind_before: engine.kind(link.id),
            engine,
            link,
            body,
            commands: self.commands.entity(entity),
        };
        let results = [
            (Fault::Transform, update.transform(ancestry)),
            (Fault::Collider, update.collider()),
            (Fault::Kind, update.kind()),
            (Fault::Velocity, update.velocity()),
        ];
        update.sleep();
        for (fault, result) in results {
            if let Err(cause) = result {
                self.refusals.report(entity, fault, cause);
            }
        }
        if scale_before != Some(link.scale) {
            self.touch_joints(entity);
        }
    }

    fn touch_joints(&mut self, body: Entity) {
        for &joint in self.simulation.joints.joints_of(body) {
            self.pending.joints.touch(joint);
        }
    }
}

fn world_transform(local: &Transform, ancestry: &Ancestry) -> Result<Transform, Refused> {
    let world = ancestry.to_world(local);
    if world.scale.is_finite() {
        Ok(world)
    } else {
        let scale = world.scale;
        Err(format!("its rotation and scale, and its ancestors', must be finite, but give a scale of {scale}").into())
    }
}

/// Adds a body at rest. Its velocity follows as an edit, so that a bad one does not keep it out.
fn add(
    engine: &mut cairn_solver::World,
    body: &BodyItem,
    ancestry: &Ancestry,
) -> Result<BodyLink, Refused> {
    let transform = body.transform.copied().unwrap_or_default();
    let world = world_transform(&transform, ancestry)?;
    let mut definition = BodyDef::new(body.kind())
        .with_position(world.translation)
        .with_rotation(world.rotation);
    definition.collider = body.engine_collider(world.scale);
    Ok(BodyLink {
        entity: body.entity,
        id: engine.add_body(&definition)?,
        transform,
        linear_velocity: Vec3::ZERO,
        angular_velocity: Vec3::ZERO,
        sleeping: false,
        scale: world.scale,
        depth: 0,
    })
}

/// Hands one body's components to the engine, whose setters ignore a value that it already has.
struct BodyUpdate<'a, 'w, 's> {
    engine: &'a mut cairn_solver::World,
    link: &'a mut BodyLink,
    body: &'a BodyItem<'w, 's>,
    commands: EntityCommands<'a>,
    kind_before: Option<BodyKind>,
}

impl BodyUpdate<'_, '_, '_> {
    fn transform(&mut self, ancestry: &Ancestry) -> Result<(), Refused> {
        let Some(local) = self.body.transform else {
            return Ok(());
        };
        let result = self.teleport(local, ancestry);
        if result.is_err() {
            self.commands.try_insert(self.link.transform);
        }
        result
    }

    fn teleport(&mut self, local: &Transform, ancestry: &Ancestry) -> Result<(), Refused> {
        let world = world_transform(local, ancestry)?;
        // A pose that was written back comes out of `to_world` rounded, which is not a teleport.
        let state = self.engine.body(self.link.id);
        if state.and_then(|state| ancestry.to_local(state.into())) != Some(Pose::from(local)) {
            (self.engine).set_pose(self.link.id, world.translation, world.rotation)?;
        }
        self.link.transform = *local;
        self.link.scale = world.scale;
        Ok(())
    }

    fn collider(&mut self) -> Result<(), Refused> {
        // Only a dynamic body needs mass, so one that stops being dynamic may give it up at once.
        if self.body.kind() != BodyKind::Dynamic {
            self.kind()?;
        }
        let collider = self.body.engine_collider(self.link.scale);
        Ok(self.engine.set_collider(self.link.id, collider)?)
    }

    fn kind(&mut self) -> Result<(), Refused> {
        Ok(self.engine.set_kind(self.link.id, self.body.kind())?)
    }

    fn velocity(&mut self) -> Result<(), Refused> {
        let link = &mut *self.link;
        let linear = (self.body.linear_velocity).map_or(link.linear_velocity, |v| v.0);
        let angular = (self.body.angular_velocity).map_or(link.angular_velocity, |v| v.0);

        let kind = self.engine.kind(link.id);
        let kind_changed = kind != self.kind_before;
        if kind_changed && kind == Some(BodyKind::Static) {
            (link.linear_velocity, link.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
            self.write_velocity();
        } else if kind_changed || (linear, angular) != (link.linear_velocity, link.angular_velocity)
        {
            if let Err(cause) = self.engine.set_velocity(link.id, linear, angular) {
                self.write_velocity();
                return Err(cause.into());
            }
            (link.linear_velocity, link.angular_velocity) = (linear, angular);
        }
        Ok(())
    }

    fn write_velocity(&mut self) {
        if self.body.linear_velocity.is_some() {
            (self.commands).try_insert(LinearVelocity(self.link.linear_velocity));
        }
        if self.body.angular_velocity.is_some() {
            (self.commands).try_insert(AngularVelocity(self.link.angular_velocity));
        }
    }

    fn sleep(&mut self) {
        let id = self.link.id;
        // These two refuse only an unknown id.
        let _ = self.engine.set_can_sleep(id, !self.body.sleeping_disabled);
        if self.link.sleeping && !self.body.sleeping {
            let _ = self.engine.wake(id);
        }
        self.link.sleeping = self.body.kind() != BodyKind::Static
            && self.engine.body(id).is_some_and(|state| state.sleeping);
        if self.link.sleeping != self.body.sleeping {
            mark_sleeping(&mut self.commands, self.link.sleeping);
        }
    }
}

pub(super) fn mark_sleeping(entity: &mut EntityCommands, sleeping: bool) {
    if sleeping {
        entity.try_insert(Sleeping);
    } else {
        entity.try_remove::<Sleeping>();
    }
}
