//! Rays, casts, nearest points and overlaps.
//!
//! A query sees every edit at once. Ties go to the body with the lowest index.

use cairn_collision::bvh::{Aabb, Probe};
use cairn_collision::query::Found;
use cairn_collision::{Placed, Pose, Shape};
use cairn_math::Vector;
use cairn_math::glam::{DVec3, Quat, Vec3};

use super::World;
use crate::error::{Error, checked_rotation, checked_vector, require};
use crate::{BodyId, QueryFilter, QueryHit, Ray};

/// No query reaches farther, in m.
const FARTHEST: f32 = 1e7;

/// A cast whose numbers have been checked.
struct Cast<'a> {
    origin: DVec3,
    direction: DVec3,
    limit: f32,
    /// None for a ray.
    moved: Option<Placed<'a>>,
}

impl<'a> Cast<'a> {
    fn of_ray(ray: &Ray) -> Result<Self, Error> {
        checked_vector("a ray's origin", ray.origin)?;
        let direction = ray.direction.as_dvec3().normalize_or_zero();
        let has_direction = direction != DVec3::ZERO || ray.max_distance == 0.0;
        require(
            has_direction,
            "a ray's direction",
            "finite and not zero",
            ray.direction,
        )?;
        Ok(Self {
            origin: ray.origin.as_dvec3(),
            direction,
            limit: checked_limit(ray.max_distance)?,
            moved: None,
        })
    }

    fn of_shape(shape: &'a Shape, rotation: Quat, path: &Ray) -> Result<Self, Error> {
        let moved = Some(checked_solid(shape, path.origin, rotation)?);
        Ok(Self {
            moved,
            ..Self::of_ray(path)?
        })
    }

    fn probe(&self) -> Probe {
        Probe::Sweep {
            bounds: match &self.moved {
                Some(moved) => moved.shape.bounds(&moved.pose),
                None => Aabb::enclosing(self.origin, self.origin),
            },
            direction: self.direction.as_vec3().into(),
        }
    }

    fn test(&self, world: &World, target: &Placed) -> Option<Found> {
        let (simd, limit) = (world.settings.simd, f64::from(self.limit));
        match &self.moved {
            Some(moved) => target.cast_shape(simd, moved, self.direction, limit),
            None => target.cast_ray(simd, self.origin, self.direction, limit),
        }
    }
}

fn checked_limit(limit: f32) -> Result<f32, Error> {
    require(limit >= 0.0, "a query's distance", "zero or more", limit)?;
    Ok(limit.min(FARTHEST))
}

fn checked_solid(shape: &Shape, position: Vec3, rotation: Quat) -> Result<Placed<'_>, Error> {
    shape.validate()?;
    require(
        shape.has_volume(),
        "a query's shape",
        "a solid",
        "a mesh or a half-space",
    )?;
    checked_vector("position", position)?;
    let pose = Pose::new(position, checked_rotation("rotation", rotation)?.into());
    Ok(Placed { shape, pose })
}

impl World {
    /// The first body on a ray. A ray that starts in a solid hits it at distance zero.
    pub fn cast_ray(&self, ray: &Ray, filter: &QueryFilter) -> Result<Option<QueryHit>, Error> {
        Ok(self.first_hit(&Cast::of_ray(ray)?, filter))
    }

    /// The first hit on each body on a ray, nearest first.
    pub fn cast_ray_all(&self, ray: &Ray, filter: &QueryFilter) -> Result<Vec<QueryHit>, Error> {
        Ok(self.all_hits(&Cast::of_ray(ray)?, filter))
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
        Ok(self.first_hit(&Cast::of_shape(shape, rotation, path)?, filter))
    }

