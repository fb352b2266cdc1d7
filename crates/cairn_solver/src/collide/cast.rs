//! Ray casts, shape casts, nearest points and overlaps.
//!
//! A query sees every edit at once. Ties go to the body with the lowest index.

use cairn_collision::query::{Accept, Found, Sweep};
use cairn_collision::{Placed, Pose, Shape};
use cairn_math::SimdLevel;
use cairn_math::glam::{DVec3, Quat, Vec3};

use super::{InitialOverlap, QueryFilter, QueryHit, Ray};
use crate::error::{Error, checked_rotation, checked_vector, require};
use crate::id::BodyId;
use crate::position::Origin;
use crate::state::{SectorAabb, SectorProbe, State};
use crate::tuning::collision::{
    CAST_LIFT, FARTHEST_QUERY, GRAZING_COSINE, MOST_WALLS, RESTING_DEPTH_SHARE,
};

/// A cast whose numbers have been checked.
#[derive(Clone, Copy)]
pub(crate) struct Cast<'a> {
    origin: DVec3,
    sweep: Sweep,
    /// None for a ray.
    moved: Option<Placed<'a>>,
}

impl<'a> Cast<'a> {
    pub fn new(origin: DVec3, moved: Option<Placed<'a>>, sweep: Sweep) -> Self {
        Self {
            origin,
            sweep,
            moved,
        }
    }

    fn limit(&self) -> f32 {
        self.sweep.limit as f32
    }

    pub fn of_ray(ray: &Ray, origin: Origin) -> Result<Self, Error> {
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
            origin: origin.locate(ray.origin),
            sweep: Sweep {
                direction,
                limit: checked_limit(ray.max_distance)?.into(),
                clearance: 0.0,
            },
            moved: None,
        })
    }

    pub fn of_shape(
        shape: &'a Shape,
        rotation: Quat,
        path: &Ray,
        origin: Origin,
    ) -> Result<Self, Error> {
        let moved = Some(checked_solid(shape, path.origin, rotation, origin)?);
        Ok(Self {
            moved,
            ..Self::of_ray(path, origin)?
        })
    }

    fn probe(&self) -> SectorProbe {
        let bounds = match &self.moved {
            Some(moved) => SectorAabb::of_shape(moved).grown(self.sweep.clearance as f32),
            None => SectorAabb::of_point(self.origin),
        };
        SectorProbe::Sweep(bounds, self.sweep.direction.as_vec3().into())
    }

    fn counts(&self, found: &Found, initial_overlap: InitialOverlap) -> bool {
        let is_approached = found.normal.dot(self.sweep.direction) < -GRAZING_COSINE;
        match initial_overlap {
            InitialOverlap::Hit => true,
            InitialOverlap::HitIfApproaching => is_approached,
            InitialOverlap::Ignore => found.distance > 0.0,
        }
    }

    pub(super) fn test(&self, simd: SimdLevel, target: &Placed, accept: Accept) -> Option<Found> {
        match &self.moved {
            Some(moved) => target.cast_shape(simd, moved, self.sweep, accept),
            None => target.cast_ray(simd, self.origin, self.sweep, accept),
        }
    }
}

/// Finds a place on one shape, of those that are accepted.
type Test<'a> = &'a dyn Fn(&Placed, Accept) -> Option<Found>;

/// Which finds on which bodies count.
pub(crate) type Pick<'a> = &'a dyn Fn(u32, &Found) -> bool;

pub(super) fn checked_limit(limit: f32) -> Result<f32, Error> {
    require(limit >= 0.0, "a query's distance", "zero or more", limit)?;
    Ok(limit.min(FARTHEST_QUERY))
}

pub(crate) fn checked_solid(
    shape: &Shape,
    position: Vec3,
    rotation: Quat,
    origin: Origin,
) -> Result<Placed<'_>, Error> {
    shape.validate()?;
    require(
        shape.has_volume(),
        "a query's shape",
        "a solid",
        "a mesh or a half-space",
    )?;
    checked_vector("position", position)?;
    let pose = Pose::turned_at(
        origin.locate(position),
        checked_rotation("rotation", rotation)?.into(),
    );
    Ok(Placed { shape, pose })
}

/// The queries on a state.
#[derive(Clone, Copy)]
pub(crate) struct Queries<'a>(pub &'a State);

