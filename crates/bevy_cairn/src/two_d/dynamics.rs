//! A body's mass, what holds it back, and the forces that it carries with it.

use bevy::prelude::*;
use cairn_solver::builders;

use super::vectors::{about_z, in_plane, lift};
use crate::face::Lift;
use crate::space::Space;

/// Where a body's centre of mass is. Like a child's translation, it is in the body's own axes and
/// takes its scale. It does not change the inertia, and a body with no collider ignores it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "CenterOfMass2d"]
pub struct CenterOfMass(pub Vec2);

impl Lift for CenterOfMass {
    type Lifted = crate::CenterOfMass;

    fn lift(&self, _: Space) -> Self::Lifted {
        crate::CenterOfMass(in_plane(self.0))
    }
}

/// A body's moment of inertia about its centre of mass, in kg·units².
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "AngularInertia2d"]
pub struct AngularInertia(pub f32);

impl Lift for AngularInertia {
    type Lifted = crate::AngularInertia;

    fn lift(&self, space: Space) -> Self::Lifted {
        crate::AngularInertia::principal(Vec3::splat(space.square_metres(self.0)))
    }
}

/// The ways in which a dynamic body cannot move.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "LockedAxes2d"]
pub struct LockedAxes {
    /// Along the world's x and y.
    pub translation: BVec2,
    /// Turning.
    pub rotation: bool,
}

impl LockedAxes {
    /// It cannot turn.
    pub const ROTATION: Self = Self {
        translation: BVec2::FALSE,
        rotation: true,
    };
    /// It can only turn.
    pub const TRANSLATION: Self = Self {
        translation: BVec2::TRUE,
        rotation: false,
    };
}

impl Lift for LockedAxes {
    type Lifted = crate::LockedAxes;

    fn lift(&self, _: Space) -> Self::Lifted {
        crate::LockedAxes {
            translation: BVec3::new(self.translation.x, self.translation.y, false),
            rotation: BVec3::new(false, false, self.rotation),
        }
    }
}

/// A force on a body at every step. While it is not zero, the body stays awake.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "ConstantForce2d"]
#[non_exhaustive]
pub struct ConstantForce {
    /// In kg·units/s².
    pub force: Vec2,
    /// Whether it is in the body's axes, and so turns with it.
    pub is_local: bool,
    /// Where it acts, as a child's translation would be. With none, at the centre of mass.
    pub point: Option<Vec2>,
}

builders!(ConstantForce { with_point(point: Vec2) });

impl ConstantForce {
    /// In the world's axes.
    pub const fn new(force: Vec2) -> Self {
        Self {
            force,
            is_local: false,
            point: None,
        }
    }

    /// In the body's axes, as a thruster's is.
    pub const fn local(force: Vec2) -> Self {
        Self {
            is_local: true,
            ..Self::new(force)
        }
    }
}

impl Lift for ConstantForce {
    type Lifted = crate::ConstantForce;

    fn lift(&self, space: Space) -> Self::Lifted {
        crate::ConstantForce {
            force: lift(self.force, space),
            is_local: self.is_local,
            point: self.point.map(in_plane),
        }
    }
}

/// A counter-clockwise torque on a body at every step, in kg·units²/s². While it is not zero, the
/// body stays awake.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "ConstantTorque2d"]
pub struct ConstantTorque(pub f32);

impl Lift for ConstantTorque {
    type Lifted = crate::ConstantTorque;

    fn lift(&self, space: Space) -> Self::Lifted {
        crate::ConstantTorque::new(about_z(space.square_metres(self.0)))
    }
}

/// Makes a conveyor belt: how a collider's surface moves on it, in units/s and in its own axes.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "SurfaceVelocity2d"]
pub struct SurfaceVelocity(pub Vec2);

impl Lift for SurfaceVelocity {
    type Lifted = crate::SurfaceVelocity;

    fn lift(&self, space: Space) -> Self::Lifted {
        crate::SurfaceVelocity(lift(self.0, space))
    }
}
