//! Sixteen joints of one layout as constraint rows.

mod refresh;

use cairn_common::BodyKind;
use cairn_math::{
    Lanes, Mask, Matrix, Part, Quad, Quaternion, Real, Simd, Space, Vector, Wide, set_bits,
};

use super::group::Job;
use super::joint_factors::factor_index;
use super::joint_row::{JointRow, RowTerms};
use super::slots::{Mobility, Spatial};
use crate::graph::Members;
use crate::parallel::lock;
use crate::picks::pick;
use crate::position::Position;
use crate::state::joint::{Jacobian, Layout, MAX_ROWS, Measure, Parameters, Role, WarmStart};
use crate::tuning::TORN_GAP;

/// The parts that an iteration reads come first, and then those that a ball joint's refresh does.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(super) struct JointBlock {
    pub rows: Vec<JointRow>,
    /// Below the diagonal, by [`factor_index`]: L in a lock's or a spring's column, and the rest of the matrix
    /// in the others.
    pub factors: Vec<Lanes>,
    pub terms: Vec<RowTerms>,
    /// The axes that each body may move along, if the job has locks.
    pub freedoms: Option<Box<[Vector<Lanes>; 2]>>,
    /// A bit for each lane with a body whose moments differ.
    lopsided: u32,
    /// The arms now.
    turned_arms: [Vector<Lanes>; 2],
    /// When the step began.
    mobilities: [Mobility<Lanes>; 2],
    /// What the bodies' replay of the last substep's impulses lacks, now that the rows have turned.
    corrections: [Spatial<Lanes>; 2],
    /// The frames when the step began.
    arms: [Vector<Lanes>; 2],
    gap: Vector<Lanes>,
    bases: [Quaternion<Lanes>; 2],
    /// The value of a twist now, or of a mesh when the step began.
    count: Lanes,
    reference: Quaternion<Lanes>,
    pub residual: Lanes,
    /// From the [solver's spin](super::frozen_inertia) of each body to the true one. Set only if
    /// any lane is lopsided.
    spin_maps: [[Vector<Lanes>; 3]; 2],
    /// Of each custom measure.
    custom_factors: Vec<[[Lanes; 4]; 2]>,
}

/// The bound on a joint's springs, in N/m for each kg. A joint on its own is solved exactly. Between
/// several, iterations could not keep up with a spring that is stiffer than a lock.
fn most_stiffness(members: &Members, lane: usize, job: Job) -> f32 {
    let is_shared = members.bodies.iter().any(|bodies| {
        let body = bodies[lane] as usize;
        job.filters[body].kind == BodyKind::Dynamic && job.joints_of_bodies[body].len() > 1
    });
    match is_shared {
        true => job.parameters.joint_stiffness(),
        false => f32::MAX,
    }
}

impl JointBlock {
    /// How much of a block an iteration reads.
    pub const SWEPT_BYTES: usize = core::mem::offset_of!(Self, corrections);
    /// How much of a block the refresh of ball joints reads.
    pub const REFRESHED_BYTES: usize = core::mem::offset_of!(Self, bases);

    /// Starts to fetch the first `bytes` of the next block, or what the plane has of them.
    #[inline(always)]
    pub fn prefetch_next<S: Simd>(&self, part: Part<S>, bytes: usize) {
        if !part.space().is_plane() {
            return part.prefetch_next(self, 0..bytes);
        }
        part.prefetch_next(self, 0..2 * size_of::<Lanes>());
        for end in 0..2 {
            part.prefetch_next_fields(self, [&self.turned_arms[end].x, &self.turned_arms[end].y]);
            part.prefetch_next_fields(self, self.mobilities[end].planar_fields());
            if bytes > Self::SWEPT_BYTES {
                part.prefetch_next_fields(self, self.corrections[end].planar_fields());
                part.prefetch_next_fields(self, [&self.arms[end].x, &self.arms[end].y]);
            }
        }
        if bytes > Self::SWEPT_BYTES {
            part.prefetch_next_fields(self, [&self.gap.x, &self.gap.y]);
        }
    }

