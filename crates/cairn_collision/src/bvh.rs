//! A bounding volume hierarchy with one child in each of a block's 16 lanes.
//!
//! Edits are cheap and leave the tree stale; [`Bvh::commit`] makes it fit again. Edits also wear
//! its shape, so it is built anew once they have cost about as much as a build.

mod bounds;
mod build;
mod node;
mod search;

use cairn_math::{LANES, Simd, each_part};
use smallvec::SmallVec;

pub use bounds::Aabb;
use node::{Node, Place};
pub use search::Probe;

/// Wear, for each item, at which the tree is rebuilt. A move adds 1; an insertion, its depth.
const WEAR_LIMIT: usize = 4;

/// A query holds back so many items before it visits them. A loop over those of each node would end where
/// the CPU cannot foresee.
const FOUND_AT_ONCE: usize = 3 * LANES;

#[derive(Clone, Copy, Debug, Default)]
enum Location {
    #[default]
    Absent,
    /// An index into `pending`.
    Pending(u32),
    Placed(Place),
}

#[derive(Clone, Copy, Debug)]
struct Leaf {
    item: u32,
    bounds: Aabb,
}

/// Boxes, each under a small dense number chosen by the caller.
#[derive(Debug, Default)]
pub struct Bvh {
    /// The root is first, and each parent comes before its children.
    nodes: Vec<Node>,
    /// A bit for each node whose box in its parent is out of date.
    stale: Vec<u64>,
    locations: Vec<Location>,
    pending: Vec<Leaf>,
    len: usize,
    wear: usize,
    edited: bool,
}

cairn_math::clone_in_place!(Bvh {
    nodes,
    stale,
    locations,
    pending,
    len,
    wear,
    edited
});

impl Bvh {
    /// Adds an item, or changes its box.
    pub fn set(&mut self, item: u32, bounds: Aabb) {
        if self.locations.len() <= item as usize {
            self.locations.resize(item as usize + 1, Location::Absent);
        }
        self.edited = true;
        match self.locations[item as usize] {
            Location::Absent => {
                self.locations[item as usize] = Location::Pending(self.pending.len() as u32);
                self.pending.push(Leaf { item, bounds });
                self.len += 1;
            }
            Location::Pending(index) => self.pending[index as usize].bounds = bounds,
            Location::Placed(place) => {
                self.nodes[place.node()].set_bounds(place.lane(), bounds);
                self.mark_stale(place.node());
                self.wear += 1;
            }
        }
    }

    /// Removes an item, if it is there.
    pub fn remove(&mut self, item: u32) {
        match self.locations.get_mut(item as usize).map(core::mem::take) {
            None | Some(Location::Absent) => return,
            Some(Location::Pending(index)) => {
                self.pending.swap_remove(index as usize);
                if let Some(moved) = self.pending.get(index as usize) {
                    self.locations[moved.item as usize] = Location::Pending(index);
                }
            }
            Some(Location::Placed(place)) => {
                self.nodes[place.node()].clear(place.lane());
                self.mark_stale(place.node());
                self.wear += WEAR_LIMIT;
            }
        }
        self.len -= 1;
        self.edited = true;
    }

    /// Makes the edits so far visible to [`query`](Self::query).
    pub fn commit(&mut self) {
        if !core::mem::take(&mut self.edited) {
            return;
        }
        while !self.needs_rebuild()
            && let Some(leaf) = self.pending.pop()
        {
            self.insert(leaf);
        }
        if self.needs_rebuild() {
            self.rebuild();
        } else {
            self.refit();
        }
    }

    /// Commits, and frees what only edits need. There must be none after this.
    pub(crate) fn freeze(&mut self) {
        self.commit();
        (self.locations, self.pending) = (Vec::new(), Vec::new());
        self.nodes.shrink_to_fit();
    }

    /// A box that holds all items, as of the last commit.
    pub fn bounds(&self) -> Aabb {
        self.nodes.first().map_or(Aabb::EMPTY, Node::union)
    }

