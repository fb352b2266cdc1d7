//! The direct solver, for constraints that iterations would leave sagging.
//!
//! It stands in for their warm start and for both iterations of each substep. It reads the same rows
//! as the iterations, from the same blocks, and solves each connected system of them at once in `f64`.
//! To the rest of a group, a system is one large constraint in the Gauss-Seidel order.

mod cholesky;
mod contact_rows;
mod coordinates;
mod joint_rows;
mod node;
mod row;
mod system;

use cairn_math::Space;

use super::body_block::BodyBlock;
use super::contact_block::ContactBlock;
use super::group::Job;
use super::joint_block::JointBlock;
use crate::graph::{Elimination, Members};
use crate::state::joint::Layout;
use system::System;

/// What a solve is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Velocities that also take errors out.
    Biased,
    /// Velocities that leave errors as they are, just after the bodies have moved.
    Relaxed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Systems {
    All,
    /// Those with only contacts.
    Stacks,
    /// Those with joints.
    Linkages,
}

/// A group's blocks, and the members of those that are solved directly.
pub(super) struct Blocks<'a> {
    pub bodies: &'a mut [BodyBlock],
    pub contacts: &'a mut [ContactBlock],
    pub joints: &'a mut [JointBlock],
    pub contact_members: &'a [Members],
    pub joint_members: &'a [Members],
    pub layouts: &'a [Layout],
}

/// One constraint's place in its group's blocks.
#[derive(Clone, Copy, Debug)]
struct Source {
    is_joint: bool,
    block: usize,
    lane: usize,
    item: u32,
    /// Slots past the group's own are those of guests.
    slots: [u32; 2],
    bodies: [u32; 2],
}

/// A world uses one of the two.
#[derive(Clone, Debug, Default)]
pub(super) struct DirectSolver {
    plane: Solver<3>,
    volume: Solver<6>,
}

impl DirectSolver {
    /// Splits the constraints into systems, and orders each for factorising.
    pub fn load(&mut self, blocks: &Blocks, job: Job) {
        match job.parameters.space {
            Space::Plane => self.plane.load(blocks, job),
            Space::Volume => self.volume.load(blocks, job),
        }
    }

    /// Takes the impacts of the coming substep. Says whether there were any.
    pub fn strike(&mut self, blocks: &mut Blocks, job: Job) -> bool {
        match job.parameters.space {
            Space::Plane => self.plane.strike(blocks, job),
            Space::Volume => self.volume.strike(blocks, job),
        }
    }

    pub fn solve(&mut self, goal: Goal, systems: Systems, blocks: &mut Blocks, job: Job) {
        match job.parameters.space {
            Space::Plane => self.plane.solve(goal, systems, blocks, job),
            Space::Volume => self.volume.solve(goal, systems, blocks, job),
        }
    }
}

/// For bodies with `N` ways to move.
#[derive(Clone, Debug, Default)]
struct Solver<const N: usize> {
    systems: Vec<System<N>>,
    len: usize,
    sources: Vec<Source>,
    /// For each own slot, a slot nearer to the root of its system.
    parents: Vec<u32>,
    elimination: Elimination,
}

impl<const N: usize> Solver<N> {
    fn load(&mut self, blocks: &Blocks, job: Job) {
        self.sources.clear();
        for (is_joint, members) in [
            (true, blocks.joint_members),
            (false, blocks.contact_members),
        ] {
            for (block, members) in members.iter().enumerate() {
                self.sources.extend((0..members.count).map(|lane| Source {
                    is_joint,
                    block,
                    lane,
                    item: members.items[lane],
                    slots: [members.slots[0][lane], members.slots[1][lane]],
                    bodies: [members.bodies[0][lane], members.bodies[1][lane]],
                }));
            }
        }
        let own = job.slots.own as u32;
        self.parents.clear();
        self.parents.extend(0..own);
        for source in self
            .sources
            .iter()
            .filter(|source| source.slots.iter().all(|&slot| slot < own))
        {
            let [a, b] = source
                .slots
                .map(|slot| cairn_common::root(&mut self.parents, slot));
            self.parents[a.max(b) as usize] = a.min(b);
        }
        for slot in 0..own {
            self.parents[slot as usize] = cairn_common::root(&mut self.parents, slot);
        }

        // Sums are rounded in this order, so it must not depend on lanes or on other islands.
        let system_of =
            |source: &Source| self.parents[source.slots[0].min(source.slots[1]) as usize];
        self.sources.sort_unstable_by_key(|source| {
            let [a, b] = [0, 1].map(|end| {
                if source.slots[end] < own {
                    source.bodies[end]
                } else {
                    u32::MAX
                }
            });
            let tie_break = if source.is_joint {
                [source.item, 0]
            } else {
                source.bodies
            };
            (
                system_of(source),
                a.min(b),
                a.max(b),
                !source.is_joint,
                tie_break,
            )
        });
        self.len = 0;
        for sources in self.sources.chunk_by(|a, b| system_of(a) == system_of(b)) {
            if self.systems.len() == self.len {
                self.systems.push(System::default());
            }
            self.systems[self.len].load(sources, &mut self.elimination, blocks, job);
            self.len += 1;
        }
    }

    fn strike(&mut self, blocks: &mut Blocks, job: Job) -> bool {
        // Without direct contacts, the systems may be those of an earlier step.
        let len = if blocks.contact_members.is_empty() {
            0
        } else {
            self.len
        };
        let systems = self.systems[..len].iter_mut();
        systems.fold(false, |any, system| system.strike(blocks, job) | any)
    }

    fn solve(&mut self, goal: Goal, systems: Systems, blocks: &mut Blocks, job: Job) {
        for system in &mut self.systems[..self.len] {
            if systems == Systems::All || system.has_joints == (systems == Systems::Linkages) {
                system.solve(goal, blocks, job);
            }
        }
    }
}
