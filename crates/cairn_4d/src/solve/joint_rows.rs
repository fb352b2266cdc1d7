//! A joint as rows: four that hold its anchors together, and one for each locked plane.
//!
//! The locks are solved together. A motor is solved against what they leave free, so that it does
//! not fight the anchor.

use cairn_common::{DriveLaw, Softness, sprung_share};
use cairn_math::four::{Bivector, Rotor, Vector4};
use cairn_math::{Quaternion, Real, Vector, atan2, wrap_angle};

use super::{Mobility, Twist, TwistRecord};
use crate::JointKind;
use crate::store::{Bodies, Joint};

const MAX_LOCKS: usize = 10;

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// For each body, what a unit impulse applies to it.
    pushes: [Twist; 2],
    /// For each body, the velocity that it then gains.
    responses: [Twist; 2],
}

impl Row {
    fn rate(&self, velocities: &[Twist; 2]) -> f32 {
        self.pushes[0].dot(velocities[0]) + self.pushes[1].dot(velocities[1])
    }

    fn apply(&self, velocities: &mut [Twist; 2], impulse: f32) {
        velocities[0] += self.responses[0] * impulse;
        velocities[1] += self.responses[1] * impulse;
    }
}

#[derive(Clone, Copy, Debug)]
struct MotorRow {
    /// With the locks' reactions in it.
    row: Row,
    /// The locks' impulses for each unit of its own.
    reactions: [f32; MAX_LOCKS],
    mass: f32,
    /// Its impulse is `push + share·(impulse + mass·(speed − rate))`, within ±`limit`.
    push: f32,
    share: f32,
    speed: f32,
    limit: f32,
    impulse: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct JointRows {
    bodies: [u32; 2],
    dynamic: [bool; 2],
    len: usize,
    locks: [Row; MAX_LOCKS],
    /// The plane of each lock after the first four.
    planes: [Bivector; 6],
    errors: [f32; MAX_LOCKS],
    /// The locks' own, without their reactions to the motors.
    impulses: [f32; MAX_LOCKS],
    /// L of the locks' inverse mass L·Lᵀ, with the inverses of its diagonal.
    factor: [[f64; MAX_LOCKS]; MAX_LOCKS],
    motors: [Option<MotorRow>; 2],
}

/// How a second frame is turned in a first: out of the xy and zw planes, and the angles in them.
///
/// It keeps both planes just when both its quaternions turn about z.
fn swing_and_turns(relative: Rotor) -> (Bivector, [f32; 2]) {
    let halves = [relative.left, relative.right];
    let swing = halves.map(|half| Vector::Z.cross(half.rotate(Vector::Z)));
    let [left, right] = halves.map(|half: Quaternion| atan2(half.z, half.w));
    (Bivector::from_halves(swing), [right + left, right - left])
}

impl JointRows {
    /// Sets up the rows for the present poses. `warmth` turns the joint's loads into impulses.
    pub fn load(&mut self, joint: &mut Joint, store: &Bodies, substep: f32, warmth: f32) {
        let (arms, bases) = joint.frames(store);
        let relative = bases[0].inverse() * bases[1];
        let (swing, turns) = swing_and_turns(relative);
        for (angle, turn) in joint.angles.iter_mut().zip(turns) {
            let whole_turns = if angle.is_finite() { *angle } else { 0.0 };
            *angle = whole_turns + wrap_angle(turn - whole_turns);
        }
        // Indices among a bivector's planes.
        let (locked, error) = match joint.def.kind {
            JointKind::Ball => (0..0, swing),
            JointKind::DoubleHinge(_) => (1..5, swing),
            JointKind::Hinge(_) => (
                1..6,
                Bivector {
                    zw: wrap_angle(turns[1]),
                    ..swing
                },
            ),
            JointKind::Fixed => (0..6, relative.to_plane_angles()),
        };

        (self.bodies, self.len) = (joint.bodies, 4 + locked.len());
        self.dynamic = self.bodies.map(|body| store.is_dynamic(body));
        let mobilities = self
            .bodies
            .map(|body| Mobility::from_record(store.mobilities[body as usize]));
        let row = |pushes: [Twist; 2]| Row {
            pushes,
            responses: [0, 1].map(|side| mobilities[side].response(pushes[side])),
        };
        let turning = |plane: Bivector| {
            row([-plane, plane].map(|angular| Twist {
                linear: Vector4::ZERO,
                angular,
            }))
        };
        let [first, second] = self.bodies.map(|body| store.motions[body as usize].center);
        let gap = (second - first) + (arms[1] - arms[0]);
        let gap = gap * sprung_share(gap.length());
        for (index, axis) in Vector4::AXES.into_iter().enumerate() {
            self.locks[index] = row([
                Twist::of_push(arms[0], -axis),
                Twist::of_push(arms[1], axis),
            ]);
            (self.errors[index], self.impulses[index]) =
                (gap.dot(axis), joint.load.linear.dot(axis) * warmth);
        }
        for (index, local) in (4..).zip(&Bivector::PLANES[locked]) {
            let plane = bases[0] * *local;
            (self.planes[index - 4], self.locks[index]) = (plane, turning(plane));
            (self.errors[index], self.impulses[index]) =
                (error.dot(*local), joint.load.angular.dot(plane) * warmth);
        }
        self.factorize();

        for (index, (drive, plane)) in joint
            .drives()
            .into_iter()
            .zip([Bivector::XY, Bivector::ZW])
            .enumerate()
        {
            self.motors[index] = drive.map(|drive| {
                let law = |mass| drive.law(joint.angles[index], mass, substep);
                self.motor_row(
                    turning(bases[0] * plane),
                    law,
                    joint.motor_torques[index] * warmth,
                )
            });
        }
    }

