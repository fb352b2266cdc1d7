//! Joints. Each is a component that names two bodies, and may sit on any entity.

use bevy::{
    ecs::entity::MapEntities,
    math::{DQuat, DVec3},
    prelude::*,
};
use cairn_solver::{BodyId, JointDef, JointFrame, JointKind};

use crate::hierarchy::{mirror_axis, mirror_rotation};

/// What all joints have: two bodies, and a frame on each.
#[derive(Reflect, MapEntities, Clone, Debug, PartialEq)]
pub(crate) struct Attachment {
    #[entities]
    body1: Entity,
    #[entities]
    body2: Entity,
    frame1: Isometry3d,
    frame2: Isometry3d,
    collide: bool,
}

impl Attachment {
    const fn new(body1: Entity, body2: Entity) -> Self {
        Self {
            body1,
            body2,
            frame1: Isometry3d::IDENTITY,
            frame2: Isometry3d::IDENTITY,
            collide: false,
        }
    }

    /// The engine's joint. `turn` takes the engine's axes to those of the two frames.
    fn definition(&self, kind: JointKind, ends: [JointEnd; 2], turn: DQuat) -> JointDef {
        let on_body = |frame: Isometry3d, end: JointEnd| JointFrame {
            anchor: Vec3::from(frame.translation) * end.scale,
            basis: (mirror_rotation(frame.rotation.as_dquat(), end.scale) * turn).as_quat(),
        };
        let mut definition = JointDef::new(kind, ends[0].body, ends[1].body)
            .with_frames(on_body(self.frame1, ends[0]), on_body(self.frame2, ends[1]));
        definition.collide = self.collide;
        definition
    }
}

/// A joint's body as the engine has it.
#[derive(Clone, Copy)]
pub(crate) struct JointEnd {
    pub body: BodyId,
    /// The body's scale in the world.
    pub scale: Vec3,
}

/// A joint component, as the engine is told of it.
pub(crate) trait Joint {
    fn bodies(&self) -> [Entity; 2];
    fn definition(&self, ends: [JointEnd; 2]) -> Result<JointDef, String>;
}

/// Holds a point of one body to a point of another, and lets them turn freely: a ball and socket.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn hang(mut commands: Commands) {
///     let hook = commands.spawn(RigidBody::Static).id();
///     let below = Transform::from_xyz(0.0, -2.0, 0.0);
///     let lamp = commands.spawn((RigidBody::Dynamic, Collider::sphere(0.3), below)).id();
///     commands.spawn(SphericalJoint::new(hook, lamp).with_local_anchor2(Vec3::Y * 2.0));
/// }
/// ```
///
/// Like every joint, it waits until both entities are bodies, and is idle while either is gone.
/// Despawn it, or remove the component, to let go. An entity holds one joint.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct SphericalJoint {
    #[entities]
    attachment: Attachment,
}

impl SphericalJoint {
    /// Joins the bodies' origins, until anchors are given.
    pub const fn new(body1: Entity, body2: Entity) -> Self {
        let attachment = Attachment::new(body1, body2);
        Self { attachment }
    }

    fn kind_and_turn(&self, _scale: Vec3) -> Result<(JointKind, DQuat), String> {
        Ok((JointKind::ball(), DQuat::IDENTITY))
    }
}

/// Welds two bodies, so that the frame on one stays on the frame on the other.
///
/// It waits for its bodies as a [`SphericalJoint`] does.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct FixedJoint {
    #[entities]
    attachment: Attachment,
}

impl FixedJoint {
    /// Holds the bodies' origins and axes together, until anchors and bases are given.
    pub const fn new(body1: Entity, body2: Entity) -> Self {
        let attachment = Attachment::new(body1, body2);
        Self { attachment }
    }

    fn kind_and_turn(&self, _scale: Vec3) -> Result<(JointKind, DQuat), String> {
        Ok((JointKind::Fixed, DQuat::IDENTITY))
    }
}

