//! Sixteen manifolds as constraint rows, made once a step.
//!
//! A manifold's points share a normal, so the row of the point at (x, y) in its plane is
//! J₀ + x·J₁ + y·J₂: one push and two tilts. Friction adds two slides and a twist at the centre.
//! An iteration projects the bodies' velocities onto those six once, solves there, and applies one
//! impulse to each body. The plane has one tilt, one slide and no twist.

use core::mem::offset_of;

use cairn_collision::contact::{ABSENT, MAX_POINTS, most_points};
use cairn_math::{
    Lanes, Mask, Matrix, Part, Quad, Quaternion, Real, Simd, Space, Symmetric, Vector, Wide,
    each_part_in, set_bits,
};

use super::bounce::Bounce;
use super::contact_frame::{Frame, FrameLanes, GripLanes};
use super::contact_iteration::trusted_share;
use super::group::Job;
use super::resistance::Resistance;
use super::slots::{Mobility, Spatial};
use crate::graph::Members;
use crate::parallel::lock;
use crate::picks::pick;
use crate::state::contact::{ContactCache, Patch, Placement, Points, StoredManifold, Surface};
use crate::tuning::iterative::{CLOSED, SUNK};

#[derive(Clone, Debug, Default)]
pub(super) struct PointRow {
    pub x: Lanes,
    pub y: Lanes,
    pub separation: Lanes,
    pub mass: Lanes,
    pub impulse: Lanes,
}

/// The parts that the biased iteration reads come first, so that it streams half a block.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(super) struct ContactBlock {
    /// The rows of points past this many are not used. Any more would give the same results.
    pub len: usize,
    /// A bit for each lane whose `release` is not zero.
    pub uneven: u32,
    pub frame: FrameLanes,
    pub mobilities: [Mobility<Lanes>; 2],
    pub points: [PointRow; MAX_POINTS],
    /// The speed that a unit impulse at one point gives a later one, by [`coupling_index`].
    pub couplings: [Lanes; 6],

    pub friction: Lanes,
    /// The impulses of the two slides and the twist.
    pub grip: GripLanes,
    /// The inverse of the slides' 2×2 matrix, as xx, xy, yy.
    pub slide_mass: Vector<Lanes>,
    /// The inverse of that matrix's larger eigenvalue.
    pub least_slide_mass: Lanes,
    pub start_separations: [Lanes; MAX_POINTS],
    /// The slides and twist that a unit push and each unit tilt cause.
    pub drag: [GripLanes; 3],
    /// The slides that a unit twist causes, and the twist's mass.
    pub twist: Vector<Lanes>,
    /// Each point's distance from the centre: its lever against twisting.
    pub levers: [Lanes; MAX_POINTS],

    /// The slides' 2×2 matrix, as xx, xy, yy.
    pub slide_mobility: Vector<Lanes>,
    /// Of the thinnest part of either body. Set only if any lane may be anchored.
    pub thickness: Lanes,
    /// How much harder than rigid it lets go.
    pub release: Lanes,
    pub bounce: Bounce,
    pub resistance: Resistance,
    /// What the surfaces' own motion adds to the slides. Set only if some body needs it.
    pub belt: [Lanes; 2],
    /// The axes that each body may move along. Set only if the job has locks.
    pub freedoms: [Vector<Lanes>; 2],
    pub residual: Lanes,
}

#[inline(always)]
pub(super) const fn coupling_index(later: usize, earlier: usize) -> usize {
    later * (later - 1) / 2 + earlier
}

/// A rotation, in whichever form is quicker to apply in its space.
struct Turn<T>(Space, Quaternion<T>, Matrix<T>);

impl<T: Real> Turn<T> {
    #[inline(always)]
    fn apply(&self, vector: Vector<T>) -> Vector<T> {
        match self.0 {
            Space::Plane => self.0.rotate(self.1, vector),
            Space::Volume => self.2 * vector,
        }
    }
}

impl PointRow {
    /// (1, x, y): the point's share of the push and the tilts.
    #[inline(always)]
    pub fn weights<S: Simd>(&self, part: Part<S>) -> Vector<Wide<S>> {
        let weights = Vector::new(part.splat(1.0), self.x.load(part), self.y.load(part));
        part.space().linear(weights)
    }
}

