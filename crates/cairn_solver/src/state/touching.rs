//! Reading the present contacts.

use cairn_collision::contact::{ABSENT, MAX_POINTS};
use cairn_math::glam::Vec3;
use serde::{Deserialize, Serialize};

use super::State;
use super::contact::{Pair, Placement};
use crate::id::BodyId;

/// A place where two bodies touch, or are about to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContactPoint {
    /// The two bodies.
    pub bodies: [BodyId; 2],
    /// The triangle or part of each that its manifold's deepest point is on.
    pub parts: [u32; 2],
    /// In world space, midway between the surfaces.
    pub position: Vec3,
    /// The unit vector from the first body to the second.
    pub normal: Vec3,
    /// In m; negative in an overlap.
    pub separation: f32,
    /// Along the normal at the end of the last step, in N.
    pub force: f32,
}

/// One end of a contact. A list of these, in order, is made when first asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct End {
    own: BodyId,
    other: BodyId,
    has_started: bool,
    /// A listed contact has none.
    place: Option<Place>,
}

/// Where a contact's points are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// The sleeping island that its pair is in, if any, and its index.
    Pair(Option<usize>, usize),
    Foothold(usize),
}

impl State {
    pub fn touching(&self, id: BodyId) -> impl Iterator<Item = BodyId> {
        let others = self.ends_of(id).chunk_by(|a, b| a.other == b.other);
        others.filter_map(|ends| {
            ends.last()
                .filter(|end| end.has_started)
                .map(|end| end.other)
        })
    }

    pub fn contacts_of(&self, id: BodyId) -> impl Iterator<Item = ContactPoint> {
        let places = self.ends_of(id).iter().filter_map(|end| end.place);
        let points = places.flat_map(|place| self.points_at(place));
        points.map(move |mut point| {
            if point.bodies[0] != id {
                point.bodies.reverse();
                point.parts.reverse();
                point.normal = -point.normal;
            }
            point
        })
    }

    pub fn contact_points(&self) -> impl Iterator<Item = ContactPoint> {
        self.places().flat_map(|(place, ..)| self.points_at(place))
    }

    fn ends_of(&self, id: BodyId) -> &[End] {
        let ends = self.contact_index.0.get_or_init(|| {
            let solved =
                (self.places()).map(|(place, ids, has_started)| (ids, has_started, Some(place)));
            let listed = self
                .events
                .listed
                .iter()
                .map(|event| (event.bodies, true, None));
            let present = solved
                .chain(listed)
                .chain((self.events.overlaps.iter()).map(|own| (own.bodies, true, None)))
                .filter(|(ids, ..)| ids.iter().all(|&id| self.bodies.index(id).is_ok()));
            let both = |([a, b], has_started, place): ([BodyId; 2], _, _)| {
                [(a, b), (b, a)].map(|(own, other)| End {
                    own,
                    other,
                    has_started,
                    place,
                })
            };
            let mut ends: Vec<_> = present.flat_map(both).collect();
            ends.sort_unstable();
            ends
        });
        &ends[ends.partition_point(|end| end.own < id)..ends.partition_point(|end| end.own <= id)]
    }

    /// Each with its bodies, and whether their contact has started.
    fn places(&self) -> impl Iterator<Item = (Place, [BodyId; 2], bool)> {
        let awake = self
            .pairs
            .links
            .iter()
            .enumerate()
            .map(|(index, link)| (Place::Pair(None, index), link));
        let sleeping = self
            .sleepers
            .islands
            .iter()
            .enumerate()
            .flat_map(|(island, own)| {
                own.pairs
                    .iter()
                    .enumerate()
                    .map(move |(index, pair)| (Place::Pair(Some(island), index), &pair.link))
            });
        let solved = awake.chain(sleeping).filter_map(|(place, link)| {
            let exists = link
                .bodies
                .iter()
                .all(|&body| self.bodies.slots.is_used(body));
            let ids = || link.bodies.map(|body| self.bodies.id(body));
            (exists && link.color.is_some()).then(|| (place, ids(), link.is_reported))
        });
        let footholds = (self.footholds.iter().enumerate())
            .filter(|(_, point)| point.bodies.iter().all(|&id| self.bodies.index(id).is_ok()))
            .map(|(index, point)| (Place::Foothold(index), point.bodies, false));
        solved.chain(footholds)
    }

    fn points_at(&self, place: Place) -> impl Iterator<Item = ContactPoint> {
        let (pair, foothold) = match place {
            Place::Pair(None, index) => (Some(self.pairs.get(index)), None),
            Place::Pair(Some(island), index) => {
                (Some(self.sleepers.islands[island].pairs[index]), None)
            }
            Place::Foothold(index) => (None, Some(self.footholds[index])),
        };
        pair.into_iter()
            .flat_map(|pair| self.points_of(pair))
            .chain(foothold)
    }

    fn points_of(&self, pair: Pair) -> impl Iterator<Item = ContactPoint> {
        let patch = pair.manifold.unpack();
        let [first, second] = pair.motions(&self.bodies);
        let now = Placement::between(&first, &second);
        let separations = patch.separations_at(self.bodies.space, now, pair.cache.placement());
        let present = (0..MAX_POINTS).filter(move |&k| patch.separations[k] < 0.5 * ABSENT);
        present.map(move |k| ContactPoint {
            bodies: pair.link.bodies.map(|body| self.bodies.id(body)),
            parts: pair.surface.parts,
            position: self.origin.measure(
                (first.position + first.rotation.rotate(patch.position(self.bodies.space, k)))
                    .exact(),
            ),
            normal: first.rotation.rotate(patch.normal).into(),
            separation: separations[k],
            force: patch.forces[k],
        })
    }
}
