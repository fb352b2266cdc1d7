//! A 4D body's components, and its gravity.

use std::ops::Mul;

use bevy::prelude::*;
use cairn_4d::{Bivector, BodyKind, Rotor, Settings, Shape};

/// Makes an entity a 4D rigid body. Give it a [`Collider4d`] for shape and mass; with none it
/// touches nothing and weighs 1 kg. The kind can change at any time.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Pose4d, LinearVelocity4d, AngularVelocity4d)]
pub enum RigidBody4d {
    /// Moved by gravity, contacts and joints.
    #[default]
    Dynamic,
    /// Stays where it is put.
    Static,
    /// Moves at the velocity that you give it, and nothing can stop it.
    Kinematic,
}

impl RigidBody4d {
    pub(super) fn kind(self) -> BodyKind {
        match self {
            Self::Dynamic => BodyKind::Dynamic,
            Self::Static => BodyKind::Static,
            Self::Kinematic => BodyKind::Kinematic,
        }
    }
}

/// Where an entity is in 4D world space, whatever its parent and its `Transform`.
///
/// The simulation writes a body's. Writing it yourself teleports the body and keeps its velocity.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(
    opaque,
    Component,
    Serialize,
    Deserialize,
    Clone,
    Debug,
    Default,
    PartialEq
)]
pub struct Pose4d {
    /// Of its origin, in m.
    pub position: Vec4,
    /// From its own axes to the world's.
    pub rotation: Rotor,
}

impl Pose4d {
    /// At the origin, and not turned.
    pub const IDENTITY: Self = Self::new(Vec4::ZERO, Rotor::IDENTITY);

    /// At this place, with this attitude.
    pub const fn new(position: Vec4, rotation: Rotor) -> Self {
        Self { position, rotation }
    }

    /// At this place, and not turned.
    pub const fn from_xyzw(x: f32, y: f32, z: f32, w: f32) -> Self {
        Self::new(Vec4::new(x, y, z, w), Rotor::IDENTITY)
    }

    /// Sets [`rotation`](Self::rotation).
    #[must_use]
    pub const fn with_rotation(self, rotation: Rotor) -> Self {
        Self { rotation, ..self }
    }

    /// The pose that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        let rotation = self.rotation.inverse();
        Self::new(rotation * -self.position, rotation)
    }
}

/// Takes a point from the pose's own axes to the world's.
impl Mul<Vec4> for Pose4d {
    type Output = Vec4;

    fn mul(self, point: Vec4) -> Vec4 {
        self.position + self.rotation * point
    }
}

/// Takes a pose from this one's own axes to the world's.
impl Mul for Pose4d {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self::new(self * inner.position, self.rotation * inner.rotation)
    }
}

/// The velocity of a body's centre of mass along the world's axes, in m/s. Read it or write it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct LinearVelocity4d(pub Vec4);

/// A body's spin in the world's six planes, in rad/s. Read it or write it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(
    opaque,
    Component,
    Serialize,
    Deserialize,
    Clone,
    Debug,
    Default,
    PartialEq
)]
pub struct AngularVelocity4d(pub Bivector);

/// A steady force at a body's centre of mass, along the world's axes, in N.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ConstantForce4d(pub Vec4);

/// A steady torque on a body, in the world's planes, in N·m.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(
    opaque,
    Component,
    Serialize,
    Deserialize,
    Clone,
    Debug,
    Default,
    PartialEq
)]
pub struct ConstantTorque4d(pub Bivector);

/// A body's shape. On an entity with no [`RigidBody4d`] it is static.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Component, Serialize, Deserialize, Clone, Debug, PartialEq)]
#[require(Pose4d)]
#[non_exhaustive]
pub struct Collider4d {
    /// The solid, in the entity's axes.
    pub shape: Shape,
    /// In kg, in place of what [`ColliderDensity`](crate::ColliderDensity) gives.
    pub mass: Option<f32>,
}

impl Collider4d {
    /// A collider of this shape.
    pub const fn new(shape: Shape) -> Self {
        Self { shape, mass: None }
    }

    /// Sets [`mass`](Self::mass).
    #[must_use]
    pub fn with_mass(self, mass: f32) -> Self {
        let mass = Some(mass);
        Self { mass, ..self }
    }
}

/// The acceleration of every dynamic 4D body, in m/s². By default 9.81 down y.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
pub struct Gravity4d(pub Vec4);

impl Default for Gravity4d {
    fn default() -> Self {
        Self(Settings::default().gravity)
    }
}