impl ContactBlock {
    /// Starts to fetch what an iteration reads of the next block, if that is like this one.
    #[inline(always)]
    pub fn prefetch_next<S: Simd>(&self, part: Part<S>, len: usize, has_friction: bool) {
        if part.space().is_plane() {
            return self.prefetch_next_planar(part, len, has_friction);
        }
        let rows = offset_of!(Self, points) + len * size_of::<PointRow>();
        let [rows, friction] = match len {
            1 => [rows, offset_of!(Self, drag) + size_of::<Vector<Lanes>>()],
            2 => [rows, offset_of!(Self, bounce)],
            _ => [offset_of!(Self, friction), offset_of!(Self, bounce)],
        };
        part.prefetch_next(self, 0..rows);
        if has_friction {
            part.prefetch_next(self, offset_of!(Self, friction)..friction);
        }
        if self.uneven != 0 {
            part.prefetch_next(self, offset_of!(Self, thickness)..offset_of!(Self, bounce));
        }
    }

    /// The plane's fields lie scattered among the others.
    #[inline(always)]
    fn prefetch_next_planar<S: Simd>(&self, part: Part<S>, len: usize, has_friction: bool) {
        part.prefetch_next(self, 0..size_of::<Lanes>());
        part.prefetch_next_fields(self, self.frame.planar_fields());
        for mobility in &self.mobilities {
            part.prefetch_next_fields(self, mobility.planar_fields());
        }
        for (k, point) in self.points[..len].iter().enumerate() {
            part.prefetch_next_fields(
                self,
                [&point.x, &point.separation, &point.mass, &point.impulse],
            );
            if has_friction {
                part.prefetch_next_fields(self, [&self.start_separations[k], &self.drag[k].0.x]);
            }
        }
        part.prefetch_next_fields(self, [&self.couplings[0]]);
        if has_friction {
            part.prefetch_next_fields(self, [&self.friction, &self.grip.0.x, &self.slide_mass.x]);
        }
    }

    #[inline(always)]
    pub fn frame<S: Simd>(&self, part: Part<S>) -> Frame<Wide<S>> {
        self.frame.load(part)
    }

    /// These velocities, changed by `impulse` on the second body and its opposite on the first.
    #[inline(always)]
    pub fn pushed<S: Simd>(
        &self,
        part: Part<S>,
        [a, b]: [Spatial<Wide<S>>; 2],
        impulse: Spatial<Wide<S>>,
        job: Job,
    ) -> [Spatial<Wide<S>>; 2] {
        [
            a.minus(self.response(part, 0, impulse, job)),
            b.plus(self.response(part, 1, impulse, job)),
        ]
    }

    #[inline(always)]
    pub fn response<S: Simd>(
        &self,
        part: Part<S>,
        end: usize,
        impulse: Spatial<Wide<S>>,
        job: Job,
    ) -> Spatial<Wide<S>> {
        let torque = impulse.angular + self.frame.arm(part, end).cross(impulse.linear);
        let mut response =
            self.mobilities[end]
                .load(part)
                .response(part.space(), impulse.linear, torque);
        if job.has_locks {
            response.linear = response.linear.times(self.freedoms[end].load(part));
        }
        response
    }

    /// Starts to fetch what [`prepare`](Self::prepare) will read for `members`.
    #[inline(always)]
    pub fn prefetch_sources<S: Simd>(part: Part<S>, members: &Members, job: Job) {
        StoredManifold::prefetch(part, job.manifolds, |lane| members.items[lane] as usize);
        part.prefetch_records(job.caches, |lane| members.items[lane] as usize);
    }

    /// Sets `len`, and returns how many rows the stages of this job will read.
    #[inline(always)]
    pub fn count_points<S: Simd>(&mut self, part: Part<S>, members: &Members, job: Job) -> usize {
        if part.first() == 0 {
            let (mut has_second, mut has_later) = (false, false);
            for part in each_part_in(part.space(), part.simd(), members.count) {
                let manifolds = pick(part, job.manifolds, &members.items);
                let [_, b, c, d] =
                    StoredManifold::gather(part, |lane| manifolds[lane].get()).separations;
                has_second |= b.below(0.5 * ABSENT).any();
                has_later |= c.lesser(d).below(0.5 * ABSENT).any();
            }
            self.len = Points::new(has_second, has_later).rows();
        }
        match members.is_direct || job.parameters.has_bounces || job.parameters.has_resistance {
            true => most_points(job.parameters.space),
            false => self.len,
        }
    }

