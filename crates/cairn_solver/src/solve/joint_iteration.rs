//! One Gauss-Seidel iteration over sixteen joints.

use cairn_common::{DriveLaw, Softness};
use cairn_math::{Part, Real, Simd, Space, Wide};

use super::group::Job;
use super::joint_block::JointBlock;
use super::joint_factors::{factor_index, give};
use super::joint_row::{JointRow, RowTerms};
use super::pass::Pass;
use super::slots::Spatial;
use crate::graph::Members;
use crate::state::joint::{Layout, MAX_ROWS, Role};

impl JointBlock {
    #[inline(always)]
    pub(super) fn iterate<S: Simd>(
        &mut self,
        part: Part<S>,
        members: &Members,
        layout: &Layout,
        pass: Pass,
        job: Job,
    ) -> Option<[Spatial<Wide<S>>; 2]> {
        let softness = if pass.biased {
            job.parameters.joint
        } else {
            Softness::RIGID
        };
        let velocities = job.slots.velocities(part, &members.slots);
        let a = self.true_velocity(part, 0, velocities[0]);
        let b = self.true_velocity(part, 1, velocities[1]);
        let (len, locks) = (layout.len, layout.locks);
        let rows = &self.rows[..len];

        // Forward: each row's speed, once the locks before it are met.
        let mut speeds = [part.splat(0.0); MAX_ROWS];
        let mut changes = speeds;
        let pins = layout.pins();
        if let ([x, y, third @ ..], [yx, later @ ..]) = (&rows[..pins], &self.factors[..]) {
            let (space, arms) = (part.space(), self.turned_arms(part));
            let parting = b.at(space, arms[1]) - a.at(space, arms[0]);
            speeds[0] = parting.x + x.value.load(part) * softness.bias_rate;
            speeds[1] =
                parting.y + y.value.load(part) * softness.bias_rate - yx.load(part) * speeds[0];
            if let (Space::Volume, [z], [zx, zy, ..]) = (space, third, later) {
                speeds[2] = parting.z + z.value.load(part) * softness.bias_rate
                    - zx.load(part) * speeds[0]
                    - zy.load(part) * speeds[1];
            }
            for (i, row) in rows[..space.dimensions()].iter().enumerate() {
                changes[i] = row.mass.load(part) * speeds[i] * -softness.scale;
            }
        }
        for (i, row) in rows.iter().enumerate().skip(pins) {
            if i == locks && pass.biased {
                self.soften(part, &mut speeds[..locks], &mut changes, len, softness);
            }
            let mut speed = if layout.measures[i].is_turn() {
                row.axis(part).dot(b.angular - a.angular)
            } else {
                let jacobian = row.jacobian(part);
                jacobian.linear.dot(b.linear - a.linear) + jacobian.angular[1].dot(b.angular)
                    - jacobian.angular[0].dot(a.angular)
            };
            for j in 0..i {
                let factor = self.factors[factor_index(i, j)].load(part);
                speed += factor
                    * if j < layout.coupled {
                        -speeds[j]
                    } else {
                        changes[j]
                    };
            }
            let (mass, impulse) = (row.mass.load(part), row.impulse.load(part));
            let stopping = impulse - mass * speed;
            changes[i] = match layout.role(i) {
                Role::Lock => {
                    speeds[i] = speed + row.value.load(part) * softness.bias_rate;
                    mass * speeds[i] * -softness.scale
                }
                Role::Spring => {
                    let terms = &self.terms[i - locks];
                    let law =
                        law_of_pass(part, row, terms, terms.sprung_mass.load(part), pass, job);
                    speeds[i] = speed - law.speed + (impulse - law.push) * give(law.weight);
                    -(mass * speeds[i])
                }
                Role::Motor => {
                    motor_impulse(part, row, &self.terms[i - locks], stopping, pass, job) - impulse
                }
                Role::Limit => {
                    limit_impulse(part, row, &self.terms[i - locks], stopping, softness, job)
                        - impulse
                }
            };
        }
        // Back: each lock and spring also answers what later rows do to it.
        for j in (0..layout.coupled).rev() {
            for i in j + 1..len {
                let echo = self.factors[factor_index(i, j)].load(part) * changes[i];
                changes[j] -= echo;
            }
        }
        if len == locks {
            for (change, row) in changes.iter_mut().zip(rows) {
                *change += row.impulse.load(part) * (softness.scale - 1.0);
            }
        }

        if pass.dry_run {
            self.residual
                .store(part, self.combine(part, layout, &changes).linear.length());
            return None;
        }
        let responses = self.responses(part, layout, &changes);
        for (row, &change) in self.rows[..len].iter_mut().zip(&changes) {
            row.impulse.store(part, row.impulse.load(part) + change);
        }
        Some([
            velocities[0].minus(responses[0]),
            velocities[1].plus(responses[1]),
        ])
    }

