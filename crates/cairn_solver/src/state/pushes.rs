//! Forces and impulses that act once.

use core::ops::AddAssign;

use cairn_common::BodyKind;
use cairn_math::Vector;
use cairn_math::glam::Vec3;
use serde::{Deserialize, Serialize};

use super::body::constrain;
use super::{Edit, State};
use crate::error::{Error, LARGEST, checked_vector};
use crate::position::{Origin, Position};

/// A force and a torque about the centre of mass, or their impulses, in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Load {
    pub force: Vector,
    pub torque: Vector,
}

impl Load {
    pub fn at(force: Vector, arm: Vector) -> Self {
        let torque = arm.cross(force);
        Self { force, torque }
    }

    pub fn turning(torque: Vector) -> Self {
        let force = Vector::ZERO;
        Self { force, torque }
    }
}

impl AddAssign for Load {
    fn add_assign(&mut self, other: Self) {
        self.force += other.force;
        self.torque += other.torque;
    }
}

/// What [`World::push`](crate::World::push) gives a body. Vectors and points are in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Push {
    /// In N at the centre of mass, through the next step.
    Force(Vec3),
    /// The same force, and the point that it acts at.
    ForceAt(Vec3, Vec3),
    /// In N·m, through the next step.
    Torque(Vec3),
    /// In N·s at the centre of mass, at once.
    Impulse(Vec3),
    /// The same impulse, and the point that it acts at.
    ImpulseAt(Vec3, Vec3),
    /// In N·m·s, at once.
    AngularImpulse(Vec3),
}

impl Push {
    /// Whether it changes the velocity at once.
    pub fn is_impulse(self) -> bool {
        matches!(
            self,
            Self::Impulse(_) | Self::ImpulseAt(..) | Self::AngularImpulse(_)
        )
    }

    pub(crate) fn load(self, center: Position, origin: Origin) -> Result<Load, Error> {
        let name = if self.is_impulse() {
            "an impulse"
        } else {
            "a force"
        };
        Ok(match self {
            Self::Force(force) | Self::Impulse(force) => {
                Load::at(checked_vector(name, force)?, Vector::ZERO)
            }
            Self::ForceAt(force, point) | Self::ImpulseAt(force, point) => {
                checked_vector("a push's point", point)?;
                let arm = Position::from(origin.locate(point)) - center;
                Load::at(checked_vector(name, force)?, arm)
            }
            Self::Torque(torque) => Load::turning(checked_vector("a torque", torque)?),
            Self::AngularImpulse(torque) => {
                Load::turning(checked_vector("an angular impulse", torque)?)
            }
        })
    }
}

impl State {
    pub fn strike(&mut self, body: u32, impulse: Load) {
        if self.bodies.kind(body) != BodyKind::Dynamic || impulse == Load::default() {
            return;
        }
        self.add_impulse(body, impulse);
        self.note_edit(body, Edit::Pushed);
    }

    /// An impulse at a `point` within a step of `dt`. A body that is awake goes on waiting for sleep.
    pub fn kick(&mut self, body: u32, impulse: Vector, point: Position, dt: f32) {
        if self.bodies.kind(body) != BodyKind::Dynamic {
            return;
        }
        if !self.bodies.activity(body).is_moving() {
            self.wake_body(body);
        }
        self.add_impulse(
            body,
            Load::at(impulse, point - self.bodies.kinematics(body).position),
        );
        self.follow_with_bounds(body, dt);
    }

    /// The speed of a body's `point` along a unit vector, for each N·s there.
    pub fn mobility_at(&self, body: u32, point: Position, way: Vector) -> f32 {
        if self.bodies.kind(body) != BodyKind::Dynamic {
            return 0.0;
        }
        let [moves, turns] = self.bodies.freedom(body);
        let lever = (point - self.bodies.kinematics(body).position).cross(way);
        way.dot(way.times(moves)) * self.bodies.inverse_mass(body)
            + lever.dot(constrain(self.bodies.inverse_inertia(body), turns) * lever)
    }

    fn add_impulse(&mut self, body: u32, impulse: Load) {
        let freedom = self.bodies.freedom(body);
        let inverse_inertia = constrain(self.bodies.inverse_inertia(body), freedom[1]);
        let kick = impulse.force.times(freedom[0]) * self.bodies.inverse_mass(body);
        let bounded = |speed: Vector| {
            speed
                .lesser(Vector::uniform(LARGEST))
                .greater(Vector::uniform(-LARGEST))
        };
        self.bodies.motions[body as usize].edit(|motion| {
            motion.linear = bounded(motion.linear + kick);
            motion.angular = bounded(motion.angular + inverse_inertia * impulse.torque);
        });
    }

    pub fn press(&mut self, body: u32, load: Load) {
        if self.bodies.kind(body) == BodyKind::Dynamic && load != Load::default() {
            self.hold(body, load);
            self.wake_body(body);
        }
    }

    /// A force through the next solve, which neither wakes a body nor keeps it awake.
    pub fn hold(&mut self, body: u32, load: Load) {
        self.pushes.push((self.bodies.id(body), load));
    }
}
