//! Restitution for a whole system at once, so that a heavy block rebounds from a stack of light ones.
//!
//! The system is solved without the points that strike, and again with them held. The difference Δ
//! is a plastic impact, and the bodies get (1 + e)·Δ. That is Poisson's law with one e for the whole
//! blow, which gives back e² of the energy that Δ takes. Asking each point to part at e times its
//! closing speed can make energy (Glocker, "Energetic consistency conditions for standard impacts").

use cairn_math::LANES;

use super::{Kind, System};
use crate::solve::bounce::is_impact;
use crate::solve::direct::contact_rows::Contact;
use crate::solve::direct::coordinates::{Coordinates, space_of, spatial};
use crate::solve::direct::row::{Row, State};
use crate::solve::direct::{Blocks, Goal};
use crate::solve::group::Job;
use crate::tuning::direct::BLOW_PASSES;

#[derive(Clone, Debug)]
struct Strike {
    row: usize,
    /// In m/s.
    closing: f64,
    restitution: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scratch<const N: usize> {
    strikes: Vec<Strike>,
    /// The rows as they were, so that the substep does not start from the blow.
    rows: Vec<Row<N>>,
    /// Each node's velocity without the blow.
    unstruck: Vec<Coordinates<N>>,
}

impl<const N: usize> System<N> {
    /// Says whether anything struck.
    pub fn strike(&mut self, blocks: &mut Blocks, job: Job) -> bool {
        self.read_motion(true, job);
        self.find_strikes(blocks, job);
        if self.impact.strikes.is_empty() {
            return false;
        }
        self.impact.rows.clone_from(&self.rows);
        self.demand(Goal::Relaxed, blocks, job);
        for strike in &self.impact.strikes {
            let row = &mut self.rows[strike.row];
            (row.weight, row.offset, row.state) = (0.0, 0.0, State::Low);
        }
        self.settle(job);
        self.impact.unstruck.clone_from(&self.velocities);
        for _ in 0..BLOW_PASSES {
            self.demand(Goal::Relaxed, blocks, job);
            for strike in &self.impact.strikes {
                Contact::hold(&mut self.rows[strike.row]);
            }
            self.settle(job);
        }
        let gain = 1.0 + self.mean_restitution();
        core::mem::swap(&mut self.rows, &mut self.impact.rows);
        self.is_factored = false;

        let velocities = self.velocities.iter().zip(&self.impact.unstruck);
        for (node, (struck, unstruck)) in self.nodes[..self.own].iter().zip(velocities) {
            let change = spatial::<N>(&core::array::from_fn(|k| gain * (struck[k] - unstruck[k])));
            let (space, body) = (space_of::<N>(), &mut blocks.bodies[node.slot / LANES]);
            let velocity = job.slots.velocities.get(space, node.slot).plus(change);
            job.slots.velocities.set(space, node.slot, velocity);
            body.keep_change(node.slot % LANES, change);
            body.struck_in[node.slot % LANES] = 1;
        }
        true
    }

    fn find_strikes(&mut self, blocks: &mut Blocks, job: Job) {
        self.impact.strikes.clear();
        for constraint in &mut self.constraints {
            let Kind::Contact(contact) = &mut constraint.kind else {
                continue;
            };
            let (bounce, lane) = (
                &mut blocks.contacts[constraint.source.block].bounce,
                constraint.source.lane,
            );
            if bounce.lanes >> lane & 1 == 0 {
                continue;
            }
            let (rows, ends) = (&self.rows[constraint.rows.clone()], constraint.ends);
            contact.update_separations(rows, ends.map(|end| &self.shifts[end]));
            for (k, row) in rows[..Contact::<N>::POINTS].iter().enumerate() {
                let closing = -row.measure(ends.map(|end| &self.velocities[end]));
                let gap = contact.separations[k].max(0.0) as f32;
                if is_impact(closing as f32, gap, bounce.fall.0[lane], job.parameters) {
                    bounce.struck |= 1 << lane;
                    self.impact.strikes.push(Strike {
                        row: constraint.rows.start + k,
                        closing,
                        restitution: bounce.restitution.0[lane].into(),
                    });
                }
            }
        }
    }

    /// Each point counts by the energy that it took.
    fn mean_restitution(&self) -> f64 {
        let (mut sum, mut total) = (0.0, f64::MIN_POSITIVE);
        for strike in &self.impact.strikes {
            let energy = self.rows[strike.row].impulse.max(0.0) * strike.closing;
            (sum, total) = (sum + energy * strike.restitution, total + energy);
        }
        sum / total
    }
}
