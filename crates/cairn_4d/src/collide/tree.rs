//! A 16-way tree of 4D boxes, with no links: the children of node n are the nodes from 16n on.
//!
//! A box that moves only widens its ancestors. When they have gone slack, the boxes are sorted again.

use cairn_math::four::Vector4;
use cairn_math::glam::Vec4;
use cairn_math::{LANES, Lanes, Real, Simd, each_part, set_bits};
use smallvec::SmallVec;

const ABSENT: u32 = u32::MAX;

/// The corners of a box.
pub(super) type Aabb = [Vector4; 2];

const EMPTY: Aabb = [
    Vector4::new(f32::MAX, f32::MAX, f32::MAX, f32::MAX),
    Vector4::new(f32::MIN, f32::MIN, f32::MIN, f32::MIN),
];

fn union(a: Aabb, b: Aabb) -> Aabb {
    [
        Vec4::from(a[0]).min(b[0].into()).into(),
        Vec4::from(a[1]).max(b[1].into()).into(),
    ]
}

#[derive(Clone, Debug)]
struct Node([Vector4<Lanes>; 2]);

impl Node {
    const EMPTY: Self = Self([Vector4::splat(EMPTY[0]), Vector4::splat(EMPTY[1])]);

    fn get(&self, lane: usize) -> Aabb {
        [self.0[0].lane(lane), self.0[1].lane(lane)]
    }

    fn set(&mut self, lane: usize, aabb: Aabb) {
        self.0[0].set_lane(lane, aabb[0]);
        self.0[1].set_lane(lane, aabb[1]);
    }

    /// The lanes whose boxes meet `aabb`, as bits.
    #[inline(always)]
    fn meeting<S: Simd>(&self, simd: S, aabb: Aabb) -> u32 {
        let mut bits = 0;
        for part in each_part(simd, LANES) {
            let like = part.splat(0.0);
            let below = self.0[0].load(part) - aabb[1].broadcast(like);
            let above = aabb[0].broadcast(like) - self.0[1].load(part);
            let mut gap = below.x.greater(above.x);
            for side in [below.y, below.z, below.w, above.y, above.z, above.w] {
                gap = gap.greater(side);
            }
            bits |= part.block_bits(gap.at_most(like));
        }
        bits
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    /// From the leaves up to a single root.
    levels: Vec<Vec<Node>>,
    /// The item at each place among the leaves.
    items: Vec<u32>,
    /// The place of each item.
    places: Vec<u32>,
    /// Since the last sort. An item that comes counts as several moves, since it lands anywhere.
    changes: usize,
    sorted: Vec<(u32, Aabb)>,
}

impl Tree {
    /// Adds or moves an item.
    pub fn set(&mut self, item: u32, aabb: Aabb) {
        self.places
            .resize(self.places.len().max(item as usize + 1), ABSENT);
        if self.places[item as usize] == ABSENT {
            self.places[item as usize] = self.items.len() as u32;
            self.items.push(item);
            self.changes += 8;
        }
        self.changes += 1;
        self.write(self.places[item as usize] as usize, aabb);
    }

    pub fn remove(&mut self, item: u32) {
        if let Some(place) = self
            .places
            .get_mut(item as usize)
            .filter(|place| **place != ABSENT)
        {
            let place = core::mem::replace(place, ABSENT) as usize;
            self.items[place] = ABSENT;
            self.levels[0][place / LANES].set(place % LANES, EMPTY);
            self.changes += 1;
        }
    }

    fn write(&mut self, mut place: usize, aabb: Aabb) {
        for level in 0.. {
            if level == self.levels.len() {
                let mut root = Node::EMPTY;
                if let Some(old) = self.levels.last() {
                    root.set(
                        0,
                        (0..LANES).map(|lane| old[0].get(lane)).fold(EMPTY, union),
                    );
                }
                self.levels.push(vec![root]);
            }
            let nodes = &mut self.levels[level];
            if place / LANES == nodes.len() {
                nodes.push(Node::EMPTY);
            }
            let (node, lane) = (&mut nodes[place / LANES], place % LANES);
            node.set(
                lane,
                if level == 0 {
                    aabb
                } else {
                    union(node.get(lane), aabb)
                },
            );
            if nodes.len() == 1 {
                break;
            }
            place /= LANES;
        }
    }

    /// Sorts the boxes again, if enough has changed to pay for it.
    pub fn tidy(&mut self) {
        if self.changes <= 2 * self.items.len() {
            return;
        }
        let mut sorted = core::mem::take(&mut self.sorted);
        let present = self
            .items
            .drain(..)
            .enumerate()
            .filter(|&(_, item)| item != ABSENT);
        sorted.extend(
            present.map(|(place, item)| (item, self.levels[0][place / LANES].get(place % LANES))),
        );
        sort(&mut sorted);
        for nodes in &mut self.levels {
            nodes.fill(Node::EMPTY);
        }
        for (place, (item, aabb)) in sorted.drain(..).enumerate() {
            self.items.push(item);
            self.places[item as usize] = place as u32;
            self.write(place, aabb);
        }
        (self.sorted, self.changes) = (sorted, 0);
    }

    /// Visits the items whose boxes meet `aabb`, in no set order.
    #[inline(always)]
    pub fn overlapping<S: Simd>(&self, simd: S, aabb: Aabb, mut visit: impl FnMut(u32)) {
        let mut stack = SmallVec::<[(usize, usize); 64]>::new();
        stack.extend(self.levels.len().checked_sub(1).map(|root| (root, 0)));
        while let Some((level, node)) = stack.pop() {
            for lane in set_bits(self.levels[level][node].meeting(simd, aabb)) {
                match level {
                    0 => visit(self.items[node * LANES + lane]),
                    _ => stack.push((level - 1, node * LANES + lane)),
                }
            }
        }
    }

    /// Visits the items whose boxes, and all their ancestors', `accepts` accepts.
    pub fn search(&self, accepts: impl Fn(Aabb) -> bool, mut visit: impl FnMut(u32)) {
        let mut stack = SmallVec::<[(usize, usize); 64]>::new();
        stack.extend(self.levels.len().checked_sub(1).map(|root| (root, 0)));
        while let Some((level, node)) = stack.pop() {
            for lane in 0..LANES {
                let aabb = self.levels[level][node].get(lane);
                match level {
                    _ if aabb == EMPTY || !accepts(aabb) => {}
                    0 => visit(self.items[node * LANES + lane]),
                    _ => stack.push((level - 1, node * LANES + lane)),
                }
            }
        }
    }
}

/// Halves the boxes along their widest axis, again and again, always between whole subtrees.
fn sort(boxes: &mut [(u32, Aabb)]) {
    if boxes.len() <= LANES {
        return;
    }
    let middle = |(_, [low, high]): &(u32, Aabb)| Vec4::from(*low + *high);
    let [low, high] = boxes
        .iter()
        .map(|item| [middle(item).into(); 2])
        .fold(EMPTY, union);
    let axis = Vec4::from(high - low).max_position();
    let subtree = LANES.pow((boxes.len() - 1).ilog(LANES));
    let split = boxes.len().div_ceil(subtree) / 2 * subtree;
    boxes.select_nth_unstable_by(split, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
    let (first, second) = boxes.split_at_mut(split);
    sort(first);
    sort(second);
}
