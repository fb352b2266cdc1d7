//! Keeps what is near in the world near in memory.
//!
//! Pairs come and go in no order. Sorted by place, a block's bodies share cache lines with the
//! next block's, and each thread keeps to its own part of a heap.

use cairn_math::Vector;

use super::World;
use crate::body::Activity;

/// Fewer pairs fit in a core's cache in any order.
const LEAST_PAIRS: usize = 1024;

/// Places are told apart to this many for each metre, and repeat after 2²¹ of them.
const CELLS_PER_METRE: f32 = 8.0;

/// Room to work in.
#[derive(Debug, Default)]
pub(super) struct Tidying {
    keys: Vec<(u64, u32)>,
    /// For each awake body, where its next pair goes.
    cursors: Vec<u32>,
}

/// How far a place is along the Z-order curve, which halves space by x, then z, then y.
fn z_order(place: Vector) -> u64 {
    let spread = |coordinate: f32| {
        let cell = ((coordinate * CELLS_PER_METRE) as i64).wrapping_add(1 << 20) as u64;
        // Each round halves the runs of bits, until two zeros follow each bit.
        let rounds = [
            (32, 0x001f_0000_0000_ffff),
            (16, 0x001f_0000_ff00_00ff),
            (8, 0x100f_00f0_0f00_f00f),
            (4, 0x10c3_0c30_c30c_30c3),
            (2, 0x1249_2492_4924_9249),
        ];
        (rounds.iter()).fold(cell & 0x1f_ffff, |bits, (shift, mask)| {
            (bits | bits << shift) & mask
        })
    };
    spread(place.x) << 2 | spread(place.z) << 1 | spread(place.y)
}

impl World {
    /// Sorts the awake bodies and their pairs, once enough pairs have come and gone to pay for it.
    pub(super) fn tidy(&mut self) {
        let pairs = self.pairs.links.len();
        if pairs >= LEAST_PAIRS && self.pairs.churn >= pairs {
            self.sort_awake_bodies();
            self.sort_pairs();
            self.plan_is_current = false;
        }
    }

    fn sort_awake_bodies(&mut self) {
        let (store, keys) = (&mut self.bodies, &mut self.tidying.keys);
        let keyed = |&body: &u32| (z_order(store.kinematics(body).position), body);
        keys.extend(store.awake.iter().map(keyed));
        keys.sort_unstable();
        for (place, (_, body)) in keys.drain(..).enumerate() {
            store.awake[place] = body;
            store.activities[body as usize] = Activity::Awake(place as u32);
        }
    }

    /// By their first awake body, as a counting sort.
    fn sort_pairs(&mut self) {
        let (store, cursors) = (&self.bodies, &mut self.tidying.cursors);
        let last = store.awake.len();
        let place = |bodies: [u32; 2]| {
            let [a, b] = bodies.map(|body| match store.activity(body) {
                Activity::Awake(place) => place as usize,
                _ => last,
            });
            a.min(b)
        };
        cursors.clear();
        cursors.resize(last + 1, 0);
        for link in &self.pairs.links {
            cursors[place(link.bodies)] += 1;
        }
        let mut start = 0;
        for cursor in cursors.iter_mut() {
            start += core::mem::replace(cursor, start);
        }
        self.scratch.resize(self.pairs.links.len(), 0);
        for (link, index) in self.pairs.links.iter().zip(0..) {
            let cursor = &mut cursors[place(link.bodies)];
            self.scratch[*cursor as usize] = index;
            *cursor += 1;
        }
        self.pairs.arrange(&mut self.scratch);
        self.scratch.clear();
    }
}
