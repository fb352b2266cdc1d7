//! One group of islands through one step, stage by stage.

#[macro_use]
mod kernels;

use core::cell::Cell;
use core::ops::Range;
use std::sync::Mutex;

use cairn_collision::contact::MAX_POINTS;
use cairn_math::{Lanes, dispatch_in, each_part_in};

use super::body_block::{BodyBlock, BodyReport};
use super::bounce::bounce;
use super::contact_block::ContactBlock;
use super::direct::{Blocks, DirectSolver, Goal, Systems};
use super::group::Job;
use super::joint_block::JointBlock;
use super::pass::Pass;
use super::pending::Pending;
use super::slots::BlockSlots;
use crate::graph::{BodyLanes, Members};
use crate::parallel::{Crew, Disjoint, lock};
use crate::state::contact::StoredManifold;
use crate::state::joint::Layout;

pub(super) struct Constraints<'a, B> {
    pub blocks: &'a Disjoint<'a, B>,
    pub members: &'a [Members],
    pub colors: &'a [Range<usize>],
    /// The first blocks, which are in no colour.
    pub direct: &'a [Members],
    /// The colours between dynamic bodies are taken from last to first. The anchored ones still
    /// follow them, so that no body is left moving into the ground.
    pub backward: bool,
}

impl<B> Constraints<'_, B> {
    /// One stage over all blocks, for work that writes no body.
    fn at_once(&self, crew: &mut Crew, work: impl FnMut(&mut [B], &[Members])) {
        self.at_once_over(self.members.len(), crew, work);
    }

    /// The same over the first `len`.
    fn at_once_over(
        &self,
        len: usize,
        crew: &mut Crew,
        mut work: impl FnMut(&mut [B], &[Members]),
    ) {
        crew.each(self.blocks, 0..len, |first, blocks| {
            work(blocks, &self.members[first..]);
        });
    }

    /// One stage for each colour.
    fn by_color(&self, crew: &mut Crew, mut work: impl FnMut(&mut [B], &[Members])) {
        let is_inner = |color: &Range<usize>| !self.members[color.start].is_anchored;
        let inner = self
            .colors
            .iter()
            .take_while(|color| is_inner(color))
            .count();
        for turn in 0..self.colors.len() {
            let index = if self.backward && turn < inner {
                inner - 1 - turn
            } else {
                turn
            };
            crew.each(self.blocks, self.colors[index].clone(), |first, blocks| {
                work(blocks, &self.members[first..]);
            });
        }
    }
}

/// One thread's view of a group.
pub(super) struct Run<'a> {
    pub crew: Crew<'a>,
    pub job: Job<'a>,
    pub layouts: &'a [Layout],
    pub reports: &'a [Cell<BodyReport>],
    pub residuals: &'a Mutex<Vec<f64>>,
    pub passes: usize,
    /// Whether this substep's residuals are wanted: it ends one of the world's.
    pub is_measured: bool,
    pub own_blocks: usize,
    pub body_lanes: &'a [BodyLanes],
    pub bodies: &'a Disjoint<'a, BodyBlock>,
    pub direct: &'a Disjoint<'a, DirectSolver>,
    pub contacts: Constraints<'a, ContactBlock>,
    pub joints: Constraints<'a, JointBlock>,
}

