//! What the simulation knows of an entity, as components. The plugin fills in those that the game
//! adds, in each pass and after each step. Writing them does nothing.

use bevy::prelude::*;

/// The colliders that touch or overlap this collider, or this body's, in the same order on every run.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Deref)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CollidingEntities(#[entities] pub(crate) Vec<Entity>);

/// The body that this collider belongs to.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// // To give one to every collider:
/// App::new().register_required_components::<Collider, ColliderOf>();
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ColliderOf {
    /// The nearest entity with a [`RigidBody`](crate::RigidBody), or the collider's own if there is
    /// none. It is a placeholder until the first pass.
    #[entities]
    pub body: Entity,
}

impl Default for ColliderOf {
    fn default() -> Self {
        Self {
            body: Entity::PLACEHOLDER,
        }
    }
}

/// A box along the world's axes around a collider, or around a moving body's solid colliders. It is
/// all zeros while that is not simulated.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ColliderAabb {
    /// The least corner, in m.
    pub min: Vec3,
    /// The greatest corner, in m.
    pub max: Vec3,
}

impl ColliderAabb {
    /// Its middle.
    pub fn center(&self) -> Vec3 {
        0.5 * (self.min + self.max)
    }

    /// Its full lengths.
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }
}

/// A body's mass in kg, from its colliders and their overrides. A kinematic one shows what it would
/// have, and a static one that of its own collider alone. It is zero while the body is not simulated.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ComputedMass(pub f32);

/// A body's centre of mass, in m from its origin and in its axes.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ComputedCenterOfMass(pub Vec3);

/// A body's inertia tensor about its centre of mass, in kg·m² and its own axes.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ComputedAngularInertia(pub Mat3);

impl Default for ComputedAngularInertia {
    fn default() -> Self {
        Self(Mat3::ZERO)
    }
}
