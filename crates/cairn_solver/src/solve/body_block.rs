//! Sixteen bodies through a step: load, then accelerate and move in each substep, then store.

use core::mem::offset_of;
use core::ops::Range;

use cairn_collision::bvh::Aabb;
use cairn_math::{
    LANES, Lanes, Mask, Matrix, Part, Quaternion, Real, Simd, Space, Symmetric, Vector, Wide,
    WideMask,
};

use super::drive::{Drive, DriveLanes};
use super::frozen_inertia::FrozenInertia;
use super::group::Job;
use super::slots::{BlockSlots, Mobility, Spatial, store_columns};
use super::spin::is_lopsided;
use crate::error::LARGEST;
use crate::graph::BodyLanes;
use crate::picks::pick;
use crate::position::Position;
use crate::state::body::{
    Bounds, FatBounds, Kinematics, Motion, Properties, Size, StoredProperties,
};
use crate::tuning::collision::SKIMMING;
use crate::tuning::iterative::NEGLIGIBLE_SPEED;
use crate::tuning::sleep_speed;

/// What the serial end of a step must act on, as a bit for each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BodyReport {
    pub new_bounds: u32,
    /// It left the path that its pairs were found for.
    pub deflected: u32,
    /// It kept to that path, but turned far.
    pub spinning: u32,
    /// It moved far for its thinnest part.
    pub skimming: u32,
    pub overflows: u32,
}

/// What each stage reads lies together, so that it can be fetched ahead.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(super) struct BodyBlock {
    shift: Spatial<Lanes>,
    /// The rotation since the step began.
    turn: Quaternion<Lanes>,
    inverse_moments: Vector<Lanes>,
    inverse_mass: Lanes,
    /// What the velocity would be without this substep's constraint impulses.
    free: Spatial<Lanes>,
    /// The principal axes in the world when the step began.
    axes: Quaternion<Lanes>,
    /// These two are set only for the lanes that are [reshaped](Self::reshaped).
    frozen: FrozenInertia,
    spin_map: [Vector<Lanes>; 3],
    /// The sum of the true angular velocity × substep. Set only if the job has gears.
    winding: Vector<Lanes>,
    /// Set only if the job has drives.
    drive: DriveLanes,
    /// For each lane, one more than the last round of bounces that struck it.
    pub struck_in: [u8; LANES],
}

impl BodyBlock {
    /// Starts to fetch the records of the bodies in `lanes`.
    #[inline(always)]
    pub fn prefetch_records<S: Simd>(part: Part<S>, lanes: Option<&BodyLanes>, job: Job) {
        if let Some(lanes) = lanes {
            part.prefetch_records(job.motions, |lane| lanes.bodies[lane] as usize);
            part.prefetch_records(job.properties, |lane| lanes.bodies[lane] as usize);
        }
    }

