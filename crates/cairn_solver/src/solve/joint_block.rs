//! Sixteen joints of one layout as constraint rows, made anew whenever the bodies have moved.
//!
//! A joint's locks are solved together and exactly, by the factors L D Lᵀ of their J M⁻¹ Jᵀ. Its
//! other rows are solved against what is left of that matrix, so that they never fight the locks.

use cairn_math::{Lanes, Part, Quaternion, Real, Simd, Vector, Wide};

use super::group::Job;
use super::slots::{Mobility, Spatial};
use crate::body::Motion;
use crate::graph::Members;
use crate::joint::{Frames, Jacobian, Layout, MAX_ROWS, Measure, Memory};

/// A pivot keeps this share of its first size, below which it would be rounding noise.
const LEAST_PIVOT: f32 = 1e-6;

#[derive(Clone, Debug, Default)]
pub(super) struct JointRow {
    jacobian: Jacobian<Lanes>,
    pub value: Lanes,
    pub impulse: Lanes,
    pub mass: Lanes,
    /// The sum of the impulses of the substeps that are over.
    total: Lanes,
}

/// What a row after the locks needs besides.
#[derive(Clone, Debug, Default)]
pub(super) struct RowTerms {
    /// The fields of a drive, or two limits.
    pub fields: [Lanes; 8],
    /// The row's value before the bodies last moved.
    pub earlier_value: Lanes,
}

impl JointRow {
    pub fn jacobian_of(&self, lane: usize) -> Jacobian<f32> {
        Jacobian {
            linear: self.jacobian.linear.lane(lane),
            angular: self.jacobian.angular.each_ref().map(|axis| axis.lane(lane)),
        }
    }

