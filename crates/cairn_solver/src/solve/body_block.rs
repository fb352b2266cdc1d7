//! Sixteen bodies through a step: load, then accelerate and move in each substep, then store.

use cairn_collision::bvh::Aabb;
use cairn_collision::contact::Primitive;
use cairn_math::{
    LANES, Lanes, Mask, Matrix, Part, Quaternion, Real, Simd, Symmetric, Vector, Wide,
};

use super::drive::DriveLanes;
use super::group::Job;
use super::slots::{BlockSlots, Mobility, Spatial};
use super::spin::{is_lopsided, tumble};
use crate::body::{Bounds, Kinematics, Motion};
use crate::error::LARGEST;
use crate::graph::BodyLanes;
use crate::tuning::sleep_speed;

/// A slower velocity, in m/s or rad/s, is zero. Subnormal numbers are slow on many CPUs.
const NEGLIGIBLE_SPEED: f32 = 1e-15;

/// What the serial end of a step must act on, as a bit for each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BodyReport {
    pub new_bounds: u32,
    /// It left the straight path that its contacts were found for, or turned far.
    pub strays: u32,
    pub overflows: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BodyBlock {
    /// What the velocity would be without this substep's constraint impulses.
    free: Spatial<Lanes>,
    shift: Spatial<Lanes>,
    /// The rotation since the step began.
    turn: Quaternion<Lanes>,
    /// The principal axes in the world when the step began.
    axes: Quaternion<Lanes>,
    inverse_moments: Vector<Lanes>,
    inverse_mass: Lanes,
    /// For each lane, one more than the last round of bounces that struck it.
    pub struck_in: [u8; LANES],
    /// Set only if the job has drives.
    drive: DriveLanes,
}

impl BodyBlock {
    /// Starts to fetch the records of the bodies in `lanes`.
    #[inline(always)]
    pub fn prefetch_records<S: Simd>(part: Part<S>, lanes: Option<&BodyLanes>, job: Job) {
        if let Some(lanes) = lanes {
            part.prefetch_records(job.motions, |lane| lanes.bodies[lane] as usize);
            part.prefetch_records(job.builds, |lane| lanes.bodies[lane] as usize);
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, part: Part<S>, lanes: &BodyLanes, at: BlockSlots, job: Job) {
        let start = Motion::gather(part, |lane| job.motions[lanes.bodies[lane] as usize].get());
        let [inverses, principal] = part.gather_record(|lane| {
            let build = &job.builds[lanes.bodies[lane] as usize];
            [build.inverse_mass, build.principal_axes]
        });
        let axes = start.rotation * Quaternion::from_array(principal);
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
            Spatial::zero(inverses[3]),
            Quaternion::IDENTITY.broadcast(inverses[3]),
        );
        self.free.store(part, velocity);
        self.shift.store(part, still);
        self.turn.store(part, unturned);
        self.axes.store(part, axes);
        self.inverse_moments.store(part, Vector::truncate(inverses));
        self.inverse_mass.store(part, inverses[3]);
        at.write(job.slots.velocities, part, velocity);
        at.write(job.slots.shifts, part, still);
        self.publish_mobility(part, at, axes, job);
        if job.has_joints {
            job.slots.set_turn(part, at, unturned);
        }
    }

