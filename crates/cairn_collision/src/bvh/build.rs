//! Builds the hierarchy from the top down, by median splits that fill each node.

use cairn_math::{LANES, set_bits};

use super::{Aabb, Bvh, Leaf, Place};

impl Bvh {
    pub(super) fn rebuild(&mut self) {
        let mut leaves = core::mem::take(&mut self.pending);
        for node in &self.nodes {
            leaves.extend(set_bits(node.leaves).map(|lane| Leaf {
                item: node.children[lane],
                bounds: node.bounds(lane),
            }));
        }
        self.nodes.clear();
        self.stale.clear();
        self.wear = 0;
        self.build_node(Place::new(0, 0), &mut leaves);
        leaves.clear();
        self.pending = leaves;
    }

    fn build_node(&mut self, parent: Place, leaves: &mut [Leaf]) -> usize {
        let node = self.push_node(parent);
        let mut per_child = 1;
        while per_child * LANES < leaves.len() {
            per_child *= LANES;
        }
        if per_child > 1 {
            partition(leaves, per_child);
        }
        for (lane, share) in leaves.chunks_mut(per_child).enumerate() {
            let place = Place::new(node, lane);
            if let [leaf] = *share {
                self.place_leaf(place, leaf);
            } else {
                let child = self.build_node(place, share);
                let bounds = self.nodes[child].union();
                self.nodes[node].set_branch(lane, child, bounds);
            }
        }
        node
    }
}

/// Orders `leaves` so that each run of `run` of them lies close together.
fn partition(leaves: &mut [Leaf], run: usize) {
    if leaves.len() <= run {
        return;
    }
    let twice_center = |leaf: &Leaf| leaf.bounds.min + leaf.bounds.max;
    let centers = leaves.iter().map(twice_center);
    let spread = centers.fold(Aabb::EMPTY, |all, at| all.union(Aabb { min: at, max: at }));
    let [x, y, z] = (spread.max - spread.min).to_array();
    let middle = leaves.len().div_ceil(run) / 2 * run;
    if x >= y && x >= z {
        split(leaves, middle, |leaf| twice_center(leaf).x);
    } else if y >= z {
        split(leaves, middle, |leaf| twice_center(leaf).y);
    } else {
        split(leaves, middle, |leaf| twice_center(leaf).z);
    }
    let (low, high) = leaves.split_at_mut(middle);
    partition(low, run);
    partition(high, run);
}

fn split(leaves: &mut [Leaf], middle: usize, key: impl Fn(&Leaf) -> f32) {
    leaves.select_nth_unstable_by(middle, |a, b| key(a).total_cmp(&key(b)));
}