    /// Visits each item whose box meets `bounds`, in no set order.
    #[inline(always)]
    pub fn query<S: Simd>(&self, simd: S, bounds: Aabb, mut visit: impl FnMut(u32)) {
        self.query_while(simd, bounds, None, |item| {
            visit(item);
            true
        });
    }

    /// The same, until a visit returns false, and only for boxes of at least the `least_girth`. Says
    /// whether it got to the end.
    #[inline(always)]
    pub fn query_while<S: Simd>(
        &self,
        simd: S,
        bounds: Aabb,
        least_girth: Option<f32>,
        mut visit: impl FnMut(u32) -> bool,
    ) -> bool {
        let mut stack = SmallVec::<[u32; 4 * LANES]>::new();
        let (mut found, mut len) = ([0; FOUND_AT_ONCE + LANES], 0);
        let mut next = self.nodes.first();
        while let Some(node) = next {
            let mut met = node.lanes_meeting(simd, bounds);
            if let Some(least) = least_girth {
                let small =
                    cairn_math::set_bits(met).filter(|&lane| node.bounds(lane).girth() < least);
                met &= !small.fold(0, |lanes, lane| lanes | 1 << lane);
            }
            for part in each_part(simd, LANES) {
                len += part.compress(&node.children, met & node.leaves, &mut found[len..]);
            }
            if node.branches != 0 {
                for lane in cairn_math::set_bits(met & node.branches) {
                    stack.push(node.children[lane]);
                }
            }
            next = stack.pop().map(|index| &self.nodes[index as usize]);
            if len >= FOUND_AT_ONCE || next.is_none() {
                for &item in &found[..core::mem::take(&mut len)] {
                    if !visit(item) {
                        return false;
                    }
                }
            }
        }
        true
    }

    fn needs_rebuild(&self) -> bool {
        self.nodes.is_empty() || self.wear + 16 * self.pending.len() > WEAR_LIMIT * self.len
    }

    fn mark_stale(&mut self, node: usize) {
        self.stale[node / 64] |= 1 << (node % 64);
    }

    fn push_node(&mut self, parent: Place) -> usize {
        self.nodes.push(Node::empty(parent));
        self.stale.resize(self.nodes.len().div_ceil(64), 0);
        self.nodes.len() - 1
    }

    fn place_leaf(&mut self, place: Place, leaf: Leaf) {
        self.nodes[place.node()].set_leaf(place.lane(), leaf.item, leaf.bounds);
        self.locations[leaf.item as usize] = Location::Placed(place);
    }

    /// Descends by least growth to a node of leaves, and splits a leaf if that node is full.
    fn insert(&mut self, leaf: Leaf) {
        let mut index = 0;
        loop {
            self.wear += 1;
            let node = &self.nodes[index];
            let nearest = node.lane_of_least_growth(leaf.bounds);
            match (nearest, node.free_lane()) {
                (Some(lane), _) if node.branches >> lane & 1 == 1 => {
                    index = node.children[lane] as usize;
                }
                (Some(lane), None) => {
                    let (item, bounds) = (node.children[lane], node.bounds(lane));
                    let branch = self.push_node(Place::new(index, lane));
                    self.nodes[index].set_branch(lane, branch, bounds);
                    self.place_leaf(Place::new(branch, 0), Leaf { item, bounds });
                    index = branch;
                }
                (_, free) => {
                    self.place_leaf(Place::new(index, free.unwrap_or(0)), leaf);
                    return self.mark_stale(index);
                }
            }
        }
    }

    /// Children come after their parents, so one pass from the back reaches the root.
    fn refit(&mut self) {
        for word in (0..self.stale.len()).rev() {
            while let Some(bit) = self.stale[word].checked_ilog2() {
                self.stale[word] ^= 1 << bit;
                let index = 64 * word + bit as usize;
                if index > 0 {
                    let (parent, bounds) = (self.nodes[index].parent, self.nodes[index].union());
                    self.nodes[parent.node()].set_bounds(parent.lane(), bounds);
                    self.mark_stale(parent.node());
                }
            }
        }
    }
}
