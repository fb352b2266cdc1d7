//! What all joints have: two bodies, and a frame on each.

use bevy::ecs::entity::MapEntities;
use bevy::math::{DQuat, DVec3};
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
    /// As the first, on the world, from an origin that has moved since.
    PinnedLocal(T, DVec3),
    /// As the second, likewise.
    PinnedWorld(T, DVec3),
}

impl<T: Copy> Place<T> {
    fn value(self) -> T {
        let (Self::Local(value)
        | Self::World(value)
        | Self::PinnedLocal(value, _)
        | Self::PinnedWorld(value, _)) = self;
        value
    }

    fn is_local(self) -> bool {
        matches!(self, Self::Local(_) | Self::PinnedLocal(..))
    }

    /// What it is measured from, unless that is the present origin or a body.
    fn pin(self) -> Option<DVec3> {
        match self {
            Self::PinnedLocal(_, origin) | Self::PinnedWorld(_, origin) => Some(origin),
            Self::Local(_) | Self::World(_) => None,
        }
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

    /// Whether an anchor is measured from the present origin.
    pub fn is_from_origin(&self) -> bool {
        let mut pinned = self.clone();
        pinned.pin(DVec3::ZERO);
        pinned != *self
    }

    /// Keeps such anchors where they are, once the origin has left `origin`.
    pub fn pin(&mut self, origin: DVec3) {
        let bodies = self.bodies();
        for (frame, body) in self.frames.iter_mut().zip(bodies) {
            frame.anchor = match (frame.anchor, body) {
                (Place::Local(anchor), None) => Place::PinnedLocal(anchor, origin),
                (Place::World(anchor), _) => Place::PinnedWorld(anchor, origin),
                (other, _) => other,
            };
        }
    }

    /// Fixes what was given in world terms to the bodies, as they lie now.
    pub fn make_local(
        &mut self,
        engine: &mut cairn_solver::World,
        ends: [JointEnd; 2],
        space: Space,
    ) -> Result<(), cairn_solver::Error> {
        for (frame, end) in self.frames.iter_mut().zip(ends) {
            let anchor = space.metres(frame.anchor.value());
            let (pin, present) = (frame.anchor.pin(), engine.origin());
            // So that it comes out as it would have, had the origin stayed.
            if let Some(origin) = pin {
                engine.set_origin(space.exact_metres(origin))?;
            }
            let local = engine.joint_frame(end.body, anchor, frame.basis.value());
            if pin.is_some() {
                engine.set_origin(present)?;
            }
            let local = local?;
            if !frame.anchor.is_local() {
                let is_flat = end.scale.cmpeq(Vec3::ZERO);
                let anchor = Vec3::select(is_flat, Vec3::ZERO, local.anchor / end.scale);
                frame.anchor = match pin.filter(|_| end.body == BodyId::WORLD) {
                    Some(origin) => Place::PinnedLocal(anchor, origin),
                    None => Place::Local(anchor),
                };
            }
            if !frame.basis.is_local() {
                let basis = mirror_rotation(local.basis.as_dquat(), end.scale);
                frame.basis = Place::Local(basis.as_quat());
            }
        }
        Ok(())
    }

    /// The engine's joint, once the frames are local. `turn` takes the engine's axes to theirs.
    pub fn definition(
        &self,
        kind: JointKind,
        ends: [JointEnd; 2],
        turn: DQuat,
        space: Space,
    ) -> JointDef {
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
        if self.body1.is_none() {
            let origin = self.frames[0].anchor.pin().unwrap_or(space.origin);
            definition.exact_anchor = Some(space.exact_metres(origin) + first.anchor.as_dvec3());
        }
        definition
    }
}

/// What all joint components share.
pub(crate) trait Attached {
    fn attachment(&self) -> &Attachment;
    fn attachment_mut(&mut self) -> &mut Attachment;
}
