//! What a query finds.

use bevy::{ecs::entity::MapEntities, prelude::*};

use super::vectors::lower;
use crate::face::Lower;
use crate::space::Space;

/// A place on a collider, in world space.
#[derive(MapEntities, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "SpatialHit2d"]
#[non_exhaustive]
pub struct SpatialHit {
    /// The body that the collider is a part of, or the collider's entity if there is none.
    #[entities]
    pub entity: Entity,
    /// The entity with the collider.
    #[entities]
    pub collider: Entity,
    /// Along the path, or from the point.
    pub distance: f32,
    /// On the collider.
    pub point: Vec2,
    /// The unit vector out of the collider.
    pub normal: Vec2,
    /// The index of a polyline's segment, and otherwise that of a part of the whole body, or zero.
    pub part: u32,
}

impl Lower for SpatialHit {
    type Lifted = crate::SpatialHit;

    fn lower(hit: Self::Lifted, space: Space) -> Self {
        Self {
            entity: hit.entity,
            collider: hit.collider,
            distance: space.units(hit.distance),
            point: lower(hit.point, space),
            normal: hit.normal.truncate(),
            part: hit.part,
        }
    }
}

pub(super) fn lower_hit(hit: Option<crate::SpatialHit>, space: Space) -> Option<SpatialHit> {
    hit.map(|hit| SpatialHit::lower(hit, space))
}

pub(super) fn lower_hits(hits: Vec<crate::SpatialHit>, space: Space) -> Vec<SpatialHit> {
    Vec::from_iter(hits.into_iter().map(|hit| SpatialHit::lower(hit, space)))
}
