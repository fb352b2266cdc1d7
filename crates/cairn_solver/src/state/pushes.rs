//! Forces and impulses that act once.

use core::ops::AddAssign;

use cairn_core::BodyKind;
use cairn_math::Vector;
use cairn_math::glam::Vec3;

use super::body::constrain;
use super::{Edit, State};
use crate::error::{Error, LARGEST, checked_vector};
use crate::tuning::features::MOST_LEANING;

/// A force and a torque about the centre of mass, or their impulses, in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

    pub(crate) fn load(self, center: Vector) -> Result<Load, Error> {
        let name = if self.is_impulse() {
            "an impulse"
        } else {
            "a force"
        };
        Ok(match self {
            Self::Force(force) | Self::Impulse(force) => {
                Load::at(checked_vector(name, force)?, Vector::ZERO)
            }
            Self::ForceAt(force, point) | Self::ImpulseAt(force, point) => Load::at(
                checked_vector(name, force)?,
                checked_vector("a push's point", point)? - center,
            ),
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
        self.note_edit(body, Edit::Pushed);
    }

    pub fn press(&mut self, body: u32, load: Load) {
        if self.bodies.kind(body) == BodyKind::Dynamic && load != Load::default() {
            self.pushes.push((self.bodies.id(body), load));
            self.wake_body(body);
        }
    }

    /// The share of a wheel's or a foot's `force` that a body takes.
    pub fn bearing_share(&self, body: u32, force: f32) -> f32 {
        MOST_LEANING / (force * self.bodies.inverse_mass(body)).max(MOST_LEANING)
    }

    /// Stands on a body.
    pub fn lean_on(&mut self, body: u32, force: Vector, point: Vector) {
        let force = force * self.bearing_share(body, force.length());
        self.press(
            body,
            Load::at(force, point - self.bodies.kinematics(body).position),
        );
    }
}
