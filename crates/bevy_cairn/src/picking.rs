//! A backend for `bevy_picking`.

use bevy::picking::PickingSystems;
use bevy::picking::backend::ray::RayMap;
use bevy::picking::backend::{HitData, PointerHits};
use bevy::prelude::*;
use cairn_solver::builders;

use crate::{PhysicsSystems, Simulation, SpatialFilter, SpatialQuery};

/// Lets pointers hit colliders, so that entities get Bevy's `Pointer` events. A collider's events
/// bubble up to its body. `Pickable` works as it does for meshes.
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
    pickables: Query<&Pickable>,
    query: SpatialQuery,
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
        // A camera inside a collider, such as the player's own, looks out of it.
        let found = query
            .cast_ray_all(ray, f32::INFINITY, &filter)
            .into_iter()
            .filter(|hit| hit.distance > 0.0);
        let picks = Vec::from_iter(found.map(|hit| {
            (
                hit.collider,
                HitData::new(id.camera, hit.distance, Some(hit.point), Some(hit.normal)),
            )
        }));
        if !picks.is_empty() {
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}