    #[inline(always)]
    pub fn prepare<S: Simd>(&mut self, part: Part<S>, members: &Members, len: usize, job: Job) {
        self.prefetch_next(part, len, true);
        let pair = |lane: usize| members.items[lane] as usize;
        let mut a = job.motions_of(part, &members.bodies[0]);
        let b = job.motions_of(part, &members.bodies[1]);
        if job.has_datums {
            a.position += Surface::gather_datum(part, |lane| job.surfaces[pair(lane)].get());
        }
        let manifolds = pick(part, job.manifolds, &members.items);
        let patch = StoredManifold::gather(part, |lane| manifolds[lane].get());
        let caches = pick(part, job.caches, &members.items);
        let then = ContactCache::gather(part, |lane| caches[lane]);
        let space = part.space();
        let now = Placement::within(space, &a, &b);
        let separations = patch.separations_at(space, now, then.placement);

        for end in 0..2 {
            self.mobilities[end].store(part, job.slots.mobility(part, &members.slots[end]));
        }
        if job.parameters.has_dominance {
            self.hold_dominant_ends(part, members, job);
        }
        let inverse_masses = [
            self.mobilities[0].linear.load(part),
            self.mobilities[1].linear.load(part),
        ];

        // What is solved directly does not sway, so it gets the true arms. See `RECYCLE_ANGLE`.
        let (bearing, offset) = match members.is_direct {
            true => (a.rotation, now.position),
            false => {
                let sways = inverse_masses[0].above(0.0);
                let steadied = match space {
                    Space::Plane => then.bearing,
                    Space::Volume => then.twisted_to(a.rotation, patch.normal),
                };
                (
                    Quaternion::select(sways, steadied, a.rotation),
                    then.placement.position,
                )
            }
        };
        let turn = Turn(space, bearing, bearing.to_matrix());
        let normal = turn.apply(patch.normal);
        let tangents = match space {
            Space::Plane => space.tangents(normal),
            Space::Volume => {
                let tangent = turn.apply(patch.normal.perpendicular());
                [tangent, normal.cross(tangent)]
            }
        };
        // Across a gap each arm ends on its own body, where it will be when they meet.
        let nearest = separations[0]
            .lesser(separations[1])
            .lesser(separations[2].lesser(separations[3]));
        let (center, half_gap) = (
            turn.apply(patch.center),
            normal * (nearest.positive_part() * 0.5),
        );
        let frame = Frame {
            space,
            normal,
            tangents,
            arms: [center - half_gap, center + half_gap - turn.apply(offset)],
        };
        self.frame.store(part, &frame);

        let mut warm_start = part.splat(job.parameters.warm_start);
        if !members.is_direct {
            let load = patch.forces[0] + patch.forces[1] + patch.forces[2] + patch.forces[3];
            let turn = space.angle(b.angular - a.angular) * job.parameters.dt;
            warm_start = warm_start * trusted_share(load * warm_start, inverse_masses, turn);
        }
        for (k, point) in self.points[..len].iter_mut().enumerate() {
            let (x, y) = (patch.x[k], patch.y[k]);
            point.x.store(part, x);
            point
                .separation
                .store(part, separations[k].lesser(part.splat(ABSENT)));
            point.impulse.store(part, patch.forces[k] * warm_start);
            self.start_separations[k].store(part, separations[k]);
            if !space.is_plane() {
                point.y.store(part, y);
                self.levers[k].store(part, (x * x + y * y).sqrt());
            }
        }
        let (slide, [x, y]) = (Vector::truncate(patch.grip), frame.tangents);
        let twist = patch.grip[3].or_zero(patch.has_several_points());
        let grip = Vector::new(space.dot(slide, x), slide.dot(y), twist);
        self.grip.store(part, grip * warm_start);
        self.friction.store(part, patch.friction);
        if members.may_be_anchored() {
            let of =
                |end: usize, lane: usize| job.least_thicknesses[members.bodies[end][lane] as usize];
            let [thickness, ..] = part.gather(|lane| Quad([of(0, lane).min(of(1, lane)); 4]));
            self.thickness.store(part, thickness);
        }
        self.prepare_masses(part, &frame, members, len, job);
    }

    /// To a contact, the end that dominates it is as immovable as a kinematic body.
    #[inline(always)]
    fn hold_dominant_ends<S: Simd>(&mut self, part: Part<S>, members: &Members, job: Job) {
        let shares = part.gather(|lane| {
            let [a, b] = [0, 1].map(|end| job.filters[members.bodies[end][lane] as usize]);
            Quad([!a.dominates(b), !b.dominates(a), false, false].map(f32::from))
        });
        for (lanes, share) in self.mobilities.iter_mut().zip(shares) {
            let Mobility { linear, angular } = lanes.load(part);
            let mobility = Mobility {
                linear: linear * share,
                angular: Symmetric::new(angular.diagonal() * share, angular.off_diagonal() * share),
            };
            lanes.store(part, mobility);
        }
    }

