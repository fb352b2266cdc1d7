//! Bodies, their velocities and their sleep.

use bevy::prelude::*;
use cairn_solver::BodyKind;

/// Makes an entity a rigid body. Give it a [`Collider`](crate::Collider) for shape and mass;
/// with none, on it or below it, it touches nothing and weighs 1 kg.
///
/// The simulation writes the entity's [`Transform`]. Writing it yourself, or an ancestor's,
/// teleports the body and keeps its velocity. Bodies move in world space: a parent that the
/// simulation moves does not carry the bodies below it.
///
/// The kind can change at any time, and the body keeps its joints.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, LinearVelocity, AngularVelocity)]
pub enum RigidBody {
    /// Moved by gravity, contacts and joints.
    #[default]
    Dynamic,
    /// Stays where it is put. A body that becomes static loses its velocity.
    Static,
    /// Moves at the velocity that you give it, and nothing can stop it. While that is zero, it
    /// follows its `Transform` and carries its riders, unless it jumps at over 50 m/s.
    Kinematic,
}

impl RigidBody {
    pub(crate) fn kind(self) -> BodyKind {
        match self {
            Self::Dynamic => BodyKind::Dynamic,
            Self::Static => BodyKind::Static,
            Self::Kinematic => BodyKind::Kinematic,
        }
    }
}

/// A body's velocity along the world's axes, in m/s. Read it or write it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct LinearVelocity(pub Vec3);

impl LinearVelocity {
    /// At rest.
    pub const ZERO: Self = Self(Vec3::ZERO);
}

/// A body's spin about the world's axes, in rad/s. Read it or write it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct AngularVelocity(pub Vec3);

impl AngularVelocity {
    /// Not turning.
    pub const ZERO: Self = Self(Vec3::ZERO);
}

/// Present on a body that has come to rest and is skipped until something disturbs it.
///
/// Remove it to wake the body. Inserting it does not put a body to sleep.
// Sparse, so that falling asleep does not copy the entity's other components to a new table.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[component(storage = "SparseSet")]
pub struct Sleeping;

/// Keeps a body awake, and with it every body that it touches or is joined to.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct SleepingDisabled;

/// Takes a body out of the simulation, with its colliders and joints, until it is removed. The body
/// then goes on from its `Transform` and velocities. Unlike Bevy's `Disabled`, it hides nothing from
/// your queries or the renderer.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct RigidBodyDisabled;

/// Decides the order in which the bodies, joints and fields that appear in one tick are added, and
/// so the exact results, where the order of spawning is not the same on every machine.
///
/// Lower keys go first, and entities with none go last.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct SpawnOrder(pub u64);

/// Keeps a body out of the simulation while this entity's ragdoll stands in for it.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug)]
pub(crate) struct KnockedOut(#[entities] pub Entity);
