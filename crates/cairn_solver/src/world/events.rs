//! Contacts and sensor overlaps that start and end.
//!
//! Each step lists who touches whom, and the events are the differences from the last list. So
//! starts and ends alternate whatever becomes of the bodies or their pairs.

use cairn_math::glam::Vec3;
use cairn_math::{Quaternion, Real, Vector};

use super::World;
use crate::body::{Activity, Bodies};
use crate::collide::{Pair, Placement};
use crate::tuning::contact_margin;
use crate::{BodyId, BodyKind, QueryFilter};

/// A gap of this share of the contact margin is rounding.
const CLOSED: f32 = 1e-3;

/// Two bodies that began or ceased to touch in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactEvent {
    /// The lower index first. At an end, either may have been removed.
    pub bodies: [BodyId; 2],
    /// Whether they began to touch. Each start is followed by exactly one end.
    pub started: bool,
    /// Whether one is a sensor.
    pub is_sensor: bool,
    /// How they met. Only the start of a solid contact has one.
    pub impact: Option<Impact>,
}

/// How two bodies met, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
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

#[derive(Clone, Copy, Debug)]
struct Touch {
    bodies: [BodyId; 2],
    is_sensor: bool,
    /// Which of the bodies' manifolds it came from.
    number: u8,
    impact: Option<Impact>,
}

