//! Rays, casts, nearest points and overlaps.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::hit::{lower_hit, lower_hits};
use super::vectors::{lift, ray_in_plane, rotation_by};
use super::{Collider, SpatialHit};
use crate::SpatialFilter;
use crate::space::Space;

/// Asks where colliders are. Rotations are counter-clockwise, in rad.
///
/// It sees what was spawned or changed before this frame or tick began, also while physics is
/// paused. Bad numbers find nothing, and are logged once.
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    lifted: crate::SpatialQuery<'w>,
    space: Res<'w, Space>,
}

impl SpatialQuery<'_> {
    /// The first collider on a ray. A ray that starts in a solid hits it at distance zero.
    pub fn cast_ray(
        &self,
        ray: Ray2d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<SpatialHit> {
        let (ray, reach) = self.path(ray, max_distance);
        lower_hit(self.lifted.cast_ray(ray, reach, filter), *self.space)
    }

    /// The first hit on each body or static collider on a ray, nearest first.
    pub fn cast_ray_all(
        &self,
        ray: Ray2d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Vec<SpatialHit> {
        let (ray, reach) = self.path(ray, max_distance);
        lower_hits(self.lifted.cast_ray_all(ray, reach, filter), *self.space)
    }

    /// The first collider that a solid `shape` meets as its origin follows `path`. One that it
    /// touches from the start is hit at distance zero, with the way out as the normal.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        rotation: f32,
        path: Ray2d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<SpatialHit> {
        let ((path, reach), turn) = (self.path(path, max_distance), rotation_by(rotation));
        let hit = (self.lifted).cast_shape(&self.solid(shape), turn, path, reach, filter);
        lower_hit(hit, *self.space)
    }

    /// As [`cast_shape`](Self::cast_shape), but the first hit on each body or static collider,
    /// nearest first.
    pub fn cast_shape_all(
        &self,
        shape: &Collider,
        rotation: f32,
        path: Ray2d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Vec<SpatialHit> {
        let ((path, reach), turn) = (self.path(path, max_distance), rotation_by(rotation));
        let hits = (self.lifted).cast_shape_all(&self.solid(shape), turn, path, reach, filter);
        lower_hits(hits, *self.space)
    }

    /// The nearest point of any collider within `max_distance`. A point in a solid is its own.
    pub fn project_point(
        &self,
        point: Vec2,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<SpatialHit> {
        let space = *self.space;
        let hit =
            (self.lifted).project_point(lift(point, space), space.metres(max_distance), filter);
        lower_hit(hit, space)
    }

    /// The moving bodies, static colliders and sensors that a solid `shape` touches.
    pub fn overlaps(
        &self,
        shape: &Collider,
        position: Vec2,
        rotation: f32,
        filter: &SpatialFilter,
    ) -> Vec<Entity> {
        let (position, turn) = (lift(position, *self.space), rotation_by(rotation));
        (self.lifted).overlaps(&self.solid(shape), position, turn, filter)
    }

    fn path(&self, ray: Ray2d, max_distance: f32) -> (Ray3d, f32) {
        let origin = self.space.metres(ray.origin);
        (
            ray_in_plane(Ray2d { origin, ..ray }),
            self.space.metres(max_distance),
        )
    }

    /// In metres. One that cannot be scaled is bad as it is, and the query says so.
    fn solid(&self, shape: &Collider) -> crate::Collider {
        (shape.0.shape_in(*self.space)).map_or_else(|_| shape.0.clone(), Into::into)
    }
}
