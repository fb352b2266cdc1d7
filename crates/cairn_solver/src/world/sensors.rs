//! Lists what each sensor overlaps at the end of a step, or was crossed by within it.

use cairn_collision::bvh::Probe;
use cairn_collision::query::{Found, Sweep};
use cairn_math::Vector;

use super::World;
use crate::body::Kinematics;
use crate::precision::wide;
use crate::{BodyKind, ContactEvent, QueryFilter};

impl World {
    pub(super) fn sense(&mut self) {
        if self.bodies.sensors.is_empty() {
            return;
        }
        let mut listing = core::mem::take(&mut self.events.listing);
        let mut list = |bodies: [u32; 2], part: u32| {
            listing.push(ContactEvent::start(
                bodies.map(|body| self.bodies.id(body)),
                [0, part],
                None,
            ));
        };
        for sensor in self.bodies.sensors.bodies() {
            self.list_overlaps(sensor, &mut list);
        }
        for &body in self.bodies.awake.iter().chain(&self.bodies.driven) {
            if self.seats.get(body).is_none() {
                self.list_crossings(body, &self.bodies.start(body), &mut list);
            }
        }
        for (body, seat) in &self.seats.0 {
            if let Some(start) = self.start_in_seat(*body, seat) {
                self.list_crossings(*body, &start, &mut list);
            }
        }
        self.events.listing = listing;
    }

    fn senses(&self, sensor: u32, body: u32, part: u32) -> bool {
        let store = &self.bodies;
        let carrier = |body: u32| {
            self.seats
                .get(body)
                .map_or(store.id(body), |seat| seat.carrier)
        };
        [sensor, body].map(|end| store.kind(end)) != [BodyKind::Static; 2]
            && carrier(sensor) != carrier(body)
            && (store.part(sensor, 0).zip(store.part(body, part))).is_some_and(|(a, b)| a.meets(&b))
    }

    fn list_overlaps(&self, sensor: u32, list: &mut impl FnMut([u32; 2], u32)) {
        let Some(own) = self.bodies.placed(sensor) else {
            return;
        };
        let probe = Probe::Sweep {
            bounds: own.shape.bounds(&own.pose),
            direction: Vector::ZERO,
        };
        self.search(&probe, 0.0, &QueryFilter::default(), &mut |body, other| {
            let is_worth_testing = [sensor, body]
                .iter()
                .any(|&end| self.bodies.kind(end) != BodyKind::Static);
            if is_worth_testing
                && let Some(part) = other.overlap(self.settings.simd, &own, &|part| {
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
        let (store, is_sensor) = (&self.bodies, self.bodies.sensors.get(body).is_some());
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
        let probe = Probe::Sweep {
            bounds: own.shape.bounds(&own.pose),
            direction: sweep.direction.as_vec3().into(),
        };
        self.search(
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
                        other.cast_shape(self.settings.simd, &own, sweep, &is_entry)
                {
                    list(bodies, part(&found));
                }
                limit as f32
            },
        );
    }
}