impl Touch {
    fn key(&self) -> ([BodyId; 2], bool) {
        (self.bodies, self.is_sensor)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Events {
    list: Vec<ContactEvent>,
    /// Sorted by key.
    touches: Vec<Touch>,
    spare: Vec<Touch>,
    /// Each pair that may report, as it was before the solve.
    watched: Vec<(u32, Closing)>,
}

/// The middle of a contact, in world axes.
#[derive(Clone, Copy, Debug)]
struct Closing {
    normal: Vector,
    /// From each centre of mass to its own surface.
    arms: [Vector; 2],
    speed: f32,
}

impl Closing {
    fn new(store: &Bodies, pair: &Pair) -> Self {
        let ([a, b], patch) = (
            pair.link.bodies.map(|body| store.kinematics(body)),
            pair.manifold.unpack(),
        );
        let gap = patch.separations.into_iter().fold(f32::MAX, Real::lesser);
        let (normal, center) = (
            a.rotation.rotate(patch.normal),
            a.rotation.rotate(patch.center),
        );
        let half_gap = normal * (0.5 * gap);
        let arms = [
            center - half_gap,
            center + half_gap - (b.position - a.position),
        ];
        Self {
            normal,
            arms,
            speed: 0.0,
        }
        .measured(store, pair.link.bodies)
    }

    fn measured(self, store: &Bodies, bodies: [u32; 2]) -> Self {
        let [a, b] = [0, 1].map(|end| {
            let body = store.kinematics(bodies[end]);
            body.linear + body.angular.cross(self.arms[end])
        });
        Self {
            speed: (a - b).dot(self.normal),
            ..self
        }
    }

    /// The speed that a unit push gives.
    fn mobility(&self, store: &Bodies, bodies: [u32; 2]) -> f32 {
        let of_end = |end: usize| {
            let build = &store.builds[bodies[end] as usize];
            let axes = store.kinematics(bodies[end]).rotation
                * Quaternion::from_array(build.principal_axes.0);
            let lever = axes.unrotate(self.arms[end].cross(self.normal));
            build.inverse_mass.0[3]
                + lever
                    .times(lever)
                    .dot(Vector::truncate(build.inverse_mass.0))
        };
        of_end(0) + of_end(1)
    }
}

impl World {
    /// The contacts that started or ended in the last step: the ends and then the starts, each by
    /// their bodies. Only sensors and colliders that
    /// [report contacts](crate::Collider::reports_contacts) have any.
    pub fn contact_events(&self) -> &[ContactEvent] {
        &self.events.list
    }

    /// The bodies whose contact with this one has started and not ended, by index.
    pub fn touching(&self, id: BodyId) -> impl Iterator<Item = BodyId> {
        self.events
            .touches
            .iter()
            .filter_map(move |touch| match touch.bodies {
                [own, other] | [other, own] if own == id => Some(other),
                _ => None,
            })
    }

    /// Notes how fast contacts are closing, which the solve is about to change.
    pub(super) fn watch_contacts(&mut self) {
        if self.bodies.reporters == 0 {
            return;
        }
        for (link, index) in self.pairs.links.iter().zip(0..) {
            let reports = |&body: &u32| self.bodies.filters[body as usize].reports_contacts;
            if link.color.is_some() && link.bodies.iter().any(reports) {
                let closing = Closing::new(&self.bodies, &self.pairs.get(index as usize));
                self.events.watched.push((index, closing));
            }
        }
    }

    pub(super) fn report_contacts(&mut self, substep: f32) {
        let mut now = core::mem::take(&mut self.events.spare);
        let before = &self.events.touches;
        now.extend(before.iter().filter(|touch| self.is_asleep(touch)));
        let watched = self.events.watched.iter();
        now.extend(watched.filter_map(|&(index, closing)| self.touch(index, closing, substep)));
        for &sensor in &self.bodies.sensors {
            self.sense(sensor, &mut now);
        }
        // Of several manifolds, the hardest hit speaks for the bodies.
        let impulse = |touch: &Touch| touch.impact.map_or(0.0, |impact| impact.impulse);
        now.sort_unstable_by(|a, b| {
            let harder = || {
                impulse(b)
                    .total_cmp(&impulse(a))
                    .then(a.number.cmp(&b.number))
            };
            a.key().cmp(&b.key()).then_with(harder)
        });
        now.dedup_by_key(|touch| touch.key());

        self.events.list.clear();
        for (own, other, started) in [(before, &now, false), (&now, before, true)] {
            let mut other = other.iter().map(Touch::key).peekable();
            let changed = own.iter().filter(|touch| {
                while other.next_if(|key| *key < touch.key()).is_some() {}
                other.peek() != Some(&touch.key())
            });
            self.events.list.extend(changed.map(|touch| ContactEvent {
                bodies: touch.bodies,
                started,
                is_sensor: touch.is_sensor,
                impact: touch.impact.filter(|_| started),
            }));
        }
        self.events.spare = core::mem::replace(&mut self.events.touches, now);
        self.events.spare.clear();
        self.events.watched.clear();
    }

    /// Whether a contact lasts because nothing has moved. Any edit near it would have woken it.
    fn is_asleep(&self, touch: &Touch) -> bool {
        let activity = |id| {
            self.bodies
                .index(id)
                .map(|body| self.bodies.activity(body))
                .ok()
        };
        !touch.is_sensor
            && matches!(
                touch.bodies.map(activity),
                [Some(Activity::Asleep(_)), Some(other)] | [Some(other), Some(Activity::Asleep(_))]
                    if !other.is_moving()
            )
    }

    /// A contact starts when its gap closes, and lasts while it is within the margin, so that a
    /// trembling body does not flood the game with events.
    fn touch(&self, index: u32, before: Closing, substep: f32) -> Option<Touch> {
        let (store, pair) = (&self.bodies, self.pairs.get(index as usize));
        let ends = pair.link.bodies;
        let is_swapped = ends[1] < ends[0];
        let mut touch = Touch {
            bodies: [ends[0].min(ends[1]), ends[0].max(ends[1])].map(|body| store.id(body)),
            is_sensor: false,
            number: pair.link.number,
            impact: None,
        };
        if self
            .events
            .touches
            .binary_search_by_key(&touch.key(), Touch::key)
            .is_ok()
        {
            return Some(touch);
        }
        let ([a, b], patch) = (
            ends.map(|body| store.kinematics(body)),
            pair.manifold.unpack(),
        );
        let separations = patch.separations_at(Placement::between(&a, &b), pair.anchor.placement());
        let gap = separations.into_iter().fold(f32::MAX, Real::lesser);
        let [first, second] = ends.map(|body| store.builds[body as usize].thickness());
        let after = before.measured(store, ends);
        // A bounce may come up to half a substep early.
        let has_bounced =
            patch.restitution > 0.0 && after.speed < 0.0 && gap < before.speed * (0.5 * substep);
        let has_met = gap <= CLOSED * contact_margin(first.min(second))
            || has_bounced
            || patch.forces.iter().any(|&force| force > 0.0);
        // The lighter body's arm is the true one after a long step.
        let (lighter, arm) =
            match store.builds[ends[0] as usize].mass() < store.builds[ends[1] as usize].mass() {
                true => (a, before.arms[0]),
                false => (b, before.arms[1]),
            };
        touch.impact = Some(Impact {
            position: (lighter.position + arm).into(),
            normal: if is_swapped {
                -before.normal
            } else {
                before.normal
            }
            .into(),
            speed: before.speed.positive_part(),
            impulse: ((before.speed - after.speed) / before.mobility(store, ends)).positive_part(),
        });
        has_met.then_some(touch)
    }

    fn sense(&self, sensor: u32, touches: &mut Vec<Touch>) {
        let (store, own_id) = (&self.bodies, self.bodies.id(sensor));
        let (Some(placed), Some(own)) = (store.placed(sensor), self.collider(own_id)) else {
            return;
        };
        let is_sensed = |id: BodyId| {
            [own_id, id].map(|id| self.kind(id)) != [Some(BodyKind::Static); 2]
                && self.collider(id).is_some_and(|other| {
                    own.layers & other.mask != 0 && other.layers & own.mask != 0
                })
        };
        let filter = QueryFilter::default().with_predicate(&is_sensed);
        self.each_overlap(&placed, &filter, |id| {
            touches.push(Touch {
                bodies: [own_id.min(id), own_id.max(id)],
                is_sensor: true,
                number: 0,
                impact: None,
            });
        });
    }
}
