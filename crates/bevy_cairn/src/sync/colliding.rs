//! Fills in [`CollidingEntities`].

use bevy::prelude::*;

use super::links::Side;
use super::pending::List;
use crate::hierarchy::Nodes;
use crate::{CollidingEntities, PhysicsWorlds, Simulation};

/// A contact that has started lasts up to this gap, in m.
const CONTACT_MARGIN: f32 = 0.02;

pub(crate) fn write_colliding_entities(
    mut lists: Query<(Entity, &mut CollidingEntities)>,
    worlds: PhysicsWorlds,
    children: Nodes<&Children>,
    mut found: Local<Vec<Entity>>,
) {
    // Each overlap, by each entity that it counts for. The sort keeps the engine's order among those.
    let mut detected = Vec::new();
    let overlaps = worlds.iter().flat_map(|own| &own.overlaps);
    for &[a, b] in overlaps.filter(|_| !lists.is_empty()) {
        for (own, other) in [(a, b), (b, a)] {
            detected.extend([own.body, own.collider].map(|entity| (entity, other.collider)));
        }
    }
    detected.sort_by_key(|&(entity, _)| entity);

    for (entity, mut list) in &mut lists {
        let Simulation {
            engine,
            bodies,
            contacts,
            ..
        } = worlds.home(List::Bodies, entity);
        let mut note = |[own, other]: [Side; 2]| {
            if [own.body, own.collider].contains(&entity) && !found.contains(&other.collider) {
                found.push(other.collider);
            }
        };
        // The colliders of a static body, and any body's sensors, are bodies of their own to the engine.
        let below = children.iter_descendants(entity);
        let separate = below
            .take_while(|&own| own != entity)
            .filter_map(|own| bodies.get(own));
        let links = bodies
            .holding(entity)
            .into_iter()
            .chain(separate.filter(|own| own.body == entity));
        for id in links.map(|link| link.id) {
            let started =
                |other, is_sensor| contacts.get(&([id.min(other), id.max(other)], is_sensor));
            let mut with_points = Vec::new();
            for point in engine.contacts_of(id) {
                let sides = [0, 1].map(|end| bodies.side(point.bodies[end], point.parts[end]));
                let lasts =
                    point.separation <= CONTACT_MARGIN && started(point.bodies[1], false).is_some();
                if let ([Some(own), Some(other)], true) = (sides, point.force > 0.0 || lasts) {
                    with_points.push(point.bodies[1]);
                    note([own, other]);
                }
            }
            // A sensor's contacts, and some of a character's, have no points.
            for other in engine
                .touching(id)
                .filter(|other| !with_points.contains(other))
            {
                for &[a, b] in [false, true]
                    .into_iter()
                    .filter_map(|is_sensor| started(other, is_sensor))
                {
                    note([a, b]);
                    note([b, a]);
                }
            }
        }
        let first = detected.partition_point(|&(own, _)| own < entity);
        for &(_, other) in detected[first..]
            .iter()
            .take_while(|&&(own, _)| own == entity)
        {
            if !found.contains(&other) {
                found.push(other);
            }
        }
        if list.0 != *found {
            list.0.clone_from(&found);
        }
        found.clear();
    }
}
