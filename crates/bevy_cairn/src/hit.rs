//! What a query finds.

use bevy::{ecs::entity::MapEntities, prelude::*};

/// A place on a collider, in world space.
#[derive(Reflect, MapEntities, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::queries"]
#[non_exhaustive]
pub struct SpatialHit {
    /// The body that the collider is a part of, or the collider's entity if there is none.
    #[entities]
    pub entity: Entity,
    /// The entity with the collider.
    #[entities]
    pub collider: Entity,
    /// Along the path, or from the point, in m.
    pub distance: f32,
    /// On the collider.
    pub point: Vec3,
    /// The unit vector out of the collider.
    pub normal: Vec3,
    /// The index of a mesh's triangle, and otherwise that of a part of the whole body, or zero.
    pub part: u32,
}

/// What a cast makes of the colliders that it touches from the start. Each triangle of a mesh, and
/// each part of a compound, counts alone.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum InitialOverlap {
    /// They are hit at distance zero.
    #[default]
    Hit,
    /// Only those that it moves deeper into are. So a shape that rests on a floor can be cast along
    /// it or away from it, and is not stopped by its seams.
    HitIfApproaching,
    /// None is.
    Ignore,
}

impl From<InitialOverlap> for cairn_solver::InitialOverlap {
    fn from(choice: InitialOverlap) -> Self {
        match choice {
            InitialOverlap::Hit => Self::Hit,
            InitialOverlap::HitIfApproaching => Self::HitIfApproaching,
            InitialOverlap::Ignore => Self::Ignore,
        }
    }
}
