//! One connected system of constraints, from loading it to writing its results back.

mod active_set;
mod impact;

use core::ops::Range;

use cairn_math::Vector;

use super::cholesky::SparseMatrix;
use super::contact_rows::Contact;
use super::coordinates::{Coordinates, add_scaled, read, space_of, spatial, squares};
use super::joint_rows::{self, Joint, reconcile_points};
use super::node::Node;
use super::row::{Row, total_impulses};
use super::{Blocks, Goal, Source};
use crate::graph::Elimination;
use crate::solve::group::Job;
use crate::tuning::direct::{EASY_MASS_RATIO, MAX_FIRMNESS, WHIP_ANGLE, WHIP_REPEATS};

#[derive(Clone, Debug)]
enum Kind<const N: usize> {
    Contact(Contact<N>),
    Joint(Joint<N>),
}

#[derive(Clone, Debug)]
struct Constraint<const N: usize> {
    source: Source,
    ends: [usize; 2],
    rows: Range<usize>,
    /// The matrix's block between its ends, if both are the system's own.
    block: usize,
    kind: Kind<N>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct System<const N: usize> {
    /// Its own bodies in the order of elimination, then the guests.
    nodes: Vec<Node<N>>,
    own: usize,
    constraints: Vec<Constraint<N>>,
    rows: Vec<Row<N>>,
    matrix: SparseMatrix<N>,
    is_factored: bool,
    pub has_joints: bool,
    /// For each node: its velocity, the velocity without this system, and its shift.
    velocities: Vec<Coordinates<N>>,
    free: Vec<Coordinates<N>>,
    shifts: Vec<Coordinates<N>>,
    /// Its own bodies and their slots, by body, and each one's node.
    members: Vec<(u32, u32)>,
    ranks: Vec<u32>,
    impact: impact::Scratch<N>,
}

impl<const N: usize> System<N> {
    pub fn load(
        &mut self,
        sources: &[Source],
        elimination: &mut Elimination,
        blocks: &Blocks,
        job: Job,
    ) {
        self.order_bodies(sources, elimination, job);
        let masses = self
            .members
            .iter()
            .map(|&(body, _)| job.properties[body as usize].mass());
        let ratio = masses.clone().fold(0.0, f32::max) / masses.fold(f32::MAX, f32::min);
        let firmness = f64::from((ratio / EASY_MASS_RATIO).clamp(1.0, MAX_FIRMNESS));
        self.constraints.clear();
        self.rows.clear();
        let own_slots = job.slots.own as u32;
        for &source in sources {
            let ends = [0, 1].map(|end| {
                if source.slots[end] < own_slots {
                    return self.ranks[self.member(source.bodies[end]) as usize] as usize;
                }
                self.nodes.push(Node::new(source.slots[end]));
                self.nodes.len() - 1
            });
            let added = &mut self.nodes[self.velocities.len()..];
            for node in &mut *added {
                node.read_inertia(blocks.bodies, job.has_locks);
            }
            self.velocities.extend(
                added
                    .iter()
                    .map(|node| read(job.slots.velocities, node.slot)),
            );
            self.add_constraint(source, ends, firmness, blocks, job);
        }
        self.free.resize(self.nodes.len(), [0.0; N]);
        self.shifts.resize(self.nodes.len(), [0.0; N]);
        self.has_joints = sources.iter().any(|source| source.is_joint);
        self.is_factored = false;
        if self.has_joints {
            self.aim_joints(false, blocks, job);
        }
    }

    fn member(&self, body: u32) -> u32 {
        self.members.partition_point(|member| member.0 < body) as u32
    }

    fn order_bodies(&mut self, sources: &[Source], elimination: &mut Elimination, job: Job) {
        let is_own = |slot: u32| (slot as usize) < job.slots.own;
        self.members.clear();
        let ends = sources
            .iter()
            .flat_map(|source| source.bodies.into_iter().zip(source.slots));
        self.members.extend(ends.filter(|&(_, slot)| is_own(slot)));
        self.members.sort_unstable();
        self.members.dedup();
        self.own = self.members.len();

        let inner = sources
            .iter()
            .filter(|source| source.slots.into_iter().all(is_own));
        elimination.run(
            self.own,
            inner.map(|source| source.bodies.map(|body| self.member(body))),
            usize::MAX,
        );
        self.ranks.resize(self.own, 0);
        self.nodes.clear();
        self.velocities.clear();
        for (&member, rank) in elimination.order.iter().zip(0..) {
            let (_, slot) = self.members[member as usize];
            self.ranks[member as usize] = rank;
            self.nodes.push(Node::new(slot));
        }
        self.matrix.reshape(elimination, &self.ranks);
    }

