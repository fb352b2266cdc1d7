//! Queries on one collider, which need not be on any entity.

use bevy::prelude::*;
use cairn_solver::{Error, LoneShape, QueryHit, Ray};

use super::Collider;
use crate::ColliderAabb;

/// A place on a lone [`Collider`], in the space that it was placed in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderHit {
    /// Along the path, or from the point, in m.
    pub distance: f32,
    /// On the collider.
    pub point: Vec3,
    /// The unit vector out of the collider.
    pub normal: Vec3,
    /// The index of a mesh's triangle or a compound's part, and otherwise zero.
    pub part: u32,
}

fn hit(
    QueryHit {
        distance,
        point,
        normal,
        part,
        ..
    }: QueryHit,
) -> ColliderHit {
    ColliderHit {
        distance,
        point,
        normal,
        part,
    }
}

/// Each is as that of [`SpatialQuery`](crate::SpatialQuery), for this collider at `place`, whose scale
/// applies. Bad numbers find nothing, and are logged once.
impl Collider {
    /// Where a ray first meets it.
    pub fn cast_ray(
        &self,
        place: &Transform,
        ray: Ray3d,
        max_distance: f32,
    ) -> Option<ColliderHit> {
        let ray = Ray::new(ray.origin, *ray.direction, max_distance);
        self.ask(place, |own| own.cast_ray(&ray))?.map(hit)
    }

    /// Where a solid `shape` first meets it, as its origin follows `path`.
    pub fn cast_shape(
        &self,
        place: &Transform,
        shape: &Self,
        rotation: Quat,
        path: Ray3d,
        max_distance: f32,
    ) -> Option<ColliderHit> {
        let path = Ray::new(path.origin, *path.direction, max_distance);
        self.ask(place, |own| own.cast_shape(&shape.shape(), rotation, &path))?
            .map(hit)
    }

    /// Its nearest point. A point in a solid is its own.
    pub fn project_point(&self, place: &Transform, point: Vec3) -> Option<ColliderHit> {
        self.ask(place, |own| own.project_point(point, f32::INFINITY))?
            .map(hit)
    }

    /// Whether a point is in it or on it.
    pub fn contains_point(&self, place: &Transform, point: Vec3) -> bool {
        self.project_point(place, point)
            .is_some_and(|hit| hit.distance == 0.0)
    }

    /// Whether it touches another. One of the two must be a solid.
    pub fn overlaps(&self, place: &Transform, other: &Self, other_place: &Transform) -> bool {
        let found = self.ask(place, |own| {
            Ok(other.ask(other_place, |other| own.overlaps(other)))
        });
        found == Some(Some(true))
    }

    /// A box around it.
    pub fn aabb(&self, place: &Transform) -> Option<ColliderAabb> {
        let [min, max] = self.ask(place, |own| Ok(own.bounds(|_| true)))?;
        Some(ColliderAabb { min, max })
    }

    fn ask<T>(
        &self,
        place: &Transform,
        query: impl FnOnce(&LoneShape) -> Result<T, Error>,
    ) -> Option<T> {
        let shape = self.scaled_shape(place.scale).map_err(Error::from);
        shape
            .and_then(|shape| query(&LoneShape::new(&shape, place.translation, place.rotation)?))
            .inspect_err(|cause| warn_once!("a query on a collider finds nothing: {cause}"))
            .ok()
    }
}
