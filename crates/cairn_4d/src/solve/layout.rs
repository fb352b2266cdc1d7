//! Sorts touching pairs into blocks. No two pairs of a colour share a dynamic body, so any of them
//! may share a block.

use cairn_common::Color;
use cairn_math::LANES;

use super::contact_block::ContactBlock;
use crate::collide::Pair;

/// Within a colour, pairs go by their number of points, since a block pays for its largest.
const SIZES: usize = 8;

/// For each colour, the pairs that are tracked and those that are not.
const BUCKETS: usize = (Color::OVERFLOW.0 as usize + 1) * 2 * SIZES;

#[derive(Debug, Default)]
pub(super) struct Layout {
    buckets: Vec<Vec<u32>>,
    /// Those past `len` are kept for their room.
    blocks: Vec<ContactBlock>,
    len: usize,
}

impl Layout {
    pub fn blocks(&mut self) -> &mut [ContactBlock] {
        &mut self.blocks[..self.len]
    }

    /// Returns how many pairs have a colour.
    pub fn arrange(&mut self, pairs: &[Pair]) -> usize {
        self.buckets.resize(BUCKETS, Vec::new());
        for (pair, index) in pairs.iter().zip(0..) {
            if let Some(Color(color)) = pair.color {
                let run = 2 * usize::from(color) + usize::from(pair.is_tracked);
                self.buckets[run * SIZES + pair.contacts.len().clamp(1, SIZES) - 1].push(index);
            }
        }
        let mut total = 0;
        self.len = 0;
        for (run, buckets) in self.buckets.chunks_mut(SIZES).enumerate() {
            let color = Color((run / 2) as u8);
            let width = if color == Color::OVERFLOW { 1 } else { LANES };
            for (place, pair) in buckets
                .iter_mut()
                .flat_map(|bucket| bucket.drain(..))
                .enumerate()
            {
                if place % width == 0 {
                    self.len += 1;
                    self.blocks
                        .resize_with(self.len.max(self.blocks.len()), ContactBlock::default);
                }
                let block = &mut self.blocks[self.len - 1];
                (block.is_anchored, block.is_tracked) = (color.is_anchored(), run % 2 == 1);
                block.pairs[place % width] = pair;
                block.count = place % width + 1;
                total += 1;
            }
        }
        total
    }
}
