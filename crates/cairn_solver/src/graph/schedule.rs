//! Sorts constraints into blocks of lanes, by group, then colour, then variant. Those that are
//! solved directly come before the first colour.

use core::ops::Range;

use cairn_common::Color;
use cairn_math::LANES;

use crate::id::WORLD;
use crate::state::Edge;
use crate::state::body::{Activity, Bodies, Treatment};
use crate::state::contact::Points;

const SIZES: usize = Points::ALL.len();

/// The constraints in one block. Unused lanes name the first item, and no bodies.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Members {
    /// Each end's place among its group's bodies.
    pub slots: [[u32; LANES]; 2],
    pub bodies: [[u32; LANES]; 2],
    pub items: [u32; LANES],
    pub count: usize,
    pub variant: usize,
    pub is_anchored: bool,
    pub is_direct: bool,
}

impl Members {
    /// Whether any lane may have an end that is not dynamic.
    #[inline(always)]
    pub fn may_be_anchored(&self) -> bool {
        self.is_anchored || self.is_direct
    }
}

/// A group's share of a [`Schedule`].
#[derive(Clone, Debug, Default)]
struct Span {
    blocks: Range<usize>,
    colors: Range<usize>,
    direct_blocks: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    pub edges: Vec<Edge>,
    blocks: Vec<Members>,
    /// The blocks of each colour, counted from its group's first.
    colors: Vec<Range<usize>>,
    spans: Vec<Span>,
    /// For each edge its colour, and then its bucket.
    keys: Vec<u32>,
    /// The keys that are in use, and for each key its place among them.
    used: Vec<u32>,
    ranks: Vec<u32>,
    /// For each bucket its size, and then its next free lane.
    cursors: Vec<u32>,
    /// For each block, the lane at which its bucket goes on.
    sequels: Vec<u32>,
    /// For each awake body, the first overflow colour that it has not used.
    overflow: Vec<u32>,
}

impl Schedule {
    pub fn blocks(&self, group: usize) -> &[Members] {
        &self.blocks[self.spans[group].blocks.clone()]
    }

    pub fn blocks_mut(&mut self, group: usize) -> &mut [Members] {
        &mut self.blocks[self.spans[group].blocks.clone()]
    }

    pub fn direct_blocks(&self, group: usize) -> &[Members] {
        &self.blocks(group)[..self.spans[group].direct_blocks]
    }

    /// The constraints of all groups that are solved directly.
    pub fn direct_items(&self) -> impl Iterator<Item = u32> {
        let blocks = (0..self.spans.len()).flat_map(|group| self.direct_blocks(group));
        blocks.flat_map(|block| block.items[..block.count].iter().copied())
    }

    pub fn colors(&self, group: usize) -> &[Range<usize>] {
        &self.colors[self.spans[group].colors.clone()]
    }

    /// Lays out `edges`. Those whose bodies all have the treatment `direct` are solved directly. The
    /// slots are left for the caller to fill.
    pub fn rebuild(
        &mut self,
        store: &Bodies,
        direct: Treatment,
        groups: usize,
        group_of: impl Fn(&Edge) -> usize,
    ) {
        let (keys, variants) = self.assign_keys(store, direct);
        self.rank_keys(keys);
        let colors = self.used.len();
        self.cursors.clear();
        self.cursors.resize(groups * colors * variants * SIZES, 0);
        for (edge, key) in self.edges.iter().zip(&mut self.keys) {
            let bucket = (group_of(edge) * colors + self.ranks[*key as usize] as usize) * variants
                + usize::from(edge.variant);
            let bucket = bucket * SIZES + edge.points as usize;
            self.cursors[bucket] += 1;
            *key = bucket as u32;
        }
        self.allot_blocks(colors, variants);
        for (edge, &bucket) in self.edges.iter().zip(&self.keys) {
            let cursor = &mut self.cursors[bucket as usize];
            let (block, lane) = (
                &mut self.blocks[*cursor as usize / LANES],
                *cursor as usize % LANES,
            );
            block.items[lane] = edge.item;
            [block.bodies[0][lane], block.bodies[1][lane]] = edge.bodies;
            *cursor = next_lane(*cursor, &self.sequels);
        }
        for block in self.blocks.iter_mut().filter(|block| block.count < LANES) {
            let first = block.items[0];
            block.items[block.count..].fill(first);
        }
    }

    /// Gives each edge 0 if it is solved directly, or else one more than its colour. Overflowing
    /// edges get colours past the lasting ones. Returns how many keys and variants there are.
    fn assign_keys(&mut self, store: &Bodies, direct: Treatment) -> (usize, usize) {
        let first_extra = u32::from(Color::OVERFLOW.0) + 1;
        let (mut colors, mut variants) = (first_extra, 1);
        self.keys.clear();
        self.overflow.clear();
        for edge in &self.edges {
            let mut color = u32::from(edge.color.0) + 1;
            let is_direct = |end: usize| store.treatments[edge.bodies[end] as usize] >= direct;
            if is_direct(0) & is_direct(1) {
                color = 0;
            } else if edge.color == Color::OVERFLOW {
                self.overflow.resize(store.awake.len(), first_extra);
                let places =
                    edge.bodies
                        .into_iter()
                        .filter_map(|body| match store.activity(body) {
                            Activity::Awake(place) => Some(place as usize),
                            _ => None,
                        });
                color = places
                    .clone()
                    .fold(color, |color, place| color.max(self.overflow[place]));
                places.for_each(|place| self.overflow[place] = color + 1);
                colors = colors.max(color + 1);
            }
            variants = variants.max(usize::from(edge.variant) + 1);
            self.keys.push(color);
        }
        (colors as usize, variants)
    }

