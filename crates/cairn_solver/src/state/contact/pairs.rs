//! The pairs of nearby bodies, with their manifolds, from step to step.
//!
//! A pair has one manifold. Two bodies that need more have a pair for each: the first, their head,
//! is collided for them all.

use cairn_collision::contact::planar::PlanarKind;
use cairn_collision::contact::{Form, PairKind};
use cairn_common::{BodyKind, Color};
use cairn_math::{Vector, clone_in_place};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::datum::datum_for;
use super::{ContactCache, Points, StoredManifold, Surface};
use crate::error::{Error, ensure};
use crate::state::body::Bodies;

/// What the narrow phase last found for a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Finding {
    Touching(Points),
    Near,
    /// They are too far apart for a pair, or the manifold is no longer needed.
    Parted,
}

/// How a pair is collided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// With others of its kind, one to a lane.
    Lanes(PairKind),
    /// The same in the plane.
    Planar(PlanarKind),
    /// In lanes, by a search that serves hulls.
    Polytopes,
    /// Alone, as two convex solids.
    Convex,
    /// Alone, into any number of manifolds.
    Pieces,
    /// By its head.
    Extra,
}

impl Route {
    pub const COUNT: usize = PairKind::ALL.len() + PlanarKind::ALL.len() + 4;

    /// For the head of a pair of these forms. The wide kernels know no datum.
    pub fn of([a, b]: [Form; 2], has_datum: bool) -> Self {
        let route = match PairKind::of(a.min(b), a.max(b)) {
            Some(kind) => Self::Lanes(kind),
            None if a.max(b) == Form::Polytope => Self::Polytopes,
            None if a.max(b) == Form::Convex => Self::Convex,
            None => PlanarKind::of(a.max(b)).map_or(Self::Pieces, Self::Planar),
        };
        match has_datum && route != Self::Pieces {
            true => Self::Convex,
            false => route,
        }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        match self {
            Self::Lanes(kind) => kind as usize,
            Self::Planar(kind) => PairKind::ALL.len() + kind as usize,
            Self::Polytopes => Self::COUNT - 4,
            Self::Convex => Self::COUNT - 3,
            Self::Pieces => Self::COUNT - 2,
            Self::Extra => Self::COUNT - 1,
        }
    }

    /// Whether a pair that is still apart can be told so for much less than a manifold costs.
    #[inline(always)]
    pub fn has_quick_test(self) -> bool {
        (self == Self::Lanes(PairKind::Cuboids)) | (self == Self::Polytopes)
    }
}

/// The part of a pair that the constraint graph needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// The manifold is kept in the first one's axes.
    pub bodies: [u32; 2],
    pub route: Route,
    pub finding: Finding,
    /// A pair has one while it is a constraint.
    pub color: Option<Color>,
    /// Which of its bodies' manifolds it has; zero for the head.
    pub number: u8,
    /// How many pairs follow this head.
    pub extras: u8,
    /// Whether the first body is not dynamic.
    pub is_anchored: bool,
    /// Whether it has met, and so counts toward a contact that has started.
    pub is_reported: bool,
    /// It has been collided in this step, and its internal edges have yet to be looked for.
    pub is_fresh: bool,
}

impl Link {
    /// Whether the graph has yet to act on `finding`.
    #[inline(always)]
    pub fn has_news(&self) -> bool {
        (self.finding == Finding::Parted) | (self.is_touching() != self.color.is_some())
    }

    #[inline(always)]
    pub fn is_touching(&self) -> bool {
        matches!(self.finding, Finding::Touching(_))
    }

    #[inline(always)]
    pub fn note(&mut self, store: &Bodies, points: Option<Points>) {
        let [a, b] = self.bodies;
        self.is_fresh = points.is_some();
        self.finding = match points {
            Some(points) => Finding::Touching(points),
            None if store.bounds[a as usize].meets(&store.bounds[b as usize]) => Finding::Near,
            None => Finding::Parted,
        };
    }

