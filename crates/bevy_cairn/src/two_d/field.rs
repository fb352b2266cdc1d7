//! Forces that fill a region: gravity, air and water.

use bevy::prelude::*;
use cairn_solver::builders;

use super::vectors::lift;
use crate::Falloff;
use crate::face::Lift;
use crate::space::Space;

/// Where a field acts, around its entity. It takes the entity's scale. A body is in it when its
/// centre of mass is.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "FieldRegion2d"]
#[non_exhaustive]
pub enum FieldRegion {
    /// With no bounds.
    #[default]
    Everywhere,
    /// A disc of this radius.
    Circle(f32),
    /// A rectangle of these full lengths.
    Rectangle(Vec2),
}

/// What a field does. Vectors are in its entity's axes.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "FieldKind2d"]
#[non_exhaustive]
pub enum FieldKind {
    /// This acceleration, in units/s².
    Gravity(Vec2),
    /// This acceleration toward the entity, in units/s². A negative one repels.
    PointGravity(f32),
    /// A drag of ½·density·[coefficient](crate::DragCoefficient)·width·speed². The falloff thins it.
    Air {
        /// In kg/m².
        density: f32,
        /// In units/s.
        wind: Vec2,
    },
    /// Lifts by the weight of what a body displaces, and drags as air does. The surface is the top
    /// of a rectangle, the whole of a circle, or else the entity's y = 0. The falloff slows the current.
    Water {
        /// In kg/m².
        density: f32,
        /// In units/s.
        current: Vec2,
        /// How fast it calms a float's bobbing, as waves would, in 1/s.
        damping: f32,
    },
}

/// Gravity, air or water around this entity. It leaves alone the body that it is on or below.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "ForceField2d"]
#[require(Transform)]
#[non_exhaustive]
pub struct ForceField {
    /// What it does.
    pub kind: FieldKind,
    /// Everywhere by default.
    pub region: FieldRegion,
    /// None by default.
    pub falloff: Falloff,
    /// The [layers](crate::CollisionLayers) that it acts on; all by default.
    pub layers: u32,
    /// Where gravities overlap, only those of the highest priority count, and they add up.
    /// [`Gravity`](super::Gravity) has 0, and the default is 1.
    pub priority: i32,
}

builders!(ForceField { with_region(region: FieldRegion), with_falloff(falloff: Falloff), with_layers(layers: u32), with_priority(priority: i32) });

impl ForceField {
    /// A field that acts everywhere.
    pub const fn new(kind: FieldKind) -> Self {
        Self {
            kind,
            region: FieldRegion::Everywhere,
            falloff: Falloff::Constant,
            layers: u32::MAX,
            priority: 1,
        }
    }

    /// This acceleration in place of the world's.
    pub const fn gravity(acceleration: Vec2) -> Self {
        Self::new(FieldKind::Gravity(acceleration))
    }

    /// This acceleration toward the entity, in place of the world's.
    pub const fn point_gravity(acceleration: f32) -> Self {
        Self::new(FieldKind::PointGravity(acceleration))
    }

    /// Air with this wind, as dense as it is to a [`PhysicsMaterial`](crate::PhysicsMaterial): 1.225 kg/m².
    pub const fn air(wind: Vec2) -> Self {
        Self::new(FieldKind::Air {
            density: 1.225,
            wind,
        })
    }

    /// Water with this current, as dense as it is to a [`PhysicsMaterial`](crate::PhysicsMaterial): 1,000 kg/m².
    pub const fn water(current: Vec2) -> Self {
        Self::new(FieldKind::Water {
            density: 1000.0,
            current,
            damping: 1.0,
        })
    }
}

impl Lift for ForceField {
    type Lifted = crate::ForceField;

    fn lift(&self, space: Space) -> Self::Lifted {
        use crate::{FieldKind as Kind, FieldRegion as Region};

        crate::ForceField {
            kind: match self.kind {
                FieldKind::Gravity(acceleration) => Kind::Gravity(lift(acceleration, space)),
                FieldKind::PointGravity(acceleration) => {
                    Kind::PointGravity(space.metres(acceleration))
                }
                FieldKind::Air { density, wind } => Kind::Air {
                    density,
                    wind: lift(wind, space),
                },
                FieldKind::Water {
                    density,
                    current,
                    damping,
                } => Kind::Water {
                    density,
                    current: lift(current, space),
                    damping,
                },
            },
            region: match self.region {
                FieldRegion::Everywhere => Region::Everywhere,
                FieldRegion::Circle(radius) => Region::Sphere(radius),
                FieldRegion::Rectangle(size) => Region::Cuboid(size.extend(size.x)),
            },
            falloff: self.falloff.in_metres(space),
            layers: self.layers,
            priority: self.priority,
        }
    }
}
