//! The constructors and setters that every joint has, for its bodies and frames.

use bevy::prelude::*;

use super::attachment::{Attached, Attachment, Place};
use super::for_all_joints;

/// Gives each joint the methods that concern its [`Attachment`]. Each of the two types comes with what
/// makes it 3D.
macro_rules! impl_attachment {
    ($point:ty: $lift_point:expr, $turn:ty: $lift_turn:expr; $($joint:ty),*) => {$(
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
            pub fn with_anchor(self, anchor: $point) -> Self {
                self.with_anchor1(anchor).with_anchor2(anchor)
            }

            /// [`with_anchor`](Self::with_anchor) for the first body alone.
            #[must_use]
            pub fn with_anchor1(mut self, anchor: $point) -> Self {
                self.attachment.frames[0].anchor = Place::World($lift_point(anchor));
                self
            }

            /// [`with_anchor`](Self::with_anchor) for the second body alone.
            #[must_use]
            pub fn with_anchor2(mut self, anchor: $point) -> Self {
                self.attachment.frames[1].anchor = Place::World($lift_point(anchor));
                self
            }

            /// Turns the joint's axes on both bodies by this rotation from the world's, as they
            /// lie when the joint first holds. Its angles then start at zero.
            #[must_use]
            pub fn with_basis(mut self, basis: $turn) -> Self {
                for frame in &mut self.attachment.frames {
                    frame.basis = Place::World($lift_turn(basis));
                }
                self
            }

            /// Attaches at this point of the first body. Like a child's translation, it is in
            /// the body's own axes and takes the body's scale.
            #[must_use]
            pub fn with_local_anchor1(mut self, anchor: $point) -> Self {
                self.attachment.frames[0].anchor = Place::Local($lift_point(anchor));
                self
            }

            /// [`with_local_anchor1`](Self::with_local_anchor1) for the second body.
            #[must_use]
            pub fn with_local_anchor2(mut self, anchor: $point) -> Self {
                self.attachment.frames[1].anchor = Place::Local($lift_point(anchor));
                self
            }

            /// Turns the joint's axes on the first body by this rotation from the body's own.
            #[must_use]
            pub fn with_local_basis1(mut self, basis: $turn) -> Self {
                self.attachment.frames[0].basis = Place::Local($lift_turn(basis));
                self
            }

            /// Turns the joint's axes on the second body by this rotation from the body's own.
            #[must_use]
            pub fn with_local_basis2(mut self, basis: $turn) -> Self {
                self.attachment.frames[1].basis = Place::Local($lift_turn(basis));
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
#[cfg(feature = "2d")]
pub(crate) use impl_attachment;

macro_rules! impl_in_3d {
    ($($joint:ident),*) => {
        impl_attachment!(Vec3: Vec3::from, Quat: Quat::from; $(crate::$joint),*);
    };
}
for_all_joints!(impl_in_3d);
