//! Finds which rows hold.
//!
//! With each holding row's impulse λ = offset − weight·Jv, the velocities solve
//! (M + Σ weight·JᵀJ) v = M v₀ + Σ Jᵀ offset, where v₀ lacks this substep's impulses. Rows that
//! turn out to pull then let go, rows that close take hold, and it is solved again.

use super::{Constraint, Kind, System};
use crate::solve::direct::cholesky::Block;
use crate::solve::direct::coordinates::{add_scaled, dot, space_of, squares};
use crate::solve::direct::node::Node;
use crate::solve::direct::row::{Row, State};
use crate::solve::group::Job;
use crate::tuning::direct::{
    FRICTION_SOLVES, MAX_SOLVES, OPEN_SOLVES, TUMBLING_SOLVES, TUMBLING_SPEED,
};

impl<const N: usize> System<N> {
    pub(super) fn settle(&mut self, job: Job) {
        let is_fast = |velocity| squares(velocity)[0] > TUMBLING_SPEED * TUMBLING_SPEED;
        let tumbles = !self.has_joints && self.velocities[..self.own].iter().any(is_fast);
        let open_solves = if tumbles {
            TUMBLING_SOLVES
        } else {
            OPEN_SOLVES
        };
        for solves in 1..=MAX_SOLVES {
            self.solve_once(job);
            if solves == MAX_SOLVES || !self.revise(solves, open_solves, job) {
                break;
            }
        }
    }

    fn solve_once(&mut self, job: Job) {
        if !self.is_factored || self.rows.iter().any(|row| row.factored != row.stiffness()) {
            cairn_math::dispatch!(job.parameters.simd, _simd => self.assemble());
            self.matrix.factorize(job.parameters.simd);
            self.is_factored = true;
        }
        let (own, guests) = self.velocities.split_at_mut(self.own);
        for ((momentum, node), free) in own.iter_mut().zip(&self.nodes).zip(&self.free) {
            *momentum = node.momentum(free);
        }
        for constraint in &self.constraints {
            let guest = (0..2).find(|&side| constraint.ends[side] >= self.own);
            let mut impulses = [[0.0; N]; 2];
            for row in &self.rows[constraint.rows.clone()] {
                let carried = guest.map_or(0.0, |side| {
                    dot(
                        &row.jacobian[side],
                        &guests[constraint.ends[side] - self.own],
                    )
                });
                let impulse = row.preload() - row.stiffness() * (carried + row.drift);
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
                row.rate = row.measure(velocities) + row.drift;
                row.impulse = row.preload() - row.stiffness() * row.rate;
            }
        }
    }

    #[inline(always)]
    fn assemble(&mut self) {
        self.matrix.blocks.fill([[0.0; N]; N]);
        for (index, node) in self.nodes[..self.own].iter().enumerate() {
            *self.matrix.diagonal(index) = node.mass_matrix();
        }
        for Constraint {
            ends, rows, block, ..
        } in &self.constraints
        {
            let rows = &mut self.rows[rows.clone()];
            rows.iter_mut()
                .for_each(|row| row.factored = row.stiffness());
            // The end that comes first is always the system's own.
            let (later, first) = (
                usize::from(ends[1] > ends[0]),
                usize::from(ends[1] <= ends[0]),
            );
            add_products(self.matrix.diagonal(ends[first]), rows, [first; 2]);
            if ends[later] < self.own {
                add_products(self.matrix.diagonal(ends[later]), rows, [later; 2]);
                add_products(&mut self.matrix.blocks[*block], rows, [later, first]);
            }
        }
    }

    /// Changes what the last solve showed to be wrong. Says whether anything was.
    fn revise(&mut self, solves: usize, open_solves: usize, job: Job) -> bool {
        let (is_open, may_weaken) = (solves < open_solves, solves < open_solves + FRICTION_SOLVES);
        let is_closing = is_open && self.rows.iter().any(|row| row.wants_hold(row.tolerance));
        let mut changed = is_closing;
        for row in &mut self.rows {
            // A blow passes through all that rests behind it, so at first those rows take hold too.
            let margin = if solves == 1 {
                -row.tolerance
            } else {
                row.tolerance
            };
            if !is_open && row.is_motor() {
                // Left at its limit past its speed, a motor would fling a light link. Held, it
                // may push too hard for a moment, but only toward its speed.
                changed |= row.wants_hold(margin);
                if row.wants_hold(margin) {
                    row.state = State::Holding;
                }
            } else if is_closing && row.wants_hold(margin) {
                row.state = State::Holding;
            } else {
                changed |= row.release();
            }
            // The last solve stands even if rows pull. Those that touch can only lose energy by it.
            if solves + 1 == MAX_SOLVES && row.is_apart {
                row.state = State::Low;
            }
        }
        for constraint in self.constraints.iter().filter(|_| may_weaken) {
            if let Kind::Contact(contact) = &constraint.kind {
                changed |= contact.correct_friction(
                    &mut self.rows[constraint.rows.clone()],
                    is_open,
                    job.parameters,
                );
            }
        }
        if self.has_joints && may_weaken {
            self.find_stiffening(job);
            let is_short = |node: &Node<N>| {
                node.wanted_stiffening > 2.0 * node.stiffening + node.least_moment()
            };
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

/// Adds weight·JᵀJ of each row, for these two sides of it.
#[inline(always)]
fn add_products<const N: usize>(block: &mut Block<N>, rows: &[Row<N>], [left, right]: [usize; 2]) {
    let mut sum = *block;
    // In the plane, a row with no weight is added sooner than it is skipped.
    for row in rows
        .iter()
        .filter(|row| space_of::<N>().is_plane() || row.factored > 0.0)
    {
        for (column, &scale) in sum.iter_mut().zip(&row.jacobian[right]) {
            add_scaled(column, &row.jacobian[left], row.factored * scale);
        }
    }
    *block = sum;
}
