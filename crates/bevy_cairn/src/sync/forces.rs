//! Hands fields, blasts and pushes to the engine.

use bevy::prelude::*;

use super::description::Descriptions;
use super::pending::List;
use super::refusals::{Fault, Refusals};
use crate::compat::GetEach;
use crate::controls::Clocks;
use crate::face::{Face, Lift};
use crate::hierarchy::Places;
use crate::worlds::{PhysicsWorlds, WorldsMut};
use crate::{Explosion, Simulation};

/// Fields are few and may ride on bodies, so each is looked at in every tick.
pub(crate) fn sync_fields<F: Face>(
    fields: Query<(Entity, &F::ForceField)>,
    explosions: Query<(), With<Explosion>>,
    mut places: Places,
    mut worlds: WorldsMut,
    mut refusals: Refusals,
    mut due: Local<Vec<Entity>>,
) {
    for (entity, _) in &fields {
        worlds.enlist(List::Fields, entity);
    }
    let (all, homes, _) = worlds.split();
    for simulation in all {
        let world = simulation.world;
        for &entity in simulation.fields.keys() {
            simulation.pending.fields.touch(entity);
        }
        simulation.pending.fields.take_due(&mut due);
        for entity in due.drain(..) {
            let position = simulation.place_of(entity, &mut places);
            let Simulation {
                engine,
                bodies,
                fields: links,
                pending,
                ..
            } = simulation;
            let is_home = homes.get(List::Fields, entity) == world;
            let Some((_, field)) = fields.get(entity).ok().filter(|_| is_home) else {
                // Only an unknown id is refused, and then there is nothing to remove.
                let _ = links.remove(&entity).map(|id| engine.remove_field(id));
                if !(is_home && explosions.contains(entity)) {
                    pending.fields.forget(entity);
                    homes.release(List::Fields, entity, world);
                }
                continue;
            };
            let mut field = field.lift(places.space()).to_engine(&places.of(entity));
            field.exact_position = Some(position);
            let above = places
                .ancestry(entity)
                .ancestors()
                .iter()
                .map(|&(ancestor, _)| ancestor);
            field.source = std::iter::once(entity)
                .chain(above)
                .find_map(|own| Some(bodies.get(own)?.id));
            let result = match links.get(&entity) {
                Some(&id) => engine.set_field(id, &field),
                None => engine
                    .add_field(&field)
                    .map(|id| _ = links.insert(entity, id)),
            };
            if let Err(cause) = result {
                refusals.report(entity, Fault::Field, cause);
            }
        }
    }
}

pub(crate) fn apply_pushes<F: Face>(
    explosions: Query<(Entity, &Explosion)>,
    (mut places, descriptions): (Places, Descriptions<F>),
    clocks: Clocks,
    mut worlds: WorldsMut,
    mut refusals: Refusals,
    mut due: Local<Vec<Entity>>,
    mut commands: Commands,
) {
    for (entity, _) in &explosions {
        worlds.enlist(List::Fields, entity);
    }
    for simulation in worlds.iter() {
        let Simulation {
            world,
            engine,
            bodies,
            pushes,
            pending,
            ..
        } = simulation;
        if !clocks.will_step(*world) {
            pushes.retain(|(_, push)| push.is_impulse());
            continue;
        }
        // The game's own order may be that of a query.
        pushes.sort_by_key(|&(entity, _)| pending.bodies.rank(entity));
        let is_waiting = |entity| {
            let body = descriptions.bodies.get(entity);
            body.is_ok_and(|own| {
                own.rigid_body.is_some() && !own.is_disabled() && !own.body_disabled
            }) && descriptions.awaits_meshes(entity)
        };
        pushes.retain(|&(entity, push)| {
            let Some(link) = bodies.holding(entity) else {
                return push.is_impulse() && is_waiting(entity);
            };
            if let Err(cause) = engine.push(link.id, push) {
                refusals.report(entity, Fault::Push, cause);
            }
            false
        });
        pending.fields.take_due(&mut due);
        for (entity, explosion) in explosions.get_each(due.drain(..)) {
            let blast = explosion.to_engine(places.of(entity).translation, places.space());
            let blast = blast.with_exact_position(simulation.place_of(entity, &mut places));
            if let Err(cause) = simulation.engine.explode(&blast) {
                refusals.report(entity, Fault::Push, cause);
            }
            commands.entity(entity).try_remove::<Explosion>();
        }
    }
}

pub(crate) fn report_overflows(worlds: PhysicsWorlds, mut refusals: Refusals) {
    for Simulation { engine, bodies, .. } in worlds.stepped() {
        for link in (engine.overflowed_bodies().iter()).filter_map(|&id| bodies.by_id(id)) {
            let cause = "its motion is past what numbers can hold";
            refusals.report(link.entity, Fault::Overflow, cause);
        }
    }
}
