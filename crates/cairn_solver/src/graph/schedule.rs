//! Sorts constraints into blocks of lanes, by group, then colour, then variant. Those that are
//! solved directly come before the first colour.

use core::ops::Range;

use cairn_math::LANES;

use super::{Color, Edge};
use crate::body::{Activity, Bodies, Treatment, WORLD};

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
    /// For each bucket its size, and then its next free lane.
    cursors: Vec<u32>,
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
        let (colors, variants) = self.assign_keys(store, direct);
        self.cursors.clear();
        self.cursors.resize(groups * colors * variants, 0);
        for (edge, key) in self.edges.iter().zip(&mut self.keys) {
            let bucket =
                (group_of(edge) * colors + *key as usize) * variants + usize::from(edge.variant);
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
            *cursor += 1;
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
            if edge
                .bodies
                .iter()
                .all(|&body| store.treatments[body as usize] >= direct)
            {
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

    fn allot_blocks(&mut self, colors: usize, variants: usize) {
        self.blocks.clear();
        self.colors.clear();
        self.spans.clear();
        for group in self.cursors.chunks_mut(colors * variants) {
            let (first_block, first_color) = (self.blocks.len(), self.colors.len());
            let mut direct_blocks = 0;
            for (key, buckets) in group.chunks_mut(variants).enumerate() {
                let start = self.blocks.len();
                let is_anchored =
                    u8::try_from(key.wrapping_sub(1)).is_ok_and(|color| Color(color).is_anchored());
                for (variant, bucket) in buckets.iter_mut().enumerate() {
                    let size =
                        core::mem::replace(bucket, (self.blocks.len() * LANES) as u32) as usize;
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