    #[inline(always)]
    pub fn jacobian<S: Simd>(&self, part: Part<S>) -> Jacobian<Wide<S>> {
        let Jacobian { linear, angular } = &self.jacobian;
        Jacobian {
            linear: linear.load(part),
            angular: [angular[0].load(part), angular[1].load(part)],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct JointBlock {
    /// The frames when the step began.
    arms: [Vector<Lanes>; 2],
    bases: [Quaternion<Lanes>; 2],
    gap: Vector<Lanes>,
    /// The value of a twist now, or of a mesh when the step began.
    count: Lanes,
    reference: Quaternion<Lanes>,
    /// The arms now. Kept only for the direct solver.
    turned_arms: [Vector<Lanes>; 2],
    mobilities: [Mobility<Lanes>; 2],
    /// What the bodies' replay of the last substep's impulses lacks, now that the rows have turned.
    corrections: [Spatial<Lanes>; 2],
    pub residual: Lanes,
    pub rows: Vec<JointRow>,
    /// Below the diagonal, by [`factor_index`]: L in a lock's column, and the rest of the matrix
    /// in the others.
    pub factors: Vec<Lanes>,
    pub terms: Vec<RowTerms>,
}

#[inline(always)]
pub(super) const fn factor_index(row: usize, column: usize) -> usize {
    row * (row - 1) / 2 + column
}

impl JointBlock {
    pub fn arms_of(&self, lane: usize) -> [Vector; 2] {
        self.turned_arms.each_ref().map(|arm| arm.lane(lane))
    }

    pub fn reference_of(&self, lane: usize) -> f32 {
        self.reference.x.0[lane]
    }

    pub fn resize(&mut self, layout: &Layout) {
        self.rows.resize(layout.len, JointRow::default());
        self.factors
            .resize(factor_index(layout.len.max(1), 0), Lanes::default());
        self.terms
            .resize(layout.len - layout.locks, RowTerms::default());
    }

    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        part: Part<S>,
        members: &Members,
        layout: &Layout,
        job: Job,
    ) {
        let joint = |lane: usize| members.items[lane] as usize;
        let mut anchors = [(
            Vector::ZERO.broadcast(part.splat(0.0)),
            Vector::ZERO.broadcast(part.splat(0.0)),
        ); 2];
        for (end, anchor) in anchors.iter_mut().enumerate() {
            let body = Motion::gather(part, |lane| {
                job.motions[members.bodies[end][lane] as usize].get()
            });
            let [arm, basis] = part.gather_record(|lane| job.mounts[joint(lane)].0[end]);
            *anchor = (body.position, body.rotation.rotate(Vector::truncate(arm)));
            self.arms[end].store(part, anchor.1);
            self.bases[end].store(part, body.rotation * Quaternion::from_array(basis));
        }
        // Centres first: far from the origin their difference is exact, and their sum with an arm is not.
        self.gap.store(part, anchors[1].0 - anchors[0].0);
        self.count.store(
            part,
            part.gather(|lane| job.memories[joint(lane)].get().force)[3],
        );
        for (quad, rows) in self.rows[..layout.len].chunks_mut(4).enumerate() {
            let forces = part.gather(|lane| job.memories[joint(lane)].get().rows[quad]);
            for (row, force) in rows.iter_mut().zip(forces) {
                row.impulse.store(part, force * job.parameters.warm_start);
                row.total.store(part, part.splat(0.0));
            }
        }
        if layout.is_point() {
            return;
        }
        let reference = part.gather(|lane| job.joints[joint(lane)].parameters.reference);
        self.reference
            .store(part, Quaternion::from_array(reference));
        for (index, terms) in self.terms.iter_mut().enumerate() {
            let fields = part.gather_record(|lane| job.joints[joint(lane)].parameters.rows[index]);
            for (lanes, &field) in terms.fields.iter_mut().zip(fields.as_flattened()) {
                lanes.store(part, field);
            }
        }
    }

    /// The changes of velocity from `impulses` on the rows: the first body's is to be subtracted.
    #[inline(always)]
    pub fn responses<S: Simd>(&self, part: Part<S>, impulses: &[Wide<S>]) -> [Spatial<Wide<S>>; 2] {
        let Jacobian { linear, angular } = self.combine(part, impulses);
        [
            self.mobilities[0].load(part).response(linear, angular[0]),
            self.mobilities[1].load(part).response(linear, angular[1]),
        ]
    }

    /// Jᵀλ.
    #[inline(always)]
    pub fn combine<S: Simd>(&self, part: Part<S>, impulses: &[Wide<S>]) -> Jacobian<Wide<S>> {
        let zero = Vector::uniform(part.splat(0.0));
        let (mut linear, mut angular) = (zero, [zero; 2]);
        for (row, &impulse) in self.rows[..impulses.len()].iter().zip(impulses) {
            let jacobian = row.jacobian(part);
            linear += jacobian.linear * impulse;
            angular[0] += jacobian.angular[0] * impulse;
            angular[1] += jacobian.angular[1] * impulse;
        }
        Jacobian { linear, angular }
    }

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
        let [a, b] = job.slots.shifts(part, &members.slots);
        let arms = [
            turns[0].rotate(self.arms[0].load(part)),
            turns[1].rotate(self.arms[1].load(part)),
        ];
        Frames {
            arms,
            bases: [
                turns[0] * self.bases[0].load(part),
                turns[1] * self.bases[1].load(part),
            ],
            gap: self.gap.load(part) + (arms[1] - arms[0]) + (b.linear - a.linear),
        }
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
            before = self.responses(part, &impulses[..layout.len]);
        }
        let frames = self.frames(part, members, job);
        let (mut count, reference) = (self.count.load(part), self.reference.load(part).to_array());
        if layout.has(Measure::Twist) {
            count = frames.twist(count);
            self.count.store(part, count);
        } else if layout.has(Measure::Mesh) {
            let [a, b] = job.slots.shifts(part, &members.slots);
            let (_, Jacobian { angular, .. }) = frames.measure(Measure::Mesh, count, reference);
            count += angular[1].dot(b.angular) - angular[0].dot(a.angular);
        }
        for (terms, row) in self
            .terms
            .iter_mut()
            .zip(&self.rows[layout.locks..layout.len])
        {
            terms.earlier_value.store(part, row.value.load(part));
        }
        for (row, &measure) in self.rows[..layout.len].iter_mut().zip(&layout.measures) {
            let (value, jacobian) = frames.measure(measure, count, reference);
            row.value.store(part, value);
            row.jacobian.linear.store(part, jacobian.linear);
            row.jacobian.angular[0].store(part, jacobian.angular[0]);
            row.jacobian.angular[1].store(part, jacobian.angular[1]);
        }
        if members.is_direct {
            self.turned_arms[0].store(part, frames.arms[0]);
            self.turned_arms[1].store(part, frames.arms[1]);
            return;
        }
        for end in 0..2 {
            self.mobilities[end].store(part, job.slots.mobility(part, &members.slots[end]));
        }
        let after = self.responses(part, &impulses[..layout.len]);
        for end in 0..2 {
            self.corrections[end].store(part, after[end].minus(before[end]));
        }
        self.factorize(part, layout);
    }

