//! What a query finds.

use bevy::{ecs::entity::MapEntities, prelude::*};

/// A place on a collider, in world space.
#[derive(Reflect, MapEntities, Clone, Copy, Debug, PartialEq)]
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