impl Run<'_> {
    pub fn step(&mut self) {
        let parameters = self.job.parameters;
        self.load();
        self.bounce(false);
        for substep in 0..parameters.substeps {
            // Iterations in one direction pump the waves of a ring of bricks until it walks. Turning
            // round at every substep resonates too, so they turn at every second, and end forward.
            self.contacts.backward = (parameters.substeps - 1 - substep) % 4 >= 2;
            self.is_measured =
                parameters.measure_residual && (substep + 1) % parameters.refinement == 0;
            self.accelerate_bodies();
            self.warm_start(substep == 0);
            self.solve_biased();
            self.move_bodies();
            self.refresh_joints(true);
            self.bounce(true);
            self.resist();
            self.relax();
            self.tally_joints();
        }
        self.store();
    }

    /// A direct stack goes first, so that the iterative solver can spread its weight over the bed under it. A
    /// direct linkage goes last, so that no iterative contact pulls it apart just before it moves.
    fn solve_biased(&mut self) {
        let parameters = self.job.parameters;
        // With no relax iteration, the biased ones take over its duties.
        let unrelaxed = parameters.relax_iterations == 0;
        self.solve_directly(Goal::Biased, Systems::Stacks);
        for iteration in 0..parameters.iterations {
            self.iterate(
                Pass {
                    friction: unrelaxed,
                    after_move: unrelaxed && iteration == 0,
                    ..Pass::BIASED
                },
                false,
            );
        }
        self.solve_directly(Goal::Biased, Systems::Linkages);
    }

    /// A direct solve pushes too hard to go without relaxing, whatever the count.
    fn relax(&mut self) {
        self.solve_directly(Goal::Relaxed, Systems::All);
        for iteration in 0..self.job.parameters.relax_iterations {
            self.iterate(
                Pass {
                    after_move: iteration == 0,
                    ..Pass::RELAX
                },
                iteration + 1 == self.job.parameters.relax_iterations,
            );
        }
    }

    fn load(&mut self) {
        let (job, lanes, layouts) = (self.job, self.body_lanes, self.layouts);
        body_stage!(self, lanes.len(), |block, part, at, job| {
            BodyBlock::prefetch_records(part, lanes.get(at.0 + 1), job);
            block.load(part, &lanes[at.0], at, job)
        });
        self.contacts.at_once(
            &mut self.crew,
            kernel!(job, |block, part, members, next| {
                if let Some((_, members)) = next {
                    ContactBlock::prefetch_sources(part, members, job);
                }
                let len = block.count_points(part, members, job);
                with_points!(len = len => block.prepare(part, members, len, job))
            }),
        );
        if job.parameters.has_surfaces {
            self.contacts.at_once(
                &mut self.crew,
                kernel!(job, |block, part, members| block
                    .prepare_finish(part, members, job)),
            );
        }
        if job.parameters.has_bounces {
            self.contacts.at_once(
                &mut self.crew,
                kernel!(job, |block, part, members| block
                    .prepare_bounce(part, members, job)),
            );
        }
        self.joints.at_once(
            &mut self.crew,
            kernel!(job, |block, part, members, next| {
                if let Some((_, members)) = next {
                    JointBlock::prefetch_sources(part, members, &layouts[members.variant], job);
                }
                block.resize(&layouts[members.variant]);
                with_layout!(layout = &layouts[members.variant] => block.prepare(part, members, layout, job))
            }),
        );
        self.refresh_joints(false);
        if self.has_direct() {
            self.alone(|direct, blocks| direct.load(blocks, job));
        }
    }

    fn has_direct(&self) -> bool {
        !self.contacts.direct.is_empty() || !self.joints.direct.is_empty()
    }

    /// One stage for one thread, with every block.
    fn alone(&mut self, mut work: impl FnMut(&mut DirectSolver, &mut Blocks)) {
        let slices = (
            self.direct,
            self.bodies,
            self.contacts.blocks,
            self.joints.blocks,
        );
        self.crew.alone(slices, |direct, bodies, contacts, joints| {
            let mut blocks = Blocks {
                bodies,
                contacts,
                joints,
                contact_members: self.contacts.direct,
                joint_members: self.joints.direct,
                layouts: self.layouts,
            };
            work(&mut direct[0], &mut blocks);
        });
    }

    fn solve_directly(&mut self, goal: Goal, systems: Systems) {
        let job = self.job;
        if self.has_direct() {
            self.alone(|direct, blocks| direct.solve(goal, systems, blocks, job));
        }
    }

    fn accelerate_bodies(&mut self) {
        body_stage!(self, self.own_blocks, |block, part, at, job| block
            .accelerate(part, at, job));
    }

    /// After the first substep the bodies replay the impulses themselves, and only the joints,
    /// whose rows turn, have anything to add.
    fn warm_start(&mut self, is_first: bool) {
        let job = self.job;
        self.joints.by_color(
            &mut self.crew,
            sweep!(job, |block, part, members, _next| Some(
                block.warm_start(part, members, job)
            )),
        );
        if is_first && job.parameters.warm_start > 0.0 {
            self.contacts.by_color(
                &mut self.crew,
                sweep!(job, |block, part, members, _next| Some(
                    block.warm_start(part, members, job)
                )),
            );
        }
    }

    fn iterate(&mut self, pass: Pass, ends_substep: bool) {
        self.iterate_constraints(pass, ends_substep);
        if self.is_measured {
            self.iterate_constraints(
                Pass {
                    dry_run: true,
                    after_move: false,
                    ..pass
                },
                false,
            );
            self.sum_residual();
        }
    }

    fn iterate_constraints(&mut self, pass: Pass, ends_substep: bool) {
        let (job, layouts) = (self.job, self.layouts);
        self.joints.by_color(&mut self.crew, sweep!(job, |block, part, members, next| {
            block.prefetch_next(part, JointBlock::SWEPT_BYTES);
            let velocities = with_layout!(layout = &layouts[members.variant] => block.iterate(part, members, layout, pass, job));
            if ends_substep {
                block.tally(part);
            }
            if let Some((block, _)) = next {
                block.prefetch_rows(part);
            }
            velocities
        }));
        // The default passes are compiled with their flags as constants.
        let (contacts, crew) = (&self.contacts, &mut self.crew);
        match pass {
            Pass::BIASED => contacts.by_color(
                crew,
                sweep!(job, |block, part, members, _next| {
                    with_points!(len = block.len => block.iterate(part, members, len, Pass::BIASED, job))
                }),
            ),
            Pass::RELAX => contacts.by_color(
                crew,
                sweep!(job, |block, part, members, _next| {
                    with_points!(len = block.len => block.iterate(part, members, len, Pass::RELAX, job))
                }),
            ),
            _ => contacts.by_color(
                crew,
                sweep!(job, |block, part, members, _next| block.iterate(part, members, block.len, pass, job)),
            ),
        }
    }

    /// Adds up the dry run's findings on one thread, in the order of the lanes.
    fn sum_residual(&mut self) {
        let (pass_index, residuals) = (self.passes, self.residuals);
        let add = |lanes: &Lanes, members: &Members| {
            let mut residuals = lock(residuals);
            residuals.resize(pass_index + 1, 0.0);
            residuals[pass_index] += lanes.0[..members.count]
                .iter()
                .map(|&lane| f64::from(lane))
                .sum::<f64>();
        };
        let (joints, contacts) = (self.joints.members, self.contacts.members);
        self.alone(|_, blocks| {
            let joints = blocks
                .joints
                .iter()
                .map(|block| &block.residual)
                .zip(joints);
            let contacts = blocks
                .contacts
                .iter()
                .map(|block| &block.residual)
                .zip(contacts);
            let iterative = joints
                .chain(contacts)
                .filter(|(_, members)| !members.is_direct);
            iterative.for_each(|(lanes, members)| add(lanes, members));
        });
        self.passes += 1;
    }

    fn move_bodies(&mut self) {
        body_stage!(self, self.body_lanes.len(), |block, part, at, job| block
            .advance(part, at, job));
    }

    fn refresh_joints(&mut self, applied: bool) {
        let (job, layouts) = (self.job, self.layouts);
        self.joints.at_once(&mut self.crew, kernel!(job, |block, part, members, next| {
            block.prefetch_next(part, JointBlock::REFRESHED_BYTES);
            with_layout!(layout = &layouts[members.variant] => block.refresh(part, members, layout, applied, job));
            if let Some((block, _)) = next {
                block.prefetch_rows(part);
            }
        }));
    }

    /// The last relax iteration has done this for the blocks that it took.
    fn tally_joints(&mut self) {
        let (_job, joints) = (self.job, &self.joints);
        let untallied = match self.job.parameters.relax_iterations {
            0 => joints.members,
            _ => joints.direct,
        };
        joints.at_once_over(
            untallied.len(),
            &mut self.crew,
            kernel!(_job, |block, part, members| block.tally(part)),
        );
    }

    fn bounce(&mut self, after_move: bool) {
        let (job, members) = (self.job, self.contacts.members);
        if !job.parameters.has_bounces {
            return;
        }
        if after_move {
            self.contacts.at_once(
                &mut self.crew,
                kernel!(job, |block, part, members| {
                    if block.bounce.lanes != 0 {
                        block.update_separations(part, members, block.len, job);
                    }
                }),
            );
        }
        self.alone(|direct, blocks| bounce(direct, blocks, members, job));
    }

    fn resist(&mut self) {
        let job = self.job;
        if job.parameters.has_resistance {
            self.contacts.by_color(
                &mut self.crew,
                kernel!(job, |block, part, members| {
                    if block.resistance.lanes != 0 {
                        block.resist(part, members, job);
                    }
                }),
            );
        }
    }

    fn store(&mut self) {
        let (job, lanes, layouts, reports) =
            (self.job, self.body_lanes, self.layouts, self.reports);
        self.contacts.at_once(
            &mut self.crew,
            kernel!(job, |block, part, members, next| {
                if let Some((_, members)) = next {
                    StoredManifold::prefetch(part, job.manifolds, |lane| {
                        members.items[lane] as usize
                    });
                }
                block.store(part, members, job)
            }),
        );
        self.joints.at_once(
            &mut self.crew,
            kernel!(job, |block, part, members, next| {
                if let Some((_, members)) = next {
                    part.prefetch_records(job.warm_starts, |lane| members.items[lane] as usize);
                }
                with_layout!(layout = &layouts[members.variant] => block.store(part, members, layout, job))
            }),
        );
        body_stage!(self, self.own_blocks, |block, part, at, job| {
            BodyBlock::prefetch_records(part, lanes.get(at.0 + 1), job);
            let mut report = reports[at.0].get();
            block.store(part, &lanes[at.0], at, job, &mut report);
            reports[at.0].set(report);
        });
    }
}
