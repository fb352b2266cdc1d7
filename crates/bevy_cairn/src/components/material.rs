//! What a collider is made of. Each goes on the collider's entity, or on one above it.

use bevy::prelude::*;
use cairn_solver::{Combine, builders};

/// A collider with every property at the engine's default.
pub(super) fn engine_defaults() -> cairn_solver::Collider {
    cairn_solver::Collider::new(cairn_solver::Shape::sphere(1.0))
}

/// How two colliders' values make the value of their contact. Of two rules, the later here wins.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CombineRule {
    /// The square root of the product.
    GeometricMean,
    /// Half the sum.
    Average,
    /// The smaller.
    Min,
    /// The product.
    Multiply,
    /// The larger.
    Max,
}

impl CombineRule {
    pub(crate) fn to_engine(self) -> Combine {
        match self {
            Self::GeometricMean => Combine::GeometricMean,
            Self::Average => Combine::Average,
            Self::Min => Combine::Min,
            Self::Multiply => Combine::Multiply,
            Self::Max => Combine::Max,
        }
    }
}

/// A collider's Coulomb friction; 0.6 by default.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Friction {
    /// While sliding; zero or more.
    pub dynamic_coefficient: f32,
    /// At rest. With none, or one below the dynamic coefficient, it is the same as that.
    pub static_coefficient: Option<f32>,
    /// With none on either collider, the geometric mean.
    pub combine_rule: Option<CombineRule>,
}

builders!(Friction { with_static_coefficient(static_coefficient: f32), with_combine_rule(combine_rule: CombineRule) });

impl Friction {
    /// Slides on everything.
    pub const ZERO: Self = Self::new(0.0);

    /// Friction with this coefficient, both at rest and while sliding.
    pub const fn new(coefficient: f32) -> Self {
        Self {
            dynamic_coefficient: coefficient,
            static_coefficient: None,
            combine_rule: None,
        }
    }
}

impl Default for Friction {
    fn default() -> Self {
        Self::new(engine_defaults().material.friction)
    }
}

/// How well a collider bounces; 0 by default.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Restitution {
    /// The speed of the rebound over that of the approach, from 0 to 1.
    pub coefficient: f32,
    /// With none on either collider, the larger.
    pub combine_rule: Option<CombineRule>,
}

builders!(Restitution { with_combine_rule(combine_rule: CombineRule) });

impl Restitution {
    /// Restitution with this coefficient, from 0 to 1.
    pub const fn new(coefficient: f32) -> Self {
        Self {
            coefficient,
            combine_rule: None,
        }
    }
}

/// What stops a ball: each is a torque, over the load times the ball's radius. A pair uses the
/// larger of its two. Both are 0 by default.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RollingResistance {
    /// Against rolling. It holds a ball on a slope of this gradient.
    pub rolling: f32,
    /// Against spinning on the spot.
    pub spinning: f32,
}

builders!(RollingResistance { with_spinning(spinning: f32) });

impl RollingResistance {
    /// The same against rolling and spinning.
    pub const fn new(coefficient: f32) -> Self {
        Self {
            rolling: coefficient,
            spinning: coefficient,
        }
    }
}

/// Makes a conveyor belt: how a collider's surface moves on it, in m/s and in its own axes.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct SurfaceVelocity(pub Vec3);

/// A collider's density in kg/m³, which sets its body's mass and inertia; 1 by default. With 0 it
/// weighs nothing, and a dynamic body needs other parts or a [`Mass`](crate::Mass).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ColliderDensity(pub f32);

impl Default for ColliderDensity {
    fn default() -> Self {
        Self(engine_defaults().density)
    }
}

/// The components of a named material, with rough figures for it on itself when dry.
#[derive(Bundle, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsMaterial {
    /// In kg/m³.
    pub density: ColliderDensity,
    /// At rest and while sliding.
    pub friction: Friction,
    /// How well it bounces.
    pub restitution: Restitution,
    /// Against rolling and spinning.
    pub resistance: RollingResistance,
}

impl PhysicsMaterial {
    /// Heavy and ringing.
    pub const STEEL: Self = Self::new(7850.0, [0.74, 0.57], 0.6, 0.001);
    /// On steel it has the textbook's 0.61 at rest and 0.47 while sliding.
    pub const ALUMINIUM: Self =
        Self::new(2700.0, [0.61 * 0.61 / 0.74, 0.47 * 0.47 / 0.57], 0.4, 0.001);
    /// It floats.
    pub const WOOD: Self = Self::new(600.0, [0.5, 0.35], 0.3, 0.01);
    /// Rough and dull.
    pub const STONE: Self = Self::new(2500.0, [0.8, 0.65], 0.1, 0.02);
    /// It grips and bounces.
    pub const RUBBER: Self = Self::new(1100.0, [1.1, 0.9], 0.85, 0.015);
    /// It slides.
    pub const ICE: Self = Self::new(917.0, [0.1, 0.03], 0.1, 0.001);

    const fn new(density: f32, [rest, sliding]: [f32; 2], restitution: f32, rolling: f32) -> Self {
        Self {
            density: ColliderDensity(density),
            friction: Friction {
                static_coefficient: Some(rest),
                ..Friction::new(sliding)
            },
            restitution: Restitution::new(restitution),
            resistance: RollingResistance::new(rolling),
        }
    }
}