    fn may_have_siblings(&self) -> bool {
        matches!(self.route, Route::Pieces | Route::Extra)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub link: Link,
    pub cache: ContactCache,
    pub manifold: StoredManifold,
    pub surface: Surface,
}

/// The pairs with a moving body, as parallel arrays. Those of sleepers are with their islands.
#[derive(Debug, Default)]
pub(crate) struct Pairs {
    pub links: Vec<Link>,
    pub caches: Vec<ContactCache>,
    pub manifolds: Vec<StoredManifold>,
    pub surfaces: Vec<Surface>,
    /// How many have been put in or taken out since they were last [arranged](Self::arrange).
    pub churn: usize,
    /// Whether any has ever had a [datum](super::datum).
    pub has_datums: bool,
    /// Every head, sleeping or not. Never iterated.
    known: FxHashSet<u64>,
    /// Where each pair that may have siblings is, by its bodies and number. Never iterated.
    places: FxHashMap<([u32; 2], u8), u32>,
}

clone_in_place!(Pairs {
    links,
    caches,
    manifolds,
    surfaces,
    churn,
    has_datums,
    known,
    places
});

/// Two bodies, in either order.
pub(crate) fn key([a, b]: [u32; 2]) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

impl Pairs {
    #[inline]
    pub fn contains(&self, bodies: [u32; 2]) -> bool {
        self.known.contains(&key(bodies))
    }

    pub fn make_known(&mut self, bodies: [u32; 2]) {
        self.known.insert(key(bodies));
    }

    /// Starts a pair of two bodies with colliders.
    pub fn add(&mut self, store: &Bodies, mut bodies: [u32; 2]) {
        let [Some(a), Some(b)] = bodies.map(|body| store.filters[body as usize].form) else {
            return;
        };
        let datum = datum_for(store, bodies);
        let route = Route::of([a, b], datum != Vector::ZERO);
        self.has_datums |= datum != Vector::ZERO;
        // Unless a kernel sets the order, the steadier body goes first: in its axes the other one
        // moves least.
        let rank = |body: u32, form: Form| {
            let form = matches!(route, Route::Lanes(_) | Route::Planar(PlanarKind::Circle))
                .then_some(form);
            let size = store.swing_radii[body as usize];
            (form, store.kind(body) == BodyKind::Dynamic, -size)
        };
        if rank(bodies[1], b) < rank(bodies[0], a) {
            bodies.reverse();
        }
        self.make_known(bodies);
        self.start(
            Link {
                bodies,
                route,
                finding: Finding::Near,
                color: None,
                number: 0,
                extras: 0,
                is_anchored: store.kind(bodies[0]) != BodyKind::Dynamic,
                is_reported: false,
                is_fresh: false,
            },
            datum,
        );
    }

    fn start(&mut self, link: Link, datum: Vector) {
        self.restore(Pair {
            link,
            cache: ContactCache::EXPIRED,
            manifold: StoredManifold::EMPTY,
            surface: Surface {
                datum,
                ..Surface::default()
            },
        });
    }

    /// The pair of the same bodies that has this number.
    #[inline]
    pub fn sibling(&self, index: usize, number: u8) -> Option<usize> {
        let link = &self.links[index];
        if link.number == number {
            return Some(index);
        }
        let place = self.places.get(&(link.bodies, number));
        place.map(|&place| place as usize)
    }

    pub fn sibling_or_new(&mut self, head: usize, number: u8) -> usize {
        self.sibling(head, number).unwrap_or_else(|| {
            self.start(
                Link {
                    route: Route::Extra,
                    color: None,
                    number,
                    extras: 0,
                    is_reported: false,
                    is_fresh: false,
                    ..self.links[head]
                },
                self.datum(head),
            );
            self.links.len() - 1
        })
    }

