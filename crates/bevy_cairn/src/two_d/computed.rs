//! What the simulation knows of an entity. The plugin fills in those that the game adds.

use bevy::prelude::*;

use super::vectors::lower;
use crate::face::Lower;
use crate::space::Space;

/// A rectangle along the world's axes around a collider, or around a moving body's solid colliders.
/// It is all zeros while that is not simulated.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "ColliderAabb2d"]
#[non_exhaustive]
pub struct ColliderAabb {
    /// The least corner.
    pub min: Vec2,
    /// The greatest corner.
    pub max: Vec2,
}

impl ColliderAabb {
    /// Its middle.
    pub fn center(&self) -> Vec2 {
        0.5 * (self.min + self.max)
    }

    /// Its full lengths.
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }
}

impl Lower for ColliderAabb {
    type Lifted = crate::ColliderAabb;

    fn lower(bounds: Self::Lifted, space: Space) -> Self {
        Self {
            min: lower(bounds.min, space),
            max: lower(bounds.max, space),
        }
    }
}

/// A body's centre of mass, from its origin and in its axes.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "ComputedCenterOfMass2d"]
pub struct ComputedCenterOfMass(pub Vec2);

impl Lower for ComputedCenterOfMass {
    type Lifted = crate::ComputedCenterOfMass;

    fn lower(center: Self::Lifted, space: Space) -> Self {
        Self(lower(center.0, space))
    }
}

/// A body's moment of inertia about its centre of mass, in kg·units².
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "ComputedAngularInertia2d"]
pub struct ComputedAngularInertia(pub f32);

impl Lower for ComputedAngularInertia {
    type Lifted = crate::ComputedAngularInertia;

    fn lower(inertia: Self::Lifted, space: Space) -> Self {
        Self(space.square_units(inertia.z_axis.z))
    }
}
