//! 4D joints.

use bevy::prelude::*;
use cairn_4d::{BodyId, JointDef, JointFrame, JointKind};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Pose4d;
use crate::JointMotor;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Kind {
    Ball,
    Hinge,
    DoubleHinge,
    Fixed,
}

/// Joins two 4D bodies, or one to the world if the first is `None`. It may sit on any entity, and
/// waits while a body is missing.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::{four_d::*, prelude::*};
/// fn mount(commands: &mut Commands, wheel: Entity) {
///     let hub = Pose4d::from_xyzw(0.0, 2.0, 0.0, 0.0);
///     let axle = Joint4d::hinge(None, wheel).with_frames(hub, Pose4d::IDENTITY);
///     commands.spawn(axle.with_motor(JointMotor::velocity(3.0, 10.0)));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Component, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Joint4d {
    kind: Kind,
    #[entities]
    body1: Option<Entity>,
    #[entities]
    body2: Entity,
    /// Where it is on each body, in that body's axes. Turn the first to steer a wheel.
    pub frames: [Pose4d; 2],
    /// What drives its frames' xy and zw planes. That of a locked plane or a ball joint is ignored.
    pub motors: [Option<JointMotor>; 2],
    /// Whether the two bodies still collide with each other. False by default.
    pub collide: bool,
}

impl Joint4d {
    fn new(kind: Kind, body1: Option<Entity>, body2: Entity) -> Self {
        Self {
            kind,
            body1,
            body2,
            frames: [Pose4d::IDENTITY; 2],
            motors: [None; 2],
            collide: false,
        }
    }

    /// It turns in all six planes.
    pub fn ball(body1: impl Into<Option<Entity>>, body2: Entity) -> Self {
        Self::new(Kind::Ball, body1.into(), body2)
    }

    /// It turns only in its frames' xy plane.
    pub fn hinge(body1: impl Into<Option<Entity>>, body2: Entity) -> Self {
        Self::new(Kind::Hinge, body1.into(), body2)
    }

    /// It turns in its frames' xy and zw planes, independently.
    pub fn double_hinge(body1: impl Into<Option<Entity>>, body2: Entity) -> Self {
        Self::new(Kind::DoubleHinge, body1.into(), body2)
    }

    /// It does not turn.
    pub fn fixed(body1: impl Into<Option<Entity>>, body2: Entity) -> Self {
        Self::new(Kind::Fixed, body1.into(), body2)
    }

    /// Sets [`frames`](Self::frames).
    #[must_use]
    pub fn with_frames(self, first: Pose4d, second: Pose4d) -> Self {
        let frames = [first, second];
        Self { frames, ..self }
    }

    /// Sets the first of [`motors`](Self::motors), which drives the xy plane.
    #[must_use]
    pub fn with_motor(mut self, motor: JointMotor) -> Self {
        self.motors[0] = Some(motor);
        self
    }

    /// What it joins. The first is `None` for the world.
    pub fn bodies(&self) -> (Option<Entity>, Entity) {
        (self.body1, self.body2)
    }

    /// None while `id` does not know one of its bodies.
    pub(super) fn to_engine(&self, id: impl Fn(Entity) -> Option<BodyId>) -> Option<JointDef> {
        let motors = self
            .motors
            .map(|motor| motor.map(|motor| motor.to_engine(1.0)));
        let kind = match self.kind {
            Kind::Ball => JointKind::Ball,
            Kind::Hinge => JointKind::Hinge(motors[0]),
            Kind::DoubleHinge => JointKind::DoubleHinge(motors),
            Kind::Fixed => JointKind::Fixed,
        };
        let mut def = JointDef::new(
            kind,
            self.body1.map_or(Some(BodyId::WORLD), &id)?,
            id(self.body2)?,
        );
        def.frames = self
            .frames
            .map(|frame| JointFrame::new(frame.position, frame.rotation));
        def.collide = self.collide;
        Some(def)
    }
}

/// The saved form. Scenes that hold it must open in every later version.
#[derive(Serialize, Deserialize)]
struct SavedJoint {
    kind: Kind,
    body1: Option<u64>,
    body2: u64,
    frames: [Pose4d; 2],
    motors: [Option<JointMotor>; 2],
    collide: bool,
}

impl Serialize for Joint4d {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedJoint {
            kind: self.kind,
            body1: self.body1.map(Entity::to_bits),
            body2: self.body2.to_bits(),
            frames: self.frames,
            motors: self.motors,
            collide: self.collide,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Joint4d {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedJoint::deserialize(deserializer)?;
        let entity = |bits| {
            Entity::try_from_bits(bits)
                .ok_or_else(|| de::Error::custom(format!("{bits} is no entity")))
        };
        Ok(Self {
            kind: saved.kind,
            body1: saved.body1.map(entity).transpose()?,
            body2: entity(saved.body2)?,
            frames: saved.frames,
            motors: saved.motors,
            collide: saved.collide,
        })
    }
}
