//! Makes wheels of a model's nodes.

use core::f32::consts::TAU;

use bevy::ecs::system::SystemParam;
use bevy::math::{DAffine3, DVec3};
use bevy::prelude::*;
use cairn_solver::builders;

use crate::components::collider::affine;
use crate::components::collider::from_mesh::positions;
use crate::controls::Gravities;
use crate::hierarchy::{MAX_DEPTH, Nodes};
use crate::sync::refusals::{Fault, Refusals};
use crate::{Vehicle, Wheel};

/// Gives a [`Wheel`] to each node below this [`Vehicle`] that has "wheel", "tyre" or "tire" in its name, and
/// meshes that are round about the vehicle's x. It is taken off once they have loaded.
///
/// Each gets the size of its meshes, and a place at which the vehicle stands as it was modelled.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn spawn_car(mut commands: Commands, assets: Res<AssetServer>) {
///     // A vehicle faces −z, and a glTF model +z.
///     let model = (WorldAssetRoot(assets.load("car.glb#Scene0")), Transform::IDENTITY.looking_to(Vec3::Z, Vec3::Y));
///     commands.spawn((WheelConstructor::default(), ColliderConstructor::Auto, Mass(1200.0), children![model]));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Vehicle)]
#[non_exhaustive]
pub struct WheelConstructor {
    /// All but the position, radius and width of each wheel in the front half. By default they steer.
    pub front: Wheel,
    /// The same for the rest. By default they drive.
    pub rear: Wheel,
}

builders!(WheelConstructor { with_front(front: Wheel), with_rear(rear: Wheel) });

impl Default for WheelConstructor {
    fn default() -> Self {
        Self {
            front: Wheel::default().with_max_steering(0.55),
            rear: Wheel::default().with_drive_torque(1000.0),
        }
    }
}

/// Two extents are alike, as a wheel's height and length are, within this factor.
const ROUNDNESS: f64 = 1.25;

/// A node below a vehicle.
struct Part {
    entity: Entity,
    /// From its parent's axes to the vehicle's.
    above: DAffine3,
    transform: Transform,
    is_named: bool,
    /// Of its meshes and those below it, in the vehicle's axes.
    bounds: [DVec3; 2],
    parent: Option<usize>,
}

type Node = (
    Option<&'static Transform>,
    Option<&'static Name>,
    Option<&'static Mesh3d>,
);

#[derive(SystemParam)]
pub(crate) struct Models<'w, 's> {
    meshes: Res<'w, Assets<Mesh>>,
    nodes: Nodes<'w, 's, Node>,
    children: Nodes<'w, 's, &'static Children>,
}

impl Models<'_, '_> {
    /// Parents come first. There are none until all of the meshes have loaded.
    fn parts(&self, vehicle: Entity) -> Option<Vec<Part>> {
        let (mut parts, mut has_mesh) = (Vec::<Part>::new(), false);
        let below = |entity, above, parent, depth| {
            let children = self.children.get(entity).into_iter().flatten();
            children.map(move |&child| (child, above, parent, depth))
        };
        let mut to_visit = Vec::from_iter(below(vehicle, DAffine3::IDENTITY, None, 0));
        while let Some((entity, above, parent, depth)) = to_visit.pop() {
            let Some((transform, name, mesh)) =
                self.nodes.get(entity).ok().filter(|_| depth < MAX_DEPTH)
            else {
                continue;
            };
            let transform = transform.copied().unwrap_or_default();
            let (map, mut bounds) = (above * affine(&transform), [DVec3::MAX, DVec3::MIN]);
            if let Some(mesh) = mesh {
                has_mesh = true;
                for &vertex in positions(self.meshes.get(mesh)?).unwrap_or_default() {
                    let point = map.transform_point3(Vec3::from(vertex).as_dvec3());
                    bounds = [bounds[0].min(point), bounds[1].max(point)];
                }
            }
            let name = name.map_or(String::new(), |name| name.to_lowercase());
            let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
            let is_named = has(&["wheel", "tyre", "tire"]) && !has(&["steering", "spare"]);
            to_visit.extend(below(entity, map, Some(parts.len()), depth + 1));
            parts.push(Part {
                entity,
                above,
                transform,
                is_named,
                bounds,
                parent,
            });
        }
        for index in (0..parts.len()).rev() {
            let (parent, [min, max]) = (parts[index].parent, parts[index].bounds);
            if let Some(bounds) = parent.map(|parent| &mut parts[parent].bounds) {
                *bounds = [bounds[0].min(min), bounds[1].max(max)];
            }
        }
        has_mesh.then_some(parts)
    }
}

impl Part {
    fn center(&self) -> DVec3 {
        self.bounds[0].midpoint(self.bounds[1])
    }

    fn is_wheel(&self) -> bool {
        let DVec3 { x, y, z } = self.bounds[1] - self.bounds[0];
        self.is_named && y > 0.0 && y.max(z) < ROUNDNESS * y.min(z) && x < ROUNDNESS * y
    }

    /// `pull` is gravity, in the vehicle's units of length.
    fn wheel(&self, mut wheel: Wheel, pull: f32) -> Wheel {
        let (size, to_parent) = (self.bounds[1] - self.bounds[0], self.above.inverse());
        let sag = (pull / (TAU * wheel.frequency).powi(2)).min(wheel.travel);
        wheel.position = to_parent
            .transform_point3(self.center() - DVec3::Y * f64::from(sag))
            .as_vec3();
        (wheel.radius, wheel.width) = (0.5 * size.y as f32, size.x.max(0.05 * size.y) as f32);
        let hub = to_parent.transform_point3(self.center()).as_vec3();
        wheel.rest = (self.transform.translation - hub, self.transform.rotation);
        wheel
    }
}

pub(crate) fn construct_wheels(
    vehicles: Query<(Entity, &WheelConstructor, &Transform)>,
    (models, gravity): (Models, Gravities),
    mut refusals: Refusals,
    mut commands: Commands,
) {
    for (vehicle, constructor, place) in &vehicles {
        let Some(parts) = models.parts(vehicle) else {
            continue;
        };
        let is_in_wheel = |part: &Part| {
            std::iter::successors(part.parent, |&above| parts[above].parent)
                .any(|above| parts[above].is_wheel())
        };
        let wheels = Vec::from_iter(
            parts
                .iter()
                .filter(|part| part.is_wheel() && !is_in_wheel(part)),
        );
        if wheels.is_empty() {
            let cause = "no node below it has \"wheel\", \"tyre\" or \"tire\" in its name, and meshes that are round about its x";
            refusals.report(vehicle, Fault::NoWheels, cause);
        }
        let ends =
            [f64::min, f64::max].map(|pick| wheels.iter().map(|part| part.center().z).reduce(pick));
        let middle = 0.5 * ends.into_iter().flatten().sum::<f64>();
        for part in wheels {
            let template = if part.center().z < middle {
                constructor.front
            } else {
                constructor.rear
            };
            let pull = gravity.on(vehicle).length() / place.scale.y.abs();
            commands
                .entity(part.entity)
                .try_insert(part.wheel(template, pull));
        }
        commands.entity(vehicle).try_remove::<WheelConstructor>();
    }
}