    fn add_constraint(
        &mut self,
        source: Source,
        ends: [usize; 2],
        firmness: f64,
        blocks: &Blocks,
        job: Job,
    ) {
        let layout = source
            .is_joint
            .then(|| blocks.layouts[blocks.joint_members[source.block].variant]);
        let first = self.rows.len();
        self.rows.resize(
            first
                + layout.as_ref().map_or_else(
                    || {
                        Contact::<N>::row_count(
                            &blocks.contacts[source.block],
                            source.lane,
                            job.parameters,
                        )
                    },
                    joint_rows::row_count,
                ),
            Row::new(firmness),
        );
        let previous = self
            .constraints
            .last()
            .filter(|previous| self.is_parallel(previous.ends, ends));
        let rows = &mut self.rows[first..];
        let kind = if let Some(layout) = layout {
            let joint = Joint {
                layout,
                is_repeat: previous.is_some_and(|previous| {
                    matches!(&previous.kind, Kind::Joint(other) if other.layout.locks + layout.locks > N && other.layout.locks >= layout.locks)
                }),
                arms: Default::default(),
                curve: Vector::ZERO,
                tautness: 0.0,
            };
            joint.load(&blocks.joints[source.block], source.lane, rows);
            Kind::Joint(joint)
        } else {
            let [a, b] = source
                .bodies
                .map(|body| job.properties[body as usize].thickness());
            let (nodes, velocities) = (
                ends.map(|end| &self.nodes[end]),
                ends.map(|end| &self.velocities[end]),
            );
            Kind::Contact(Contact::load(
                &blocks.contacts[source.block],
                source.lane,
                rows,
                nodes,
                velocities,
                a.min(b),
                job.parameters,
            ))
        };
        let rows = first..self.rows.len();
        let (row, column) = (ends[0].max(ends[1]), ends[0].min(ends[1]));
        self.constraints.push(Constraint {
            block: if row < self.own {
                self.matrix.index(row, column)
            } else {
                0
            },
            source,
            ends,
            rows,
            kind,
        });
    }

    /// Whether two constraints join the same bodies, with all guests counted as one.
    fn is_parallel(&self, first: [usize; 2], second: [usize; 2]) -> bool {
        let [[a, b], second] = [first, second].map(|ends| ends.map(|end| end.min(self.own)));
        [a, b] == second || [b, a] == second
    }

    fn aim_joints(&mut self, after_move: bool, blocks: &Blocks, job: Job) {
        if !space_of::<N>().is_plane() {
            for node in &mut self.nodes[..self.own] {
                node.spin_map = job.slots.spin_map_of(node.slot);
            }
        }
        for Constraint {
            source,
            ends,
            rows,
            kind,
            ..
        } in &mut self.constraints
        {
            if let Kind::Joint(joint) = kind {
                let (nodes, rows) = (
                    ends.map(|end| &self.nodes[end]),
                    &mut self.rows[rows.clone()],
                );
                let before = total_impulses(rows);
                joint.aim(&blocks.joints[source.block], source.lane, rows, nodes);
                if after_move {
                    let share = joint.lag_share(rows, nodes, job.parameters.substep);
                    for ((end, before), after) in ends.iter().zip(before).zip(total_impulses(rows))
                    {
                        add_scaled(&mut self.nodes[*end].lag, &before, share);
                        add_scaled(&mut self.nodes[*end].lag, &after, -share);
                    }
                }
            }
        }
        self.find_stiffening(job);
        for node in &mut self.nodes {
            node.stiffening = node.wanted_stiffening;
        }
        self.is_factored = false;
    }

