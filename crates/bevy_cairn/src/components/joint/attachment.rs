//! What all joints have: two bodies, and a frame on each.

use bevy::ecs::entity::MapEntities;
use bevy::math::DQuat;
use bevy::prelude::*;
use cairn_solver::{BodyId, JointDef, JointFrame, JointKind};

use crate::hierarchy::mirror_rotation;
use crate::space::Space;

/// An anchor or a basis. One in world terms is made local when its joint first holds.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Place<T> {
    Local(T),
    World(T),
}

impl<T: Copy> Place<T> {
    fn value(self) -> T {
        let (Self::Local(value) | Self::World(value)) = self;
        value
    }

    fn is_local(self) -> bool {
        matches!(self, Self::Local(_))
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Frame {
    pub(crate) anchor: Place<Vec3>,
    pub(crate) basis: Place<Quat>,
}

impl Frame {
    const ORIGIN: Self = Self {
        anchor: Place::Local(Vec3::ZERO),
        basis: Place::Local(Quat::IDENTITY),
    };
}

/// A joint's body as the engine has it.
#[derive(Clone, Copy)]
pub(crate) struct JointEnd {
    pub body: BodyId,
    /// The body's scale in the world.
    pub scale: Vec3,
}

impl JointEnd {
    pub fn world(space: Space) -> Self {
        Self {
            body: BodyId::WORLD,
            scale: space.scale(),
        }
    }
}

#[derive(Reflect, MapEntities, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Attachment {
    /// `None` for the world.
    #[entities]
    pub(crate) body1: Option<Entity>,
    #[entities]
    pub(crate) body2: Entity,
    pub(crate) frames: [Frame; 2],
    pub(crate) collide: bool,
}

impl Attachment {
    pub(crate) const fn new(body1: Option<Entity>, body2: Entity) -> Self {
        Self {
            body1,
            body2,
            frames: [Frame::ORIGIN; 2],
            collide: false,
        }
    }

    pub fn bodies(&self) -> [Option<Entity>; 2] {
        [self.body1, Some(self.body2)]
    }

    pub fn is_local(&self) -> bool {
        (self.frames.iter()).all(|frame| frame.anchor.is_local() && frame.basis.is_local())
    }

    /// Fixes what was given in world terms to the bodies, as they lie now.
    pub fn make_local(
        &mut self,
        engine: &cairn_solver::World,
        ends: [JointEnd; 2],
        space: Space,
    ) -> Result<(), cairn_solver::Error> {
        for (frame, end) in self.frames.iter_mut().zip(ends) {
            let anchor = space.metres(frame.anchor.value());
            let local = engine.joint_frame(end.body, anchor, frame.basis.value())?;
            if !frame.anchor.is_local() {
                let is_flat = end.scale.cmpeq(Vec3::ZERO);
                let anchor = Vec3::select(is_flat, Vec3::ZERO, local.anchor / end.scale);
                frame.anchor = Place::Local(anchor);
            }
            if !frame.basis.is_local() {
                let basis = mirror_rotation(local.basis.as_dquat(), end.scale);
                frame.basis = Place::Local(basis.as_quat());
            }
        }
        Ok(())
    }

    /// The engine's joint, once the frames are local. `turn` takes the engine's axes to theirs.
    pub fn definition(&self, kind: JointKind, ends: [JointEnd; 2], turn: DQuat) -> JointDef {
        let [first, second] = [0, 1].map(|end| {
            let (frame, scale) = (self.frames[end], ends[end].scale);
            JointFrame {
                anchor: frame.anchor.value() * scale,
                basis: (mirror_rotation(frame.basis.value().as_dquat(), scale) * turn).as_quat(),
            }
        });
        let mut definition =
            JointDef::new(kind, ends[0].body, ends[1].body).with_frames(first, second);
        definition.collide = self.collide;
        definition
    }
}

/// What all joint components share.
pub(crate) trait Attached {
    fn attachment(&self) -> &Attachment;
    fn attachment_mut(&mut self) -> &mut Attachment;
}
