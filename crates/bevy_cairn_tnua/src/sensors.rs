//! Tells Tnua where a character is, and what is around it.

use bevy::prelude::*;
use bevy_cairn::{Shape, prelude::*};
use bevy_tnua_physics_integration_layer::data_for_backends::{
    TnuaGhostPlatform, TnuaGhostSensor, TnuaGravity, TnuaNotPlatform, TnuaObstacleRadar,
    TnuaProximitySensor, TnuaProximitySensorOutput, TnuaRigidBodyTracker, TnuaSensorOf, TnuaToggle,
};
use bevy_tnua_physics_integration_layer::spatial_ext::TnuaSpatialExt;

use crate::colliders::{Inherited, TnuaSpatialExtCairn};
use crate::worlds::Worlds;

/// In m.
const THINNEST_DISC: f32 = 1e-3;

/// Makes a character's sensors cast this shape, and not a ray, so that it can stand on an edge. A
/// cylinder may have no height.
#[derive(Component, Clone, Debug, Default)]
pub struct TnuaCairnSensorShape(pub Collider);

impl TnuaCairnSensorShape {
    fn solid(&self) -> Collider {
        match self.0.shape() {
            Shape::Cylinder { radius, height } => {
                Collider::cylinder(radius, height.max(THINNEST_DISC))
            }
            _ => self.0.clone(),
        }
    }
}

type Tracked = (
    Entity,
    &'static mut TnuaRigidBodyTracker,
    (&'static LinearVelocity, &'static AngularVelocity),
    (Option<&'static GravityScale>, Option<&'static TnuaGravity>),
    Option<&'static TnuaToggle>,
);

pub(crate) fn track(mut characters: Query<Tracked>, worlds: Worlds) {
    for (entity, mut tracker, (linear, angular), (scale, own), toggle) in &mut characters {
        if toggle != Some(&TnuaToggle::Disabled)
            && let Some(simulation) = worlds.running(entity)
            && let Some(body) = simulation.body(entity)
        {
            let usual = worlds.gravity(simulation) * scale.map_or(1.0, |scale| scale.0);
            *tracker = TnuaRigidBodyTracker {
                translation: body.position,
                rotation: body.rotation,
                velocity: linear.0,
                angvel: angular.0,
                gravity: own.map_or(usual, |own| own.0),
            };
        }
    }
}

type Proximity = (
    &'static TnuaSensorOf,
    &'static mut TnuaProximitySensor,
    Option<&'static mut TnuaGhostSensor>,
    Option<&'static TnuaCairnSensorShape>,
);

type Owner = (
    &'static TnuaRigidBodyTracker,
    Option<&'static TnuaCairnSensorShape>,
    Option<&'static TnuaToggle>,
);

pub(crate) fn cast(
    mut sensors: Query<Proximity>,
    owners: Query<Owner>,
    (query, worlds, world): (SpatialQuery, Worlds, TnuaSpatialExtCairn),
    (ghosts, shunned): (Inherited<TnuaGhostPlatform>, Inherited<TnuaNotPlatform>),
) {
    for (&TnuaSensorOf(owner), mut sensor, ghost_sensor, own_shape) in &mut sensors {
        let Ok((tracker, shape, None | Some(TnuaToggle::Enabled | TnuaToggle::SenseOnly))) =
            owners.get(owner)
        else {
            continue;
        };
        let Some(simulation) = worlds.running(owner) else {
            continue;
        };
        let origin = tracker.translation + tracker.rotation * sensor.cast_origin;
        let (ray, rotation) = (
            Ray3d::new(origin, sensor.cast_direction),
            sensor.cast_shape_rotation,
        );
        let shape = own_shape.or(shape).map(TnuaCairnSensorShape::solid);
        let filter = SpatialFilter::default()
            .in_world(simulation.world())
            .without([owner])
            .with_initial_overlap(InitialOverlap::Ignore);
        let output = |hit: SpatialHit| {
            let (body, center) = (
                simulation.body(hit.entity)?,
                simulation.center_of_mass(hit.entity)?,
            );
            Some(TnuaProximitySensorOutput {
                entity: hit.collider,
                proximity: hit.distance,
                normal: Dir3::new(hit.normal).ok()?,
                entity_linvel: body.linear_velocity
                    + body.angular_velocity.cross(hit.point - center),
                entity_angvel: body.angular_velocity,
            })
        };

        let is_ghost = |collider| ghosts.get(collider).is_some();
        let is_firm = |collider| {
            !is_ghost(collider)
                && shunned.get(collider).is_none()
                && world.can_interact(owner, collider)
        };
        let (firm, range) = (filter.clone().with_predicate(&is_firm), sensor.cast_range);
        let first = match &shape {
            Some(shape) => query.cast_shape(shape, rotation, ray, range, &firm),
            None => query.cast_ray(ray, range, &firm),
        };
        sensor.output = first.and_then(output);
        if let Some(mut ghost_sensor) = ghost_sensor {
            let range = first.map_or(range, |hit| hit.distance);
            let filter = filter.with_predicate(&is_ghost);
            let hits = match &shape {
                Some(shape) => query.cast_shape_all(shape, rotation, ray, range, &filter),
                None => query.cast_ray_all(ray, range, &filter),
            };
            ghost_sensor.0 = hits.into_iter().filter_map(output).collect();
        }
    }
}

pub(crate) fn scan(
    mut radars: Query<(Entity, &mut TnuaObstacleRadar, &TnuaRigidBodyTracker)>,
    (query, worlds): (SpatialQuery, Worlds),
) {
    for (owner, mut radar, tracker) in &mut radars {
        let Some(simulation) = worlds.running(owner) else {
            continue;
        };
        let up = Dir3::new(-tracker.gravity).unwrap_or(Dir3::Y);
        radar.pre_marking_update(owner, tracker.translation, up);
        let (range, upright) = (
            Collider::cylinder(radar.radius, radar.height),
            Quat::from_rotation_arc(Vec3::Y, *up),
        );
        let filter = SpatialFilter::default()
            .in_world(simulation.world())
            .with_sensors(true)
            .without([owner]);
        for obstacle in query.overlaps(&range, tracker.translation, upright, &filter) {
            radar.mark_seen(obstacle);
        }
    }
}
