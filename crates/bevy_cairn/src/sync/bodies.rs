//! Makes each pending body in the engine what its components say.

use std::sync::Arc;

use bevy::prelude::*;
use cairn_solver::{BodyDef, BodyKind};

use super::ancestors::Ancestors;
use super::assemble::{Rejects, assemble};
use super::description::{BodyItem, Descriptions, Role};
use super::links::{BodyLink, Mover};
use super::pending::{List, Pending};
use super::refusals::{Fault, Refusals, Refused};
use super::update::{BodyUpdate, world_transform};
use crate::components::far::Unrounded;
use crate::face::Face;
use crate::hierarchy::{Ancestry, Places};
use crate::worlds::{Homes, WorldsMut};
use crate::{Simulation, Sleeping};

pub(crate) fn sync_bodies<F: Face>(
    descriptions: Descriptions<F>,
    mut places: Places,
    mut worlds: WorldsMut,
    (mut refusals, mut commands): (Refusals, Commands),
    mut due: Local<Vec<Entity>>,
) {
    let (all, homes, ancestors) = worlds.split();
    for simulation in all.filter(|own| own.pass.is_due) {
        let sync = BodySync {
            simulation,
            homes,
            ancestors,
            refusals: &mut refusals,
            commands: commands.reborrow(),
        };
        sync_world(sync, &descriptions, &mut places, &mut due);
    }
}

fn sync_world<F: Face>(
    mut sync: BodySync,
    descriptions: &Descriptions<F>,
    places: &mut Places,
    due: &mut Vec<Entity>,
) {
    let world = sync.simulation.world;
    let describe = |entity, homes: &Homes| {
        let body = descriptions.bodies.get(entity).ok();
        let body = body.filter(|body| body.rigid_body.is_some() || body.collider().is_some())?;
        (homes.get(List::Bodies, entity) == world).then(|| (descriptions.role(&body), body))
    };
    let is_body_disabled = |entity| {
        descriptions
            .bodies
            .get(entity)
            .is_ok_and(|own| own.body_disabled)
    };
    // A change to a part is a change to the bodies that it leaves and joins.
    let Simulation {
        bodies, pending, ..
    } = &mut *sync.simulation;
    for &entity in pending.bodies.touched() {
        let owner = match describe(entity, sync.homes) {
            Some((Role::Part(owner), _)) => Some(owner),
            _ => None,
        };
        due.extend([bodies.owner_of(entity), owner].into_iter().flatten());
        bodies.set_owner(entity, owner);
    }
    due.drain(..)
        .for_each(|owner| sync.simulation.pending.bodies.touch(owner));

    // Riders come after their carriers, which may have touched them.
    for are_riders in [false, true] {
        sync.simulation.pending.bodies.take_due(due);
        for entity in due.drain(..) {
            let Some((role, body)) = describe(entity, sync.homes) else {
                sync.remove(entity);
                let (own, has_left) = (descriptions.bodies.get(entity), sync.has_left(entity));
                // An empty chunk keeps its place in the order, for when it is filled again.
                if has_left || !own.is_ok_and(|own| own.has_grid) {
                    sync.simulation.pending.bodies.forget(entity);
                    sync.homes.release(List::Bodies, entity, world);
                }
                if !has_left {
                    sync.refusals.forget(entity);
                }
                continue;
            };
            let ancestry = places.ancestry(entity);
            sync.ancestors.note(ancestry, role == Role::Own(entity));
            let (is_exact, unrounded) = (ancestry.is_exact(), ancestry.own);
            if unrounded.is_written {
                let is_written = false;
                (sync.commands.entity(entity)).try_insert(Unrounded {
                    is_written,
                    ..unrounded
                });
            }
            match role {
                Role::Carried(_) if !are_riders => sync.simulation.pending.bodies.touch(entity),
                Role::Own(owner) | Role::Carried(owner)
                    if !(body.is_disabled() || body.knocked_out || is_body_disabled(owner)) =>
                {
                    sync.add_or_update(&body, role, ancestry, descriptions)
                }
                Role::Refused(cause) => {
                    sync.refusals.report(entity, Fault::ChildCollider, cause);
                    sync.remove(entity);
                }
                _ => {
                    if is_exact && let Some(place) = sync.simulation.parting_place(entity, places) {
                        sync.commands.entity(entity).try_insert(place);
                    }
                    sync.remove(entity);
                }
            }
        }
        let Pending {
            carriers, bodies, ..
        } = &mut sync.simulation.pending;
        carriers.walk(&descriptions.children, |entity| {
            if matches!(describe(entity, sync.homes), Some((Role::Carried(_), _))) {
                bodies.touch(entity);
            }
        });
    }
    sync.simulation.engine.index_edits();
}

struct BodySync<'a, 'w, 's> {
    simulation: &'a mut Simulation,
    homes: &'a mut Homes,
    ancestors: &'a mut Ancestors,
    refusals: &'a mut Refusals<'w, 's>,
    commands: Commands<'a, 'a>,
}

