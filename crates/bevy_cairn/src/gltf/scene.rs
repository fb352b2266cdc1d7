//! Adds components to the entities of one scene.

use std::collections::BTreeMap;

use bevy::math::DMat3;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::document::Document;
use super::launch::Launch;
use super::layers::Layers;
use super::schema::{Combine, Geometry, Material, Motion, Volume};
use super::shapes;
use crate::sync::refusals::Refused;
use crate::{
    AngularInertia, CenterOfMass, Collider, CombineRule, Friction, GravityScale, LockedAxes, Mass,
    Restitution, RigidBody, Sensor,
};

/// An infinite moment is this many times the largest that is finite.
const IMMOVABLE: f32 = 1e5;

pub(super) struct Scene<'a> {
    pub document: &'a Document,
    layers: &'a Layers,
    /// By node.
    pub entities: BTreeMap<usize, Entity>,
    pub world: &'a mut World,
    /// Each is cooked once.
    pub colliders: HashMap<Geometry, Collider>,
}

impl<'a> Scene<'a> {
    pub fn new(
        document: &'a Document,
        layers: &'a Layers,
        entities: BTreeMap<usize, Entity>,
        world: &'a mut World,
    ) -> Self {
        Self {
            document,
            layers,
            entities,
            world,
            colliders: HashMap::new(),
        }
    }

    pub fn add_physics(mut self) {
        let (document, entities) = (self.document, self.entities.clone());
        for (&node, &entity) in &entities {
            let physics = &document.nodes[node].physics;
            if let Some(motion) = &physics.motion {
                add_motion(motion, self.world.entity_mut(entity));
            }
            for (volume, is_trigger, outcome) in [
                (&physics.collider, false, "has no collider"),
                (&physics.trigger, true, "has no trigger"),
            ] {
                if let Some(volume) = volume.as_ref().filter(|volume| volume.nodes.is_empty())
                    && let Err(cause) = self.add_volume(node, volume, is_trigger)
                {
                    document.warn(node, outcome, cause);
                }
            }
        }
        for &node in entities.keys() {
            if let Some(ends) = document.nodes[node].physics.joint
                && let Err(cause) = self.add_joint(node, ends)
            {
                document.warn(node, "has no joint", cause);
            }
        }
    }

    fn add_volume(
        &mut self,
        node: usize,
        volume: &Volume,
        is_trigger: bool,
    ) -> Result<(), Refused> {
        let document = self.document;
        if document.place(node).matrix3 == DMat3::ZERO {
            return Ok(());
        }
        let geometry = volume.geometry.ok_or("it has no `geometry`")?;
        if !self.colliders.contains_key(&geometry) {
            (self.colliders).insert(geometry, shapes::collider(document, geometry)?);
        }
        let material = (volume.physics_material)
            .map(|index| document.entry::<Material>("physicsMaterials", index))
            .transpose()?;
        let layers = (volume.collision_filter)
            .map(|index| self.layers.of(&document.entry("collisionFilters", index)?))
            .transpose()?;

        // In Cairn the colliders below a node take its material, layers and sensing. In glTF they do not.
        let count = |&(member, _): &(usize, _)| {
            let physics = &document.nodes[member].physics;
            let is_own = document.body_of(member) == document.body_of(node);
            usize::from(is_own) * physics.collider.iter().chain(&physics.trigger).count()
        };
        let has_own_ways = is_trigger || material.is_some() || layers.is_some();
        let is_apart = has_own_ways && document.family(node).iter().map(count).sum::<usize>() > 1;
        let mut entity = match is_apart {
            true => {
                let name = Name::new(format!("{}.collider", document.nodes[node].name));
                self.world.spawn((name, ChildOf(self.entities[&node])))
            }
            false => self.world.entity_mut(self.entities[&node]),
        };
        entity.insert(self.colliders[&geometry].clone());
        if let Some(material) = material {
            entity.insert(surface(&material));
        }
        if let Some(layers) = layers {
            entity.insert(layers);
        }
        if is_trigger {
            entity.insert(Sensor);
        }
        Ok(())
    }
}

fn surface(material: &Material) -> (Friction, Restitution) {
    // The draft names no default, but its samples count on the average.
    let rule = |combine: Option<Combine>| match combine.unwrap_or(Combine::Average) {
        Combine::Average => CombineRule::Average,
        Combine::Minimum => CombineRule::Min,
        Combine::Maximum => CombineRule::Max,
        Combine::Multiply => CombineRule::Multiply,
    };
    (
        Friction {
            dynamic_coefficient: material.dynamic_friction,
            static_coefficient: Some(material.static_friction),
            combine_rule: Some(rule(material.friction_combine)),
        },
        Restitution {
            coefficient: material.restitution,
            combine_rule: Some(rule(material.restitution_combine)),
        },
    )
}

fn add_motion(motion: &Motion, mut entity: EntityWorldMut) {
    let (linear, angular) = (
        motion.linear_velocity.into(),
        motion.angular_velocity.into(),
    );
    if (linear, angular) != (Vec3::ZERO, Vec3::ZERO) {
        entity.insert(Launch { linear, angular });
    }
    if let Some(center) = motion.center_of_mass {
        entity.insert(CenterOfMass(center.into()));
    }
    let [is_pinned, is_steady] = [
        motion.mass == Some(0.0),
        motion.inertia_diagonal == Some([0.0; 3]),
    ];
    if motion.is_kinematic || is_pinned && is_steady {
        entity.insert(RigidBody::Kinematic);
        return;
    }
    entity.insert(RigidBody::Dynamic);
    if is_pinned {
        entity.insert(LockedAxes::TRANSLATION);
    } else if let Some(mass) = motion.mass {
        entity.insert(Mass(mass));
    }
    if is_steady {
        entity.insert(LockedAxes::ROTATION);
    } else if let Some(inertia) = inertia(motion) {
        entity.insert(AngularInertia(inertia));
    }
    if let Some(factor) = motion.gravity_factor {
        entity.insert(GravityScale(factor));
    }
}

/// In the node's axes.
pub(super) fn inertia(motion: &Motion) -> Option<Mat3> {
    let moments = Vec3::from(motion.inertia_diagonal?);
    let infinite = Vec3::splat(IMMOVABLE * moments.max_element());
    let moments = Vec3::select(moments.cmpeq(Vec3::ZERO), infinite, moments).as_dvec3();
    let turn = (motion.inertia_orientation).map_or(Quat::IDENTITY, Quat::from_array);
    let axes = DMat3::from_quat(turn.as_dquat().normalize());
    Some((axes * DMat3::from_diagonal(moments) * axes.transpose()).as_mat3())
}
