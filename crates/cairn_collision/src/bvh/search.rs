//! Searches that take the nearest boxes first, and stop at the nearest hit.

use cairn_math::{LANES, Lanes, Real, Simd, SimdLevel, Vector, dispatch, each_part, set_bits};
use smallvec::SmallVec;

use super::{Aabb, Bvh};

/// Distances are understated by this share, so that rounding loses no item.
const LEEWAY: f32 = 1e-5;

/// What the distance to a box is measured from.
#[derive(Clone, Copy, Debug)]
pub enum Probe {
    /// A box that moves by `direction` for each unit of distance.
    Sweep { bounds: Aabb, direction: Vector },
    /// A point, with the size of a unit along each axis.
    Point { at: Vector, scale: Vector },
}

impl Probe {
    /// Infinite for a box that a sweep misses.
    #[inline(always)]
    pub fn distance_to<T: Real>(&self, Aabb { min, max }: Aabb<T>) -> T {
        let like = min.x;
        let distance = match *self {
            Self::Sweep { bounds, direction } => {
                let pace = |speed: f32| speed.sign() / speed.abs().greater(1e-20);
                let pace = Vector::new(pace(direction.x), pace(direction.y), pace(direction.z));
                let bounds = bounds.grown(1e-9);
                let a = (min - bounds.max.broadcast(like)).times(pace.broadcast(like));
                let b = (max - bounds.min.broadcast(like)).times(pace.broadcast(like));
                let (near, far) = (a.lesser(b), a.greater(b));
                let enter = near.x.greater(near.y).greater(near.z).positive_part();
                let meets = (enter * (1.0 - LEEWAY)).at_most(far.x.lesser(far.y).lesser(far.z));
                T::select(meets, enter, like.constant(f32::INFINITY))
            }
            Self::Point { at, scale } => {
                let leeway = (at.abs() * f32::EPSILON).broadcast(like);
                let at = at.broadcast(like);
                let offset = (at - at.greater(min).lesser(max)).abs();
                let offset = offset.greater(leeway) - leeway;
                offset.times(scale.broadcast(like)).length()
            }
        };
        distance * (1.0 - LEEWAY)
    }
}

impl Bvh {
    /// How far `bounds` is from the nearest item's box at least, up to `limit`.
    #[inline(always)]
    pub(crate) fn clearance<S: Simd>(&self, simd: S, bounds: Aabb, mut limit: f32) -> f32 {
        let mut stack = SmallVec::<[(f32, u32); 2 * LANES]>::new();
        stack.extend(self.nodes.first().map(|_| (0.0, 0)));
        while let Some((distance, index)) = stack.pop() {
            if distance >= limit {
                continue;
            }
            let (node, mut distances, mut near) =
                (&self.nodes[index as usize], Lanes::default(), 0);
            for part in each_part(simd, LANES) {
                let (Aabb { min, max }, zero) = (node.load(part), part.splat(0.0));
                let gaps =
                    (min - bounds.max.broadcast(zero)).greater(bounds.min.broadcast(zero) - max);
                let distance = gaps.greater(Vector::uniform(zero)).length();
                distances.store(part, distance);
                near |= part.block_bits(distance.below(limit));
            }
            limit = set_bits(near & node.leaves)
                .fold(limit, |least, lane| least.lesser(distances.0[lane]));
            for lane in set_bits(near & node.branches) {
                stack.push((distances.0[lane], node.children[lane]));
            }
        }
        limit * (1.0 - LEEWAY)
    }

    /// Visits each item whose box is within a finite `limit` of `probe`, in no set order. A
    /// visit returns the limit from then on.
    pub fn search(
        &self,
        simd: SimdLevel,
        probe: &Probe,
        mut limit: f32,
        visit: &mut dyn FnMut(u32) -> f32,
    ) {
        // Each entry is a distance, a node or an item, and whether it is an item.
        let mut stack = SmallVec::<[(f32, u32, bool); 4 * LANES]>::new();
        stack.extend(self.nodes.first().map(|_| (0.0, 0, false)));
        dispatch!(simd, simd => while let Some((distance, index, is_item)) = stack.pop() {
            if distance > limit {
                continue;
            } else if is_item {
                limit = visit(index);
                continue;
            }
            let (node, mut distances, mut near) = (&self.nodes[index as usize], Lanes::default(), 0);
            for part in each_part(simd, LANES) {
                let distance = probe.distance_to(node.load(part));
                distances.store(part, distance);
                near |= part.block_bits(distance.at_most(part.splat(limit)));
            }
            let first = stack.len();
            for lane in set_bits(near & (node.leaves | node.branches)) {
                stack.push((distances.0[lane], node.children[lane], node.leaves >> lane & 1 == 1));
            }
            stack[first..].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        });
    }
}
