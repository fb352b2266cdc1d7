//! Regions of gravity, air and water.

use cairn_math::glam::{DVec3, Quat, Vec3};
use cairn_math::{Quaternion, Real, Vector};
use serde::{Deserialize, Serialize};

use crate::builders;
use crate::error::{
    Error, LARGEST, checked_rotation, checked_vector, require_amount, require_positive,
};
use crate::id::BodyId;
use crate::position::{Origin, Position};
use crate::state::SectorAabb;

/// Where a field acts, around its origin and in its axes. A body is in it when its centre of
/// mass is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Region {
    /// With no bounds.
    #[default]
    Everywhere,
    /// A ball of this radius, in m.
    Sphere(f32),
    /// A box of these full lengths, in m.
    Cuboid(Vec3),
}

impl Region {
    pub(crate) fn contains(self, point: Vector) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Sphere(radius) => point.length() <= radius,
            Self::Cuboid(size) => point.abs().all_at_most(Vector::from(size) * 0.5),
        }
    }

    fn radius(self) -> f32 {
        match self {
            Self::Everywhere => 4.0 * LARGEST,
            Self::Sphere(radius) => radius,
            Self::Cuboid(size) => 0.5 * size.length(),
        }
    }

    fn validate(self) -> Result<(), Error> {
        match self {
            Self::Everywhere => Ok(()),
            Self::Sphere(radius) => require_amount("a region's radius", radius),
            Self::Cuboid(size) => (size.to_array().into_iter())
                .try_for_each(|length| require_amount("a region's size", length)),
        }
    }
}

/// How a field's strength falls with the distance from its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    pub(crate) fn at(self, distance: f32) -> f32 {
        match self {
            Self::Constant => 1.0,
            Self::Linear(end) => (1.0 - distance / end).positive_part(),
            Self::InverseSquare(start) => {
                let nearness = start / distance.max(start);
                nearness * nearness
            }
        }
    }

    pub(super) fn validate(self) -> Result<(), Error> {
        match self {
            Self::Constant => Ok(()),
            Self::Linear(distance) | Self::InverseSquare(distance) => {
                require_positive("a falloff's distance", distance)
            }
        }
    }
}

/// What a field does. Vectors are in the field's axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FieldKind {
    /// This acceleration, in m/s².
    Gravity(Vec3),
    /// This acceleration toward the origin, in m/s². A negative one repels.
    PointGravity(f32),
    /// A drag of ½·density·coefficient·cross-section·speed², against the motion through it. The
    /// falloff thins it.
    Air {
        /// In kg/m³; 1.225 at sea level.
        density: f32,
        /// In m/s.
        wind: Vec3,
    },
    /// Fills the region up to its surface, and lifts by the weight of what a body displaces. The
    /// surface is the top of a cuboid, the whole of a sphere, or else the plane y = 0. It drags
    /// as air does, and the falloff slows its current.
    Water {
        /// In kg/m³; 1,000 for fresh water.
        density: f32,
        /// In m/s.
        current: Vec3,
        /// How fast it calms a float's bobbing, as waves would, in 1/s.
        damping: f32,
    },
}

/// Gravity, air or water in some region.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    /// What it does.
    pub kind: FieldKind,
    /// Of its origin, in m from the [world's](crate::World::set_origin) as it is when the field is
    /// added or set.
    pub position: Vec3,
    /// In place of that: in m from the world's centre.
    pub exact_position: Option<DVec3>,
    /// It need not be normalised.
    pub rotation: Quat,
    /// Everywhere by default.
    pub region: Region,
    /// None by default.
    pub falloff: Falloff,
    /// The layers that it acts on. With all bits set, the default, it acts on every body.
    pub mask: u32,
    /// Where gravities overlap, only those of the highest priority count, and they add up. The
    /// world's has 0, and the default is 1.
    pub priority: i32,
    /// A body that it leaves alone, such as the planet whose gravity it is.
    pub source: Option<BodyId>,
}

builders!(Field {
    with_position(position: Vec3),
    with_exact_position(exact_position: DVec3),
    with_rotation(rotation: Quat),
    with_region(region: Region),
    with_falloff(falloff: Falloff),
    with_mask(mask: u32),
    with_priority(priority: i32),
    with_source(source: BodyId),
});

impl Field {
    /// A field at the origin that acts everywhere.
    pub fn new(kind: FieldKind) -> Self {
        Self {
            kind,
            position: Vec3::ZERO,
            exact_position: None,
            rotation: Quat::IDENTITY,
            region: Region::Everywhere,
            falloff: Falloff::Constant,
            mask: u32::MAX,
            priority: 1,
            source: None,
        }
    }

    /// A copy with an exact position and a unit rotation, if it is sound.
    pub(crate) fn checked(&self, origin: Origin) -> Result<Self, Error> {
        let exact = origin.checked("a field's position", self.position, self.exact_position)?;
        self.region.validate()?;
        self.falloff.validate()?;
        match self.kind {
            FieldKind::Gravity(acceleration) => checked_vector("gravity", acceleration),
            FieldKind::PointGravity(acceleration) => {
                checked_vector("gravity", Vec3::NEG_Y * acceleration)
            }
            FieldKind::Air { density, wind } => {
                require_amount("the air's density", density)?;
                checked_vector("the wind", wind)
            }
            FieldKind::Water {
                density,
                current,
                damping,
            } => {
                require_amount("the water's density", density)?;
                require_amount("the water's damping", damping)?;
                checked_vector("the current", current)
            }
        }?;
        let rotation = checked_rotation("a field's rotation", self.rotation)?;
        Ok(Self {
            position: Vec3::ZERO,
            exact_position: Some(exact),
            rotation: rotation.into(),
            ..self.clone()
        })
    }

    /// Of one that has been checked.
    fn center(&self) -> Position {
        self.exact_position.unwrap_or_default().into()
    }

    pub(crate) fn bounds(&self) -> SectorAabb {
        SectorAabb::of_ball(self.center(), self.region.radius())
    }

    pub(crate) fn to_local(&self, point: Position) -> Vector {
        Quaternion::from(self.rotation).unrotate(point - self.center())
    }

    pub(crate) fn to_world(&self, vector: Vector) -> Vector {
        Quaternion::from(self.rotation).rotate(vector)
    }

    /// Its strength at a point of the world, if that is in its region.
    pub(crate) fn strength_at(&self, point: Position) -> Option<f32> {
        let local = self.to_local(point);
        (self.region.contains(local)).then(|| self.falloff.at(local.length()))
    }

    pub(crate) fn gravity_at(&self, point: Position) -> Option<Vector> {
        let full = match self.kind {
            FieldKind::Gravity(acceleration) => self.to_world(acceleration.into()),
            FieldKind::PointGravity(acceleration) => {
                (self.center() - point).normalize_or(Vector::ZERO) * acceleration
            }
            FieldKind::Air { .. } | FieldKind::Water { .. } => return None,
        };
        Some(full * self.strength_at(point)?)
    }
}