impl BodySync<'_, '_, '_> {
    /// Whether it is another world's now.
    fn has_left(&self, entity: Entity) -> bool {
        self.homes.get(List::Bodies, entity) != self.simulation.world
    }

    fn remove(&mut self, entity: Entity) {
        let Some(link) = self.simulation.bodies.remove(entity) else {
            return;
        };
        // Only an unknown id is refused, and then there is nothing to remove.
        let _ = self.simulation.engine.remove_body(link.id);
        let is_marked = link.sleeping && !self.has_left(entity);
        if let (true, Ok(mut entity)) = (is_marked, self.commands.get_entity(entity)) {
            entity.try_remove::<Sleeping>();
        }
        self.touch_dependants(entity);
    }

    fn add_or_update<F: Face>(
        &mut self,
        body: &BodyItem<F>,
        role: Role,
        ancestry: &Ancestry,
        descriptions: &Descriptions<F>,
    ) {
        let (entity, mut rejects) = (body.entity, Rejects::new());
        let (Role::Own(owner) | Role::Carried(owner)) = role else {
            return;
        };
        let carrier = match (role, self.simulation.bodies.get(owner)) {
            (Role::Carried(_), None) => return self.remove(entity),
            (Role::Carried(_), Some(carrier)) => Some(carrier.clone()),
            _ => None,
        };
        let kind = match (&carrier, body.rigid_body) {
            (Some(_), _) => BodyKind::Kinematic,
            (None, kind) => kind.map_or(BodyKind::Static, |kind| kind.kind()),
        };
        let Simulation {
            engine,
            bodies,
            pass,
            ..
        } = &mut *self.simulation;
        let scale_before = bodies
            .get(entity)
            .map(|link| (link.scale, link.shear.clone()));
        if scale_before.is_none() {
            match add(engine, body, kind, ancestry, descriptions, &mut rejects) {
                Ok(Some(link)) => bodies.insert(link),
                Ok(None) => {}
                Err(cause) => self.refusals.report(entity, Fault::NewBody, cause),
            }
        }
        if let Some(link) = bodies.get_mut(entity) {
            (link.body, link.depth) = (owner, descriptions.depth(ancestry));
            link.easing = body.easing();
            let commands = self.commands.entity(entity);
            let mut update = BodyUpdate {
                kind_before: engine.kind(link.id),
                kind,
                engine,
                link,
                body,
                commands,
                space: *descriptions.space,
            };
            for (fault, result) in
                update.run(carrier.as_ref(), ancestry, descriptions, pass, &mut rejects)
            {
                if let Err(cause) = result {
                    self.refusals.report(entity, fault, cause);
                }
            }
            // One that has lost its meshes, as in a reload, waits again rather than fall through the floor.
            if kind == BodyKind::Dynamic
                && engine.collider(link.id).is_none()
                && descriptions.awaits_meshes(entity)
            {
                self.remove(entity);
            } else if scale_before != Some((link.scale, link.shear.clone())) {
                self.touch_dependants(entity);
            }
        }
        for (part, fault, cause) in rejects {
            self.refusals.report(part, fault, cause);
        }
    }

    /// Asks for a look at a body's joints and riders.
    fn touch_dependants(&mut self, body: Entity) {
        self.simulation.touch_joints_of(body);
        if self.ancestors.known.contains_key(&body) {
            self.simulation.pending.carriers.add_root(body);
        }
    }
}

/// Adds a body at rest, unless it waits for its meshes. The rest follows as edits, so that a bad
/// value there does not keep it out.
fn add<F: Face>(
    engine: &mut cairn_solver::World,
    body: &BodyItem<F>,
    kind: BodyKind,
    ancestry: &Ancestry,
    descriptions: &Descriptions<F>,
    rejects: &mut Rejects,
) -> Result<Option<BodyLink>, Refused> {
    let transform = body.transform.copied().unwrap_or_default();
    let world = world_transform(&transform, ancestry)?;
    let mut definition = BodyDef::new(kind)
        .with_position(world.translation)
        .with_rotation(world.rotation);
    let placed = ancestry.exact_pose(&transform);
    definition.exact_position = ancestry.is_exact().then_some(placed.0);
    let shear = ancestry.shear(&transform, &world).map(Arc::new);
    let (collider, assembly) = assemble(
        body,
        (world.scale, shear.as_deref()),
        None,
        descriptions,
        rejects,
    )?;
    definition.collider = collider;
    if kind == BodyKind::Dynamic
        && definition.collider.is_none()
        && descriptions.awaits_meshes(body.entity)
    {
        return Ok(None);
    }
    Ok(Some(BodyLink {
        entity: body.entity,
        body: body.entity,
        mover: Mover::Simulation,
        placed: Some(placed),
        assembly,
        id: engine.add_body(&definition)?,
        transform,
        linear_velocity: Vec3::ZERO,
        angular_velocity: Vec3::ZERO,
        sleeping: false,
        scale: world.scale,
        shear,
        easing: None,
        depth: 0,
    }))
}