    /// Starts to fetch what an iteration or a refresh reads beyond the block itself.
    #[inline(always)]
    pub fn prefetch_rows<S: Simd>(&self, part: Part<S>) {
        for row in &self.rows {
            part.prefetch([&row.value, &row.impulse, &row.mass]);
        }
        for row in self.rows.iter().skip(part.space().dimensions()) {
            let Vector { x, y, z } = &row.jacobian.angular[0];
            match part.space() {
                Space::Plane => part.prefetch([z]),
                Space::Volume => part.prefetch([x, y, z]),
            }
        }
        part.prefetch(&self.factors);
    }

    /// Starts to fetch what [`prepare`](Self::prepare) will read for `members`.
    #[inline(always)]
    pub fn prefetch_sources<S: Simd>(part: Part<S>, members: &Members, layout: &Layout, job: Job) {
        if !layout.is_point() {
            let joints = pick(part, job.joints, &members.items);
            part.prefetch_lines(
                size_of::<Parameters>().div_ceil(size_of::<Lanes>()) + 1,
                |lane| &raw const joints[lane].parameters,
            );
        }
        part.prefetch_records(job.mounts, |lane| members.items[lane] as usize);
        part.prefetch_records(job.warm_starts, |lane| members.items[lane] as usize);
    }

    pub fn arms_of(&self, lane: usize) -> [Vector; 2] {
        self.turned_arms.each_ref().map(|arm| arm.lane(lane))
    }

