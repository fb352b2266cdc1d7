//! One connected system of constraints, solved at once.
//!
//! With each holding row's impulse λ = offset − weight·Jv, the velocities solve
//! (M + Σ weight·JᵀJ) v = M v₀ + Σ Jᵀ offset, where v₀ lacks this substep's impulses. Rows that
//! turn out to pull then let go, rows that close take hold, and it is solved again.

use core::ops::Range;

use super::cholesky::{Six, SparseMatrix, add_scaled};
use super::contact_rows::{self, Contact};
use super::joint_rows::{self, Joint, reconcile_points};
use super::node::Node;
use super::row::{Row, State, six};
use super::{Blocks, Goal, Source};
use crate::graph::Elimination;
use crate::solve::group::Job;
use crate::solve::slots::{Record, Spatial};

/// Rows may take hold after this many solves. Later they only let go, which must come to an end.
const OPEN_SOLVES: usize = 4;

/// Friction may still weaken after this many.
const FRICTION_SOLVES: usize = OPEN_SOLVES + 2;

/// The bound on the work of one pass.
const MAX_SOLVES: usize = 10;

/// Past this ratio of heaviest to lightest body, rows stiffen in step, up to a factor that leaves
/// `f64` digits to spare.
const EASY_MASS_RATIO: f32 = 20.0;
const MAX_FIRMNESS: f32 = 200.0;

#[derive(Clone, Debug)]
enum Kind {
    Contact(Contact),
    Joint(Joint),
}

#[derive(Clone, Debug)]
struct Constraint {
    source: Source,
    ends: [usize; 2],
    rows: Range<usize>,
    kind: Kind,
}

#[derive(Clone, Debug, Default)]
pub(super) struct System {
    /// Its own bodies in the order of elimination, then the guests.
    nodes: Vec<Node>,
    own: usize,
    constraints: Vec<Constraint>,
    rows: Vec<Row>,
    matrix: SparseMatrix,
    is_factored: bool,
    pub has_joints: bool,
    /// For each node: its velocity, the velocity without this system, and its shift.
    velocities: Vec<Six>,
    free: Vec<Six>,
    shifts: Vec<Six>,
    /// Its own bodies and their slots, by body, and each one's node.
    members: Vec<(u32, u32)>,
    ranks: Vec<u32>,
}

fn read(record: Record) -> Six {
    let Spatial { linear, angular } = record.unpack();
    six(linear, angular)
}

