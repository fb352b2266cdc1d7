//! Contacts and sensor overlaps that start and end.
//!
//! A contact starts when the first of its manifolds meets, and ends when the last that did is no
//! longer solved. So a contact that lasts costs nothing. What has no manifold, such as a sensor's
//! overlap, is listed at each step, and its events are the differences from the last list.

use std::collections::BTreeMap;

use cairn_math::glam::Vec3;
use cairn_math::{Real, clone_in_place};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize, Serializer};

use super::State;
use super::contact::{Placement, key};
use crate::id::BodyId;

/// Two bodies that began or ceased to touch in a step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContactEvent {
    /// The lower index first. At an end, either may have been removed.
    pub bodies: [BodyId; 2],
    /// The triangle or part of each that touched first.
    pub parts: [u32; 2],
    /// Whether they began to touch. Each start is followed by exactly one end.
    pub started: bool,
    /// Whether one is a sensor.
    pub is_sensor: bool,
    /// How they met. Only the start of a solid contact has one.
    pub impact: Option<Impact>,
}

/// How two bodies met, in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Impact {
    /// The middle of the contact.
    pub position: Vec3,
    /// The unit vector from the first body to the second.
    pub normal: Vec3,
    /// How fast they were closing there when the step began, in m/s.
    pub speed: f32,
    /// The push there that would by itself change that speed as the step did, in N·s.
    pub impulse: f32,
}

/// A part that [detects overlaps](crate::Collider::detects_overlaps), and one that it overlaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overlap {
    /// The one that detects comes first.
    pub bodies: [BodyId; 2],
    /// The part of each that is a compound, and otherwise zero.
    pub parts: [u32; 2],
}

impl ContactEvent {
    /// The start of a contact. `impact`'s normal is from the first of `bodies` as given.
    pub(crate) fn start(bodies: [BodyId; 2], parts: [u32; 2], impact: Option<Impact>) -> Self {
        let mut event = Self {
            bodies,
            parts,
            started: true,
            is_sensor: impact.is_none(),
            impact,
        };
        if bodies[1] < bodies[0] {
            event.bodies.reverse();
            event.parts.reverse();
            event.impact = impact.map(|impact| Impact {
                normal: -impact.normal,
                ..impact
            });
        }
        event
    }

    fn end(self) -> Self {
        Self {
            started: false,
            impact: None,
            ..self
        }
    }

    fn key(&self) -> ([BodyId; 2], bool) {
        (self.bodies, self.is_sensor)
    }

    fn order(&self, other: &Self) -> core::cmp::Ordering {
        (self.started, self.key(), self.parts).cmp(&(other.started, other.key(), other.parts))
    }
}

/// A contact that has started, and how many of its manifolds have met and are still solved.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Touch {
    bodies: [BodyId; 2],
    parts: [u32; 2],
    manifolds: u8,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Events {
    pub list: Vec<ContactEvent>,
    /// By [`key`]. Its order is never used.
    #[serde(serialize_with = "in_order")]
    touches: FxHashMap<u64, Touch>,
    /// The keys that have lost a manifold.
    loosened: Vec<u64>,
    /// The starts of what has no manifold, by key: as of the last step, and so far in this one.
    pub listed: Vec<ContactEvent>,
    pub listing: Vec<ContactEvent>,
    pub overlaps: Vec<Overlap>,
    /// The bodies whose contacts are to end, and start anew.
    restarts: Vec<BodyId>,
}

clone_in_place!(Events {
    list,
    touches,
    loosened,
    listed,
    listing,
    overlaps,
    restarts
});

/// So that equal states are saved as equal bytes.
fn in_order<S: Serializer>(touches: &FxHashMap<u64, Touch>, out: S) -> Result<S::Ok, S::Error> {
    BTreeMap::from_iter(touches).serialize(out)
}

impl Events {
    /// Whether a contact that is solved has started between two bodies, and not ended.
    pub fn has_started(&self, bodies: [u32; 2]) -> bool {
        self.touches.contains_key(&key(bodies))
    }

    /// Notes that a manifold which had met is no longer solved.
    pub fn loosen(&mut self, bodies: [u32; 2]) {
        if let Some(touch) = self.touches.get_mut(&key(bodies)) {
            touch.manifolds = touch.manifolds.saturating_sub(1);
            self.loosened.push(key(bodies));
        }
    }

    fn end_loosened(&mut self) {
        for key in self.loosened.drain(..) {
            if let Some(&Touch {
                bodies,
                parts,
                manifolds: 0,
            }) = self.touches.get(&key)
            {
                self.touches.remove(&key);
                self.list.push(ContactEvent {
                    bodies,
                    parts,
                    started: false,
                    is_sensor: false,
                    impact: None,
                });
            }
        }
    }