    #[inline(always)]
    pub fn turned_arms<S: Simd>(&self, part: Part<S>) -> [Vector<Wide<S>>; 2] {
        [
            self.turned_arms[0].load_linear(part),
            self.turned_arms[1].load_linear(part),
        ]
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
        self.custom_factors
            .resize(layout.custom_rows(), Default::default());
    }

    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        part: Part<S>,
        members: &Members,
        layout: &Layout,
        job: Job,
    ) {
        let (space, joint) = (part.space(), |lane: usize| members.items[lane] as usize);
        if space.is_plane() {
            self.prefetch_next(part, Self::REFRESHED_BYTES);
        }
        self.lopsided &= (1 << part.first()) - 1;
        let zero = Vector::ZERO.broadcast(part.splat(0.0));
        let mut centers = [Position {
            high: zero,
            low: zero,
        }; 2];
        let (mounts, mut has_still_end) = (pick(part, job.mounts, &members.items), false);
        for (end, center) in centers.iter_mut().enumerate() {
            let mobility = job.slots.mobility(part, &members.slots[end]);
            self.mobilities[end].store(part, mobility);
            if !space.is_plane() {
                self.lopsided |= part.block_bits(mobility.is_lopsided());
            }
            let body = job.motions_of(part, &members.bodies[end]);
            let [arm, basis] = part.gather_record(|lane| mounts[lane].0[end]);
            let arm = space.rotate(body.rotation, Vector::truncate(arm));
            // An end that cannot turn is taken to be at its anchor, since a long arm would round the gap.
            let may_turn = mobility.linear.above(0.0) | body.angular.length_squared().above(0.0);
            *center = body.position;
            if (!may_turn).any() {
                *center = Position::select(may_turn, *center, *center + arm);
                has_still_end = true;
            }
            self.arms[end].store_linear(part, arm.or_zero(may_turn));
            if space.is_plane() && layout.is_point() {
                continue;
            }
            self.bases[end].store_rotation(
                part,
                space.compose(body.rotation, Quaternion::from_array(basis)),
            );
        }
        if job.has_locks {
            let freedoms = self.freedoms.get_or_insert_default();
            for (lanes, slots) in freedoms.iter_mut().zip(&members.slots) {
                lanes.store(part, job.slots.freedom(part, slots));
            }
        } else {
            self.freedoms = None;
        }
        let remainder = match has_still_end {
            true => Vector::truncate(part.gather(|lane| job.remainders[joint(lane)])),
            false => zero,
        };
        self.gap
            .store_linear(part, (centers[1] - centers[0]) + remainder);
        let warm_starts = pick(part, job.warm_starts, &members.items);
        self.count.store(
            part,
            part.gather_float(|lane| warm_starts[lane].get().winding),
        );
        for (quad, rows) in self.rows[..layout.len].chunks_mut(4).enumerate() {
            let forces = part.gather(|lane| warm_starts[lane].get().rows[quad]);
            for (row, &force) in rows.iter_mut().zip(&forces) {
                row.impulse.store(part, force * job.parameters.warm_start);
                row.total.store(part, part.splat(0.0));
            }
        }
        if layout.is_point() {
            return;
        }
        let joints = pick(part, job.joints, &members.items);
        let reference = part.gather(|lane| joints[lane].parameters.reference);
        self.reference
            .store(part, Quaternion::from_array(reference));
        for (index, factors) in self.custom_factors.iter_mut().enumerate() {
            let fields = part.gather_record(|lane| joints[lane].parameters.factors[index]);
            for (lanes, &field) in factors
                .as_flattened_mut()
                .iter_mut()
                .zip(fields.as_flattened())
            {
                lanes.store(part, field);
            }
        }
        let most_stiffness =
            match layout.len == layout.locks || layout.role(layout.locks) == Role::Limit {
                true => part.splat(0.0),
                false => part.gather_float(|lane| most_stiffness(members, lane, job)),
            };
        for (index, terms) in self.terms.iter_mut().enumerate() {
            terms.most_stiffness.store(part, most_stiffness);
            let fields = part.gather_record(|lane| joints[lane].parameters.rows[index]);
            for (lanes, &field) in terms.fields.iter_mut().zip(fields.as_flattened()) {
                lanes.store(part, field);
            }
        }
    }

    #[inline(always)]
    fn is_lopsided<S: Simd>(&self, part: Part<S>) -> bool {
        !part.space().is_plane() && self.lopsided != 0
    }

    #[inline(always)]
    fn spin_map<S: Simd>(&self, part: Part<S>, end: usize) -> Option<Matrix<Wide<S>>> {
        let [x, y, z] = &self.spin_maps[end];
        match self.is_lopsided(part) {
            false => None,
            true => Some(Matrix::new(x.load(part), y.load(part), z.load(part))),
        }
    }

    /// One body's `velocity`, with its true spin.
    #[inline(always)]
    pub fn true_velocity<S: Simd>(
        &self,
        part: Part<S>,
        end: usize,
        mut velocity: Spatial<Wide<S>>,
    ) -> Spatial<Wide<S>> {
        if let Some(map) = self.spin_map(part, end) {
            velocity.angular = map * velocity.angular;
        }
        velocity
    }

    /// One body's mobility as it is turned now.
    #[inline(always)]
    pub fn true_mobility<S: Simd>(&self, part: Part<S>, end: usize) -> Mobility<Wide<S>> {
        let mut mobility = self.mobilities[end].load(part);
        if let Some(map) = self.spin_map(part, end) {
            mobility.angular = mobility.angular.in_axes(map.transpose());
        }
        mobility
    }

    /// The changes of velocity from `impulses` on the rows: the first body's is to be subtracted.
    #[inline(always)]
    pub fn responses<S: Simd>(
        &self,
        part: Part<S>,
        layout: &Layout,
        impulses: &[Wide<S>; MAX_ROWS],
    ) -> [Spatial<Wide<S>>; 2] {
        let Jacobian {
            linear,
            mut angular,
        } = self.combine(part, layout, impulses);
        for (end, torque) in angular.iter_mut().enumerate() {
            if let Some(map) = self.spin_map(part, end) {
                *torque = map.project(*torque);
            }
        }
        let mut linear = [linear; 2];
        if let Some([a, b]) = self.freedoms.as_deref() {
            linear = [linear[0].times(a.load(part)), linear[1].times(b.load(part))];
        }
        [
            self.mobilities[0]
                .load(part)
                .response(part.space(), linear[0], angular[0]),
            self.mobilities[1]
                .load(part)
                .response(part.space(), linear[1], angular[1]),
        ]
    }

    /// Jᵀλ.
    #[inline(always)]
    pub fn combine<S: Simd>(
        &self,
        part: Part<S>,
        layout: &Layout,
        impulses: &[Wide<S>; MAX_ROWS],
    ) -> Jacobian<Wide<S>> {
        let zero = Vector::uniform(part.splat(0.0));
        let (mut linear, mut angular) = (zero, [zero; 2]);
        if layout.pins() > 0 {
            let pull = part
                .space()
                .linear(Vector::new(impulses[0], impulses[1], impulses[2]));
            Jacobian { linear, angular } = Jacobian::along(pull, self.turned_arms(part));
        }
        for (index, row) in self.rows[..layout.len]
            .iter()
            .enumerate()
            .skip(layout.pins())
        {
            let impulse = impulses[index];
            if layout.measures[index].is_turn() {
                let torque = row.axis(part) * impulse;
                angular = [angular[0] + torque, angular[1] + torque];
            } else {
                let jacobian = row.jacobian(part);
                linear += jacobian.linear * impulse;
                angular[0] += jacobian.angular[0] * impulse;
                angular[1] += jacobian.angular[1] * impulse;
            }
        }
        let space = part.space();
        Jacobian {
            linear: space.linear(linear),
            angular: [space.angular(angular[0]), space.angular(angular[1])],
        }
    }

    #[inline(always)]
    pub fn warm_start<S: Simd>(
        &self,
        part: Part<S>,
        members: &Members,
        job: Job,
    ) -> [Spatial<Wide<S>>; 2] {
        if part.space().is_plane() {
            part.prefetch_next_fields(self, self.corrections[0].planar_fields());
            part.prefetch_next_fields(self, self.corrections[1].planar_fields());
        }
        let [a, b] = job.slots.velocities(part, &members.slots);
        [
            a.minus(self.corrections[0].load(part)),
            b.plus(self.corrections[1].load(part)),
        ]
    }

    /// Ends a substep.
    #[inline(always)]
    pub fn tally<S: Simd>(&mut self, part: Part<S>) {
        for row in &mut self.rows {
            row.total
                .store(part, row.total.load(part) + row.impulse.load(part));
        }
    }

    #[inline(always)]
    fn report_torn<S: Simd>(&self, part: Part<S>, members: &Members, layout: &Layout, job: Job) {
        let mut square = part.splat(0.0);
        for (index, row) in self.rows[..layout.locks].iter().enumerate() {
            if layout.measures[index].is_length() {
                square += row.value.load(part) * row.value.load(part);
            }
        }
        let lanes = part.block_bits(square.above(TORN_GAP * TORN_GAP));
        for lane in set_bits(lanes & ((1 << members.count) - 1)) {
            lock(&job.failures.torn).extend(members.bodies.map(|bodies| bodies[lane]));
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
        self.report_torn(part, members, layout, job);
        let load = self.combine(part, layout, &means);
        let turn = job.slots.turn(part, &members.slots[1]);
        let lever = part
            .space()
            .rotate(turn, self.arms[1].load_linear(part))
            .cross(load.linear);
        let count = if layout.has(Measure::Mesh) {
            &self.rows[0].value
        } else {
            &self.count
        };
        fields[0] = load.linear.extend(count.load(part));
        fields[1] = (load.angular[1] - lever).extend(zero);
        let sound = (size + count.load(part).abs()).below(f32::MAX);
        for field in fields.as_flattened_mut() {
            *field = field.or_zero(sound);
        }
        let warm_starts = pick(part, job.warm_starts, &members.items);
        part.scatter(
            fields,
            #[inline(always)]
            |lane, [Quad([x, y, z, winding]), torque, rows @ ..]| {
                if lane < members.count {
                    warm_starts[lane].set(WarmStart {
                        force: Vector::new(x, y, z),
                        torque: Vector::truncate(torque.0),
                        winding,
                        rows,
                    });
                }
            },
        );
    }
}