impl System {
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
            .map(|&(body, _)| job.builds[body as usize].mass());
        let ratio = masses.clone().fold(0.0, f32::max) / masses.fold(f32::MAX, f32::min);
        let firmness = f64::from((ratio / EASY_MASS_RATIO).clamp(1.0, MAX_FIRMNESS));
        self.constraints.clear();
        self.rows.clear();
        let own_slots = job.slots.own_velocities.len() as u32;
        for &source in sources {
            let ends = [0, 1].map(|end| {
                if source.slots[end] < own_slots {
                    return self.ranks[self.member(source.bodies[end]) as usize] as usize;
                }
                self.nodes.push(Node::new(source.slots[end]));
                self.nodes.len() - 1
            });
            let added = &self.nodes[self.velocities.len()..];
            self.velocities.extend(
                added
                    .iter()
                    .map(|node| read(job.slots.velocities[node.slot].get())),
            );
            self.add_constraint(source, ends, firmness, blocks, job);
        }
        self.free.resize(self.nodes.len(), [0.0; 6]);
        self.shifts.resize(self.nodes.len(), [0.0; 6]);
        self.has_joints = sources.iter().any(|source| source.is_joint);
        self.is_factored = false;
        if self.has_joints {
            self.aim_joints(blocks, job);
        }
    }

    fn member(&self, body: u32) -> u32 {
        self.members.partition_point(|member| member.0 < body) as u32
    }

    fn order_bodies(&mut self, sources: &[Source], elimination: &mut Elimination, job: Job) {
        let is_own = |slot: u32| (slot as usize) < job.slots.own_velocities.len();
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
                + layout
                    .as_ref()
                    .map_or(contact_rows::ROWS, joint_rows::row_count),
            Row {
                firmness,
                ..Row::default()
            },
        );
        for end in ends {
            self.nodes[end].read_inertia(blocks.bodies);
        }
        let previous = self
            .constraints
            .last()
            .filter(|previous| self.is_parallel(previous.ends, ends));
        let rows = &mut self.rows[first..];
        let kind = if let Some(layout) = layout {
            let reach = |body: u32| job.motions[body as usize].get().unpack().position.length();
            let joint = Joint {
                layout,
                is_repeat: previous.is_some_and(|previous| {
                    matches!(&previous.kind, Kind::Joint(other) if other.layout.locks + layout.locks > 6 && other.layout.locks >= layout.locks)
                }),
                arms: Default::default(),
 tautness: 0.0,
                reach: reach(source.bodies[0]).max(reach(source.bodies[1])),
            };
            joint.load(&blocks.joints[source.block], source.lane, rows);
            Kind::Joint(joint)
        } else {
            let [a, b] = source
                .bodies
                .map(|body| job.builds[body as usize].primitive().thickness());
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
            ))
        };
        let rows = first..self.rows.len();
        self.constraints.push(Constraint {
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

    fn aim_joints(&mut self, blocks: &Blocks, job: Job) {
        for node in &mut self.nodes[..self.own] {
            node.read_inertia(blocks.bodies);
        }
        for Constraint {
            source,
            ends,
            rows,
            kind,
        } in &mut self.constraints
        {
            if let Kind::Joint(joint) = kind {
                let nodes = ends.map(|end| &self.nodes[end]);
                joint.aim(
                    &blocks.joints[source.block],
                    source.lane,
                    &mut self.rows[rows.clone()],
                    nodes,
                );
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

    pub fn solve(&mut self, goal: Goal, blocks: &mut Blocks, job: Job) {
        if goal == Goal::Rebound
            && blocks.contacts[..blocks.contact_members.len()]
                .iter()
                .all(|block| block.bounces == 0)
        {
            return;
        }
        for (index, node) in self.nodes.iter().enumerate() {
            self.velocities[index] = read(job.slots.velocities[node.slot].get());
            self.free[index] = self.velocities[index];
            add_scaled(&mut self.free[index], &node.applied, -1.0);
            if goal == Goal::Relaxed {
                self.shifts[index] = read(job.slots.shifts[node.slot].get());
            }
        }
        if goal == Goal::Relaxed && self.has_joints {
            self.aim_joints(blocks, job);
        }
        if !self.demand(goal, blocks, job) {
            return;
        }
        for solves in 1..=MAX_SOLVES {
            self.solve_once(job);
            if solves == MAX_SOLVES || !self.revise(solves, job) {
                break;
            }
        }
        for (index, node) in self.nodes[..self.own].iter_mut().enumerate() {
            let record = Record::pack(self.velocities[index].map(|value| value as f32));
            job.slots.velocities[node.slot].set(record);
            node.applied = read(record);
            add_scaled(&mut node.applied, &self.free[index], -1.0);
        }
        // Pushing and rebounding are not carried to the next step.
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

    /// Sets every row's law. Says whether there is anything to solve.
    fn demand(&mut self, goal: Goal, blocks: &Blocks, job: Job) -> bool {
        let mut is_needed = goal != Goal::Rebound;
        for Constraint {
            source,
            ends,
            rows,
            kind,
        } in &mut self.constraints
        {
            let (rows, lane) = (&mut self.rows[rows.clone()], source.lane);
            match kind {
                Kind::Contact(contact) => {
                    if goal == Goal::Relaxed {
                        contact.update_separations(rows, ends.map(|end| &self.shifts[end]));
                    }
                    contact.demand(rows, goal, job.parameters);
                    if goal == Goal::Rebound {
                        is_needed |= contact.demand_rebound(
                            &blocks.contacts[source.block],
                            lane,
                            rows,
                            job.parameters.substep,
                        );
                    }
                }
                Kind::Joint(joint) => {
                    let velocities = ends.map(|end| &self.velocities[end]);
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
                    joint.layout.locks == 3 && joint.layout.has(crate::joint::Measure::Gap(0))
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
        is_needed
    }

    fn solve_once(&mut self, job: Job) {
        if !self.is_factored || self.rows.iter().any(|row| row.factored != row.stiffness()) {
            self.assemble();
            self.matrix.factorize(job.parameters.simd);

            self.is_factored = true;
        }
        let (own, guests) = self.velocities.split_at_mut(self.own);
        for ((momentum, node), free) in own.iter_mut().zip(&self.nodes).zip(&self.free) {
            *momentum = node.momentum(free);
        }
        for constraint in &self.constraints {
            let guest = (0..2).find(|&side| constraint.ends[side] >= self.own);
            let mut impulses = [[0.0; 6]; 2];
            for row in &self.rows[constraint.rows.clone()] {
                let carried = guest.map_or(0.0, |side| {
                    super::cholesky::dot(
                        &row.jacobian[side],
                        &guests[constraint.ends[side] - self.own],
                    )
                });
                let impulse = row.preload() - row.stiffness() * carried;
                add_scaled(&mut impulses[0], &row.jacobian[0], impulse);
                add_scaled(&mut impulses[1], &row.jacobian[1], impulse);
            }
            for (end, impulse) in constraint.ends.into_iter().zip(&impulses) {
                if let Some(momentum) = own.get_mut(end) {
                    add_scaled(momentum, impulse, 1.0);
                }
            }
        }
        self.matrix.solve(own);

        for constraint in &self.constraints {
            let velocities = constraint.ends.map(|end| &self.velocities[end]);
            for row in &mut self.rows[constraint.rows.clone()] {
                row.rate = row.measure(velocities);
                row.impulse = row.preload() - row.stiffness() * row.rate;
            }
        }
    }

    fn assemble(&mut self) {
        self.matrix.blocks.fill(Default::default());
        for (index, node) in self.nodes[..self.own].iter().enumerate() {
            let diagonal = self.matrix.index(index, index);
            self.matrix.blocks[diagonal] = node.mass_matrix();
        }
        for Constraint { ends, rows, .. } in &self.constraints {
            let rows = &mut self.rows[rows.clone()];
            rows.iter_mut()
                .for_each(|row| row.factored = row.stiffness());
            let lower = usize::from(ends[1] > ends[0]);
            for (left, right) in [(0, 0), (1, 1), (lower, 1 - lower)] {
                if ends[left] < self.own {
                    let index = self.matrix.index(ends[left], ends[right]);
                    let mut block = self.matrix.blocks[index];
                    for row in rows.iter().filter(|row| row.factored > 0.0) {
                        for (column, scale) in block.iter_mut().zip(row.jacobian[right]) {
                            add_scaled(column, &row.jacobian[left], row.factored * scale);
                        }
                    }
                    self.matrix.blocks[index] = block;
                }
            }
        }
    }

    /// Changes what the last solve showed to be wrong. Says whether anything was.
    fn revise(&mut self, solves: usize, job: Job) -> bool {
        let is_open = solves < OPEN_SOLVES;
        let is_closing = is_open && self.rows.iter().any(|row| row.wants_hold(row.tolerance));
        let mut changed = is_closing;
        for row in &mut self.rows {
            // A blow passes through all that rests behind it, so at first those rows take hold too.
            let margin = if solves == 1 {
                -row.tolerance
            } else {
                row.tolerance
            };
            if is_closing && row.wants_hold(margin) {
                row.state = State::Holding;
            } else {
                changed |= row.release();
            }
            // The last solve stands even if rows pull. Those that touch can only lose energy by it.
            if solves + 1 == MAX_SOLVES && row.is_apart {
                row.state = State::Low;
            }
        }
        for constraint in self.constraints.iter().filter(|_| solves < FRICTION_SOLVES) {
            if let Kind::Contact(contact) = &constraint.kind {
                changed |= contact.correct_friction(
                    &mut self.rows[constraint.rows.clone()],
                    is_open,
                    job.parameters,
                );
            }
        }
        if self.has_joints && solves < FRICTION_SOLVES {
            self.find_stiffening(job);
            let is_short =
                |node: &Node| node.wanted_stiffening > 2.0 * node.stiffening + node.least_moment();
            if self.nodes[..self.own].iter().any(is_short) {
                for node in &mut self.nodes {
                    node.stiffening = node.stiffening.max(node.wanted_stiffening);
                }
                (self.is_factored, changed) = (false, true);
            }
        }
        changed
    }
}