    /// Takes a pair out of the arrays, and moves the last into its place. It is still known.
    pub fn set_aside(&mut self, index: usize) -> Pair {
        self.churn += 1;
        let link = self.links.swap_remove(index);
        if link.may_have_siblings() {
            self.places.remove(&(link.bodies, link.number));
        }
        self.note_place(index);
        Pair {
            link,
            cache: self.caches.swap_remove(index),
            manifold: self.manifolds.swap_remove(index),
            surface: self.surfaces.swap_remove(index),
        }
    }

    /// Makes room for `more` pairs. These arrays are most of a world, so they grow by a quarter.
    pub fn reserve(&mut self, more: usize) {
        if self.links.len() + more > self.links.capacity() {
            let more = more.max(self.links.len() / 4);
            self.links.reserve_exact(more);
            self.caches.reserve_exact(more);
            self.manifolds.reserve_exact(more);
            self.surfaces.reserve_exact(more);
        }
    }

    pub fn restore(&mut self, pair: Pair) {
        self.reserve(1);
        self.churn += 1;
        self.links.push(pair.link);
        self.caches.push(pair.cache);
        self.manifolds.push(pair.manifold);
        self.surfaces.push(pair.surface);
        self.note_place(self.links.len() - 1);
    }

    /// Moves the pair at `sources[index]` to each index. That uses up `sources`.
    pub fn arrange(&mut self, sources: &mut [u32]) {
        self.churn = 0;
        for first in 0..sources.len() {
            if sources[first] as usize == first {
                continue;
            }
            let (lifted, mut hole) = (self.get(first), first);
            loop {
                let source = core::mem::replace(&mut sources[hole], hole as u32) as usize;
                if source == first {
                    break;
                }
                self.set(hole, self.get(source));
                hole = source;
            }
            self.set(hole, lifted);
        }
    }

    #[inline]
    fn set(&mut self, index: usize, pair: Pair) {
        self.links[index] = pair.link;
        self.caches[index] = pair.cache;
        self.manifolds[index] = pair.manifold;
        self.surfaces[index] = pair.surface;
        self.note_place(index);
    }

    fn note_place(&mut self, index: usize) {
        if let Some(link) = self
            .links
            .get(index)
            .filter(|link| link.may_have_siblings())
        {
            self.places.insert((link.bodies, link.number), index as u32);
        }
    }

    /// Ends a pair, and moves the last into its place.
    pub fn remove(&mut self, index: usize) {
        let link = self.set_aside(index).link;
        if link.number == 0 {
            self.known.remove(&key(link.bodies));
        }
    }

    /// Checks the arrays against the hash tables. `all` are the links, sleeping or not.
    pub fn validate<'a>(&self, all: impl Iterator<Item = &'a Link>) -> Result<(), Error> {
        let lengths = [self.caches.len(), self.manifolds.len(), self.surfaces.len()];
        ensure(
            lengths == [self.links.len(); 3],
            "a pair is in each array",
            0,
        )?;
        let mut heads = 0;
        for link in all.filter(|link| link.number == 0) {
            ensure(
                self.contains(link.bodies),
                "each pair is known",
                link.bodies[0],
            )?;
            heads += 1;
        }
        ensure(
            heads == self.known.len(),
            "only pairs that exist are known",
            0,
        )?;
        let mut places = 0;
        for (link, index) in self
            .links
            .iter()
            .zip(0..)
            .filter(|(link, _)| link.may_have_siblings())
        {
            let is_found = self.places.get(&(link.bodies, link.number)) == Some(&index);
            ensure(is_found, "a manifold is at its noted place", index)?;
            places += 1;
        }
        ensure(places == self.places.len(), "no place is stale", 0)
    }

    /// Lets a pair's bodies pass through each other in this step.
    pub fn disable(&mut self, index: usize) {
        self.links[index].finding = Finding::Near;
        self.manifolds[index] = self.manifolds[index].with_loads(Default::default());
        self.caches[index].expire();
    }

    #[inline]
    pub fn get(&self, index: usize) -> Pair {
        Pair {
            link: self.links[index],
            cache: self.caches[index],
            manifold: self.manifolds[index],
            surface: self.surfaces[index],
        }
    }
}