    /// Makes the step's list whole, and puts it in order.
    pub fn close(&mut self) {
        self.listing.sort_by(ContactEvent::order);
        self.listing.dedup_by_key(|event| event.key());
        let place = |list: &[ContactEvent], event: &ContactEvent| {
            list.binary_search_by_key(&event.key(), ContactEvent::key)
        };
        let ended = self
            .listed
            .iter()
            .filter(|old| place(&self.listing, old).is_err());
        self.list.extend(ended.map(|old| old.end()));
        for new in &mut self.listing {
            match place(&self.listed, new) {
                Ok(old) => *new = self.listed[old],
                Err(_) => self.list.push(*new),
            }
        }
        core::mem::swap(&mut self.listed, &mut self.listing);
        self.listing.clear();
        self.list.sort_unstable_by(ContactEvent::order);
    }
}

impl State {
    pub fn restart_contact_events(&mut self, body: u32) {
        self.disturb(body);
        self.events.restarts.push(self.bodies.id(body));
    }

    fn end_restarted_contacts(&mut self) {
        let (events, store) = (&mut self.events, &self.bodies);
        let mut restarts = core::mem::take(&mut events.restarts);
        restarts.sort_unstable();
        let has_any = |ends: [BodyId; 2]| ends.iter().any(|id| restarts.binary_search(id).is_ok());
        // Those that only lost a manifold may yet gain another.
        let others = core::mem::take(&mut events.loosened);
        for link in &mut self.pairs.links {
            if link.is_reported && has_any(link.bodies.map(|body| store.id(body))) {
                link.is_reported = false;
                events.loosen(link.bodies);
            }
        }
        let is_restarted = |key: &&u64| {
            events
                .touches
                .get(key)
                .is_some_and(|own| has_any(own.bodies))
        };
        events.loosened.extend(others.iter().filter(is_restarted));
        events.end_loosened();
        events.loosened = others;
        let ended = events.listed.extract_if(.., |old| has_any(old.bodies));
        events.list.extend(ended.map(ContactEvent::end));
    }

    /// A contact starts when its gap closes, and lasts while it is within the margin, so that a
    /// trembling body does not flood the game with events. `meetings` says of each pair whether its gap closed.
    pub fn report_contacts(&mut self, meetings: &[bool], dt: f32) {
        self.events.list.clear();
        if !self.events.restarts.is_empty() {
            self.end_restarted_contacts();
        }
        for index in (0..self.pairs.links.len()).filter(|_| self.settings.contact_events) {
            let link = &mut self.pairs.links[index];
            if link.is_reported || link.color.is_none() || !meetings[index] {
                continue;
            }
            link.is_reported = true;
            let (ends, parts) = (link.bodies, self.pairs.surfaces[index].parts);
            if let Some(touch) = self.events.touches.get_mut(&key(ends)) {
                touch.manifolds = touch.manifolds.saturating_add(1);
                continue;
            }
            let start = ContactEvent::start(
                ends.map(|body| self.bodies.id(body)),
                parts,
                Some(self.impact(index, dt)),
            );
            let touch = Touch {
                bodies: start.bodies,
                parts: start.parts,
                manifolds: 1,
            };
            self.events.touches.insert(key(ends), touch);
            self.events.list.push(start);
        }
        self.events.end_loosened();
    }

    fn impact(&self, index: usize, dt: f32) -> Impact {
        let (store, pair) = (&self.bodies, self.pairs.get(index));
        let (bodies, patch) = (pair.link.bodies, pair.manifold.unpack());
        let starts = [
            store.start(bodies[0]).shifted(pair.surface.datum),
            store.start(bodies[1]),
        ];
        let ends = pair.motions(store);
        let [a, b] = &starts;
        let gap = patch.gap_at(
            store.space,
            Placement::between(a, b),
            pair.cache.placement(),
        );
        let (normal, center) = (
            a.rotation.rotate(patch.normal),
            a.rotation.rotate(patch.center),
        );
        // From each centre of mass to its own surface.
        let half_gap = normal * (0.5 * gap);
        let arms = [
            center - half_gap,
            center + half_gap - (b.position - a.position),
        ];
        let [before, after] = [starts, ends].map(|motions| {
            let [a, b] =
                [0, 1].map(|end| motions[end].linear + motions[end].angular.cross(arms[end]));
            (a - b).dot(normal)
        });
        let [first, second] = [0, 1].map(|end| {
            let lever = arms[end].cross(normal);
            let inverse_inertia =
                store.properties[bodies[end] as usize].inverse_inertia(starts[end].rotation);
            store.inverse_mass(bodies[end]) + lever.dot(inverse_inertia * lever)
        });
        let seconds = (gap * before.inverse_or_zero()).clamped(0.0, dt);
        let lighter = usize::from(second >= first);
        let position = starts[lighter].position + starts[lighter].linear * seconds + arms[lighter];
        Impact {
            position: self.origin.measure(position.exact()),
            normal: normal.into(),
            speed: before.positive_part(),
            impulse: ((before - after) / (first + second)).positive_part(),
        }
    }
}
