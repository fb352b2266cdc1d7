//! The sets of awake bodies that constraints link, by union-find.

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
}

const NO_PLACE: u32 = u32::MAX;

/// Where an edge's bodies are in the awake list. At least one is there.
#[inline(always)]
fn places(store: &Bodies, edge: &Edge) -> [u32; 2] {
    edge.bodies.map(|body| match store.activity(body) {
        Activity::Awake(place) => place,
        _ => NO_PLACE,
    })
}

impl Islands {
    pub fn rebuild(&mut self, store: &Bodies, layouts: &[Layout], edge_lists: [&[Edge]; 2]) {
        self.labels.clear();
        self.labels.extend(0..store.awake.len() as u32);
        for edge in edge_lists.into_iter().flatten() {
            // An edge with one awake body joins it to itself, which saves a branch.
            let [a, b] = places(store, edge);
            let (a, b) = (a.min(b), a.max(b));
            let b = if b == NO_PLACE { a } else { b };
            let (a, b) = (root(&mut self.labels, a), root(&mut self.labels, b));
            self.labels[a.max(b) as usize] = a.min(b);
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
                let ([a, b], [first, second]) = (edge.bodies, places(store, edge));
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
                if first.max(second) == NO_PLACE {
                    let other = store.activity(if first == NO_PLACE { a } else { b });
                    island.is_anchored = true;
                    island.is_driven |= matches!(other, Activity::Driven(_));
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
    pub fn of_edge(&self, store: &Bodies, edge: &Edge) -> usize {
        let [a, b] = places(store, edge);
        self.labels[a.min(b) as usize] as usize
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
