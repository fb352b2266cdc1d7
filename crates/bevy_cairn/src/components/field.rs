//! Forces that fill a region: gravity, air, water and blasts.

use bevy::prelude::*;
use cairn_solver::{self as engine, builders};

use crate::space::Space;

/// Where a field acts, around its entity. It takes the entity's scale. A body is in it when its
/// centre of mass is.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum FieldRegion {
    /// With no bounds.
    #[default]
    Everywhere,
    /// A ball of this radius, in m.
    Sphere(f32),
    /// A box of these full lengths, in m.
    Cuboid(Vec3),
}

/// How a force falls with the distance from its entity.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Falloff {
    /// It does not.
    #[default]
    Constant,
    /// Evenly, to nothing at this distance in m.
    Linear(f32),
    /// Full within this distance in m, and beyond it by the inverse square.
    InverseSquare(f32),
}

impl Falloff {
    pub(crate) fn in_metres(self, space: Space) -> Self {
        match self {
            Self::Constant => self,
            Self::Linear(end) => Self::Linear(space.metres(end)),
            Self::InverseSquare(start) => Self::InverseSquare(space.metres(start)),
        }
    }

    fn to_engine(self) -> engine::Falloff {
        match self {
            Self::Constant => engine::Falloff::Constant,
            Self::Linear(end) => engine::Falloff::Linear(end),
            Self::InverseSquare(start) => engine::Falloff::InverseSquare(start),
        }
    }
}

/// What a field does. Vectors are in its entity's axes.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldKind {
    /// This acceleration, in m/s².
    Gravity(Vec3),
    /// This acceleration toward the entity, in m/s². A negative one repels.
    PointGravity(f32),
    /// A drag of ½·density·[coefficient](crate::DragCoefficient)·cross-section·speed². The falloff
    /// thins it.
    Air {
        /// In kg/m³.
        density: f32,
        /// In m/s.
        wind: Vec3,
    },
    /// Lifts by the weight of what a body displaces, and drags as air does. The surface is the top
    /// of a cuboid region, the whole of a sphere, or else the entity's y = 0. The falloff slows
    /// the current.
    Water {
        /// In kg/m³.
        density: f32,
        /// In m/s.
        current: Vec3,
        /// How fast it calms a float's bobbing, as waves would, in 1/s.
        damping: f32,
    },
}

/// Gravity, air or water around this entity. It leaves alone the body that it is on or below.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// let planet = ForceField::point_gravity(9.81).with_falloff(Falloff::InverseSquare(20.0));
/// let pool = ForceField::water(Vec3::ZERO).with_region(FieldRegion::Cuboid(Vec3::new(8.0, 2.0, 4.0)));
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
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
    /// [`Gravity`](crate::Gravity) has 0, and the default is 1.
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
    pub const fn gravity(acceleration: Vec3) -> Self {
        Self::new(FieldKind::Gravity(acceleration))
    }

    /// This acceleration toward the entity, in place of the world's.
    pub const fn point_gravity(acceleration: f32) -> Self {
        Self::new(FieldKind::PointGravity(acceleration))
    }

    /// Air at sea level, with this wind.
    pub const fn air(wind: Vec3) -> Self {
        Self::new(FieldKind::Air {
            density: 1.225,
            wind,
        })
    }

    /// Fresh water, with this current.
    pub const fn water(current: Vec3) -> Self {
        Self::new(FieldKind::Water {
            density: 1000.0,
            current,
            damping: 1.0,
        })
    }

    /// `place` is in the world.
    pub(crate) fn to_engine(self, place: &Transform) -> engine::Field {
        let (size, mirror) = (place.scale.abs(), place.scale.signum());
        let kind = match self.kind {
            FieldKind::Gravity(acceleration) => engine::FieldKind::Gravity(acceleration * mirror),
            FieldKind::PointGravity(acceleration) => engine::FieldKind::PointGravity(acceleration),
            FieldKind::Air { density, wind } => engine::FieldKind::Air {
                density,
                wind: wind * mirror,
            },
            FieldKind::Water {
                density,
                current,
                damping,
            } => engine::FieldKind::Water {
                density,
                current: current * mirror,
                damping,
            },
        };
        let region = match self.region {
            FieldRegion::Everywhere => engine::Region::Everywhere,
            FieldRegion::Sphere(radius) => engine::Region::Sphere(radius * size.max_element()),
            FieldRegion::Cuboid(own) => engine::Region::Cuboid(own * size),
        };
        engine::Field::new(kind)
            .with_position(place.translation)
            .with_rotation(place.rotation)
            .with_region(region)
            .with_falloff(self.falloff.to_engine())
            .with_mask(self.layers)
            .with_priority(self.priority)
    }
}

/// A blast at this entity, in the next step. It pushes each body by the area that it shows to it.
///
/// The component is then removed, and the entity stays.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Explosion {
    /// The impulse on each square metre before any falloff, in N·s/m². A negative one pulls.
    /// In 2D it is that on each unit of a body's width.
    pub strength: f32,
    /// Nothing farther than this is pushed, in m.
    pub radius: f32,
    /// By default linear, to nothing at the radius.
    pub falloff: Falloff,
    /// The [layers](crate::CollisionLayers) that it pushes; all by default.
    pub layers: u32,
    /// The layers whose static and kinematic colliders shelter what is behind them; none by default.
    pub blocked_by: u32,
}

builders!(Explosion { with_falloff(falloff: Falloff), with_layers(layers: u32), with_blocked_by(blocked_by: u32) });

impl Explosion {
    /// A blast that no wall blocks.
    pub const fn new(strength: f32, radius: f32) -> Self {
        Self {
            strength,
            radius,
            falloff: Falloff::Linear(radius),
            layers: u32::MAX,
            blocked_by: 0,
        }
    }

    pub(crate) fn to_engine(self, position: Vec3, space: Space) -> engine::Explosion {
        engine::Explosion::new(position, self.strength, space.metres(self.radius))
            .with_falloff(self.falloff.in_metres(space).to_engine())
            .with_mask(self.layers)
            .with_blocked_by(self.blocked_by)
    }
}