    /// A few of the keys are in use. The first always counts, so that each group has a bucket.
    fn rank_keys(&mut self, keys: usize) {
        self.ranks.clear();
        self.ranks.resize(keys, 0);
        for &key in [0].iter().chain(&self.keys) {
            self.ranks[key as usize] = 1;
        }
        self.used.clear();
        for (rank, key) in self.ranks.iter_mut().zip(0..) {
            if core::mem::replace(rank, self.used.len() as u32) == 1 {
                self.used.push(key);
            }
        }
    }

    fn allot_blocks(&mut self, colors: usize, variants: usize) {
        self.blocks.clear();
        self.colors.clear();
        self.spans.clear();
        self.sequels.clear();
        for group in (self.cursors.as_chunks_mut().0).chunks_mut(colors * variants) {
            let (first_block, first_color) = (self.blocks.len(), self.colors.len());
            let mut direct_blocks = 0;
            for (&key, buckets) in self.used.iter().zip(group.chunks_mut(variants)) {
                if buckets.as_flattened().iter().all(|&size| size == 0) {
                    continue;
                }
                let start = self.blocks.len();
                let is_anchored =
                    u8::try_from(key.wrapping_sub(1)).is_ok_and(|color| Color(color).is_anchored());
                for (variant, sizes) in buckets.iter_mut().enumerate() {
                    let size = sizes.iter().sum::<u32>() as usize;
                    if size > 0 {
                        *sizes = interleave(*sizes, &mut self.sequels);
                    }
                    self.blocks
                        .extend((0..size).step_by(LANES).map(|first| Members {
                            slots: [[0; LANES]; 2],
                            bodies: [[WORLD; LANES]; 2],
                            items: [0; LANES],
                            count: LANES.min(size - first),
                            variant,
                            is_anchored,
                            is_direct: key == 0,
                        }));
                }
                if key == 0 {
                    direct_blocks = self.blocks.len() - start;
                } else if self.blocks.len() > start {
                    self.colors
                        .push(start - first_block..self.blocks.len() - first_block);
                }
            }
            self.spans.push(Span {
                blocks: first_block..self.blocks.len(),
                colors: first_color..self.colors.len(),
                direct_blocks,
            });
        }
    }
}

/// Where a bucket goes on after `lane`, which counts through all blocks.
#[inline(always)]
fn next_lane(lane: u32, sequels: &[u32]) -> u32 {
    let sequel = sequels[lane as usize / LANES];
    match (lane as usize + 1).is_multiple_of(LANES) {
        true => sequel,
        false => lane + 1,
    }
}

/// Adds the blocks for so many constraints of each size, and returns the first lane of each size.
///
/// Whole blocks of one size take turns, so that a thread's share of them lies in one part of the
/// world. What is left of each size fills the last blocks.
fn interleave(counts: [u32; SIZES], sequels: &mut Vec<u32>) -> [u32; SIZES] {
    const WIDTH: u32 = LANES as u32;
    let (first, whole) = (sequels.len() as u32, counts.map(|count| count / WIDTH));
    let mixed = first + whole.iter().sum::<u32>();
    let mut lane = mixed * WIDTH;
    let mut starts = counts.map(|count| {
        lane += count % WIDTH;
        lane - count % WIDTH
    });
    sequels.extend((first..lane.div_ceil(WIDTH)).map(|block| (block + 1) * WIDTH));
    let mut left = whole;
    for block in (first..mixed).rev() {
        let share_left =
            |&size: &usize| (u64::from(left[size]) << 32) / u64::from(whole[size].max(1));
        let size = (0..SIZES).max_by_key(share_left).unwrap_or_default();
        left[size] -= 1;
        sequels[block as usize] = core::mem::replace(&mut starts[size], block * WIDTH);
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interleaved_sizes_fill_each_lane_once_and_mix_only_in_the_last_blocks() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let counts = [(); SIZES].map(|_| rng.u32(0..[3, 40, 300][round % 3]));
            let total = counts.iter().sum::<u32>() as usize;
            let (mut sequels, mut lanes) = (vec![0; 2], vec![None; 2 * LANES + total]);
            for (size, mut lane) in interleave(counts, &mut sequels).into_iter().enumerate() {
                for _ in 0..counts[size] {
                    assert_eq!(lanes[lane as usize].replace(size), None, "{counts:?}");
                    lane = next_lane(lane, &sequels);
                }
            }
            let blocks = lanes[2 * LANES..].chunks(LANES);
            assert_eq!(sequels.len(), 2 + blocks.len());
            for block in blocks.rev().skip(SIZES) {
                assert!(block.iter().all(|&size| size == block[0]), "{counts:?}");
            }
            assert_eq!(lanes[2 * LANES..].iter().flatten().count(), total);
        }
    }
}
