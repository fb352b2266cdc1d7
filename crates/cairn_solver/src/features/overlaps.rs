//! Lists each pair of parts that overlap at the end of a step, or crossed within it, for the
//! colliders that ask for that.

use cairn_collision::query::Sweep;
use cairn_collision::{Placed, Pose};
use cairn_common::BodyKind;
use cairn_math::glam::DVec3;

use super::kinematic::Movers;
use crate::collide::{Queries, QueryFilter};
use crate::precision::{narrow, wide};
use crate::state::{Overlap, SectorAabb, SectorProbe, State};

pub(crate) fn detect_overlaps(state: &mut State, movers: &Movers) {
    let mut list = core::mem::take(&mut state.events.overlaps);
    list.clear();
    if !state.bodies.detectors.is_empty() {
        let mut detection = Detection {
            state,
            movers,
            list: &mut list,
        };
        let store = &state.bodies;
        for detector in store.detectors.bodies() {
            detection.search(detector);
        }
        // A fast body may have left the detector's own search far behind.
        let moving = store.awake.iter().chain(&store.driven).copied();
        for body in moving.chain(movers.carried(state).map(|(body, _)| body)) {
            if store.detectors.get(body).is_none() && detection.fast_shift(body).is_some() {
                detection.search(body);
            }
        }
        list.sort_unstable();
        list.dedup();
    }
    state.events.overlaps = list;
}

struct Detection<'a> {
    state: &'a State,
    movers: &'a Movers,
    list: &'a mut Vec<Overlap>,
}

impl Detection<'_> {
    fn shift(&self, body: u32) -> DVec3 {
        let start = self.movers.start_of(self.state, body);
        wide(self.state.bodies.kinematics(body).position - start.position)
    }

    /// The move of a body that went farther than the width of its thinnest part.
    fn fast_shift(&self, body: u32) -> Option<DVec3> {
        let width = 2.0 * f64::from(self.state.bodies.least_thicknesses[body as usize]);
        Some(self.shift(body)).filter(|shift| shift.length() > width)
    }

    /// A sensor detects anything. A solid detects the solids that it has no contacts with.
    fn detects(&self, detector: u32, other: u32) -> bool {
        let store = &self.state.bodies;
        let carrier = |body: u32| self.movers.carrier_of(body).unwrap_or(store.id(body));
        let is_sensor = |body: u32| store.sensors.get(body).is_some();
        let are_unmoved = [detector, other]
            .iter()
            .all(|&end| store.kind(end) != BodyKind::Dynamic);
        store.detectors.get(detector).is_some()
            && carrier(detector) != carrier(other)
            && (is_sensor(detector) || are_unmoved && !is_sensor(other))
    }

    fn note(&mut self, bodies: [u32; 2], parts: [u32; 2]) {
        let store = &self.state.bodies;
        for [own, other] in [[0, 1], [1, 0]] {
            let [a, b] = [own, other].map(|end| store.part(bodies[end], parts[end]));
            if self.detects(bodies[own], bodies[other])
                && a.zip(b)
                    .is_some_and(|(a, b)| a.detects_overlaps && a.meets(&b))
            {
                self.list.push(Overlap {
                    bodies: [own, other].map(|end| store.id(bodies[end])),
                    parts: [parts[own], parts[other]],
                });
            }
        }
    }

    /// Notes what a body overlaps, and what it crossed if it is fast.
    fn search(&mut self, body: u32) {
        let (state, simd) = (self.state, self.state.settings.simd);
        let Some(own) = state.bodies.placed(body) else {
            return;
        };
        let shift = self.fast_shift(body);
        let probe = SectorProbe::still(
            SectorAabb::of_shape(&own).swept(-narrow(shift.unwrap_or_default())),
        );
        let filter = QueryFilter::default().with_sensors(true);
        Queries(state).search(&probe, 0.0, &filter, &mut |met, other| {
            if !self.detects(body, met) && !self.detects(met, body) {
                return 0.0;
            }
            // Only their move on each other counts, so that two which fly in file do not cross.
            let travel = shift.map_or(DVec3::ZERO, |shift| shift - self.shift(met));
            let mut note = |parts| self.note([met, body], parts);
            other.each_overlap(simd, &own, &mut note);
            if let Some(direction) = travel.try_normalize() {
                let pose = Pose {
                    origin: own.pose.origin - travel,
                    ..own.pose
                };
                let sweep = Sweep {
                    direction,
                    limit: travel.length(),
                    clearance: 0.0,
                };
                other.each_entry(simd, &Placed { pose, ..own }, sweep, &mut note);
            }
            0.0
        });
    }
}