    /// Starts to fetch these `bytes` of the next block, or in the plane only these `fields`.
    #[inline(always)]
    fn prefetch_next<S: Simd>(&self, part: Part<S>, bytes: Range<usize>, fields: [&Lanes; 3]) {
        match part.space() {
            Space::Plane => part.prefetch_next_fields(self, fields),
            Space::Volume => part.prefetch_next(self, bytes),
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, part: Part<S>, lanes: &BodyLanes, at: BlockSlots, job: Job) {
        let (motions, properties) = (
            pick(part, job.motions, &lanes.bodies),
            pick(part, job.properties, &lanes.bodies),
        );
        let start = Motion::gather(part, |lane| motions[lane].get());
        let Properties {
            inverse_moments,
            inverse_mass,
            principal_axes,
            ..
        } = StoredProperties::gather(part, |lane| properties[lane]);
        let (space, axes) = (part.space(), start.rotation * principal_axes);
        let mut velocity = Spatial {
            linear: start.linear,
            angular: start.angular,
        };
        if !job.drives.is_empty() {
            self.drive
                .gather(part, |lane| job.drives[lanes.bodies[lane] as usize]);
            velocity = self.drive.load(part).unlocked(velocity);
        }
        let (still, unturned) = (
            Spatial::zero(inverse_mass),
            Quaternion::IDENTITY.broadcast(inverse_mass),
        );
        self.free.store(part, velocity);
        self.shift.store(part, still);
        self.turn.store_rotation(part, unturned);
        if !space.is_plane() {
            self.axes.store(part, axes);
        }
        self.inverse_moments.store(part, inverse_moments);
        self.inverse_mass.store(part, inverse_mass);
        job.slots.velocities.set_block(part, at, velocity);
        job.slots.shifts.set_block(part, at, still);
        self.publish_mobility(part, at, job);
        let unmapped = Matrix::IDENTITY.broadcast(inverse_mass);
        if self.is_any_reshaped(part, job) {
            let locks = self.locks(part, job);
            (self.frozen).freeze(part, axes, inverse_moments, locks.as_ref());
            self.set_spin_map(part, unmapped);
        }
        if job.has_joints {
            at.scatter(part, job.slots.turns, [unturned.to_array()]);
        }
        if job.has_joints && !space.is_plane() {
            job.slots.set_spin_map(part, at, unmapped);
        }
        if job.has_gears {
            self.wind(part, at, still.angular, job);
        }
    }

    #[inline(always)]
    fn wind<S: Simd>(&mut self, part: Part<S>, at: BlockSlots, winding: Vector<Wide<S>>, job: Job) {
        self.winding.store(part, winding);
        at.scatter(part, job.slots.windings, [winding.extend(winding.z)]);
    }

    #[inline(always)]
    fn locks<S: Simd>(&self, part: Part<S>, job: Job) -> Option<Drive<Wide<S>>> {
        match job.has_locks {
            true => Some(self.drive.load(part)),
            false => None,
        }
    }

    /// The lanes whose inertia in world axes changes as they turn. About one axis alone it cannot.
    #[inline(always)]
    fn reshaped<S: Simd>(&self, part: Part<S>, job: Job) -> WideMask<S> {
        let lopsided = is_lopsided(self.inverse_moments.load(part));
        match self.locks(part, job) {
            Some(locks) => lopsided & locks.freedom[1].length_squared().above(1.5),
            None => lopsided,
        }
    }

    #[inline(always)]
    fn is_any_reshaped<S: Simd>(&self, part: Part<S>, job: Job) -> bool {
        !part.space().is_plane() && self.reshaped(part, job).any()
    }

    #[inline(always)]
    fn set_spin_map<S: Simd>(&mut self, part: Part<S>, map: Matrix<Wide<S>>) {
        store_columns(&mut self.spin_map, part, map);
    }

    /// From the [solver's spin](super::frozen_inertia) to the true one, in lanes that are reshaped.
    #[inline(always)]
    fn spin_map<S: Simd>(&self, part: Part<S>) -> Matrix<Wide<S>> {
        let [x, y, z] = &self.spin_map;
        Matrix::new(x.load(part), y.load(part), z.load(part))
    }

    #[inline(always)]
    fn true_spin<S: Simd>(
        &self,
        part: Part<S>,
        spin: Vector<Wide<S>>,
        job: Job,
    ) -> Vector<Wide<S>> {
        let reshaped = self.reshaped(part, job);
        match self.is_any_reshaped(part, job) {
            true => Vector::select(reshaped, self.spin_map(part) * spin, spin),
            false => spin,
        }
    }

    /// One lane's inverse mass, inverse principal moments, and principal axes when the step began.
    pub fn inertia(&self, lane: usize) -> (f32, Vector, Matrix) {
        let inverses = self.inverse_moments.lane(lane);
        let axes = match is_lopsided(inverses) {
            true => self.axes.lane(lane).to_matrix(),
            false => Matrix::IDENTITY,
        };
        (self.inverse_mass.0[lane], inverses, axes)
    }

    /// One lane's free axes, for moving and for turning, if the job has locks.
    pub fn freedom(&self, lane: usize) -> [Vector; 2] {
        self.drive.lane(lane).freedom
    }

    /// Makes a change of one lane's velocity its own, so that it is not replayed.
    pub fn keep_change(&mut self, lane: usize, change: Spatial<f32>) {
        let Spatial { linear, angular } = &mut self.free;
        linear.set_lane(lane, linear.lane(lane) + change.linear);
        angular.set_lane(lane, angular.lane(lane) + change.angular);
    }

    #[inline(always)]
    fn publish_mobility<S: Simd>(&self, part: Part<S>, at: BlockSlots, job: Job) {
        let freedom = match job.has_locks {
            true => self.drive.load(part).freedom[0],
            false => Vector::uniform(part.splat(1.0)),
        };
        job.slots
            .set_mobility(part, at, self.mobility(part, job), freedom);
    }

    /// When the step began.
    #[inline(always)]
    fn mobility<S: Simd>(&self, part: Part<S>, job: Job) -> Mobility<Wide<S>> {
        let inverses = self.inverse_moments.load(part);
        let mut angular = Symmetric::new(inverses, Vector::uniform(part.splat(0.0)));
        if !part.space().is_plane() {
            let turned = Symmetric::from_principal(self.axes.load(part).to_matrix(), inverses);
            angular = Symmetric::select(is_lopsided(inverses), turned, angular);
        }
        if job.has_locks {
            angular = self.drive.load(part).constrain(part.space(), angular);
        }
        let linear = self.inverse_mass.load(part);
        Mobility { linear, angular }.within(part.space())
    }

    /// Adds the forces, and the last substep's constraint impulses again: a warm start that costs a
    /// pass over the bodies, not over the constraints.
    #[inline(always)]
    pub fn accelerate<S: Simd>(&mut self, part: Part<S>, at: BlockSlots, job: Job) {
        self.prefetch_next(
            part,
            offset_of!(Self, inverse_mass)..offset_of!(Self, axes),
            self.free.planar_fields(),
        );
        let velocity = job.slots.velocities.gather(part, at);
        let free = if job.drives.is_empty() {
            let inverse_mass = self.inverse_mass.load(part);
            let fall = job.parameters.gravity.scaled(job.parameters.substep);
            Spatial {
                linear: velocity.linear
                    + fall
                        .broadcast(inverse_mass)
                        .or_zero(inverse_mass.above(0.0)),
                angular: velocity.angular,
            }
        } else {
            let (mut drive, reshaped) = (self.drive.load(part), self.reshaped(part, job));
            if self.is_any_reshaped(part, job) {
                let twist = self.spin_map(part).project(drive.twist);
                drive.twist = Vector::select(reshaped, twist, drive.twist);
            }
            drive.apply(velocity, self.mobility(part, job).angular)
        };
        let replay = velocity.minus(self.free.load(part));
        self.free.store(part, free);
        job.slots.velocities.set_block(part, at, free.plus(replay));
    }

    /// A direct solve leaves a trace of motion on locked axes.
    #[inline(always)]
    fn velocity<S: Simd>(&self, part: Part<S>, at: BlockSlots, job: Job) -> Spatial<Wide<S>> {
        let velocity = job.slots.velocities.gather(part, at);
        match job.has_locks {
            true => self
                .drive
                .load(part)
                .unlocked(velocity)
                .within(part.space()),
            false => velocity,
        }
    }

    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, part: Part<S>, at: BlockSlots, job: Job) {
        self.prefetch_next(
            part,
            0..offset_of!(Self, inverse_mass),
            self.shift.planar_fields(),
        );
        let substep = job.parameters.substep;
        let mut velocity = self.velocity(part, at, job);
        let shift = self.shift.load(part).plus(Spatial {
            linear: velocity.linear.scaled(substep),
            angular: velocity.angular.scaled(substep),
        });
        self.shift.store(part, shift);
        job.slots.shifts.set_block(part, at, shift);

        let (before, spin) = (
            self.turn.load_rotation(part),
            self.true_spin(part, velocity.angular, job),
        );
        let step = Quaternion::from_rotation_vector(spin.scaled(substep));
        let mut turn = part.space().compose(step, before);
        let reshaped = self.reshaped(part, job);
        if self.is_any_reshaped(part, job) {
            part.prefetch_next(self, offset_of!(Self, free)..offset_of!(Self, winding));
            let (axes, locks) = (self.axes.load(part), self.locks(part, job));
            let tumbles = match &locks {
                Some(locks) => reshaped & locks.turns_freely(),
                None => reshaped,
            };
            let (step, change) =
                (self.frozen).tumble(part, before * axes, velocity.angular, substep);
            // An error of length would feed the next wobble, and grow severalfold in each substep.
            turn = Quaternion::select(tumbles, (step * before).normalize(), turn);
            // A negative zero would let the zero impulses of absent points show.
            let new_spin = velocity.angular + change + Spatial::zero(spin.x).angular;
            velocity.angular = Vector::select(tumbles, new_spin, velocity.angular);
            job.slots.velocities.set_block(part, at, velocity);
            let free = self.free.angular.load(part);
            (self.free.angular).store(part, Vector::select(tumbles, free + change, free));
            let turned = self.frozen.spin_map(part, turn * axes, locks.as_ref());
            let spin_map = Matrix::select(reshaped, turned, Matrix::IDENTITY.broadcast(spin.x));
            self.set_spin_map(part, spin_map);
            if job.has_joints {
                job.slots.set_spin_map(part, at, spin_map);
            }
        }
        self.turn.store_rotation(part, turn);
        if job.has_joints {
            at.scatter(part, job.slots.turns, [turn.to_array()]);
        }
        if job.has_gears {
            self.wind(
                part,
                at,
                self.winding.load(part) + spin.scaled(substep),
                job,
            );
        }
    }