    /// Lets the locks give way, ahead of the rest of the `len` rows: adds that to their `changes`, and
    /// turns their `speeds` into what soft locks take of them.
    ///
    /// They give only under their own load, and not under what cancels a later row's impulse. On a
    /// slender link, a little of a limit's torque would otherwise spin it about its long axis.
    #[inline(always)]
    fn soften<S: Simd>(
        &self,
        part: Part<S>,
        speeds: &mut [Wide<S>],
        changes: &mut [Wide<S>],
        len: usize,
        softness: Softness,
    ) {
        for (j, speed) in speeds.iter_mut().enumerate() {
            let mut load = self.rows[j].impulse.load(part);
            for k in j + 1..len {
                load +=
                    self.factors[factor_index(k, j)].load(part) * self.rows[k].impulse.load(part);
            }
            changes[j] += load * (softness.scale - 1.0);
            let give = load * self.rows[j].mass.load(part).inverse_or_zero();
            *speed = *speed * softness.scale + give * (1.0 - softness.scale);
        }
    }
}

/// A drive's force is real, so relaxing keeps the law that the substep began with.
#[inline(always)]
fn law_of_pass<S: Simd>(
    part: Part<S>,
    row: &JointRow,
    terms: &RowTerms,
    mass: Wide<S>,
    pass: Pass,
    job: Job,
) -> DriveLaw<Wide<S>> {
    let value = if pass.biased {
        &row.value
    } else {
        &terms.earlier_value
    };
    let mut law = terms.law(part, value.load(part), mass, job.parameters.substep);
    if !pass.biased {
        law.push = law.relaxed_push(row.impulse.load(part));
    }
    law
}

/// The new impulse of a driven row. `stopping` is the one that would bring its rate to zero.
#[inline(always)]
fn motor_impulse<S: Simd>(
    part: Part<S>,
    row: &JointRow,
    terms: &RowTerms,
    stopping: Wide<S>,
    pass: Pass,
    job: Job,
) -> Wide<S> {
    let mass = row.mass.load(part);
    let law = law_of_pass(part, row, terms, mass, pass, job);
    let give = mass * (mass + law.weight).inverse_or_zero();
    let impulse = law.push * give + (stopping + mass * law.speed) * (-give + 1.0);
    impulse.clamped(-law.limit, law.limit)
}

/// The new impulse of a row between two limits. At most one of them pushes.
#[inline(always)]
fn limit_impulse<S: Simd>(
    part: Part<S>,
    row: &JointRow,
    terms: &RowTerms,
    stopping: Wide<S>,
    softness: Softness,
    job: Job,
) -> Wide<S> {
    let (value, mass) = (row.value.load(part), row.mass.load(part));
    let (low, high) = (terms.fields[0].load(part), terms.fields[1].load(part));
    let rate = job.parameters.substep_rate;
    let (low_bias, low_scale) = softness.one_sided(value - low, rate, f32::MAX);
    let (high_bias, high_scale) = softness.one_sided(high - value, rate, f32::MAX);
    ((stopping - mass * low_bias) * low_scale).positive_part()
        - ((-stopping - mass * high_bias) * high_scale).positive_part()
}
