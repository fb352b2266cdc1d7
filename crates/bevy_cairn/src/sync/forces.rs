//! Hands fields, blasts and pushes to the engine.

use bevy::prelude::*;

use super::description::Descriptions;
use super::refusals::{Fault, Refusals};
use crate::compat::GetEach;
use crate::face::{Face, Lift};
use crate::hierarchy::Places;
use crate::{Explosion, Physics, Simulation};

/// Fields are few and may ride on bodies, so each is looked at in every tick.
pub(crate) fn sync_fields<F: Face>(
    fields: Query<(Entity, &F::ForceField)>,
    explosions: Query<(), With<Explosion>>,
    mut places: Places,
    mut simulation: ResMut<Simulation>,

    mut refusals: Refusals,
    mut due: Local<Vec<Entity>>,
) {
    let Simulation {
        engine,
        bodies,
        fields: links,
        pending,
        ..
    } = &mut *simulation;
    fields
        .iter()
        .for_each(|(entity, _)| pending.fields.enlist(entity));
    links
        .keys()
        .for_each(|&entity| pending.fields.touch(entity));
    pending.fields.take_due(&mut due);
    for entity in due.drain(..) {
        let Ok((_, field)) = fields.get(entity) else {
            // Only an unknown id is refused, and then there is nothing to remove.
            let _ = links.remove(&entity).map(|id| engine.remove_field(id));
            if !explosions.contains(entity) {
                pending.fields.forget(entity);
            }
            continue;
        };
        let mut field = field.lift(places.space()).to_engine(&places.of(entity));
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

pub(crate) fn apply_pushes<F: Face>(
    explosions: Query<(Entity, &Explosion)>,
    (mut places, descriptions): (Places, Descriptions<F>),
    time: Res<Time<Physics>>,
    mut simulation: ResMut<Simulation>,
    mut refusals: Refusals,
    mut due: Local<Vec<Entity>>,
    mut commands: Commands,
) {
    let Simulation {
        engine,
        bodies,
        pushes,
        pending,
        ..
    } = &mut *simulation;
    if !time.context().will_step() {
        return pushes.retain(|(_, push)| push.is_impulse());
    }
    // The game's own order may be that of a query.
    pushes.sort_by_key(|&(entity, _)| pending.bodies.rank(entity));
    let is_waiting = |entity| {
        let body = descriptions.bodies.get(entity);
        body.is_ok_and(|own| own.rigid_body.is_some() && !own.is_disabled() && !own.body_disabled)
            && descriptions.awaits_meshes(entity)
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
    explosions
        .iter()
        .for_each(|(entity, _)| pending.fields.enlist(entity));
    pending.fields.take_due(&mut due);
    for (entity, explosion) in explosions.get_each(due.drain(..)) {
        let blast = explosion.to_engine(places.of(entity).translation, places.space());
        if let Err(cause) = engine.explode(&blast) {
            refusals.report(entity, Fault::Push, cause);
        }
        commands.entity(entity).try_remove::<Explosion>();
    }
}

pub(crate) fn report_overflows(simulation: Res<Simulation>, mut refusals: Refusals) {
    for link in simulation
        .engine
        .overflowed_bodies()
        .iter()
        .filter_map(|&id| simulation.bodies.by_id(id))
    {
        refusals.report(
            link.entity,
            Fault::Overflow,
            "its motion is past what numbers can hold",
        );
    }
}