    /// Reads what plain materials do not have.
    #[inline(always)]
    pub fn prepare_finish<S: Simd>(&mut self, part: Part<S>, members: &Members, job: Job) {
        let [belt, torque] = part.gather_record(|lane| {
            let surface = job.surfaces[members.items[lane] as usize].get();
            [
                surface.belt.quad(surface.resistance[0]),
                surface.torque.quad(surface.resistance[1]),
            ]
        });
        let frame = self.frame(part);
        for (lanes, tangent) in self.belt.iter_mut().zip(frame.tangents) {
            lanes.store(part, Vector::truncate(belt).dot(tangent));
        }
        let impulse = Vector::truncate(torque).scaled(job.parameters.warm_start);
        self.resistance
            .prepare(part, [belt[3], torque[3]], frame.axes().project(impulse));
    }

    /// Applies the impulses carried over from the last step.
    #[inline(always)]
    pub fn warm_start<S: Simd>(
        &self,
        part: Part<S>,
        members: &Members,
        job: Job,
    ) -> [Spatial<Wide<S>>; 2] {
        self.prefetch_next(part, self.len, false);
        let mut press = Vector::uniform(part.splat(0.0));
        for point in &self.points[..self.len] {
            press += point.weights(part) * point.impulse.load(part);
        }
        let mut impulse = self.frame(part).impulse(press, Some(self.grip.load(part)));
        if job.parameters.has_resistance {
            impulse.angular += self.frame(part).axes() * self.resistance.impulse.load(part);
        }
        self.pushed(
            part,
            job.slots.velocities(part, &members.slots),
            impulse,
            job,
        )
    }

    /// Keeps the impulses, as forces, for the next step.
    #[inline(always)]
    pub fn store<S: Simd>(&self, part: Part<S>, members: &Members, job: Job) {
        if part.space().is_plane() {
            let ([x, y, ..], [first, second, ..]) = (self.frame.planar_fields(), &self.points);
            part.prefetch_next_fields(
                self,
                [x, y, &self.grip.0.x, &first.impulse, &second.impulse],
            );
        }
        let (rate, [x, y]) = (job.parameters.substep_rate, self.frame(part).tangents);
        let grip = self.grip.load(part).scaled(rate);
        let mut forces = [part.splat(0.0); MAX_POINTS];
        for (force, point) in forces.iter_mut().zip(&self.points[..self.len]) {
            *force = point.impulse.load(part) * rate;
        }
        let mut loads = Patch::load_fields(
            forces,
            part.space().linear(x * grip.x + y * grip.y).extend(grip.z),
        );
        let sound =
            (forces[0] + forces[1] + forces[2] + forces[3] + grip.dot(grip).sqrt()).below(f32::MAX);
        for load in loads.as_flattened_mut() {
            *load = load.or_zero(sound);
        }
        let manifolds = pick(part, job.manifolds, &members.items);
        part.scatter(
            loads,
            #[inline(always)]
            |lane, loads| {
                if lane < members.count {
                    StoredManifold::set_loads(&manifolds[lane], part.space(), loads);
                }
            },
        );
        if members.may_be_anchored() {
            self.report_sunk(part, members, job);
        }
        if job.parameters.has_resistance {
            self.store_resistance(part, members, sound, job);
        }
        if job.parameters.contact_events {
            self.store_meetings(part, members, job);
        }
    }

    #[inline(always)]
    fn report_sunk<S: Simd>(&self, part: Part<S>, members: &Members, job: Job) {
        let (depth, mut lanes) = (self.thickness.load(part) * -SUNK, 0);
        for point in &self.points[..self.len] {
            lanes |= part.block_bits(point.separation.load(part).less(depth));
        }
        let is_own = |slot: u32| (slot as usize) < job.slots.own;
        for lane in set_bits(lanes & ((1 << members.count) - 1)) {
            let [first, second] = members.slots.map(|slots| is_own(slots[lane]));
            if first != second {
                lock(&job.failures.sunk).push(members.bodies[usize::from(second)][lane]);
            }
        }
    }

    #[inline(always)]
    fn store_meetings<S: Simd>(&self, part: Part<S>, members: &Members, job: Job) {
        let mut met = if job.parameters.has_bounces {
            self.bounce.struck
        } else {
            0
        };
        for point in &self.points[..self.len] {
            met |= part.block_bits(
                point.separation.load(part).below(CLOSED) | point.impulse.load(part).above(0.0),
            );
        }
        let own = part.block_bits(part.splat(0.0).below(1.0)) & ((1 << members.count) - 1);
        for lane in set_bits(own) {
            job.meetings[members.items[lane] as usize].set(met >> lane & 1 == 1);
        }
    }
}
