//! Queries on one collider, which need not be on any entity.

use bevy::prelude::*;

use super::Collider;
use crate::face::Lower;
use crate::space::Space;
use crate::two_d::ColliderAabb;
use crate::two_d::vectors::{in_plane, ray_in_plane, rotation_by};

/// Nothing is simulated, so any unit will do.
const PLANE: Space = Space::plane(1.0);

/// A place on a lone [`Collider`], in the space that it was placed in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderHit {
    /// Along the path, or from the point.
    pub distance: f32,
    /// On the collider.
    pub point: Vec2,
    /// The unit vector out of the collider.
    pub normal: Vec2,
    /// The index of a polyline's segment or a compound's part, and otherwise zero.
    pub part: u32,
}

fn hit(own: crate::ColliderHit) -> ColliderHit {
    ColliderHit {
        distance: own.distance,
        point: own.point.truncate(),
        normal: own.normal.truncate(),
        part: own.part,
    }
}

/// Each is as that of [`SpatialQuery`](crate::two_d::SpatialQuery), for this collider at `place`, whose
/// scale applies. Bad numbers find nothing, and are logged once.
impl Collider {
    /// Where a ray first meets it.
    pub fn cast_ray(
        &self,
        place: &Transform,
        ray: Ray2d,
        max_distance: f32,
    ) -> Option<ColliderHit> {
        let (place, ray) = (PLANE.flatten(place), ray_in_plane(ray));
        self.0.cast_ray(&place, ray, max_distance).map(hit)
    }

    /// Where a solid `shape` first meets it, as its origin follows `path`.
    pub fn cast_shape(
        &self,
        place: &Transform,
        shape: &Self,
        rotation: f32,
        path: Ray2d,
        max_distance: f32,
    ) -> Option<ColliderHit> {
        let (place, turn, path) = (
            PLANE.flatten(place),
            rotation_by(rotation),
            ray_in_plane(path),
        );
        (self
            .0
            .cast_shape(&place, &shape.0, turn, path, max_distance))
        .map(hit)
    }

    /// Its nearest point. A point in a solid is its own.
    pub fn project_point(&self, place: &Transform, point: Vec2) -> Option<ColliderHit> {
        (self.0.project_point(&PLANE.flatten(place), in_plane(point))).map(hit)
    }

    /// Whether a point is in it or on it.
    pub fn contains_point(&self, place: &Transform, point: Vec2) -> bool {
        self.0
            .contains_point(&PLANE.flatten(place), in_plane(point))
    }

    /// Whether it touches another. One of the two must be a solid.
    pub fn overlaps(&self, place: &Transform, other: &Self, other_place: &Transform) -> bool {
        (self.0).overlaps(&PLANE.flatten(place), &other.0, &PLANE.flatten(other_place))
    }

    /// A rectangle around it.
    pub fn aabb(&self, place: &Transform) -> Option<ColliderAabb> {
        let bounds = self.0.aabb(&PLANE.flatten(place))?;
        Some(ColliderAabb::lower(bounds, PLANE))
    }
}