    #[inline(always)]
    fn factorize<S: Simd>(&mut self, part: Part<S>, layout: &Layout) {
        let (a, b) = (self.mobilities[0].load(part), self.mobilities[1].load(part));
        let rows = &mut self.rows[..layout.len];
        for i in 0..layout.len {
            let own = rows[i].jacobian(part);
            let linear = own.linear * (a.linear + b.linear);
            let angular = [a.angular * own.angular[0], b.angular * own.angular[1]];
            // Row i of J M⁻¹ Jᵀ, less what the locks before each column account for.
            let mut entries = [part.splat(0.0); MAX_ROWS];
            for j in 0..=i {
                let other = rows[j].jacobian(part);
                let whole = linear.dot(other.linear)
                    + angular[0].dot(other.angular[0])
                    + angular[1].dot(other.angular[1]);
                let mut entry = whole;
                for (k, &earlier) in entries[..j.min(layout.locks)].iter().enumerate() {
                    entry -= earlier * self.factors[factor_index(j, k)].load(part);
                }
                entries[j] = entry;
                if j == i {
                    rows[i]
                        .mass
                        .store(part, entry.greater(whole * LEAST_PIVOT).inverse_or_zero());
                } else if j < layout.locks {
                    self.factors[factor_index(i, j)].store(part, entry * rows[j].mass.load(part));
                } else {
                    self.factors[factor_index(i, j)].store(part, entry);
                }
            }
        }
    }

    #[inline(always)]
    pub fn warm_start<S: Simd>(&self, part: Part<S>, members: &Members, job: Job) {
        let [a, b] = job.slots.velocities(part, &members.slots);
        job.slots.set_velocity(
            part,
            &members.slots[0],
            a.minus(self.corrections[0].load(part)),
        );
        job.slots.set_velocity(
            part,
            &members.slots[1],
            b.plus(self.corrections[1].load(part)),
        );
    }

    /// Ends a substep.
    #[inline(always)]
    pub fn tally<S: Simd>(&mut self, part: Part<S>) {
        for row in &mut self.rows {
            row.total
                .store(part, row.total.load(part) + row.impulse.load(part));
        }
    }

    /// Keeps the last impulses for the next step, and the mean load for users, both as forces.
    #[inline(always)]
    pub fn store<S: Simd>(&self, part: Part<S>, members: &Members, layout: &Layout, job: Job) {
        let zero = part.splat(0.0);
        let mut means = [zero; MAX_ROWS];
        let mut fields = [[zero; 4]; 2 + MAX_ROWS / 4];
        let mut size = zero;
        for (index, row) in self.rows[..layout.len].iter().enumerate() {
            means[index] = row.total.load(part) * (1.0 / job.parameters.dt);
            fields[2 + index / 4][index % 4] = row.impulse.load(part) * job.parameters.substep_rate;
            size += means[index].abs();
        }
        let load = self.combine(part, &means[..layout.len]);
        let turn = job.slots.turn(part, &members.slots[1]);
        let lever = turn.rotate(self.arms[1].load(part)).cross(load.linear);
        let count = if layout.has(Measure::Mesh) {
            &self.rows[0].value
        } else {
            &self.count
        };
        fields[0] = load.linear.extend(count.load(part));
        fields[1] = (load.angular[1] - lever).extend(zero);
        let sound = (size + fields[0][3].abs()).below(f32::MAX);
        for field in fields.as_flattened_mut() {
            *field = field.or_zero(sound);
        }
        part.scatter(fields, |lane, [force, torque, rows @ ..]| {
            if lane < members.count {
                job.memories[members.items[lane] as usize].set(Memory {
                    force,
                    torque,
                    rows,
                });
            }
        });
    }
}