    /// As [`cast_shape`](Self::cast_shape), but the first hit on each body, nearest first.
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        rotation: Quat,
        path: &Ray,
        filter: &QueryFilter,
    ) -> Result<Vec<QueryHit>, Error> {
        Ok(self.all_hits(&Cast::of_shape(shape, rotation, path)?, filter))
    }

    /// The nearest point of any body within `max_distance`. A point in a solid is its own nearest.
    pub fn project_point(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: &QueryFilter,
    ) -> Result<Option<QueryHit>, Error> {
        let (at, limit) = (
            checked_vector("point", point)?,
            checked_limit(max_distance)?,
        );
        let probe = Probe::Point {
            at,
            scale: Vector::uniform(1.0),
        };
        let test =
            |target: &Placed| target.project(self.settings.simd, point.as_dvec3(), limit.into());
        Ok(self.nearest(&probe, limit, filter, &test))
    }

    /// The bodies that a solid touches, by index.
    pub fn overlaps(
        &self,
        shape: &Shape,
        position: Vec3,
        rotation: Quat,
        filter: &QueryFilter,
    ) -> Result<Vec<BodyId>, Error> {
        let (solid, mut bodies) = (checked_solid(shape, position, rotation)?, Vec::new());
        self.each_overlap(&solid, filter, |body| bodies.push(body));
        bodies.sort_unstable();
        Ok(bodies)
    }

    pub(super) fn each_overlap(
        &self,
        placed: &Placed,
        filter: &QueryFilter,
        mut visit: impl FnMut(BodyId),
    ) {
        let probe = Probe::Sweep {
            bounds: placed.shape.bounds(&placed.pose),
            direction: Vector::ZERO,
        };
        self.search(&probe, 0.0, filter, &mut |body, target| {
            if target.overlaps(self.settings.simd, placed) {
                visit(body);
            }
            0.0
        });
    }

    fn first_hit(&self, cast: &Cast, filter: &QueryFilter) -> Option<QueryHit> {
        self.nearest(&cast.probe(), cast.limit, filter, &|target| {
            cast.test(self, target)
        })
    }

    fn all_hits(&self, cast: &Cast, filter: &QueryFilter) -> Vec<QueryHit> {
        let mut hits = Vec::new();
        self.search(&cast.probe(), cast.limit, filter, &mut |body, target| {
            hits.extend(
                cast.test(self, target)
                    .map(|found| QueryHit::new(body, found)),
            );
            cast.limit
        });
        hits.sort_unstable_by(QueryHit::order);
        hits
    }

    fn nearest(
        &self,
        probe: &Probe,
        limit: f32,
        filter: &QueryFilter,
        test: &dyn Fn(&Placed) -> Option<Found>,
    ) -> Option<QueryHit> {
        let mut best: Option<QueryHit> = None;
        self.search(probe, limit, filter, &mut |body, target| {
            let hit = test(target).map(|found| QueryHit::new(body, found));
            best = best.into_iter().chain(hit).min_by(QueryHit::order);
            best.map_or(limit, |best| best.distance)
        });
        best
    }

    /// Visits the bodies that may be within `limit`. A visit returns the limit from then on.
    fn search(
        &self,
        probe: &Probe,
        mut limit: f32,
        filter: &QueryFilter,
        visit: &mut dyn FnMut(BodyId, &Placed) -> f32,
    ) {
        let mut offer = |body: u32, limit: &mut f32| {
            if let Some(target) = self.bodies.placed(body)
                && filter.admits(&self.bodies, body)
            {
                *limit = visit(self.bodies.id(body), &target);
            }
        };
        for tree in self.broad_phase.trees() {
            tree.search(self.settings.simd, probe, limit, &mut |body| {
                if !self.edits.has_moved(body) {
                    offer(body, &mut limit);
                }
                limit
            });
        }
        // The trees learn of these at the next step.
        for body in self.edits.moved() {
            let (now, shape) = (
                self.bodies.kinematics(body),
                self.bodies.builds[body as usize].primitive(),
            );
            if probe.distance_to(now.reach(shape, 0.0)) <= limit {
                offer(body, &mut limit);
            }
        }
    }
}
