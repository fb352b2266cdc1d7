//! Overrides for what a body's colliders and their densities give it.

use bevy::prelude::*;

/// A body's mass in kg, whatever its size. The inertia scales with it. With no collider the body is
/// a point mass, with the inertia of that mass at 1 m.
///
/// On an entity below a body, it is the mass of the colliders at and below that entity, but for those
/// with overrides of their own. [`CenterOfMass`] and [`AngularInertia`] count there in the same way.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Mass(pub f32);

/// Where a body's centre of mass is. Like a child's translation, it is in the body's own axes and
/// takes its scale. It does not change the inertia, and a body with no collider ignores it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CenterOfMass(pub Vec3);

/// A body's inertia tensor about its centre of mass, in kg·m² and its own axes.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct AngularInertia(pub Mat3);

impl AngularInertia {
    /// These moments about x, y and z.
    pub const fn principal(moments: Vec3) -> Self {
        Self(Mat3::from_diagonal(moments))
    }
}
