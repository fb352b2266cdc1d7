//! One node of the hierarchy.

use cairn_math::{LANES, Lanes, Part, Real, Simd, Vector, Wide, each_part, set_bits};

use super::Aabb;

/// A lane of a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place(u32);

impl Place {
    pub fn new(node: usize, lane: usize) -> Self {
        Self((node * LANES + lane) as u32)
    }

    pub fn node(self) -> usize {
        self.0 as usize / LANES
    }

    pub fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    min: Vector<Lanes>,
    max: Vector<Lanes>,
    /// An item for a leaf, and a node for a branch.
    pub children: [u32; LANES],
    /// A bit for each lane that holds an item.
    pub leaves: u32,
    /// A bit for each lane that holds a node.
    pub branches: u32,
    pub parent: Place,
}

impl Node {
    pub fn empty(parent: Place) -> Self {
        Self {
            min: Vector::splat(Aabb::EMPTY.min),
            max: Vector::splat(Aabb::EMPTY.max),
            children: [0; LANES],
            leaves: 0,
            branches: 0,
            parent,
        }
    }

    pub fn bounds(&self, lane: usize) -> Aabb {
        Aabb {
            min: self.min.lane(lane),
            max: self.max.lane(lane),
        }
    }

    pub fn set_bounds(&mut self, lane: usize, bounds: Aabb) {
        self.min.set_lane(lane, bounds.min);
        self.max.set_lane(lane, bounds.max);
    }

    pub fn set_leaf(&mut self, lane: usize, item: u32, bounds: Aabb) {
        self.set_bounds(lane, bounds);
        self.children[lane] = item;
        self.leaves |= 1 << lane;
    }

    pub fn set_branch(&mut self, lane: usize, node: usize, bounds: Aabb) {
        self.set_bounds(lane, bounds);
        self.children[lane] = node as u32;
        self.leaves &= !(1 << lane);
        self.branches |= 1 << lane;
    }

    pub fn clear(&mut self, lane: usize) {
        self.set_bounds(lane, Aabb::EMPTY);
        self.leaves &= !(1 << lane);
    }

    pub fn free_lane(&self) -> Option<usize> {
        set_bits(!(self.leaves | self.branches)).find(|&lane| lane < LANES)
    }

    pub fn lane_of_least_growth(&self, added: Aabb) -> Option<usize> {
        let cost = |lane: usize| {
            let bounds = self.bounds(lane);
            // Among children that would not grow, the smaller one wins.
            bounds.union(added).girth() - 0.9 * bounds.girth()
        };
        set_bits(self.leaves | self.branches).min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }

    pub fn union(&self) -> Aabb {
        Aabb {
            min: extreme(&self.min, Real::lesser),
            max: extreme(&self.max, Real::greater),
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, part: Part<S>) -> Aabb<Wide<S>> {
        Aabb {
            min: self.min.load(part),
            max: self.max.load(part),
        }
    }

    #[inline(always)]
    pub fn lanes_meeting<S: Simd>(&self, simd: S, bounds: Aabb) -> u32 {
        let mut met = 0;
        for part in each_part(simd, LANES) {
            let own = self.load(part);
            met |= part.block_bits(own.meets(Aabb {
                min: bounds.min.broadcast(own.min.x),
                max: bounds.max.broadcast(own.min.x),
            }));
        }
        met
    }
}

#[inline(always)]
fn extreme(Vector { x, y, z }: &Vector<Lanes>, pick: impl Fn(f32, f32) -> f32 + Copy) -> Vector {
    Vector::new(
        fold_halves(*x, pick),
        fold_halves(*y, pick),
        fold_halves(*z, pick),
    )
}

/// Folds pairwise, in an order that the compiler can do in registers.
#[inline(always)]
fn fold_halves(Lanes(mut values): Lanes, pick: impl Fn(f32, f32) -> f32) -> f32 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            values[lane] = pick(values[lane], values[lane + half]);
        }
    }
    values[0]
}
