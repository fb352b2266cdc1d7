//! Which bodies and constraints go in which lanes. It is made anew only when the graph changes.
//!
//! Islands are packed into groups, which share nothing that is written:
//!
//! ```text
//! a group's slots:  | its own bodies, in whole blocks | WORLD, kinematic bodies that it touches |
//!                     read and written                  guests: only read
//! ```

use core::hint::select_unpredictable;
use core::ops::Range;

use cairn_math::LANES;

use super::{Islands, Schedule};
use crate::id::WORLD;
use crate::state::State;
use crate::state::body::{Activity, Bodies, Treatment};
use crate::tuning::GROUP_SIZE;
use crate::tuning::choice::DIRECT_BODY_SIZE;

/// The bodies in one block. Unused lanes name [`WORLD`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyLanes {
    pub bodies: [u32; LANES],
    pub count: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    /// Its blocks in [`Plan::body_blocks`]: its own bodies, then its guests.
    pub body_blocks: Range<usize>,
    pub own_blocks: usize,
    /// Its work, in iterative bodies and constraints.
    pub size: u32,
    /// The part of that which threads can share.
    pub iterative_size: u32,
    /// The factor on its substeps.
    pub refinement: u8,
    /// Its places in [`Plan::order`].
    islands: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub islands: Islands,
    /// The last has the moving kinematic bodies. The others read those, so it must wait for them.
    pub groups: Vec<Group>,
    pub body_blocks: Vec<BodyLanes>,
    pub contacts: Schedule,
    pub joints: Schedule,
    pub direct_islands: usize,
    pub direct_bodies: usize,
    pub refined_bodies: usize,
    /// Each island's refinement, index and direct bodies, sorted.
    order: Vec<(u8, u32, u32)>,
    /// The end of that, while it is made.
    refined: Vec<(u8, u32, u32)>,
    group_of_island: Vec<u32>,
    /// For each body, its slot in the group that is being laid out.
    slots: Vec<u32>,
}

const NO_SLOT: u32 = u32::MAX;

impl Plan {
    /// Finds the islands of the edges that are in `contacts` and `joints`.
    pub fn find_islands(&mut self, state: &State) {
        self.islands.rebuild(
            &state.bodies,
            &state.joints.layouts,
            [&self.contacts.edges, &self.joints.edges],
        );
    }

    /// Lays the islands out in groups and lanes.
    pub fn lay_out(&mut self, store: &Bodies) {
        self.pack_islands(store);
        for (schedule, direct) in [
            (&mut self.contacts, Treatment::Whole),
            (&mut self.joints, Treatment::Joints),
        ] {
            schedule.rebuild(store, direct, self.groups.len(), |edge| {
                self.group_of_island[self.islands.of_edge(edge)] as usize
            });
        }
        self.body_blocks.clear();
        self.slots.resize(store.filters.len(), NO_SLOT);
        for group in 0..self.groups.len() {
            self.seat_bodies(store, group);
        }
    }

    /// The bodies that the plan moves.
    pub fn bodies(&self) -> impl Iterator<Item = u32> {
        let own = |group: &Group| &self.body_blocks[group.body_blocks.clone()][..group.own_blocks];
        let blocks = self.groups.iter().flat_map(own);
        blocks.flat_map(|block| block.bodies[..block.count].iter().copied())
    }

    pub fn most_colors(&self) -> usize {
        let colors = |group| self.contacts.colors(group).len() + self.joints.colors(group).len();
        (0..self.groups.len()).map(colors).max().unwrap_or(0)
    }

    /// The factor on the substeps of the body at this place in the awake list.
    pub fn refinement_at(&self, place: u32) -> u8 {
        self.groups[self.group_of_island[self.islands.index_at(place)] as usize].refinement
    }

    fn order_islands(&mut self, store: &Bodies) {
        (self.direct_islands, self.direct_bodies, self.refined_bodies) = (0, 0, 0);
        self.order.clear();
        for (island, index) in self.islands.list.iter().zip(0..) {
            let (mut direct, mut refinement) = (0, 1);
            for &body in self.islands.bodies_of(island) {
                direct += u32::from(store.treatments[body as usize] != Treatment::Iterative);
                refinement = store.refinements[body as usize].max(refinement);
            }
            self.direct_islands += usize::from(direct > 0);
            self.direct_bodies += direct as usize;
            self.refined_bodies += usize::from(refinement > 1) * island.bodies.len();
            let list = if refinement > 1 {
                &mut self.refined
            } else {
                &mut self.order
            };
            list.push((refinement, index, direct));
        }
        self.refined.sort_unstable();
        self.order.append(&mut self.refined);
    }

