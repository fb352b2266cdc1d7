//! Overrides for what a body's colliders and their densities give it.

use bevy::prelude::*;

use crate::Collider;

/// A body's mass in kg, whatever its size. The inertia scales with it. With no collider the body is
/// a point mass, with the inertia of that mass at 1 m.
///
/// On an entity below a body, it is the mass of the colliders at and below that entity, but for those
/// with overrides of their own. [`CenterOfMass`] and [`AngularInertia`] count there in the same way.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Mass(pub f32);

/// Where a body's centre of mass is. Like a child's translation, it is in the body's own axes and
/// takes its scale. It does not change the inertia, and a body with no collider ignores it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CenterOfMass(pub Vec3);

/// A body's inertia tensor about its centre of mass, in kg·m² and its own axes.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct AngularInertia(pub Mat3);

impl AngularInertia {
    /// These moments about x, y and z.
    pub const fn principal(moments: Vec3) -> Self {
        Self(Mat3::from_diagonal(moments))
    }
}

/// The mass and inertia of a solid, for a body that has no collider.
#[derive(Bundle, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MassPropertiesBundle {
    /// In kg.
    pub mass: Mass,
    /// About the solid's centre.
    pub angular_inertia: AngularInertia,
}

impl MassPropertiesBundle {
    /// Of a `Collider` or a primitive such as [`Sphere`], filled at `density` kg/m³.
    pub fn from_shape(shape: &(impl Into<Collider> + Clone), density: f32) -> Self {
        let solid = shape.clone().into().shape().mass_properties(density);
        Self {
            mass: Mass(solid.mass),
            angular_inertia: AngularInertia(solid.inertia),
        }
    }
}