    /// Writes the bodies back, and gives new bounds to those that left theirs.
    #[inline(always)]
    pub fn store<S: Simd>(
        &self,
        part: Part<S>,
        lanes: &BodyLanes,
        at: BlockSlots,
        job: Job,
        report: &mut BodyReport,
    ) {
        self.prefetch_next(
            part,
            0..offset_of!(Self, inverse_mass),
            self.shift.planar_fields(),
        );
        let body = |lane: usize| lanes.bodies[lane] as usize;
        if part.space().is_plane() {
            part.prefetch_records(job.starts, body);
            part.prefetch_records(job.bounds, body);
        }
        let dt = job.parameters.dt;
        let (motions, properties) = (
            pick(part, job.motions, &lanes.bodies),
            pick(part, job.properties, &lanes.bodies),
        );
        let start = Motion::gather(part, |lane| motions[lane].get());
        let Properties {
            shape, thickness, ..
        } = StoredProperties::gather(part, |lane| properties[lane]);
        let radii = pick(part, job.swing_radii, &lanes.bodies);
        let swing_radius = part.gather_float(|lane| radii[lane]);
        let size = Size {
            shape,
            swing_radius,
        };
        let (mut velocity, shift) = (self.velocity(part, at, job), self.shift.load(part));
        velocity.angular = self.true_spin(part, velocity.angular, job);
        let position = start.position + shift.linear;
        let space = part.space();
        let rotation = space
            .compose(self.turn.load_rotation(part), start.rotation)
            .normalize();

        // Being pushed out of an overlap moves a body without giving it speed.
        let radius = size.lever();
        let (speed, spin) = (space.length(velocity.linear), space.angle(velocity.angular));
        let pace = (space.length(shift.linear) + space.angle(shift.angular) * radius) * (0.5 / dt);
        let slow = (speed + spin * radius)
            .greater(pace)
            .less(sleep_speed(radius));

        // A body that overflows stops at its last pose, so that nothing else sees the overflow.
        let sound =
            (speed + spin + position.high.length() + rotation.dot(rotation)).below(4.0 * LARGEST);
        // Adding zero drops the sign of a zero, which a neighbouring lane's bounce can change.
        let velocity = velocity.plus(Spatial::zero(speed));
        let end = Kinematics {
            position: Position::select(sound, position, start.position),
            rotation: Quaternion::select(sound, rotation, start.rotation),
            linear: velocity
                .linear
                .or_zero(sound & speed.above(NEGLIGIBLE_SPEED)),
            angular: velocity
                .angular
                .or_zero(sound & spin.above(NEGLIGIBLE_SPEED)),
        }
        .within(space);
        let slow = part.block_bits(slow);
        let (starts, slow_times) = (
            pick(part, job.starts, &lanes.bodies),
            pick(part, job.slow_times, &lanes.bodies),
        );
        part.scatter(
            end.fields(),
            #[inline(always)]
            |lane, quads| {
                if lane < lanes.count {
                    starts[lane].set(motions[lane].replace(Motion(quads)));
                    let is_slow = f32::from(slow >> lane & 1 == 1);
                    slow_times[lane].update(|time| (time + dt) * is_slow);
                }
            },
        );

        let present = (1 << lanes.count) - 1;
        report.overflows |= part.block_bits(!sound) & present;
        let boxes = pick(part, job.bounds, &lanes.bodies);
        let FatBounds {
            aabb: bounds,
            traffic,
        } = Bounds::gather(part, |lane| boxes[lane].get());
        let thinnest = pick(part, job.least_thicknesses, &lanes.bodies);
        let thinnest = part.gather_float(|lane| thinnest[lane]);
        let [is_deflected, spins_fast, skims] =
            path_flags(&start, shift, [thickness, thinnest, swing_radius], dt);
        let ball = Aabb::around(Vector::ZERO.broadcast(radius), Vector::uniform(radius))
            .swept(shift.linear);
        let is_unforeseen = is_deflected | spins_fast & !bounds.contains(start.position, ball);
        report.deflected |= part.block_bits(sound & is_unforeseen) & present;
        report.spinning |= part.block_bits(sound & spins_fast & !is_unforeseen) & present;
        report.skimming |= part.block_bits(sound & skims & !is_unforeseen) & present;

        let reach = end.reach(size, dt);
        let escaped = part.block_bits(!bounds.contains(end.position, reach)) & present;
        if escaped != 0 {
            let aabb = end.fat_bounds(reach, size, traffic.above(0.5), dt);
            part.scatter(FatBounds { aabb, traffic }.fields(), |lane, quads| {
                if escaped >> lane & 1 == 1 {
                    boxes[lane].set(Bounds(quads));
                }
            });
        }
        report.new_bounds |= escaped;
    }
}

/// Whether a body may have passed through something that it had no contact with: by leaving its straight
/// path, and by turning. Last, whether its thinnest part may have: in those ways, or by skimming over a fold.
#[inline(always)]
fn path_flags<T: Real>(
    start: &Kinematics<T>,
    shift: Spatial<T>,
    [thickness, thinnest, swing_radius]: [T; 3],
    dt: f32,
) -> [T::Mask; 3] {
    let planned = start.linear.scaled(dt);
    let along = shift.linear.dot(planned) * planned.length_squared().inverse_or_zero();
    let aside = shift.linear - planned * along.positive_part().lesser(along.constant(1.0));
    // Each is the square of the thickness below which that motion counts.
    let (aside, swing, travel) = (
        aside.length_squared() * 4.0,
        (shift.angular * swing_radius).length_squared(),
        shift.linear.length_squared() * (1.0 / (SKIMMING * SKIMMING)),
    );
    let limit = thickness * thickness;
    [
        limit.less(aside),
        limit.less(swing),
        (thinnest * thinnest).less(aside.greater(swing).greater(travel)),
    ]
}
