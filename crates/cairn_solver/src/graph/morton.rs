//! Keeps what is near in the world near in memory, by a Morton sort.
//!
//! Pairs come and go in no order. Sorted by place, a block's bodies share cache lines with the
//! next block's, and each thread keeps to its own part of a heap.

use cairn_math::glam::DVec3;

use crate::state::State;
use crate::state::body::Activity;
use crate::tuning::collision::{CELLS_PER_METRE, LEAST_PAIRS};

/// Scratch for the sort.
#[derive(Debug, Default)]
pub(crate) struct MortonSort {
    /// For each place among the pairs, the one that goes there.
    sources: Vec<u32>,
    keys: Vec<(u64, u32)>,
    /// For each awake body, where its next pair goes.
    cursors: Vec<u32>,
}

/// How far a place is along the Morton (Z-order) curve, which halves space by x, then z, then y.
fn morton_code(place: DVec3) -> u64 {
    let spread = |coordinate: f64| {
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

impl MortonSort {
    /// Sorts the awake bodies and their pairs, once enough pairs have come and gone to pay for it.
    pub fn run(&mut self, state: &mut State) {
        let pairs = state.pairs.links.len();
        if pairs >= LEAST_PAIRS && state.pairs.churn >= pairs {
            self.sort_awake_bodies(state);
            self.sort_pairs(state);
        }
    }

    fn sort_awake_bodies(&mut self, state: &mut State) {
        let (store, keys) = (&state.bodies, &mut self.keys);
        let keyed = |&body: &u32| (morton_code(store.kinematics(body).position.exact()), body);
        keys.extend(store.awake.iter().map(keyed));
        keys.sort_unstable();
        state.arrange_awake_bodies(keys.drain(..).map(|(_, body)| body));
    }

    /// By their first awake body, as a counting sort.
    fn sort_pairs(&mut self, state: &mut State) {
        let (store, cursors) = (&state.bodies, &mut self.cursors);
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
        for link in &state.pairs.links {
            cursors[place(link.bodies)] += 1;
        }
        let mut start = 0;
        for cursor in cursors.iter_mut() {
            start += core::mem::replace(cursor, start);
        }
        self.sources.resize(state.pairs.links.len(), 0);
        for (link, index) in state.pairs.links.iter().zip(0..) {
            let cursor = &mut cursors[place(link.bodies)];
            self.sources[*cursor as usize] = index;
            *cursor += 1;
        }
        state.arrange_pairs(&mut self.sources);
    }
}
