//! Checks what the solver's threads rely on: that nothing has two writers at once.

use cairn_math::LANES;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{BodyLanes, Members, Plan, Schedule};
use crate::error::{Error, ensure};
use crate::id::WORLD;

fn seated(blocks: &[BodyLanes]) -> impl Iterator<Item = u32> {
    (blocks.iter()).flat_map(|block| block.bodies[..block.count].iter().copied())
}

/// The slot and the body at each end of each lane, in use or not: a kernel writes them all.
fn ends(blocks: &[Members]) -> impl Iterator<Item = (u32, u32)> {
    blocks.iter().flat_map(|block| {
        let slots = block.slots.as_flattened().iter().copied();
        slots.zip(block.bodies.as_flattened().iter().copied())
    })
}

impl Plan {
    /// Checks the layout that the last step was solved with.
    pub fn validate(&self) -> Result<(), Error> {
        let mut owners = FxHashMap::default();
        for (index, group) in self.groups.iter().enumerate() {
            for body in seated(&self.body_blocks[group.body_blocks.clone()][..group.own_blocks]) {
                let is_new = body != WORLD && owners.insert(body, index).is_none();
                ensure(is_new, "one lane moves each body", body)?;
            }
        }
        for schedule in [&self.contacts, &self.joints] {
            let mut items = FxHashSet::default();
            for group in 0..self.groups.len() {
                self.validate_group(schedule, group, &owners)?;
                for block in schedule.blocks(group) {
                    for &item in &block.items[..block.count] {
                        ensure(items.insert(item), "one lane solves each constraint", item)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn validate_group(
        &self,
        schedule: &Schedule,
        index: usize,
        owners: &FxHashMap<u32, usize>,
    ) -> Result<(), Error> {
        let (group, blocks) = (&self.groups[index], schedule.blocks(index));
        let seats = &self.body_blocks[group.body_blocks.clone()];
        let is_own = |slot: u32| (slot as usize) < group.own_blocks * LANES;
        for (slot, body) in ends(blocks) {
            let seat = seats
                .get(slot as usize / LANES)
                .map(|block| block.bodies[slot as usize % LANES]);
            let is_right = match owners.get(&body) {
                Some(&owner) if owner == index => is_own(slot) && seat == Some(body),
                // The last group has the kinematic bodies, and runs when the others are done.
                Some(&owner) => {
                    owner + 1 == self.groups.len() && !is_own(slot) && seat == Some(body)
                }
                None => !is_own(slot) && seat == Some(WORLD),
            };
            ensure(
                is_right,
                "a constraint writes only its own group's bodies",
                body,
            )?;
        }
        let mut next = schedule.direct_blocks(index).len();
        for color in schedule.colors(index) {
            ensure(color.start == next, "a block is in one colour", next as u32)?;
            next = color.end;
            let mut written = FxHashSet::default();
            for (slot, body) in ends(&blocks[color.clone()]).filter(|&(slot, _)| is_own(slot)) {
                let rule = "no two constraints of a colour share a dynamic body";
                ensure(written.insert(slot), rule, body)?;
            }
        }
        ensure(
            next == blocks.len(),
            "a block is in one colour",
            next as u32,
        )
    }
}