    /// One lane's inverse mass, inverse principal moments, and present principal axes.
    pub fn inertia(&self, lane: usize) -> (f32, Vector, Matrix) {
        let inverses = self.inverse_moments.lane(lane);
        let axes = match is_lopsided(inverses) {
            true => (self.turn.lane(lane) * self.axes.lane(lane)).to_matrix(),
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
    fn publish_mobility<S: Simd>(
        &self,
        part: Part<S>,
        at: BlockSlots,
        axes: Quaternion<Wide<S>>,
        job: Job,
    ) {
        let freedom = match job.has_locks {
            true => self.drive.load(part).freedom[0],
            false => Vector::uniform(part.splat(1.0)),
        };
        job.slots
            .set_mobility(part, at, self.mobility(part, axes, job), freedom);
    }

    /// With equal moments it must not depend on `axes`, since it is then not always renewed.
    #[inline(always)]
    fn mobility<S: Simd>(
        &self,
        part: Part<S>,
        axes: Quaternion<Wide<S>>,
        job: Job,
    ) -> Mobility<Wide<S>> {
        let inverses = self.inverse_moments.load(part);
        let turned = Symmetric::from_principal(axes.to_matrix(), inverses);
        let round = Symmetric::new(inverses, Vector::uniform(part.splat(0.0)));
        let mut angular = Symmetric::select(is_lopsided(inverses), turned, round);
        if job.has_locks {
            angular = self.drive.load(part).constrain(angular);
        }
        let linear = self.inverse_mass.load(part);
        Mobility { linear, angular }
    }

    /// Adds the forces, and the last substep's constraint impulses again: a warm start that costs a
    /// pass over the bodies, not over the constraints.
    #[inline(always)]
    pub fn accelerate<S: Simd>(&mut self, part: Part<S>, at: BlockSlots, job: Job) {
        let velocity = job.slots.velocity(part, at);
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
            let axes = self.turn.load(part) * self.axes.load(part);
            (self.drive.load(part)).apply(velocity, self.mobility(part, axes, job).angular)
        };
        let replay = velocity.minus(self.free.load(part));
        self.free.store(part, free);
        at.write(job.slots.velocities, part, free.plus(replay));
    }

    /// A direct solve leaves a trace of motion on locked axes.
    #[inline(always)]
    fn velocity<S: Simd>(&self, part: Part<S>, at: BlockSlots, job: Job) -> Spatial<Wide<S>> {
        let velocity = job.slots.velocity(part, at);
        match job.has_locks {
            true => self.drive.load(part).unlocked(velocity),
            false => velocity,
        }
    }

    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, part: Part<S>, at: BlockSlots, job: Job) {
        let substep = job.parameters.substep;
        let mut velocity = self.velocity(part, at, job);
        let shift = self.shift.load(part).plus(Spatial {
            linear: velocity.linear.scaled(substep),
            angular: velocity.angular.scaled(substep),
        });
        self.shift.store(part, shift);
        at.write(job.slots.shifts, part, shift);

        let before = self.turn.load(part);
        let mut turn = Quaternion::from_rotation_vector(velocity.angular.scaled(substep)) * before;
        let inverses = self.inverse_moments.load(part);
        let mut lopsided = is_lopsided(inverses);
        if job.has_locks {
            lopsided = lopsided & self.drive.load(part).turns_freely();
        }
        if lopsided.any() {
            let (axes, spin) = (self.axes.load(part), velocity.angular);
            let (step, new_spin) = tumble(before * axes, inverses, spin, substep);
            turn = Quaternion::select(lopsided, step * before, turn);
            // A negative zero would let the zero impulses of absent points show.
            let new_spin = new_spin + Spatial::zero(spin.x).angular;
            velocity.angular = Vector::select(lopsided, new_spin, spin);
            at.write(job.slots.velocities, part, velocity);
            let free = self.free.angular.load(part);
            self.free.angular.store(
                part,
                Vector::select(lopsided, free + (new_spin - spin), free),
            );
            if job.has_joints {
                self.publish_mobility(part, at, turn * axes, job);
            }
        }
        self.turn.store(part, turn);
        if job.has_joints {
            job.slots.set_turn(part, at, turn);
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
        let body = |lane: usize| lanes.bodies[lane] as usize;
        let dt = job.parameters.dt;
        let start = Motion::gather(part, |lane| job.motions[body(lane)].get());
        let [shape, material] = part.gather_record(|lane| {
            let build = &job.builds[body(lane)];
            [build.shape, build.material]
        });
        let shape = Primitive::from_array(shape);
        let (velocity, shift) = (self.velocity(part, at, job), self.shift.load(part));
        let position = start.position + shift.linear;
        let rotation = (self.turn.load(part) * start.rotation).normalize();

        // Being pushed out of an overlap moves a body without giving it speed.
        let radius = start.swing_radius + shape.radius;
        let radius = Wide::select(radius.above(0.0), radius, part.splat(1.0));
        let (speed, spin) = (velocity.linear.length(), velocity.angular.length());
        let pace = (shift.linear.length() + shift.angular.length() * radius) * (0.5 / dt);
        let slow = (speed + spin * radius)
            .greater(pace)
            .less(sleep_speed(radius));

        // A body that overflows stops at its last pose, so that nothing else sees the overflow.
        let sound =
            (speed + spin + position.length() + rotation.dot(rotation)).below(4.0 * LARGEST);
        // Adding zero drops the sign of a zero, which a neighbouring lane's bounce can change.
        let velocity = velocity.plus(Spatial::zero(speed));
        let end = Kinematics {
            position: Vector::select(sound, position, start.position),
            rotation: Quaternion::select(sound, rotation, start.rotation),
            linear: velocity
                .linear
                .or_zero(sound & speed.above(NEGLIGIBLE_SPEED)),
            angular: velocity
                .angular
                .or_zero(sound & spin.above(NEGLIGIBLE_SPEED)),
            swing_radius: start.swing_radius,
            slow_time: (start.slow_time + dt).or_zero(slow),
        };
        part.scatter(end.fields(), |lane, quads| {
            if lane < lanes.count {
                job.starts[body(lane)].set(job.motions[body(lane)].replace(Motion(quads)));
            }
        });

        let present = (1 << lanes.count) - 1;
        report.overflows |= part.block_bits(!sound) & present;
        report.strays |=
            part.block_bits(sound & has_strayed(&start, shift, material[3], dt)) & present;

        let [min, max] = part.gather_record(|lane| job.bounds[body(lane)].get().0);
        let (min, max) = (Vector::truncate(min), Vector::truncate(max));
        let reach = end.reach(shape, dt);
        let escaped = part.block_bits(!Aabb { min, max }.contains(reach)) & present;
        if escaped != 0 {
            let (roomy, zero) = (end.roomy(reach, shape, dt), part.splat(0.0));
            part.scatter(
                [roomy.min.extend(zero), roomy.max.extend(zero)],
                |lane, quads| {
                    if escaped >> lane & 1 == 1 {
                        job.bounds[body(lane)].set(Bounds(quads));
                    }
                },
            );
        }
        report.new_bounds |= escaped;
    }
}

/// Whether a body may have passed through something that it had no contact with.
#[inline(always)]
fn has_strayed<T: Real>(
    start: &Kinematics<T>,
    shift: Spatial<T>,
    thickness: T,
    dt: f32,
) -> T::Mask {
    let planned = start.linear.scaled(dt);
    let along = shift.linear.dot(planned) * planned.length_squared().inverse_or_zero();
    let aside = shift.linear - planned * along.positive_part().lesser(along.constant(1.0));
    let (limit, swing) = (thickness * thickness, shift.angular * start.swing_radius);
    (limit * 0.25).less(aside.length_squared()) | limit.less(swing.length_squared())
}
