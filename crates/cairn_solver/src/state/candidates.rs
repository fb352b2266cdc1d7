//! Moving bodies whose boxes overlap, but which are too far apart to need a pair yet.
//!
//! In a heap that flows, these are most of the overlaps. Each takes 8 bytes here, and a pair takes over 200.
//! As in a Verlet list, a body's entries are made anew whenever its neighbours are searched for.

use cairn_math::{LANES, Simd, clone_in_place, each_part};

use crate::id::WORLD;

/// In no set order, and perhaps more than once. They may name bodies that have changed or gone.
#[derive(Debug, Default)]
pub(crate) struct Candidates {
    /// Each one's two bodies.
    ends: [Vec<u32>; 2],
}

clone_in_place!(Candidates { ends });

impl Candidates {
    pub fn len(&self) -> usize {
        self.ends[0].len()
    }

    pub fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        (self.ends[0].iter().zip(&self.ends[1])).map(|(&a, &b)| [a, b])
    }

    /// Adds one for `body` and each of the `others`.
    #[inline]
    pub fn add(&mut self, body: u32, others: &[u32]) {
        self.ends[1].extend_from_slice(others);
        self.ends[0].resize(self.ends[1].len(), body);
    }

    /// Leaves `other` empty.
    pub fn append(&mut self, other: &mut Self) {
        for (own, theirs) in self.ends.iter_mut().zip(&mut other.ends) {
            own.append(theirs);
        }
    }

    /// Shows `keep` the ends of each block, and a bit for each lane that is in use. It returns those to keep.
    #[inline(always)]
    pub fn retain<S: Simd>(
        &mut self,
        simd: S,
        mut keep: impl FnMut([&[u32; LANES]; 2], u32) -> u32,
    ) {
        let (len, mut kept) = (self.len(), 0);
        let [first, second] = &mut self.ends;
        first.resize(len.next_multiple_of(LANES), WORLD);
        second.resize(first.len(), WORLD);
        for block in 0..len.div_ceil(LANES) {
            let count = LANES.min(len - block * LANES);
            let (a, b) = (&first.as_chunks().0[block], &second.as_chunks().0[block]);
            let present = (1 << count) - 1;
            let (lanes, a, b) = (keep([a, b], present) & present, *a, *b);
            for part in each_part(simd, count) {
                part.compress(&a, lanes, &mut first[kept..]);
                kept += part.compress(&b, lanes, &mut second[kept..]);
            }
        }
        first.truncate(kept);
        second.truncate(kept);
    }
}