impl Queries<'_> {
    /// What a query's places are measured from.
    pub fn origin(&self, filter: &QueryFilter) -> Origin {
        filter.origin.map_or(self.0.origin, Origin)
    }

    pub fn hit(&self, body: u32, found: Found, filter: &QueryFilter) -> QueryHit {
        QueryHit::new(self.0.bodies.id(body), found, self.origin(filter))
    }

    pub fn project_point(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: &QueryFilter,
    ) -> Result<Option<QueryHit>, Error> {
        checked_vector("point", point)?;
        let (at, limit) = (
            self.origin(filter).locate(point),
            checked_limit(max_distance)?,
        );
        let probe = SectorProbe::Point(at);
        let test = |target: &Placed, accept: Accept| {
            target.project(self.0.settings.simd, at, limit.into(), accept)
        };
        let nearest = self.nearest(&probe, limit, filter, &|_, _| true, &test);
        Ok(nearest.map(|(body, found)| self.hit(body, found, filter)))
    }

    pub fn overlaps(
        &self,
        shape: &Shape,
        position: Vec3,
        rotation: Quat,
        filter: &QueryFilter,
    ) -> Result<Vec<BodyId>, Error> {
        let (solid, mut bodies) = (
            checked_solid(shape, position, rotation, self.origin(filter))?,
            Vec::new(),
        );
        let probe = SectorProbe::still(SectorAabb::of_shape(&solid));
        self.search(&probe, 0.0, filter, &mut |body, target| {
            let wanted = |part| filter.admits_part(&self.0.bodies, body, part);
            bodies.extend(
                target
                    .overlap(self.0.settings.simd, &solid, &wanted)
                    .map(|_| self.0.bodies.id(body)),
            );
            0.0
        });
        bodies.sort_unstable();
        Ok(bodies)
    }

    pub fn first_hit(&self, cast: &Cast, filter: &QueryFilter) -> Option<QueryHit> {
        let cast = self.lifted(cast, filter);
        let counts = |_, found: &Found| cast.counts(found, filter.initial_overlap);
        let (body, found) = self.first_picked(&cast, filter, &counts)?;
        Some(self.hit(body, found, filter))
    }

    /// The cast, moved just clear of the surfaces that it rests on and runs along, if it is to ignore
    /// them. Sunk in by a hair, it would hit the side of the next tile or triangle.
    fn lifted<'a>(&self, cast: &Cast<'a>, filter: &QueryFilter) -> Cast<'a> {
        let Some(mut solid) = cast
            .moved
            .filter(|_| filter.initial_overlap != InitialOverlap::Hit)
        else {
            return *cast;
        };
        let (thickness, direction) = (f64::from(solid.shape.thickness()), cast.sweep.direction);
        let lift = CAST_LIFT.min(0.01 * thickness);
        // From a steeper one, the path itself leads clear.
        let is_alongside = |_, found: &Found| {
            found.distance > -RESTING_DEPTH_SHARE * thickness
                && (-GRAZING_COSINE..0.5).contains(&found.normal.dot(direction))
        };
        for _ in 0..MOST_WALLS {
            let Some((_, found)) = self.deepest_picked(&solid, 0.5 * lift, filter, &is_alongside)
            else {
                break;
            };
            let aside = found.normal.reject_from_normalized(direction);
            solid.pose.origin += aside * ((lift - found.distance) / aside.length_squared());
        }
        Cast::new(solid.pose.origin, Some(solid), cast.sweep)
    }

    pub fn first_picked(
        &self,
        cast: &Cast,
        filter: &QueryFilter,
        pick: Pick,
    ) -> Option<(u32, Found)> {
        let test =
            |target: &Placed, accept: Accept| cast.test(self.0.settings.simd, target, accept);
        self.nearest(&cast.probe(), cast.limit(), filter, pick, &test)
    }

    /// The piece that a solid is deepest in, or nearest to within `reach`.
    pub fn deepest_picked(
        &self,
        solid: &Placed,
        reach: f64,
        filter: &QueryFilter,
        pick: Pick,
    ) -> Option<(u32, Found)> {
        let probe = SectorProbe::still(SectorAabb::of_shape(solid).grown(reach as f32));
        let test = |target: &Placed, accept: Accept| {
            target.deepest(self.0.settings.simd, solid, reach, accept)
        };
        self.nearest(&probe, 0.0, filter, pick, &test)
    }

    pub fn all_hits(&self, cast: &Cast, filter: &QueryFilter) -> Vec<QueryHit> {
        let (cast, mut hits) = (self.lifted(cast, filter), Vec::new());
        self.search(&cast.probe(), cast.limit(), filter, &mut |body, target| {
            let found = cast.test(self.0.settings.simd, target, &|found| {
                filter.admits_part(&self.0.bodies, body, found.piece)
                    && cast.counts(found, filter.initial_overlap)
            });
            hits.extend(found.map(|found| self.hit(body, found, filter)));
            cast.limit()
        });
        hits.sort_unstable_by(QueryHit::order);
        hits
    }

    fn nearest(
        &self,
        probe: &SectorProbe,
        limit: f32,
        filter: &QueryFilter,
        pick: Pick,
        test: Test,
    ) -> Option<(u32, Found)> {
        let mut best: Option<(u32, Found)> = None;
        self.search(probe, limit, filter, &mut |body, target| {
            let accept = |found: &Found| {
                filter.admits_part(&self.0.bodies, body, found.piece) && pick(body, found)
            };
            if let Some(found) = test(target, &accept)
                && best.is_none_or(|(rival, best)| {
                    (found.distance as f32, body) < (best.distance as f32, rival)
                })
            {
                best = Some((body, found));
            }
            best.map_or(limit, |(_, best)| best.distance.max(0.0) as f32)
        });
        best
    }

    /// Visits the bodies that may be within `limit`. A visit returns the limit from then on.
    pub fn search(
        &self,
        probe: &SectorProbe,
        mut limit: f32,
        filter: &QueryFilter,
        visit: &mut dyn FnMut(u32, &Placed) -> f32,
    ) {
        let mut offer = |body: u32, limit: &mut f32| {
            if filter.admits(&self.0.bodies, body)
                && let Some(target) = self.0.bodies.placed(body)
            {
                *limit = visit(body, &target);
            }
        };
        for tree in self.0.trees.both() {
            tree.search(self.0.settings.simd, probe, limit, &mut |body| {
                if !self.0.is_misplaced(body) {
                    offer(body, &mut limit);
                }
                limit
            });
        }
        // The trees learn of these at the next step.
        for &body in self.0.misplaced() {
            if probe.distance_to(self.0.bodies.present_bounds(body)) <= limit {
                offer(body, &mut limit);
            }
        }
    }
}
