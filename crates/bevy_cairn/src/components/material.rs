//! What a collider is made of. Each goes on the entity that has the collider.

use bevy::prelude::*;

/// A collider with every property at the engine's default.
pub(super) fn engine_defaults() -> cairn_solver::Collider {
    cairn_solver::Collider::new(cairn_solver::Shape::sphere(1.0))
}

/// A collider's Coulomb friction; 0.6 by default. A pair uses the geometric mean of its two.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Friction {
    dynamic_coefficient: f32,
}

impl Friction {
    /// Slides on everything.
    pub const ZERO: Self = Self::new(0.0);

    /// Friction with this coefficient, zero or more, both at rest and while sliding.
    pub const fn new(coefficient: f32) -> Self {
        Self {
            dynamic_coefficient: coefficient,
        }
    }

    /// The coefficient while sliding.
    pub const fn dynamic_coefficient(&self) -> f32 {
        self.dynamic_coefficient
    }
}

impl Default for Friction {
    fn default() -> Self {
        Self::new(engine_defaults().friction)
    }
}

/// How well a collider bounces; 0 by default. A pair uses the larger of its two.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Restitution {
    /// The speed of the rebound over that of the approach, from 0 to 1.
    pub coefficient: f32,
}

impl Restitution {
    /// Restitution with this coefficient, from 0 to 1.
    pub const fn new(coefficient: f32) -> Self {
        Self { coefficient }
    }
}

impl Default for Restitution {
    fn default() -> Self {
        Self::new(engine_defaults().restitution)
    }
}

/// A collider's density in kg/m³, which sets its body's mass and inertia; 1 by default.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ColliderDensity(pub f32);

impl Default for ColliderDensity {
    fn default() -> Self {
        Self(engine_defaults().density)
    }
}