    fn pack_islands(&mut self, store: &Bodies) {
        self.order_islands(store);
        self.groups.clear();
        self.group_of_island.resize(self.order.len(), 0);
        for (place, &(refinement, index, direct)) in self.order.iter().enumerate() {
            let iterative_size = self.islands.list[index as usize].size();
            let size = iterative_size + DIRECT_BODY_SIZE * direct;
            // Debris joins a large island, or it would leave a nearly empty group each side.
            let has_room = |group: &Group| {
                group.size.min(size) < GROUP_SIZE / 16 && group.size.max(size) > 2 * GROUP_SIZE
                    || group.size + size <= GROUP_SIZE
            };
            match self.groups.last_mut() {
                Some(group) if group.refinement == refinement && has_room(group) => {
                    group.size += size;
                    group.iterative_size += iterative_size;
                    group.islands.end += 1;
                }
                _ => self.groups.push(Group {
                    size,
                    iterative_size,
                    refinement,
                    islands: place..place + 1,
                    ..Group::default()
                }),
            }
            self.group_of_island[index as usize] = self.groups.len() as u32 - 1;
        }
        self.groups.push(Group {
            refinement: 1,
            ..Group::default()
        });
    }

    fn seat_bodies(&mut self, store: &Bodies, index: usize) {
        let is_last = index + 1 == self.groups.len();
        let group = &mut self.groups[index];
        let mut seating = Seating {
            first_block: self.body_blocks.len(),
            blocks: &mut self.body_blocks,
            next: 0,
        };
        let islands = self.order[group.islands.clone()].iter();
        let islands = islands.map(|&(_, island, _)| &self.islands.list[island as usize]);
        let dynamic = islands.flat_map(|island| self.islands.bodies_of(island));
        for &body in dynamic.chain(store.driven.iter().filter(|_| is_last)) {
            self.slots[body as usize] = seating.seat(body);
        }
        seating.next = seating.next.next_multiple_of(LANES);
        group.own_blocks = seating.next / LANES;

        let (world, first_guest) = (seating.seat(WORLD), seating.blocks.len() - 1);
        let blocks = self
            .contacts
            .blocks_mut(index)
            .iter_mut()
            .chain(self.joints.blocks_mut(index));
        for block in blocks {
            block.slots = [[world; LANES]; 2];
            for (lane, end) in (0..2 * block.count).map(|index| (index / 2 % LANES, index % 2)) {
                let (body, slot) = (block.bodies[end][lane], &mut block.slots[end][lane]);
                let seat = &mut self.slots[body as usize];
                *slot = select_unpredictable(self.islands.is_awake(body), *seat, world);
                if !store.driven.is_empty() && matches!(store.activity(body), Activity::Driven(_)) {
                    if !seating.is_seated(body, *seat) {
                        *seat = seating.seat(body);
                    }
                    *slot = *seat;
                }
            }
        }
        group.body_blocks = first_guest - group.own_blocks..seating.blocks.len();
    }
}

/// Hands out one group's slots in order.
struct Seating<'a> {
    blocks: &'a mut Vec<BodyLanes>,
    first_block: usize,
    next: usize,
}

impl Seating<'_> {
    fn seat(&mut self, body: u32) -> u32 {
        if self.next.is_multiple_of(LANES) {
            self.blocks.push(BodyLanes {
                bodies: [WORLD; LANES],
                count: 0,
            });
        }
        let block = &mut self.blocks[self.first_block + self.next / LANES];
        block.bodies[block.count] = body;
        block.count += 1;
        self.next += 1;
        self.next as u32 - 1
    }

    /// Whether `slot`, which may be left from another group, holds `body` in this one.
    fn is_seated(&self, body: u32, slot: u32) -> bool {
        let slot = slot as usize;
        slot < self.next
            && self.blocks[self.first_block + slot / LANES].bodies[slot % LANES] == body
    }
}
