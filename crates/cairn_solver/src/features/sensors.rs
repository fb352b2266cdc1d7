//! Lists what each sensor overlaps at the end of a step, or was crossed by within it.

use cairn_collision::query::{Found, Sweep};
use cairn_common::BodyKind;

use super::kinematic::Movers;
use crate::collide::{Queries, QueryFilter};
use crate::precision::{narrow, wide};
use crate::state::body::Kinematics;
use crate::state::{ContactEvent, SectorAabb, SectorProbe, State};

/// Adds the overlaps to the step's events.
pub(crate) fn sense(state: &mut State, movers: &Movers) {
    if state.bodies.sensors.is_empty() {
        return;
    }
    let mut listing = core::mem::take(&mut state.events.listing);
    let (store, sensing) = (&state.bodies, Sensing { state, movers });
    let mut list = |bodies: [u32; 2], part: u32| {
        listing.push(ContactEvent::start(
            bodies.map(|body| store.id(body)),
            [0, part],
            None,
        ))
    };
    for sensor in (store.sensors.bodies()).filter(|&own| store.detectors.get(own).is_none()) {
        sensing.list_overlaps(sensor, &mut list);
    }
    let moving = store
        .awake
        .iter()
        .chain(&store.driven)
        .filter(|&&body| movers.carrier_of(body).is_none());
    for (body, start) in moving
        .map(|&body| (body, store.start(body)))
        .chain(movers.carried(state))
    {
        sensing.list_crossings(body, &start, &mut list);
    }
    state.events.listing = listing;
}

struct Sensing<'a> {
    state: &'a State,
    movers: &'a Movers,
}

impl Sensing<'_> {
    fn senses(&self, sensor: u32, body: u32, part: u32) -> bool {
        let store = &self.state.bodies;
        let carrier = |body: u32| self.movers.carrier_of(body).unwrap_or(store.id(body));
        [sensor, body].map(|end| store.kind(end)) != [BodyKind::Static; 2]
            && store.detectors.get(sensor).is_none()
            && carrier(sensor) != carrier(body)
            && (store.part(sensor, 0).zip(store.part(body, part))).is_some_and(|(a, b)| a.meets(&b))
    }

    fn list_overlaps(&self, sensor: u32, list: &mut impl FnMut([u32; 2], u32)) {
        let Some(own) = self.state.bodies.placed(sensor) else {
            return;
        };
        let probe = SectorProbe::still(SectorAabb::of_shape(&own));
        Queries(self.state).search(&probe, 0.0, &QueryFilter::default(), &mut |body, other| {
            let is_worth_testing = [sensor, body]
                .iter()
                .any(|&end| self.state.bodies.kind(end) != BodyKind::Static);
            if is_worth_testing
                && let Some(part) = other.overlap(self.state.settings.simd, &own, &|part| {
                    self.senses(sensor, body, part)
                })
            {
                list([sensor, body], part);
            }
            0.0
        });
    }

    /// A body that went farther than its own width may have overlapped another only between
    /// steps. Either of them may be the sensor.
    fn list_crossings(&self, body: u32, start: &Kinematics, list: &mut impl FnMut([u32; 2], u32)) {
        let (store, is_sensor) = (
            &self.state.bodies,
            self.state.bodies.sensors.get(body).is_some(),
        );
        let shift = wide(store.kinematics(body).position - start.position);
        let limit = shift.length();
        if limit <= 2.0 * f64::from(store.thickness(body))
            || !(is_sensor || store.filters[body as usize].is_solid())
        {
            return;
        }
        let Some(own) = store.placed_at(body, start) else {
            return;
        };
        let sweep = Sweep {
            direction: shift / limit,
            limit,
            clearance: 0.0,
        };
        let probe = SectorProbe::Sweep(SectorAabb::of_shape(&own), narrow(sweep.direction));
        Queries(self.state).search(
            &probe,
            limit as f32,
            &QueryFilter::default().with_sensors(!is_sensor),
            &mut |met, other| {
                let bodies = if is_sensor { [body, met] } else { [met, body] };
                let part = |found: &Found| if is_sensor { found.piece } else { 0 };
                let is_entry = |found: &Found| {
                    found.distance > 0.0 && self.senses(bodies[0], bodies[1], part(found))
                };
                if (is_sensor || store.sensors.get(met).is_some())
                    && let Some(found) =
                        other.cast_shape(self.state.settings.simd, &own, sweep, &is_entry)
                {
                    list(bodies, part(&found));
                }
                limit as f32
            },
        );
    }
}
