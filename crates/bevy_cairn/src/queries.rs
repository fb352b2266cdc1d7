//! Rays, casts, nearest points and overlaps.

use std::fmt;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use cairn_solver::{BodyId, Error, QueryFilter, QueryHit, Ray};

use crate::sync::links::Side;
use crate::sync::refusals::Refused;
use crate::{Collider, InitialOverlap, PhysicsWorlds, Simulation, SpatialHit};

/// Which colliders a query sees. By default, all in the default world but sensors.
#[derive(Clone)]
pub struct SpatialFilter<'a> {
    world: Option<Entity>,
    layers: u32,
    sees_sensors: bool,
    initial_overlap: InitialOverlap,
    excluded: Vec<Entity>,
    predicate: Option<&'a dyn Fn(Entity) -> bool>,
}

impl Default for SpatialFilter<'_> {
    fn default() -> Self {
        Self {
            world: None,
            layers: u32::MAX,
            sees_sensors: false,
            initial_overlap: InitialOverlap::Hit,
            excluded: Vec::new(),
            predicate: None,
        }
    }
}

impl<'a> SpatialFilter<'a> {
    /// Looks in this [`PhysicsWorld`](crate::PhysicsWorld), or in the default world for `None`.
    #[must_use]
    pub fn in_world(self, world: impl Into<Option<Entity>>) -> Self {
        let world = world.into();
        Self { world, ..self }
    }

    /// Sees only colliders in one of these [layers](crate::CollisionLayers).
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets whether it sees sensors.
    #[must_use]
    pub fn with_sensors(self, sees_sensors: bool) -> Self {
        Self {
            sees_sensors,
            ..self
        }
    }

    /// Sets what a cast makes of the colliders that it touches from the start.
    #[must_use]
    pub fn with_initial_overlap(self, initial_overlap: InitialOverlap) -> Self {
        Self {
            initial_overlap,
            ..self
        }
    }

    /// Leaves out these colliders, and all those of these bodies.
    #[must_use]
    pub fn without(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.excluded.extend(entities);
        self
    }

    /// Sees only the colliders whose entities `predicate` accepts. It is asked in no set order.
    #[must_use]
    pub fn with_predicate(self, predicate: &'a dyn Fn(Entity) -> bool) -> Self {
        Self {
            predicate: Some(predicate),
            ..self
        }
    }

    fn admits(&self, Side { body, collider }: Side) -> bool {
        !self.excluded.contains(&body)
            && !self.excluded.contains(&collider)
            && self.predicate.is_none_or(|accepts| accepts(collider))
    }
}

impl fmt::Debug for SpatialFilter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("SpatialFilter"))
            .field("world", &self.world)
            .field("layers", &self.layers)
            .field("sees_sensors", &self.sees_sensors)
            .field("initial_overlap", &self.initial_overlap)
            .field("excluded", &self.excluded)
            .finish_non_exhaustive()
    }
}

/// Asks where colliders are.
///
/// It sees what was spawned or changed before this frame or tick began, also while physics is
/// paused. Bad numbers find nothing, and are logged once.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn shoot(query: SpatialQuery, mut commands: Commands) {
///     let ray = Ray3d::new(Vec3::Y, Dir3::NEG_Z);
///     if let Some(hit) = query.cast_ray(ray, 100.0, &default()) {
///         commands.entity(hit.entity).apply_impulse_at(ray.direction * 5.0, hit.point);
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    pub(crate) worlds: PhysicsWorlds<'w>,
}