    fn find_stiffening(&mut self, job: Job) {
        for node in &mut self.nodes {
            node.wanted_stiffening = 0.0;
        }
        for constraint in &self.constraints {
            if let Kind::Joint(joint) = &constraint.kind {
                let pull = Joint::pull(&self.rows[constraint.rows.clone()])
                    * f64::from(job.parameters.substep);
                for (end, arm) in constraint.ends.into_iter().zip(joint.arms) {
                    self.nodes[end].wanted_stiffening += pull * f64::from(arm.length());
                }
            }
        }
    }

    fn read_motion(&mut self, with_shifts: bool, job: Job) {
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.lag = [0.0; N];
            self.velocities[index] = read(job.slots.velocities, node.slot);
            self.free[index] = self.velocities[index];
            add_scaled(&mut self.free[index], &node.applied, -1.0);
            if with_shifts {
                self.shifts[index] = read(job.slots.shifts, node.slot);
            }
        }
    }

    pub fn solve(&mut self, goal: Goal, blocks: &mut Blocks, job: Job) {
        self.read_motion(goal == Goal::Relaxed, job);
        if goal == Goal::Relaxed && self.has_joints {
            self.aim_joints(true, blocks, job);
        }
        self.demand(goal, blocks, job);
        self.settle(job);
        for _ in 0..WHIP_REPEATS {
            if goal == Goal::Biased && self.is_whipping(job) {
                self.demand(goal, blocks, job);
                self.settle(job);
            }
        }
        for (index, node) in self.nodes[..self.own].iter_mut().enumerate() {
            job.slots
                .velocities
                .set(space_of::<N>(), node.slot, spatial(&self.velocities[index]));
            node.applied = read(job.slots.velocities, node.slot);
            add_scaled(&mut node.applied, &self.free[index], -1.0);
        }
        // Pushing is not carried to the next step.
        for Constraint {
            source, rows, kind, ..
        } in self
            .constraints
            .iter_mut()
            .filter(|_| goal == Goal::Relaxed)
        {
            let rows = &self.rows[rows.clone()];
            match kind {
                Kind::Contact(contact) => {
                    contact.store(&mut blocks.contacts[source.block], source.lane, rows)
                }
                Kind::Joint(joint) => {
                    joint.store(&mut blocks.joints[source.block], source.lane, rows)
                }
            }
        }
    }

    /// Whether some link now spins so fast that the curve of its anchors' paths, which was
    /// found from its spin before the solve, may be far off.
    fn is_whipping(&self, job: Job) -> bool {
        let most = WHIP_ANGLE * f64::from(job.parameters.substep_rate);
        let is_fast = |velocity| squares(velocity)[1] > most * most;
        self.has_joints && self.velocities[..self.own].iter().any(is_fast)
    }

    /// Sets every row's law.
    fn demand(&mut self, goal: Goal, blocks: &Blocks, job: Job) {
        for Constraint {
            source,
            ends,
            rows,
            kind,
            ..
        } in &mut self.constraints
        {
            let (rows, lane) = (&mut self.rows[rows.clone()], source.lane);
            match kind {
                Kind::Contact(contact) => {
                    if goal == Goal::Relaxed {
                        contact.update_separations(rows, ends.map(|end| &self.shifts[end]));
                    }
                    contact.demand(rows, goal, job.parameters);
                }
                Kind::Joint(joint) => {
                    let velocities = ends.map(|end| &self.velocities[end]);
                    joint.bend(
                        ends.map(|end| &self.nodes[end]),
                        velocities,
                        job.parameters.substep,
                    );
                    joint.demand(
                        &blocks.joints[source.block],
                        lane,
                        rows,
                        goal,
                        velocities,
                        job.parameters,
                    );
                }
            }
        }
        for pair in self
            .constraints
            .windows(2)
            .filter(|_| self.has_joints && goal == Goal::Biased)
        {
            if let (Kind::Joint(first), Kind::Joint(second)) = (&pair[0].kind, &pair[1].kind)
                && [first, second].iter().all(|joint| {
                    joint.layout.pins() > 0 && joint.layout.locks == joint.layout.pins()
                })
                && self.is_parallel(pair[0].ends, pair[1].ends)
            {
                let is_reversed = pair[0].ends[0].min(self.own) != pair[1].ends[0].min(self.own);
                let (before, after) = self.rows.split_at_mut(pair[1].rows.start);
                reconcile_points(
                    (first, &before[pair[0].rows.clone()]),
                    (second, after),
                    is_reversed,
                );
            }
        }
    }
}
