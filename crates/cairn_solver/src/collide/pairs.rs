//! The pairs of nearby bodies, with their manifolds, from step to step.

use cairn_collision::contact::PairKind;
use rustc_hash::FxHashSet;

use super::{Anchor, StoredManifold};
use crate::BodyKind;
use crate::body::Bodies;
use crate::graph::Color;

/// What the narrow phase last found for a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Touching,
    Near,
    /// Even their boxes are apart.
    Parted,
}

/// The part of a pair that the constraint graph needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// The manifold is kept in the first one's axes.
    pub bodies: [u32; 2],
    pub kind: PairKind,
    pub finding: Finding,
    /// A pair has one while it is a constraint.
    pub color: Option<Color>,
}

impl Link {
    /// Whether the graph has yet to act on `finding`.
    #[inline(always)]
    pub fn has_news(&self) -> bool {
        self.finding == Finding::Parted
            || (self.finding == Finding::Touching) != self.color.is_some()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub link: Link,
    pub anchor: Anchor,
    pub manifold: StoredManifold,
}

/// The pairs with a moving body, as parallel arrays. Those of sleepers are with their islands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pairs {
    pub links: Vec<Link>,
    pub anchors: Vec<Anchor>,
    pub manifolds: Vec<StoredManifold>,
    /// Every pair, sleeping or not. Never iterated.
    known: FxHashSet<u64>,
}

fn key([a, b]: [u32; 2]) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

impl Pairs {
    #[inline]
    pub fn contains(&self, bodies: [u32; 2]) -> bool {
        self.known.contains(&key(bodies))
    }

    /// Starts a pair of two bodies with colliders.
    pub fn add(&mut self, store: &Bodies, mut bodies: [u32; 2]) {
        // The steadier body goes first: in its axes the other one moves least.
        let rank = |body: u32| {
            let size = store.kinematics(body).swing_radius;
            let form = store.filters[body as usize].form;
            (form, store.kind(body) == BodyKind::Dynamic, -size)
        };
        if rank(bodies[1]) < rank(bodies[0]) {
            bodies.reverse();
        }
        let [Some(first), Some(second)] = bodies.map(|body| store.filters[body as usize].form)
        else {
            return;
        };
        self.known.insert(key(bodies));
        self.restore(Pair {
            link: Link {
                bodies,
                kind: PairKind::of(first, second),
                finding: Finding::Near,
                color: None,
            },
            anchor: Anchor::EXPIRED,
            manifold: StoredManifold::EMPTY,
        });
    }

    /// Takes a pair out of the arrays, and moves the last into its place. It is still known.
    pub fn set_aside(&mut self, index: usize) -> Pair {
        Pair {
            link: self.links.swap_remove(index),
            anchor: self.anchors.swap_remove(index),
            manifold: self.manifolds.swap_remove(index),
        }
    }

    pub fn restore(&mut self, pair: Pair) {
        self.links.push(pair.link);
        self.anchors.push(pair.anchor);
        self.manifolds.push(pair.manifold);
    }

    /// Ends a pair, and moves the last into its place.
    pub fn remove(&mut self, index: usize) {
        let pair = self.set_aside(index);
        self.known.remove(&key(pair.link.bodies));
    }

    pub fn iter(&self) -> impl Iterator<Item = Pair> {
        (0..self.links.len()).map(|index| Pair {
            link: self.links[index],
            anchor: self.anchors[index],
            manifold: self.manifolds[index],
        })
    }
}
