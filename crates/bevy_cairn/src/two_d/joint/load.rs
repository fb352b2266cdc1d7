//! What a joint carries, and its breaking.

use bevy::prelude::*;

use crate::face::Lower;
use crate::space::Space;
use crate::two_d::vectors::lower;

/// Add this to a joint to have its load written here after each step.
///
/// The load is the mean over the step, with limits and motors included. It is zero while the joint
/// is idle or broken.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "JointForces2d"]
pub struct JointForces {
    force: Vec2,
    torque: f32,
}

impl JointForces {
    /// No load yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// On the second body, in world axes, in kg·units/s².
    pub const fn force(&self) -> Vec2 {
        self.force
    }

    /// On the second body about its anchor, counter-clockwise, in kg·units²/s².
    pub const fn torque(&self) -> f32 {
        self.torque
    }
}

impl Lower for JointForces {
    type Lifted = crate::JointForces;

    fn lower(load: Self::Lifted, space: Space) -> Self {
        Self {
            force: lower(load.force(), space),
            torque: space.square_units(load.torque().z),
        }
    }
}

/// A joint carried more than its [`JointStrength`](crate::JointStrength). It is both a message and an
/// event for observers, and is sent once for each break.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "JointBroken2d"]
#[non_exhaustive]
pub struct JointBroken {
    /// The joint's entity.
    pub entity: Entity,
    /// Where its second anchor was, in world space.
    pub point: Vec2,
    /// The force that broke it, as in [`JointForces::force`].
    pub force: Vec2,
    /// The torque that broke it, as in [`JointForces::torque`].
    pub torque: f32,
    /// The [`PhysicsWorld`](crate::PhysicsWorld) that it was in. `None` for the default world.
    #[cfg_attr(feature = "serialize", serde(default))]
    #[reflect(default)]
    pub world: Option<Entity>,
}

impl Lower for JointBroken {
    type Lifted = crate::JointBroken;

    fn lower(broken: Self::Lifted, space: Space) -> Self {
        Self {
            entity: broken.entity,
            point: lower(broken.point, space),
            force: lower(broken.force, space),
            torque: space.square_units(broken.torque.z),
            world: broken.world,
        }
    }
}
