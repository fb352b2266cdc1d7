//! Makes the rows of sixteen joints anew, whenever the bodies have moved.

use cairn_common::sprung_share;
use cairn_math::{Mask, Matrix, Part, Real, Simd, Vector, Wide};

use super::JointBlock;
use crate::graph::Members;
use crate::solve::group::Job;
use crate::solve::slots::{Spatial, store_columns};
use crate::state::joint::{Frames, Jacobian, Layout, MAX_ROWS, Measure};
use crate::tuning::TORN_GAP;

impl JointBlock {
    #[inline(always)]
    fn impulses<S: Simd>(&self, part: Part<S>, layout: &Layout) -> [Wide<S>; MAX_ROWS] {
        let mut impulses = [part.splat(0.0); MAX_ROWS];
        for (impulse, row) in impulses.iter_mut().zip(&self.rows[..layout.len]) {
            *impulse = row.impulse.load(part);
        }
        impulses
    }

    #[inline(always)]
    fn frames<S: Simd>(&self, part: Part<S>, members: &Members, job: Job) -> Frames<Wide<S>> {
        let turns = [
            job.slots.turn(part, &members.slots[0]),
            job.slots.turn(part, &members.slots[1]),
        ];
        let (space, [a, b]) = (part.space(), job.slots.shifts(part, &members.slots));
        let arms = [
            space.rotate(turns[0], self.arms[0].load_linear(part)),
            space.rotate(turns[1], self.arms[1].load_linear(part)),
        ];
        Frames {
            space,
            arms,
            bases: [
                space.compose(turns[0], self.bases[0].load_rotation(part)),
                space.compose(turns[1], self.bases[1].load_rotation(part)),
            ],
            gap: self.gap.load_linear(part) + (arms[1] - arms[0]) + (b.linear - a.linear),
        }
    }

    #[inline(always)]
    fn within_limits<S: Simd>(&self, part: Part<S>, term: usize, value: Wide<S>) -> Wide<S> {
        let [low, high, ..] = &self.terms[term].fields;
        value.clamped(low.load(part), high.load(part))
    }

    /// Makes the rows for the bodies' present poses. `applied` says whether the bodies have had
    /// the rows' impulses already.
    #[inline(always)]
    pub fn refresh<S: Simd>(
        &mut self,
        part: Part<S>,
        members: &Members,
        layout: &Layout,
        applied: bool,
        job: Job,
    ) {
        let impulses = self.impulses(part, layout);
        let mut before = [Spatial::zero(impulses[0]); 2];
        if applied && !members.is_direct {
            before = self.responses(part, layout, &impulses);
        }
        let frames = self.frames(part, members, job);
        let (mut count, reference) = (self.count.load(part), self.reference.load(part).to_array());
        let twist_limit = layout.twist_limit_of_swinging_joint();
        if layout.counts_turns() {
            // A link that swings over the far pole takes its twist once round, and a limit that
            // wound that turn back would throw it.
            if let Some(row) = twist_limit {
                count = self.within_limits(part, row - layout.locks, count);
            }
            count = frames.twist(count);
            self.count.store(part, count);
        } else if layout.has(Measure::Mesh) {
            let [a, b] = &members.slots;
            let (a, b) = (job.slots.winding(part, a), job.slots.winding(part, b));
            let (_, Jacobian { angular, .. }) = frames.measure(Measure::Mesh, count, reference);
            count += angular[1].dot(b) - angular[0].dot(a);
        }
        for (terms, row) in self
            .terms
            .iter_mut()
            .zip(&self.rows[layout.locks..layout.len])
        {
            terms.earlier_value.store(part, row.value.load(part));
        }
        let pins = layout.pins();
        if pins > 0 {
            let (mut gap, square) = (frames.gap, frames.gap.length_squared());
            let is_torn = square.above(TORN_GAP * TORN_GAP);
            if !members.is_direct && is_torn.any() {
                gap = Vector::select(is_torn, gap * sprung_share(square.sqrt()), gap);
            }
            let rows = &mut self.rows[..part.space().dimensions()];
            for (row, gap) in rows.iter_mut().zip(gap.to_array()) {
                row.value.store(part, gap);
            }
        }
        if members.is_direct {
            for (row, axis) in self.rows[..pins].iter_mut().zip(Matrix::IDENTITY.columns()) {
                row.set_jacobian(part, Jacobian::along(axis.broadcast(count), frames.arms));
            }
        }
        for index in pins..layout.len {
            let measure = layout.measures[index];
            let (mut value, jacobian) = if twist_limit == Some(index) {
                frames.faded_twist(
                    count,
                    self.within_limits(part, index - layout.locks, part.splat(0.0)),
                )
            } else if let Measure::Custom(own) = measure {
                let mut factors = [[count; 4]; 2];
                let stored = self.custom_factors[usize::from(own)].as_flattened();
                for (factor, lanes) in factors.as_flattened_mut().iter_mut().zip(stored) {
                    *factor = lanes.load(part);
                }
                frames.custom(factors, count)
            } else {
                frames.measure(measure, count, reference)
            };
            let row = &mut self.rows[index];
            if index < layout.locks && measure.is_length() && !members.is_direct {
                value = value * sprung_share(value.abs());
            }
            row.value.store(part, value);
            if measure.is_turn() && !members.is_direct {
                row.jacobian.angular[0].store_angular(part, jacobian.angular[0]);
            } else {
                row.set_jacobian(part, jacobian);
            }
        }
        self.turned_arms[0].store_linear(part, frames.arms[0]);
        self.turned_arms[1].store_linear(part, frames.arms[1]);
        if members.is_direct {
            return;
        }
        if self.is_lopsided(part) {
            for (lanes, slots) in self.spin_maps.iter_mut().zip(&members.slots) {
                store_columns(lanes, part, job.slots.spin_map(part, slots));
            }
        }
        let after = self.responses(part, layout, &impulses);
        for end in 0..2 {
            self.corrections[end].store(part, after[end].minus(before[end]));
        }
        self.factorize(part, layout, job.parameters);
    }
}
