//! Where a body is, how it moves, and how it falls.

use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use cairn_solver::atan2;

use super::vectors::{about_z, in_plane, lift, lower, rotation_by};
use crate::components::far::{ShownExactPosition, Unrounded};
use crate::components::pose::ShownPose;
use crate::face::{AsExact, AsVector, Lift, Lower};
use crate::space::Space;

/// The acceleration of every dynamic body, in units/s². Unless the game has its own, the plugin
/// inserts 9.81 m/s² downwards, in the length unit.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "Gravity2d"]
pub struct Gravity(pub Vec2);

impl Gravity {
    /// Weightlessness.
    pub const ZERO: Self = Self(Vec2::ZERO);
}

impl Default for Gravity {
    /// 9.81 downwards, which suits a game in metres.
    fn default() -> Self {
        Self(crate::Gravity::default().truncate())
    }
}

/// The [`Gravity`] of a [`PhysicsWorld`](crate::PhysicsWorld), in units/s².
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "WorldGravity2d"]
pub struct WorldGravity(pub Vec2);

/// A body's velocity along the world's axes, in units/s. Read it or write it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "LinearVelocity2d"]
pub struct LinearVelocity(pub Vec2);

impl LinearVelocity {
    /// At rest.
    pub const ZERO: Self = Self(Vec2::ZERO);
}

/// A body's spin, counter-clockwise, in rad/s. Read it or write it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "AngularVelocity2d"]
pub struct AngularVelocity(pub f32);

impl AngularVelocity {
    /// Not turning.
    pub const ZERO: Self = Self(0.0);
}

macro_rules! impl_as_vector {
    ($($name:ty: $up:expr, $down:expr;)*) => {$(
        impl AsVector for $name {
            #[inline]
            fn vector(&self) -> Vec3 {
                $up(self.0)
            }

            #[inline]
            fn of(vector: Vec3) -> Self {
                Self($down(vector))
            }
        }
    )*};
}

impl_as_vector! {
    Gravity: in_plane, Vec3::truncate;
    WorldGravity: in_plane, Vec3::truncate;
    LinearVelocity: in_plane, Vec3::truncate;
    AngularVelocity: about_z, |spin: Vec3| spin.z;
}

/// Where an entity truly is in the world, with no smoothing. Add it to the entities that need it.
///
/// Writing it moves the entity as writing its `Transform` would, and so does spawning with one.
/// The default is filled in from the `Transform` before the next tick or frame.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "Position2d"]
#[require(Transform, ShownPose)]
pub struct Position(pub Vec2);

impl Position {
    /// At this place.
    pub const fn from_xy(x: f32, y: f32) -> Self {
        Self(Vec2::new(x, y))
    }
}

impl Default for Position {
    fn default() -> Self {
        Self(Vec2::MAX)
    }
}

impl Lift for Position {
    type Lifted = crate::Position;

    fn lift(&self, space: Space) -> Self::Lifted {
        match *self == default() {
            true => default(),
            false => crate::Position(lift(self.0, space)),
        }
    }
}

impl Lower for Position {
    type Lifted = crate::Position;

    fn lower(position: Self::Lifted, space: Space) -> Self {
        match position == default() {
            true => default(),
            false => Self(lower(position.0, space)),
        }
    }
}

/// Where an entity truly is, from the world's centre, wherever the [`PhysicsOrigin`](crate::PhysicsOrigin)
/// is. It is read and written as [the 3D one](crate::ExactPosition) is.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "ExactPosition2d"]
#[require(Transform, ShownExactPosition, Unrounded)]
pub struct ExactPosition(pub DVec2);

impl Default for ExactPosition {
    fn default() -> Self {
        Self(DVec2::MAX)
    }
}

impl AsExact for ExactPosition {
    fn exact(&self) -> DVec3 {
        self.0.extend(0.0)
    }

    fn of(exact: DVec3) -> Self {
        Self(exact.truncate())
    }
}

/// How an entity is truly turned in the world: counter-clockwise, from −π to π rad. It is read and
/// written as [`Position`] is.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "Rotation2d"]
#[require(Transform, ShownPose)]
pub struct Rotation(pub f32);

impl Default for Rotation {
    fn default() -> Self {
        Self(f32::MAX)
    }
}

impl Lift for Rotation {
    type Lifted = crate::Rotation;

    fn lift(&self, _: Space) -> Self::Lifted {
        match *self == default() {
            true => default(),
            false => crate::Rotation(rotation_by(self.0)),
        }
    }
}

impl Lower for Rotation {
    type Lifted = crate::Rotation;

    fn lower(rotation: Self::Lifted, _: Space) -> Self {
        match rotation == default() {
            true => default(),
            false => Self(2.0 * atan2(rotation.z * rotation.w.signum(), rotation.w.abs())),
        }
    }
}
