//! The true pose, and how the drawn one follows it.

use bevy::prelude::*;

/// Where an entity truly is in the world, with no smoothing. Add it to the entities that need it.
///
/// Writing it moves the entity as writing its `Transform` would, and so does spawning with one.
/// The default is filled in from the `Transform` before the next tick or frame.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// // To give one to every body:
/// App::new().register_required_components::<RigidBody, Position>();
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, ShownPose)]
pub struct Position(pub Vec3);

impl Position {
    pub(crate) const UNSET: Self = Self(Vec3::MAX);

    /// At this place, in m.
    pub const fn from_xyz(x: f32, y: f32, z: f32) -> Self {
        Self(Vec3::new(x, y, z))
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::UNSET
    }
}

/// How an entity is truly turned in the world. It is read and written as [`Position`] is.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, ShownPose)]
pub struct Rotation(pub Quat);

impl Rotation {
    pub(crate) const UNSET: Self = Self(Quat::from_array([f32::MAX; 4]));
}

impl Default for Rotation {
    fn default() -> Self {
        Self::UNSET
    }
}

/// The two as the plugin left them. A difference is the game's edit. Scenes save it too,
/// so that they go where they are spawned.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct ShownPose {
    pub position: Position,
    pub rotation: Rotation,
}

/// Draws a body between its last two steps, and so up to a tick late, even while
/// [`PhysicsSettings::interpolation`](crate::PhysicsSettings::interpolation) is off.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct TransformInterpolation;

/// Draws a body ahead of its last step, as if that went on. It is not late, but overshoots for a
/// moment when it is stopped. It wins over [`TransformInterpolation`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct TransformExtrapolation;

/// Draws a body where its last step left it. It wins over the other two.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct NoTransformEasing;
