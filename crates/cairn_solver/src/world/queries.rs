//! Rays, casts, nearest points and overlaps.
//!
//! A query sees every edit at once. Ties go to the body with the lowest index.

use cairn_collision::Shape;
use cairn_math::glam::{Quat, Vec3};

use super::World;
use crate::collide::{Cast, Queries, QueryFilter, QueryHit, Ray};
use crate::error::Error;
use crate::features::slide::{Slide, SlideOutcome, move_and_slide};
use crate::id::BodyId;
use crate::position::Origin;

impl World {
    /// The first body on a ray. A ray that starts in a solid hits it at distance zero.
    pub fn cast_ray(&self, ray: &Ray, filter: &QueryFilter) -> Result<Option<QueryHit>, Error> {
        self.fit().ray(ray)?;
        Ok(Queries(&self.state).first_hit(&Cast::of_ray(ray, self.origin_of(filter)?)?, filter))
    }

    /// The first hit on each body on a ray, nearest first.
    pub fn cast_ray_all(&self, ray: &Ray, filter: &QueryFilter) -> Result<Vec<QueryHit>, Error> {
        self.fit().ray(ray)?;
        Ok(Queries(&self.state).all_hits(&Cast::of_ray(ray, self.origin_of(filter)?)?, filter))
    }

    /// The first body that a solid meets as its origin follows `path`. One that it touches from
    /// the start is hit at distance zero, with the way out as the normal.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        rotation: Quat,
        path: &Ray,
        filter: &QueryFilter,
    ) -> Result<Option<QueryHit>, Error> {
        self.fit().ray(path)?;
        self.fit().solid(shape, path.origin, rotation)?;
        Ok(Queries(&self.state).first_hit(
            &Cast::of_shape(shape, rotation, path, self.origin_of(filter)?)?,
            filter,
        ))
    }

    /// As [`cast_shape`](Self::cast_shape), but the first hit on each body, nearest first.
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        rotation: Quat,
        path: &Ray,
        filter: &QueryFilter,
    ) -> Result<Vec<QueryHit>, Error> {
        self.fit().ray(path)?;
        self.fit().solid(shape, path.origin, rotation)?;
        Ok(Queries(&self.state).all_hits(
            &Cast::of_shape(shape, rotation, path, self.origin_of(filter)?)?,
            filter,
        ))
    }

    /// Moves a solid from a pose at `velocity` for `seconds`, and says where it ends. It changes nothing.
    ///
    /// It gets out of overlaps, slides along walls, climbs steps and slopes, and keeps to the ground and
    /// goes along with it. The caller adds gravity to the velocity.
    pub fn move_and_slide(
        &self,
        solid: (&Shape, Vec3, Quat),
        velocity: Vec3,
        seconds: f32,
        slide: &Slide,
        filter: &QueryFilter,
    ) -> Result<SlideOutcome, Error> {
        self.fit().solid(solid.0, solid.1, solid.2)?;
        self.fit().linear("a move's velocity", velocity)?;
        self.fit()
            .linear("the way up", slide.up.unwrap_or_default())?;
        self.origin_of(filter)?;
        move_and_slide(&self.state, solid, velocity, seconds, slide, filter)
    }

    /// The nearest point of any body within `max_distance`. A point in a solid is its own nearest.
    pub fn project_point(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: &QueryFilter,
    ) -> Result<Option<QueryHit>, Error> {
        self.fit().linear("point", point)?;
        self.origin_of(filter)?;
        Queries(&self.state).project_point(point, max_distance, filter)
    }

    /// The bodies that a solid touches, by index.
    pub fn overlaps(
        &self,
        shape: &Shape,
        position: Vec3,
        rotation: Quat,
        filter: &QueryFilter,
    ) -> Result<Vec<BodyId>, Error> {
        self.fit().solid(shape, position, rotation)?;
        self.origin_of(filter)?;
        Queries(&self.state).overlaps(shape, position, rotation, filter)
    }

    /// Makes queries as fast for bodies that were added or moved since the last step as for the
    /// rest, which otherwise test each of them. It changes no result.
    pub fn index_edits(&mut self) {
        self.state.index_edits();
    }

    /// Checks what a query's places are measured from.
    fn origin_of(&self, filter: &QueryFilter) -> Result<Origin, Error> {
        if let Some(origin) = filter.origin {
            self.checked_place("a query's origin", origin)?;
        }
        Ok(Queries(&self.state).origin(filter))
    }
}
