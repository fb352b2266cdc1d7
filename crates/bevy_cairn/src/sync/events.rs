//! Sends the engine's contact events to the game.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use cairn_solver::Impact;

use super::links::Side;
use crate::face::{Face, Lower, News};
use crate::simulation::WorldId;
use crate::space::Space;
use crate::worlds::WorldsMut;
use crate::{CollisionEnd, CollisionStart, SensorEnter, SensorExit, Simulation};

/// A contact or an overlap that started or ended.
#[derive(Clone, Copy)]
struct Change {
    world: WorldId,
    started: bool,
    is_sensor: bool,
    impact: Option<Impact>,
}

/// Those of the last step that are yet to be sent. A sensor is the first of its two sides.
#[derive(Resource, Default)]
pub(crate) struct ContactReports(Vec<(Change, [Side; 2])>);

/// Ends the contacts of the worlds that are no more, which have no step left to do so.
pub(crate) fn drop_closed_worlds(mut worlds: WorldsMut, mut reports: ResMut<ContactReports>) {
    for simulation in worlds.directory.take_closed() {
        let mut contacts = Vec::from_iter(simulation.contacts);
        contacts.sort_unstable_by_key(|&(key, _)| key);
        let contacts = (contacts.into_iter()).map(|((_, is_sensor), sides)| (is_sensor, sides));
        let overlaps = simulation.overlaps.into_iter().map(|sides| (true, sides));
        for (is_sensor, sides) in contacts.chain(overlaps) {
            let change = Change {
                world: simulation.world,
                started: false,
                is_sensor,
                impact: None,
            };
            reports.0.push((change, sides));
        }
    }
}

pub(crate) fn collect_contact_events(mut worlds: WorldsMut, mut reports: ResMut<ContactReports>) {
    for simulation in worlds.iter().filter(|own| own.has_stepped) {
        collect(simulation, &mut reports);
    }
}

fn collect(simulation: &mut Simulation, reports: &mut ContactReports) {
    let world = simulation.world;
    let Simulation {
        engine,
        bodies,
        contacts,
        overlaps,
        ..
    } = simulation;
    reports
        .0
        .extend(engine.contact_events().iter().filter_map(|&event| {
            let key = (event.bodies, event.is_sensor);
            let change = Change {
                world,
                started: event.started,
                is_sensor: event.is_sensor,
                impact: event.impact,
            };
            if !event.started {
                return Some((change, contacts.remove(&key)?));
            }
            let [first, second] =
                [0, 1].map(|end| bodies.side(event.bodies[end], event.parts[end]));
            let mut sides = [first?, second?];
            if event.is_sensor && !engine.collider(event.bodies[0])?.is_sensor {
                sides.reverse();
            }
            contacts.insert(key, sides);
            Some((change, sides))
        }));

    // The engine lists pairs of parts, and a collider may have many of those.
    let mut present = HashSet::new();
    let found = engine.detected_overlaps().iter().filter_map(|own| {
        let [first, second] = [0, 1].map(|end| bodies.side(own.bodies[end], own.parts[end]));
        Some([first?, second?])
            .filter(|sides| sides[0].body != sides[1].body && present.insert(*sides))
    });
    let before = std::mem::replace(overlaps, found.collect());
    if before != *overlaps {
        let change = |started| Change {
            world,
            started,
            is_sensor: true,
            impact: None,
        };
        let ended = before.iter().filter(|&sides| !present.remove(sides));
        reports.0.extend(ended.map(|&sides| (change(false), sides)));
        let started = overlaps.iter().filter(|&sides| present.contains(sides));
        reports
            .0
            .extend(started.map(|&sides| (change(true), sides)));
    }
}

/// Sends all messages before any observer runs, so that each sees the whole step.
pub(crate) fn send_contact_events<F: Face>(world: &mut World) {
    if world.resource::<ContactReports>().0.is_empty() {
        return;
    }
    let mut events = std::mem::take(&mut world.resource_mut::<ContactReports>().0);
    write_all::<CollisionEnd>(world, &events);
    write_all::<SensorExit>(world, &events);
    write_all::<F::CollisionStart>(world, &events);
    write_all::<SensorEnter>(world, &events);
    trigger_all::<CollisionEnd>(world, &events);
    trigger_all::<SensorExit>(world, &events);
    trigger_all::<F::CollisionStart>(world, &events);
    trigger_all::<SensorEnter>(world, &events);
    events.clear();
    world.resource_mut::<ContactReports>().0 = events;
}

trait Report: Sized {
    /// This kind of report of an event, if it is one, as `entity` on `side` sees it.
    fn of(event: &Change, sides: [Side; 2], side: usize, entity: Option<Entity>) -> Option<Self>;
}

fn write_all<R: News + Lower<Lifted: Report>>(world: &mut World, events: &[(Change, [Side; 2])]) {
    let space = *world.resource::<Space>();
    world.write_message_batch(
        events
            .iter()
            .filter_map(|(event, sides)| Report::of(event, *sides, 0, None))
            .map(|report| R::lower(report, space)),
    );
}

fn trigger_all<R: News + Lower<Lifted: Report>>(world: &mut World, events: &[(Change, [Side; 2])]) {
    let space = *world.resource::<Space>();
    if world
        .event_key::<R>()
        .and_then(|key| world.observers().try_get_observers(key))
        .is_none()
    {
        return;
    }
    for (event, sides) in events {
        for (side, Side { body, collider }) in sides.iter().enumerate() {
            for entity in [Some(collider), (body != collider).then_some(body)]
                .into_iter()
                .flatten()
            {
                if let Some(report) = Report::of(event, *sides, side, Some(*entity)) {
                    world.trigger(R::lower(report, space));
                }
            }
        }
    }
}

impl Report for CollisionStart {
    fn of(event: &Change, sides: [Side; 2], side: usize, entity: Option<Entity>) -> Option<Self> {
        let (impact, own, other) = (event.impact?, sides[side], sides[1 - side]);
        Some(Self {
            entity: entity.unwrap_or(own.body),
            collider: own.collider,
            other: other.body,
            other_collider: other.collider,
            world: event.world,
            point: impact.position,
            normal: [impact.normal, -impact.normal][side],
            speed: impact.speed,
            impulse: impact.impulse,
        })
    }
}

impl Report for CollisionEnd {
    fn of(event: &Change, sides: [Side; 2], side: usize, entity: Option<Entity>) -> Option<Self> {
        let (own, other) = (sides[side], sides[1 - side]);
        (!event.started && !event.is_sensor).then_some(Self {
            entity: entity.unwrap_or(own.body),
            collider: own.collider,
            other: other.body,
            other_collider: other.collider,
            world: event.world,
        })
    }
}

macro_rules! impl_sensor_report {
    ($report:ty, $started:literal) => {
        impl Report for $report {
            fn of(
                event: &Change,
                [sensor, other]: [Side; 2],
                _: usize,
                entity: Option<Entity>,
            ) -> Option<Self> {
                (event.is_sensor && event.started == $started).then_some(Self {
                    entity: entity.unwrap_or(sensor.collider),
                    sensor: sensor.collider,
                    other: other.body,
                    other_collider: other.collider,
                    world: event.world,
                })
            }
        }
    };
}
impl_sensor_report!(SensorEnter, true);
impl_sensor_report!(SensorExit, false);
