//! What all joints have: two bodies, and a frame on each.

use bevy::{ecs::entity::MapEntities, math::DQuat, prelude::*};
use cairn_solver::{BodyId, JointDef, JointFrame, JointKind};

use super::{Attached, for_all_joints};
use crate::{hierarchy::mirror_rotation, prelude::*};

/// An anchor or a basis. One in world terms is made local when its joint first holds.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
enum Place<T> {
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
struct Frame {
    anchor: Place<Vec3>,
    basis: Place<Quat>,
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
    pub const WORLD: Self = Self {
        body: BodyId::WORLD,
        scale: Vec3::ONE,
    };
}

#[derive(Reflect, MapEntities, Clone, Debug, PartialEq)]
pub(crate) struct Attachment {
    /// `None` for the world.
    #[entities]
    body1: Option<Entity>,
    #[entities]
    body2: Entity,
    frames: [Frame; 2],
    collide: bool,
}

impl Attachment {
    const fn new(body1: Option<Entity>, body2: Entity) -> Self {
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
    ) -> Result<(), cairn_solver::Error> {
        for (frame, end) in self.frames.iter_mut().zip(ends) {
            let local = engine.joint_frame(end.body, frame.anchor.value(), frame.basis.value())?;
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

/// Gives each joint the methods that concern its [`Attachment`].
macro_rules! impl_attachment {
    ($($joint:ty),*) => {$(
        impl $joint {
            /// Joins two bodies, at their origins until anchors are given.
            pub const fn new(body1: Entity, body2: Entity) -> Self {
                Self::from_attachment(Attachment::new(Some(body1), body2))
            }

            /// Joins a body to the world, which stands in for a first body at the origin.
            pub const fn to_world(body2: Entity) -> Self {
                Self::from_attachment(Attachment::new(None, body2))
            }

            /// The first body, or `None` for the world.
            pub const fn body1(&self) -> Option<Entity> {
                self.attachment.body1
            }

            /// The second body.
            pub const fn body2(&self) -> Entity {
                self.attachment.body2
            }

            /// Attaches both bodies at this point of the world, as they lie when the joint first
            /// holds. From then on the anchors are local.
            #[must_use]
            pub fn with_anchor(self, anchor: Vec3) -> Self {
                self.with_anchor1(anchor).with_anchor2(anchor)
            }

            /// [`with_anchor`](Self::with_anchor) for the first body alone.
            #[must_use]
            pub fn with_anchor1(mut self, anchor: Vec3) -> Self {
                self.attachment.frames[0].anchor = Place::World(anchor);
                self
            }

            /// [`with_anchor`](Self::with_anchor) for the second body alone.
            #[must_use]
            pub fn with_anchor2(mut self, anchor: Vec3) -> Self {
                self.attachment.frames[1].anchor = Place::World(anchor);
                self
            }

            /// Turns the joint's axes on both bodies by this rotation from the world's, as they
            /// lie when the joint first holds. Its angles then start at zero.
            #[must_use]
            pub fn with_basis(mut self, basis: Quat) -> Self {
                for frame in &mut self.attachment.frames {
                    frame.basis = Place::World(basis);
                }
                self
            }

            /// Attaches at this point of the first body. Like a child's translation, it is in
            /// the body's own axes and takes the body's scale.
            #[must_use]
            pub fn with_local_anchor1(mut self, anchor: Vec3) -> Self {
                self.attachment.frames[0].anchor = Place::Local(anchor);
                self
            }

            /// [`with_local_anchor1`](Self::with_local_anchor1) for the second body.
            #[must_use]
            pub fn with_local_anchor2(mut self, anchor: Vec3) -> Self {
                self.attachment.frames[1].anchor = Place::Local(anchor);
                self
            }

            /// Turns the joint's axes on the first body by this rotation from the body's own.
            #[must_use]
            pub fn with_local_basis1(mut self, basis: Quat) -> Self {
                self.attachment.frames[0].basis = Place::Local(basis);
                self
            }

            /// Turns the joint's axes on the second body by this rotation from the body's own.
            #[must_use]
            pub fn with_local_basis2(mut self, basis: Quat) -> Self {
                self.attachment.frames[1].basis = Place::Local(basis);
                self
            }

            /// Whether the two bodies collide with each other. By default they do not.
            #[must_use]
            pub fn with_collision(mut self, collide: bool) -> Self {
                self.attachment.collide = collide;
                self
            }
        }

        impl Attached for $joint {
            fn attachment(&self) -> &Attachment {
                &self.attachment
            }

            fn attachment_mut(&mut self) -> &mut Attachment {
                &mut self.attachment
            }
        }
    )*};
}

for_all_joints!(impl_attachment);