/// A hinge: holds two anchors together, and lets the bodies turn about one axis.
///
/// Its angle is that of the second body about the axis, by the right-hand rule, and is zero where
/// the two bases coincide. It waits for its bodies as a [`SphericalJoint`] does.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct RevoluteJoint {
    #[entities]
    attachment: Attachment,
    hinge_axis: Vec3,
    angle_limits: Option<(f32, f32)>,
}

impl RevoluteJoint {
    /// Hinges the bodies at their origins, about z, with no limits.
    pub const fn new(body1: Entity, body2: Entity) -> Self {
        Self {
            attachment: Attachment::new(body1, body2),
            hinge_axis: Vec3::Z,
            angle_limits: None,
        }
    }

    /// Turns about this direction, in the axes of each body's basis.
    #[must_use]
    pub const fn with_hinge_axis(mut self, axis: Vec3) -> Self {
        self.hinge_axis = axis;
        self
    }

    /// Keeps the angle between `min` and `max`, in radians.
    #[must_use]
    pub const fn with_angle_limits(mut self, min: f32, max: f32) -> Self {
        self.angle_limits = Some((min, max));
        self
    }

    fn kind_and_turn(&self, scale: Vec3) -> Result<(JointKind, DQuat), String> {
        let kind = match self.angle_limits {
            Some((min, max)) => JointKind::limited_hinge(min, max),
            None => JointKind::hinge(),
        };
        let axis = self.hinge_axis;
        let Some(axis) = axis.as_dvec3().try_normalize() else {
            return Err(format!("the hinge axis must be a direction, but is {axis}"));
        };
        // The engine's hinges turn about x.
        let turn = DQuat::from_rotation_arc(DVec3::X, mirror_axis(axis, scale));
        Ok((kind, turn))
    }
}

/// Gives each joint the methods that concern its [`Attachment`].
macro_rules! impl_attachment {
    ($($joint:ty),*) => {$(
        impl $joint {
            /// The first body.
            pub const fn body1(&self) -> Entity {
                self.attachment.body1
            }

            /// The second body.
            pub const fn body2(&self) -> Entity {
                self.attachment.body2
            }

            /// Attaches at this point of the first body. Like a child's translation, it is in
            /// the body's own axes and takes the body's scale.
            #[must_use]
            pub fn with_local_anchor1(mut self, anchor: Vec3) -> Self {
                self.attachment.frame1.translation = anchor.into();
                self
            }

            /// Attaches at this point of the second body. Like a child's translation, it is in
            /// the body's own axes and takes the body's scale.
            #[must_use]
            pub fn with_local_anchor2(mut self, anchor: Vec3) -> Self {
                self.attachment.frame2.translation = anchor.into();
                self
            }

            /// Turns the joint's axes on the first body by this rotation from the body's own.
            #[must_use]
            pub fn with_local_basis1(mut self, basis: Quat) -> Self {
                self.attachment.frame1.rotation = basis;
                self
            }

            /// Turns the joint's axes on the second body by this rotation from the body's own.
            #[must_use]
            pub fn with_local_basis2(mut self, basis: Quat) -> Self {
                self.attachment.frame2.rotation = basis;
                self
            }

            /// Whether the two bodies collide with each other. By default they do not.
            #[must_use]
            pub fn with_collision(mut self, collide: bool) -> Self {
                self.attachment.collide = collide;
                self
            }
        }

        impl Joint for $joint {
            fn bodies(&self) -> [Entity; 2] {
                [self.body1(), self.body2()]
            }

            fn definition(&self, ends: [JointEnd; 2]) -> Result<JointDef, String> {
                let (kind, turn) = self.kind_and_turn(ends[0].scale)?;
                Ok(self.attachment.definition(kind, ends, turn))
            }
        }
    )*};
}

impl_attachment!(SphericalJoint, FixedJoint, RevoluteJoint);
