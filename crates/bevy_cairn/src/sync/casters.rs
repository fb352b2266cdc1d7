//! Casts each [`RayCaster`](crate::RayCaster) and [`ShapeCaster`](crate::ShapeCaster).

use bevy::ecs::system::SystemParam;
use bevy::math::DQuat;
use bevy::prelude::*;
use cairn_solver::{Error, QueryFilter, QueryHit, Ray};

use super::refusals::{Fault, Refusals};
use crate::face::{Face, Lift, Lower};
use crate::hierarchy::{Nodes, Places, mirror_rotation};
use crate::membership::Membership;
use crate::{RayHits, RigidBody, ShapeHits, SpatialFilter, SpatialHit, SpatialQuery};

#[derive(SystemParam)]
pub(crate) struct Casting<'w, 's> {
    query: SpatialQuery<'w>,
    places: Places<'w, 's>,
    membership: Membership<'w, 's>,
    bodies: Nodes<'w, 's, Has<RigidBody>>,
    refusals: Refusals<'w, 's>,
}

/// What the two kinds of caster have in common.
struct Aim<'a> {
    path: Ray,
    max_hits: u32,
    ignore_self: bool,
    filter: SpatialFilter<'a>,
}

macro_rules! aim {
    ($caster:ident) => {
        ($caster.enabled && $caster.max_hits > 0).then(|| Aim {
            path: Ray::new($caster.origin, *$caster.direction, $caster.max_distance),
            max_hits: $caster.max_hits,
            ignore_self: $caster.ignore_self,
            filter: SpatialFilter::default()
                .with_layers($caster.layers)
                .with_sensors($caster.sensors)
                .with_initial_overlap($caster.initial_overlap)
                .without($caster.excluded.iter().copied()),
        })
    };
}

impl Casting<'_, '_> {
    /// `cast` is given the entity's place, the path in the world, and whether one hit will do.
    fn hits(
        &mut self,
        entity: Entity,
        aim: Option<Aim>,
        cast: impl FnOnce(
            &cairn_solver::World,
            &Transform,
            &Ray,
            &QueryFilter,
            bool,
        ) -> Result<Vec<QueryHit>, Error>,
    ) -> Vec<SpatialHit> {
        let Some(Aim {
            mut path,
            max_hits,
            ignore_self,
            mut filter,
        }) = aim
        else {
            return Vec::new();
        };
        filter = filter.in_world(self.membership.of(entity));
        let place = self.places.of(entity);
        let turn: DQuat = place.rotation.as_dquat();
        path.origin = (turn * (place.scale * path.origin).as_dvec3()).as_vec3();
        // One that may be far from the origin is cast from its own place.
        let home = self.query.worlds.get(self.membership.of(entity));
        let start = (home.filter(|_| self.places.ancestry(entity).is_exact()))
            .map(|own| own.place_of(entity, &mut self.places));
        if start.is_none() {
            path.origin += place.translation;
        }
        path.direction = (turn * (place.scale.signum() * path.direction).as_dvec3()).as_vec3();
        if ignore_self {
            let above = self
                .places
                .ancestry(entity)
                .ancestors()
                .iter()
                .map(|&(own, _)| own);
            let body = std::iter::once(entity)
                .chain(above)
                .find(|&own| self.bodies.get(own) == Ok(true));
            filter = filter.without([entity].into_iter().chain(body));
        }
        let found = self.query.try_ask(&filter, |engine, filter| {
            let filter = start.map_or(*filter, |start| filter.with_origin(start));
            let mut hits = cast(engine, &place, &path, &filter, max_hits == 1)?;
            for hit in hits.iter_mut().filter(|_| start.is_some()) {
                hit.point = (hit.exact_point() - engine.origin()).as_vec3();
            }
            Ok(hits)
        });
        let found = found.map_err(|cause| self.refusals.report(entity, Fault::Caster, cause));
        let hits = found
            .into_iter()
            .flatten()
            .filter_map(|hit| self.query.hit(hit, &filter));
        hits.take(max_hits as usize).collect()
    }
}

pub(crate) fn cast_rays<F: Face>(
    mut casters: Query<(Entity, &F::RayCaster, &mut F::RayHits)>,
    mut casting: Casting,
) {
    let space = casting.places.space();
    for (entity, caster, mut shown) in &mut casters {
        let caster = caster.lift(space);
        let hits = casting.hits(
            entity,
            aim!(caster),
            |engine, _, ray, filter, is_one| match is_one {
                true => engine.cast_ray(ray, filter).map(Vec::from_iter),
                false => engine.cast_ray_all(ray, filter),
            },
        );
        shown.set_if_neq(Lower::lower(RayHits(hits), space));
    }
}

pub(crate) fn cast_shapes<F: Face>(
    mut casters: Query<(Entity, &F::ShapeCaster, &mut F::ShapeHits)>,
    mut casting: Casting,
) {
    let space = casting.places.space();
    for (entity, caster, mut shown) in &mut casters {
        let caster = caster.lift(space);
        let hits = casting.hits(
            entity,
            aim!(caster),
            |engine, place, path, filter, is_one| {
                let own = mirror_rotation(caster.shape_rotation.as_dquat(), place.scale);
                let (shape, rotation) = (
                    caster.shape.shape_in(space)?,
                    (place.rotation.as_dquat() * own).as_quat(),
                );
                match is_one {
                    true => engine
                        .cast_shape(&shape, rotation, path, filter)
                        .map(Vec::from_iter),
                    false => engine.cast_shape_all(&shape, rotation, path, filter),
                }
            },
        );
        shown.set_if_neq(Lower::lower(ShapeHits(hits), space));
    }
}
