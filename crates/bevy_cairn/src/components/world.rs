//! Physics worlds beside the default one, and what joins an entity to them.

use bevy::prelude::*;

use crate::{Physics, PhysicsSettings};

/// Makes its entity a physics world, whose bodies meet those of no other.
///
/// The entity and its descendants are in it, and so is what names it by [`InPhysicsWorld`]. All else is
/// in the default world. It is tuned by its [`WorldGravity`] and [`WorldSettings`], which start as
/// copies of the resources unless you give them, and by its [`WorldTime`].
///
/// Its `Transform` places its children as any parent's does: all worlds share Bevy's coordinates.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn spawn_moon(mut commands: Commands) {
///     commands.spawn((
///         PhysicsWorld,
///         WorldGravity(Vec3::NEG_Y * 1.62),
///         children![(RigidBody::Dynamic, Collider::sphere(0.5))],
///     ));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, WorldTime)]
pub struct PhysicsWorld;

/// Puts its entity and those below it in a [`PhysicsWorld`], whatever is above them.
///
/// Insert or change it to move them there, with their poses, velocities and joints. While it names
/// an entity that is no world, they stand still and meet nothing, which is logged.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct InPhysicsWorld(#[entities] pub Entity);

/// The [`Gravity`](crate::Gravity) of a [`PhysicsWorld`], in m/s².
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct WorldGravity(pub Vec3);

/// The [`PhysicsSettings`] of a [`PhysicsWorld`].
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct WorldSettings(pub PhysicsSettings);

/// The clock of a [`PhysicsWorld`], which [`PhysicsTime`](crate::PhysicsTime) pauses, steps and slows.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[cfg_attr(
    feature = "serialize",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "SavedTime", into = "SavedTime")
)]
#[reflect(Component, Clone, Debug, Default)]
pub struct WorldTime(pub Time<Physics>);

/// Bevy's `Time` has no serde.
#[cfg(feature = "serialize")]
#[derive(serde::Serialize, serde::Deserialize)]
struct SavedTime {
    context: Physics,
    elapsed: std::time::Duration,
}

#[cfg(feature = "serialize")]
impl From<WorldTime> for SavedTime {
    fn from(time: WorldTime) -> Self {
        Self {
            context: *time.context(),
            elapsed: time.elapsed(),
        }
    }
}

#[cfg(feature = "serialize")]
impl From<SavedTime> for WorldTime {
    fn from(saved: SavedTime) -> Self {
        Self(saved.context.at(saved.elapsed))
    }
}
