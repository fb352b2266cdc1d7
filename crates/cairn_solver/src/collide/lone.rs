//! Queries on one shape that is in no world.

use cairn_collision::bvh::Aabb;
use cairn_collision::{Placed, Pose, Shape};
use cairn_math::SimdLevel;
use cairn_math::glam::{Quat, Vec3};

use super::cast::{Cast, checked_limit};
use super::{QueryHit, Ray};
use crate::error::{Error, checked_rotation, checked_vector, require};
use crate::id::BodyId;
use crate::position::Origin;

/// A shape at a pose. Its hits name [`BodyId::WORLD`].
#[derive(Clone, Copy, Debug)]
pub struct LoneShape<'a>(Placed<'a>);

impl<'a> LoneShape<'a> {
    /// Checks the shape and the pose.
    pub fn new(shape: &'a Shape, position: Vec3, rotation: Quat) -> Result<Self, Error> {
        shape.validate()?;
        checked_vector("position", position)?;
        let pose = Pose::new(position, checked_rotation("rotation", rotation)?.into());
        Ok(Self(Placed { shape, pose }))
    }

    /// As [`World::cast_ray`](crate::World::cast_ray).
    pub fn cast_ray(&self, ray: &Ray) -> Result<Option<QueryHit>, Error> {
        Ok(self.first_hit(&Cast::of_ray(ray, Origin::default())?))
    }

    /// As [`World::cast_shape`](crate::World::cast_shape).
    pub fn cast_shape(
        &self,
        shape: &Shape,
        rotation: Quat,
        path: &Ray,
    ) -> Result<Option<QueryHit>, Error> {
        Ok(self.first_hit(&Cast::of_shape(shape, rotation, path, Origin::default())?))
    }

    /// As [`World::project_point`](crate::World::project_point).
    pub fn project_point(&self, point: Vec3, max_distance: f32) -> Result<Option<QueryHit>, Error> {
        checked_vector("point", point)?;
        let limit = checked_limit(max_distance)?.into();
        let found = self
            .0
            .project(SimdLevel::detect(), point.as_dvec3(), limit, &|_| true);
        Ok(found.map(|found| QueryHit::new(BodyId::WORLD, found, Origin::default())))
    }

    /// Whether they touch. One of the two must be a solid.
    pub fn overlaps(&self, other: &LoneShape) -> Result<bool, Error> {
        let has_solid = self.0.shape.has_volume() || other.0.shape.has_volume();
        require(
            has_solid,
            "one of two shapes",
            "a solid",
            "a mesh or a half-space",
        )?;
        Ok(self
            .0
            .overlap(SimdLevel::detect(), &other.0, &|_| true)
            .is_some())
    }

    /// The least and the greatest corner of a box around it, or around those parts of a compound
    /// that are `wanted`.
    pub fn bounds(&self, wanted: impl Fn(u32) -> bool) -> [Vec3; 2] {
        let Placed { shape, pose } = self.0;
        let bounds = match shape {
            Shape::Compound(compound) => (compound.parts().iter().zip(0..))
                .filter(|&(_, index)| wanted(index))
                .map(|((part, position, rotation), _)| {
                    part.bounds(&pose.then(&Pose::new(*position, *rotation)))
                })
                .fold(Aabb::EMPTY, Aabb::union),
            _ => shape.bounds(&pose),
        };
        [bounds.min.into(), bounds.max.into()]
    }

    fn first_hit(&self, cast: &Cast) -> Option<QueryHit> {
        let found = cast.test(SimdLevel::detect(), &self.0, &|_| true)?;
        Some(QueryHit::new(BodyId::WORLD, found, Origin::default()))
    }
}
