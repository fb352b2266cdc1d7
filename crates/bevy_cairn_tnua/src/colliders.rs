//! What Tnua asks about single colliders.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_tnua_physics_integration_layer::spatial_ext::{TnuaPointProjectionResult, TnuaSpatialExt};

/// A component that a collider takes from the nearest entity that has it, up to its body.
#[derive(SystemParam)]
pub(crate) struct Inherited<'w, 's, T: Component> {
    nodes: Query<'w, 's, Link<T>>,
}

type Link<T> = (
    Option<&'static T>,
    Option<&'static ChildOf>,
    Has<RigidBody>,
    Has<Collider>,
);

/// As deep as Cairn looks. It ends a circle of parents.
const MAX_DEPTH: usize = 1024;

impl<T: Component> Inherited<'_, '_, T> {
    /// What each entity on the way up has, and whether it has a collider.
    fn line(&self, entity: Entity) -> impl Iterator<Item = (Option<&T>, bool)> {
        let first = self.nodes.get(entity).ok();
        std::iter::successors(first, |&(_, parent, is_body, _)| {
            self.nodes.get(parent.filter(|_| !is_body)?.parent()).ok()
        })
        .take(MAX_DEPTH)
        .map(|(own, .., has_collider)| (own, has_collider))
    }

    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.line(entity).find_map(|(own, _)| own)
    }
}

impl Inherited<'_, '_, Sensor> {
    /// A `Sensor` beside a collider above it is that collider's alone.
    fn is_sensor(&self, entity: Entity) -> bool {
        (self.line(entity).enumerate())
            .any(|(depth, (own, has_collider))| own.is_some() && (depth == 0 || !has_collider))
    }
}

/// The system parameter to give to Tnua's `TnuaRadarLens`.
#[derive(SystemParam)]
pub struct TnuaSpatialExtCairn<'w, 's> {
    worlds: PhysicsWorlds<'w>,
    layers: Inherited<'w, 's, CollisionLayers>,
    sensors: Inherited<'w, 's, Sensor>,
}

impl TnuaSpatialExt for TnuaSpatialExtCairn<'_, '_> {
    type ColliderData<'a>
        = (Collider, Transform)
    where
        Self: 'a;

    fn fetch_collider_data(&self, entity: Entity) -> Option<Self::ColliderData<'_>> {
        let simulation = self.worlds.of(entity)?;
        let (body, shape) = (simulation.body(entity)?, simulation.shape(entity)?);
        let place = Transform::from_translation(body.position).with_rotation(body.rotation);
        Some((shape.clone().into(), place))
    }

    fn project_point(
        &self,
        point: Vec3,
        solid: bool,
        (collider, place): &(Collider, Transform),
    ) -> TnuaPointProjectionResult {
        let hit = match collider.project_point(place, point) {
            Some(hit) if hit.distance == 0.0 => hit,
            hit => return TnuaPointProjectionResult::Outside(hit.map_or(point, |hit| hit.point)),
        };
        // The normal is the way out, so the surface is met on the way back from beyond it.
        let surface = || {
            let bounds = collider.aabb(place)?;
            let far = bounds.min.distance(bounds.max);
            let back = Ray3d::new(point + hit.normal * far, Dir3::new(-hit.normal).ok()?);
            Some(collider.cast_ray(place, back, far)?.point)
        };
        TnuaPointProjectionResult::Inside((!solid).then(surface).flatten().unwrap_or(point))
    }

    fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        max_time_of_impact: f32,
        (collider, place): &(Collider, Transform),
    ) -> Option<(f32, Vec3)> {
        let (direction, pace) = Dir3::new_and_length(direction).ok()?;
        let hit = collider.cast_ray(
            place,
            Ray3d::new(origin, direction),
            max_time_of_impact * pace,
        )?;
        Some((hit.distance / pace, hit.normal))
    }

    fn can_interact(&self, first: Entity, second: Entity) -> bool {
        let layers = |entity| self.layers.get(entity).copied().unwrap_or_default();
        !(self.sensors.is_sensor(first) || self.sensors.is_sensor(second))
            && layers(first).interacts_with(layers(second))
    }
}