    fn motor_row(
        &mut self,
        mut row: Row,
        law: impl Fn(f32) -> DriveLaw<f32>,
        impulse: f32,
    ) -> MotorRow {
        let reactions = self.solve(|index| -self.locks[index].rate(&row.responses));
        for ((lock, own), reaction) in self.locks[..self.len]
            .iter()
            .zip(&mut self.impulses)
            .zip(reactions)
        {
            lock.apply(&mut row.responses, reaction);
            row.pushes[0] += lock.pushes[0] * reaction;
            row.pushes[1] += lock.pushes[1] * reaction;
            *own -= reaction * impulse;
        }
        let mass = row.rate(&row.responses).inverse_or_zero();
        let DriveLaw {
            push,
            weight,
            speed,
            limit,
            ..
        } = law(mass);
        let share = (1.0 + mass / weight).inverse_or_zero();
        MotorRow {
            row,
            reactions,
            mass,
            push: push * (1.0 - share),
            share,
            speed,
            limit,
            impulse,
        }
    }

    /// Cholesky's method. A row that cannot move is left out.
    fn factorize(&mut self) {
        for row in 0..self.len {
            for column in 0..=row {
                let element = f64::from(self.locks[row].rate(&self.locks[column].responses));
                let known: f64 = (0..column)
                    .map(|k| self.factor[row][k] * self.factor[column][k])
                    .sum();
                self.factor[row][column] = match element - known {
                    rest if column < row => rest * self.factor[column][column],
                    rest if rest > 1e-6 * element => 1.0 / rest.sqrt(),
                    _ => 0.0,
                };
            }
        }
    }

    /// The impulses that change the locks' rates by these amounts.
    fn solve(&self, change: impl Fn(usize) -> f32) -> [f32; MAX_LOCKS] {
        let mut values = [0.0; MAX_LOCKS];
        for row in 0..self.len {
            let known: f64 = (0..row).map(|k| self.factor[row][k] * values[k]).sum();
            values[row] = (f64::from(change(row)) - known) * self.factor[row][row];
        }
        for row in (0..self.len).rev() {
            let known: f64 = (row + 1..self.len)
                .map(|k| self.factor[k][row] * values[k])
                .sum();
            values[row] = (values[row] - known) * self.factor[row][row];
        }
        values.map(|value| value as f32)
    }

    fn read(&self, records: &[TwistRecord]) -> [Twist; 2] {
        self.bodies
            .map(|body| Twist::from_record(records[body as usize]))
    }

    fn write(&self, records: &mut [TwistRecord], velocities: [Twist; 2]) {
        for side in (0..2).filter(|&side| self.dynamic[side]) {
            records[self.bodies[side] as usize] = velocities[side].record();
        }
    }

    pub fn warm_start(&self, records: &mut [TwistRecord]) {
        let mut velocities = self.read(records);
        for (lock, impulse) in self.locks[..self.len].iter().zip(self.impulses) {
            lock.apply(&mut velocities, impulse);
        }
        for motor in self.motors.iter().flatten() {
            motor.row.apply(&mut velocities, motor.impulse);
        }
        self.write(records, velocities);
    }

    pub fn iterate(&mut self, records: &mut [TwistRecord], softness: Softness) {
        let mut velocities = self.read(records);
        for motor in self.motors.iter_mut().flatten() {
            let wanted = motor.impulse + motor.mass * (motor.speed - motor.row.rate(&velocities));
            let impulse = (motor.push + motor.share * wanted).clamped(-motor.limit, motor.limit);
            motor.row.apply(&mut velocities, impulse - motor.impulse);
            motor.impulse = impulse;
        }
        let changes = self.solve(|index| {
            -(self.locks[index].rate(&velocities) + softness.bias_rate * self.errors[index])
        });
        for ((lock, impulse), change) in self.locks[..self.len]
            .iter()
            .zip(&mut self.impulses)
            .zip(changes)
        {
            let new = (*impulse + change) * softness.scale;
            lock.apply(&mut velocities, new - *impulse);
            *impulse = new;
        }
        self.write(records, velocities);
    }

    pub fn store(&self, joint: &mut Joint, substep_rate: f32) {
        // An overflow must not outlive its step.
        let force =
            |impulse: f32| (impulse * substep_rate).or_zero((impulse * substep_rate).is_finite());
        let total = |index: usize| {
            let reactions = self
                .motors
                .iter()
                .flatten()
                .map(|motor| motor.reactions[index] * motor.impulse);
            force(self.impulses[index] + reactions.sum::<f32>())
        };
        joint.load = Twist {
            linear: Vector4::from_array([0, 1, 2, 3].map(total)),
            angular: (4..self.len).fold(Bivector::ZERO, |sum, index| {
                sum + self.planes[index - 4] * total(index)
            }),
        };
        joint.motor_torques = self
            .motors
            .map(|motor| motor.map_or(0.0, |motor| force(motor.impulse)));
    }
}
