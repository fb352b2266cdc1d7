//! A backend for `bevy_picking`.

use bevy::picking::PickingSystems;
use bevy::picking::backend::ray::RayMap;
use bevy::picking::backend::{HitData, PointerHits};
use bevy::prelude::*;
use cairn_solver::builders;

use crate::membership::Membership;
use crate::space::Space;
use crate::{PhysicsSystems, Simulation, SpatialFilter, SpatialQuery};

/// Lets pointers hit colliders, so that entities get Bevy's `Pointer` events. A collider's events
/// bubble up to its body. `Pickable` works as it does for meshes.
///
/// A camera that is in a [`PhysicsWorld`](crate::PhysicsWorld) picks there, and any other in all worlds.
///
/// In 2D a pointer hits what lies where its ray meets z = 0, and the greatest z is in front.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsPickingPlugin;

/// On a camera, chooses what its pointers hit. Without it, they hit all colliders but sensors.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PhysicsPicking {
    /// The [layers](crate::CollisionLayers) that are hit.
    pub layers: u32,
    /// Whether sensors are hit.
    pub sensors: bool,
}

builders!(PhysicsPicking { with_layers(layers: u32), with_sensors(sensors: bool) });

impl Default for PhysicsPicking {
    fn default() -> Self {
        Self {
            layers: u32::MAX,
            sensors: false,
        }
    }
}

impl Plugin for PhysicsPickingPlugin {
    fn build(&self, app: &mut App) {
        let is_ready = resource_exists::<RayMap>.and_then(resource_exists::<Simulation>);
        app.register_type::<PhysicsPicking>().add_systems(
            PreUpdate,
            pick.run_if(is_ready)
                .in_set(PickingSystems::Backend)
                .after(PhysicsSystems::CatchUp),
        );
    }
}

fn pick(
    rays: Res<RayMap>,
    cameras: Query<(&Camera, Option<&PhysicsPicking>)>,
    (pickables, membership): (Query<&Pickable>, Membership),
    (query, space): (SpatialQuery, Res<Space>),
    places: Query<&GlobalTransform>,
    mut hits: MessageWriter<PointerHits>,
) {
    let is_pickable = |entity| pickables.get(entity) != Ok(&Pickable::IGNORE);
    for (id, &ray) in rays.iter() {
        let Ok((camera, wanted)) = cameras.get(id.camera) else {
            continue;
        };
        let wanted = wanted.copied().unwrap_or_default();
        let filter = SpatialFilter::default()
            .with_layers(wanted.layers)
            .with_sensors(wanted.sensors)
            .with_predicate(&is_pickable);
        let (only, mut picks) = (membership.of(id.camera), Vec::new());
        let worlds = query.worlds.iter().map(Simulation::world);
        for world in worlds.filter(|&world| only.is_none() || only == world) {
            let search = (&query, &filter.clone().in_world(world));
            picks.extend(match space.is_planar {
                true => picks_in_plane(id.camera, ray, search, &places, *space),
                false => picks_in_volume(id.camera, ray, search),
            });
        }
        if !picks.is_empty() {
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}

fn picks_in_volume(
    camera: Entity,
    ray: Ray3d,
    (query, filter): (&SpatialQuery, &SpatialFilter),
) -> Vec<(Entity, HitData)> {
    // A camera inside a collider, such as the player's own, looks out of it.
    let found = query
        .cast_ray_all(ray, f32::INFINITY, filter)
        .into_iter()
        .filter(|hit| hit.distance > 0.0);
    Vec::from_iter(found.map(|hit| {
        (
            hit.collider,
            HitData::new(camera, hit.distance, Some(hit.point), Some(hit.normal)),
        )
    }))
}

fn picks_in_plane(
    camera: Entity,
    ray: Ray3d,
    (query, filter): (&SpatialQuery, &SpatialFilter),
    places: &Query<&GlobalTransform>,
    space: Space,
) -> Vec<(Entity, HitData)> {
    let depth_of = |z: f32| (z - ray.origin.z) / ray.direction.z;
    let point = ray.get_point(depth_of(0.0)).with_z(0.0);
    if !point.is_finite() {
        return Vec::new();
    }
    // A ray of no length hits all that it starts in.
    let found = query.cast_ray_all(Ray3d::new(space.metres(point), Dir3::X), 0.0, filter);
    Vec::from_iter(found.into_iter().map(|hit| {
        let z = places
            .get(hit.collider)
            .map_or(0.0, |place| place.translation().z);
        let data = HitData::new(camera, depth_of(z), Some(point.with_z(z)), Some(Vec3::Z));
        (hit.collider, data)
    }))
}