impl SpatialQuery<'_> {
    /// The first collider on a ray. A ray that starts in a solid hits it at distance zero.
    pub fn cast_ray(
        &self,
        ray: Ray3d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<SpatialHit> {
        let ray = Ray::new(ray.origin, *ray.direction, max_distance);
        let hit = self.ask(filter, |engine, filter| engine.cast_ray(&ray, filter))?;
        self.hit(hit, filter)
    }

    /// The first hit on each body or static collider on a ray, nearest first.
    pub fn cast_ray_all(
        &self,
        ray: Ray3d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Vec<SpatialHit> {
        let ray = Ray::new(ray.origin, *ray.direction, max_distance);
        let hits = self.ask(filter, |engine, filter| engine.cast_ray_all(&ray, filter));
        hits.into_iter()
            .filter_map(|hit| self.hit(hit, filter))
            .collect()
    }

    /// The first collider that a solid `shape` meets as its origin follows `path`. One that it
    /// touches from the start is hit at distance zero, with the way out as the normal.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        rotation: Quat,
        path: Ray3d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<SpatialHit> {
        let path = Ray::new(path.origin, *path.direction, max_distance);
        let hit = self.ask(filter, |engine, filter| {
            engine.cast_shape(&shape.shape(), rotation, &path, filter)
        })?;
        self.hit(hit, filter)
    }

    /// As [`cast_shape`](Self::cast_shape), but the first hit on each body or static collider,
    /// nearest first.
    pub fn cast_shape_all(
        &self,
        shape: &Collider,
        rotation: Quat,
        path: Ray3d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Vec<SpatialHit> {
        let path = Ray::new(path.origin, *path.direction, max_distance);
        let hits = self.ask(filter, |engine, filter| {
            engine.cast_shape_all(&shape.shape(), rotation, &path, filter)
        });
        hits.into_iter()
            .filter_map(|hit| self.hit(hit, filter))
            .collect()
    }

    /// The nearest point of any collider within `max_distance`. A point in a solid is its own.
    pub fn project_point(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<SpatialHit> {
        let hit = self.ask(filter, |engine, filter| {
            engine.project_point(point, max_distance, filter)
        })?;
        self.hit(hit, filter)
    }

    /// The moving bodies, static colliders and sensors that a solid `shape` touches.
    pub fn overlaps(
        &self,
        shape: &Collider,
        position: Vec3,
        rotation: Quat,
        filter: &SpatialFilter,
    ) -> Vec<Entity> {
        let bodies = self.ask(filter, |engine, filter| {
            engine.overlaps(&shape.shape(), position, rotation, filter)
        });
        bodies
            .into_iter()
            .filter_map(|id| Some(self.simulation(filter)?.bodies.by_id(id)?.entity))
            .collect()
    }

    fn simulation(&self, filter: &SpatialFilter) -> Option<&Simulation> {
        self.worlds.get(filter.world)
    }

    pub(crate) fn hit(&self, hit: QueryHit, filter: &SpatialFilter) -> Option<SpatialHit> {
        self.simulation(filter)?.bodies.hit(hit)
    }

    pub(crate) fn ask<T: Default>(
        &self,
        filter: &SpatialFilter,
        query: impl FnOnce(&cairn_solver::World, &QueryFilter) -> Result<T, Error>,
    ) -> T {
        self.try_ask(filter, query).unwrap_or_else(|cause| {
            warn_once!("a spatial query finds nothing: {cause}");
            T::default()
        })
    }

    pub(crate) fn try_ask<T>(
        &self,
        filter: &SpatialFilter,
        query: impl FnOnce(&cairn_solver::World, &QueryFilter) -> Result<T, Error>,
    ) -> Result<T, Refused> {
        let simulation = self
            .simulation(filter)
            .ok_or("the entity that it looks in is no `PhysicsWorld`")?;
        let bodies = &simulation.bodies;
        let admits =
            |id: BodyId, part: u32| (bodies.side(id, part)).is_some_and(|side| filter.admits(side));
        let own = QueryFilter::default()
            .with_mask(filter.layers)
            .with_sensors(filter.sees_sensors)
            .with_initial_overlap(filter.initial_overlap.into())
            .with_part_predicate(&admits);
        Ok(query(&simulation.engine, &own)?)
    }
}
