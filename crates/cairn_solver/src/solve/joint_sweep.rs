//! One Gauss-Seidel sweep over sixteen joints.

use cairn_math::{Part, Real, Simd, Wide};

use super::group::Job;
use super::joint_block::{JointBlock, factor_index};
use super::parameters::{Pass, Softness};
use crate::graph::Members;
use crate::joint::{Layout, MAX_ROWS};

impl JointBlock {
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(
        &mut self,
        part: Part<S>,
        members: &Members,
        layout: &Layout,
        pass: Pass,
        job: Job,
    ) {
        let softness = if pass.biased {
            job.parameters.joint
        } else {
            Softness::RIGID
        };
        let [a, b] = job.slots.velocities(part, &members.slots);
        let (len, locks) = (layout.len, layout.locks);
        let rows = &self.rows[..len];

        // Forward: each row's speed, once the locks before it are met.
        let mut speeds = [part.splat(0.0); MAX_ROWS];
        let mut changes = speeds;
        for (i, row) in rows.iter().enumerate() {
            let jacobian = row.jacobian(part);
            let mut speed = jacobian.linear.dot(b.linear - a.linear)
                + jacobian.angular[1].dot(b.angular)
                - jacobian.angular[0].dot(a.angular);
            for j in 0..i {
                let factor = self.factors[factor_index(i, j)].load(part);
                speed += factor * if j < locks { -speeds[j] } else { changes[j] };
            }
            if i < locks {
                speeds[i] = speed + row.value.load(part) * softness.bias_rate;
                changes[i] = row.mass.load(part) * speeds[i] * -softness.scale;
            } else {
                changes[i] = self.limit_impulse(part, i, locks, speed, softness, job)
                    - row.impulse.load(part);
            }
        }
        // Back: each lock also cancels what later rows do to it.
        for j in (0..locks).rev() {
            for i in j + 1..len {
                changes[j] = changes[j] - self.factors[factor_index(i, j)].load(part) * changes[i];
            }
        }
        for (change, row) in changes.iter_mut().zip(&rows[..locks]) {
            *change += row.impulse.load(part) * (softness.scale - 1.0);
        }

        if pass.dry_run {
            return self
                .residual
                .store(part, self.combine(part, &changes[..len]).linear.length());
        }
        let responses = self.responses(part, &changes[..len]);
        job.slots
            .set_velocity(part, &members.slots[0], a.minus(responses[0]));
        job.slots
            .set_velocity(part, &members.slots[1], b.plus(responses[1]));
        for (row, change) in self.rows[..len].iter_mut().zip(changes) {
            row.impulse.store(part, row.impulse.load(part) + change);
        }
    }

    /// The new impulse of a row between two limits. At most one of them pushes.
    #[inline(always)]
    fn limit_impulse<S: Simd>(
        &self,
        part: Part<S>,
        index: usize,
        locks: usize,
        speed: Wide<S>,
        softness: Softness,
        job: Job,
    ) -> Wide<S> {
        let (row, [low, high]) = (&self.rows[index], &self.limits[index - locks]);
        let (value, mass) = (row.value.load(part), row.mass.load(part));
        let stopping = row.impulse.load(part) - mass * speed;
        let rate = job.parameters.substep_rate;
        let (low_bias, low_scale) = softness.one_sided(value - low.load(part), rate, f32::MAX);
        let (high_bias, high_scale) = softness.one_sided(high.load(part) - value, rate, f32::MAX);
        ((stopping - mass * low_bias) * low_scale).positive_part()
            - ((-stopping - mass * high_bias) * high_scale).positive_part()
    }
}
