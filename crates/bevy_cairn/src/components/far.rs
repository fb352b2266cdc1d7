//! Places that an `f32` is too coarse for.

use bevy::math::DVec3;
use bevy::prelude::*;

/// Where an entity truly is, from the world's centre, wherever the [`PhysicsOrigin`](crate::PhysicsOrigin)
/// is. Add it to the entities that need it.
///
/// It is read and written as [`Position`](crate::Position) is, and wins over that. So spawning with one
/// puts a body, a collider, a field or their parent exactly there, however far from the origin.
///
/// ```
/// # use bevy::{math::DVec3, prelude::*};
/// # use bevy_cairn::prelude::*;
/// fn spawn_probe(mut commands: Commands) {
///     let far = ExactPosition(DVec3::new(10_000_000.25, 0.0, 0.0));
///     commands.spawn((RigidBody::Dynamic, Collider::sphere(0.1), far));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, ShownExactPosition, Unrounded)]
pub struct ExactPosition(pub DVec3);

impl Default for ExactPosition {
    fn default() -> Self {
        Self(DVec3::MAX)
    }
}

/// That as the plugin left it. A difference is the game's edit. Scenes leave the value out, so that
/// a loaded position counts as written, whatever the origin is by then.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct ShownExactPosition {
    #[reflect(ignore)]
    #[cfg_attr(feature = "serialize", serde(skip))]
    pub position: Option<DVec3>,
}

/// What this entity's own `Transform` is measured from, in its parent's axes: the centre of its cell,
/// in a grid such as that of `big_space`. The [`PhysicsOrigin`](crate::PhysicsOrigin) then leaves it alone.
///
/// Changing it and the `Transform` by opposite amounts moves nothing. Changing it alone is a teleport.
/// In 2D its z does not count.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Unrounded)]
pub struct TransformOrigin(pub DVec3);

/// Has an entity that is no physics, such as a camera or scenery, shifted as a body is when
/// the [`PhysicsOrigin`](crate::PhysicsOrigin) moves. It loses no precision, however far that goes.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct StaysInPlace;

/// What a translation was rounded from. Each coordinate counts for as long as it is the one `shown`.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct Unrounded {
    /// In the parent's axes, as is what the translation is measured from.
    pub exact: DVec3,
    pub origin: DVec3,
    pub shown: Vec3,
    /// Whether it is a move of the game's that the engine has yet to get, and that may be too small
    /// for the translation to show.
    pub is_written: bool,
}

impl Default for Unrounded {
    fn default() -> Self {
        Self {
            exact: DVec3::MAX,
            origin: DVec3::ZERO,
            shown: Vec3::MAX,
            is_written: false,
        }
    }
}

impl Unrounded {
    /// As far as it holds for a translation that is measured from `origin`.
    pub fn seen_from(self, origin: DVec3) -> Self {
        match self.origin == origin {
            true => self,
            false => Self {
                origin,
                ..default()
            },
        }
    }

    #[must_use]
    pub fn at(self, exact: DVec3) -> Self {
        let shown = self.round(exact);
        Self {
            exact,
            shown,
            ..self
        }
    }

    pub fn round(&self, exact: DVec3) -> Vec3 {
        (exact - self.origin).as_vec3()
    }

    pub fn resolve(&self, translation: Vec3) -> DVec3 {
        let is_shown = translation.as_dvec3().cmpeq(self.shown.as_dvec3());
        DVec3::select(is_shown, self.exact, self.origin + translation.as_dvec3())
    }
}
