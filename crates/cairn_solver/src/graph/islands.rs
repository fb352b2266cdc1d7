//! The sets of awake bodies that constraints link, by union-find.

use core::hint::select_unpredictable;
use core::ops::Range;

use cairn_common::root;

use crate::state::Edge;
use crate::state::body::{Activity, Bodies};
use crate::state::joint::Layout;

#[derive(Clone, Debug, Default)]
pub(crate) struct Island {
    /// Its places in [`Islands::bodies`].
    pub bodies: Range<u32>,
    pub constraints: u32,
    /// It touches a moving kinematic body, and so may not sleep.
    pub is_driven: bool,
    /// It touches, or is joined to, a body that is not dynamic.
    pub is_anchored: bool,
    pub joints: u32,
    pub lowest_body: u32,
    /// A hash of its constraints, in any order.
    pub signature: u32,
}

impl Island {
    pub fn has_joints(&self) -> bool {
        self.joints > 0
    }

    /// The work of one pass of the iterative solver, in bodies and constraints.
    pub fn size(&self) -> u32 {
        self.bodies.len() as u32 + self.constraints
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Islands {
    pub list: Vec<Island>,
    /// The awake bodies, island by island.
    bodies: Vec<u32>,
    /// By place in the awake list: a parent while building, and then the island.
    labels: Vec<u32>,
    /// For each body, its place in the awake list.
    places: Vec<u32>,
}

const NO_PLACE: u32 = u32::MAX;

/// The root of `place`, which is seldom more than a few steps away. They are taken with no branch.
#[inline(always)]
fn near_root(parents: &mut [u32], place: u32) -> u32 {
    let up = |place: u32| parents[place as usize];
    let near = up(up(up(place)));
    root(parents, near)
}

impl Islands {
    pub fn rebuild(&mut self, store: &Bodies, layouts: &[Layout], edge_lists: [&[Edge]; 2]) {
        for &body in &self.bodies {
            self.places[body as usize] = NO_PLACE;
        }
        self.places.resize(store.filters.len(), NO_PLACE);
        for (&body, place) in store.awake.iter().zip(0..) {
            self.places[body as usize] = place;
        }
        self.labels.clear();
        self.labels.extend(0..store.awake.len() as u32);
        for edges in edge_lists {
            for edge in edges {
                // An edge with one awake body joins it to itself, which saves a branch.
                let [a, b] = self.places_of(edge);
                let (a, b) = (a.min(b), a.max(b));
                let b = select_unpredictable(b == NO_PLACE, a, b);
                let labels = self.labels.as_mut_slice();
                let (first, second) = (near_root(labels, a), near_root(labels, b));
                for place in [first.max(second), a, b] {
                    labels[place as usize] = first.min(second);
                }
            }
        }
        self.number();
        self.bodies.resize(store.awake.len(), 0);
        for (&body, &island) in store.awake.iter().zip(&self.labels) {
            let island = &mut self.list[island as usize];
            self.bodies[island.bodies.end as usize] = body;
            island.bodies.end += 1;
            island.lowest_body = island.lowest_body.min(body);
        }
        for (edges, are_joints) in edge_lists.into_iter().zip([false, true]) {
            for edge in edges {
                let ([a, b], [first, second]) = (edge.bodies, self.places_of(edge));
                let island = &mut self.list[self.labels[first.min(second) as usize] as usize];
                // Not the variant itself, which a loaded world numbers anew.
                let rows = if are_joints {
                    layouts[usize::from(edge.variant)].signature()
                } else {
                    0
                };
                let hash = (a ^ b.rotate_left(16) ^ rows << 8).wrapping_mul(0x9e37_79b9);
                island.signature = island.signature.wrapping_add((hash ^ hash >> 15) | 1);
                island.constraints += 1;
                island.joints += u32::from(are_joints);
                island.is_anchored |= first.max(second) == NO_PLACE;
                if !store.driven.is_empty() {
                    let is_driven = |body| matches!(store.activity(body), Activity::Driven(_));
                    island.is_driven |= is_driven(a) | is_driven(b);
                }
            }
        }
    }

    /// The island of the body at this place in the awake list.
    pub fn of_place(&self, place: u32) -> &Island {
        &self.list[self.index_at(place)]
    }

    pub fn index_at(&self, place: u32) -> usize {
        self.labels[place as usize] as usize
    }

    pub fn bodies_of(&self, island: &Island) -> &[u32] {
        &self.bodies[island.bodies.start as usize..island.bodies.end as usize]
    }

    #[inline(always)]
    pub fn of_edge(&self, edge: &Edge) -> usize {
        let [a, b] = self.places_of(edge);
        self.labels[a.min(b) as usize] as usize
    }

    #[inline(always)]
    pub fn is_awake(&self, body: u32) -> bool {
        self.places[body as usize] != NO_PLACE
    }

    /// Where an edge's bodies are in the awake list. At least one is there.
    #[inline(always)]
    fn places_of(&self, &Edge { bodies: [a, b], .. }: &Edge) -> [u32; 2] {
        [self.places[a as usize], self.places[b as usize]]
    }

    /// Turns parents into islands, and leaves each island's range empty at its start.
    fn number(&mut self) {
        self.list.clear();
        for place in 0..self.labels.len() {
            // A parent comes before its child, so it has its island already.
            let parent = self.labels[place] as usize;
            if parent == place {
                self.labels[place] = self.list.len() as u32;
                self.list.push(Island {
                    lowest_body: u32::MAX,
                    ..Island::default()
                });
            } else {
                self.labels[place] = self.labels[parent];
            }
            self.list[self.labels[place] as usize].bodies.end += 1;
        }
        let mut start = 0;
        for island in &mut self.list {
            let len = core::mem::replace(&mut island.bodies, start..start).end;
            start += len;
        }
    }
}
