//! What a joint carries, and how it breaks. These components go on the joint's entity.

use bevy::prelude::*;
use cairn_solver::JointState;

/// Add this to a joint to have its load written here after each step.
///
/// The load is the mean over the step, with limits and motors included. It is zero while the joint
/// is idle or broken.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct JointForces {
    force: Vec3,
    torque: Vec3,
}

impl JointForces {
    /// No load yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// On the second body, in world axes, in N.
    pub const fn force(&self) -> Vec3 {
        self.force
    }

    /// On the second body about its anchor, in world axes, in N·m.
    pub const fn torque(&self) -> Vec3 {
        self.torque
    }

    pub(crate) fn of(JointState { force, torque, .. }: JointState) -> Self {
        Self { force, torque }
    }
}

/// Breaks a joint whose [`JointForces`] pass either bound: it gets [`JointDisabled`], and
/// [`JointBroken`] is sent.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JointStrength {
    /// In N. It may be infinite.
    pub max_force: f32,
    /// In N·m. It may be infinite.
    pub max_torque: f32,
}

impl JointStrength {
    /// Breaks above this force in N, or this torque in N·m.
    pub const fn new(max_force: f32, max_torque: f32) -> Self {
        Self {
            max_force,
            max_torque,
        }
    }

    /// Breaks above this force in N, and bears any torque.
    pub const fn force(max_force: f32) -> Self {
        Self::new(max_force, f32::INFINITY)
    }

    /// Breaks above this torque in N·m, and bears any force.
    pub const fn torque(max_torque: f32) -> Self {
        Self::new(f32::INFINITY, max_torque)
    }
}

impl Default for JointStrength {
    /// Unbreakable.
    fn default() -> Self {
        Self::force(f32::INFINITY)
    }
}

/// A joint with this holds nothing. A joint that breaks is given it; remove it to mend the joint.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct JointDisabled;

/// A joint carried more than its [`JointStrength`]. It is both a message and an event for observers.
///
/// It is sent once for each break, in [`PhysicsSystems::Writeback`](crate::PhysicsSystems). Joints
/// that break in one step come in the same order on every run.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// App::new().add_observer(|broken: On<JointBroken>, mut commands: Commands| {
///     info!("snapped at {} N", broken.force.length());
///     commands.entity(broken.entity).despawn();
/// });
/// ```
#[derive(EntityEvent, Message, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointBroken {
    /// The joint's entity.
    pub entity: Entity,
    /// Where its second anchor was, in world space.
    pub point: Vec3,
    /// The force that broke it, as in [`JointForces::force`].
    pub force: Vec3,
    /// The torque that broke it, as in [`JointForces::torque`].
    pub torque: Vec3,
    /// The [`PhysicsWorld`](crate::PhysicsWorld) that it was in. `None` for the default world.
    #[cfg_attr(feature = "serialize", serde(default))]
    #[reflect(default)]
    pub world: Option<Entity>,
}
