//! Which entity is which body or joint of the engine.
//!
//! This is kept apart from the components, so that a cloned or loaded entity gets a body of its own.

use std::sync::Arc;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::math::{DMat3, DVec3};
use bevy::prelude::*;
use cairn_solver::{BodyId, JointDef, JointId, QueryHit};

use super::assembly::Assembly;
use crate::SpatialHit;
use crate::motions::Easing;
use crate::pose::Pose;
use crate::sync::rename::{Rename, rename_keys};

/// One of the two in a contact, as the game knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Side {
    pub body: Entity,
    pub collider: Entity,
}

/// What moves a body's entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mover {
    Simulation,
    /// The game, by its transform. If it did so in this tick, it came from this pose.
    Game(Option<Pose>),
    /// The body above it.
    Carrier,
}

/// A body's entity, and its components as the plugin last read or wrote them. A component that
/// differs from these has been edited by the game.
#[derive(Clone)]
pub(crate) struct BodyLink {
    pub entity: Entity,
    /// The nearest entity with a `RigidBody`, or else its own.
    pub body: Entity,
    pub mover: Mover,
    /// Where it was put, in m from the world's centre, if the simulation has not moved it since.
    pub placed: Option<(DVec3, Quat)>,
    pub assembly: Option<Arc<Assembly>>,
    pub id: BodyId,
    pub transform: Transform,
    /// In the game's units, as the transform is.
    pub linear_velocity: Vec3,
    pub angular_velocity: Vec3,
    pub sleeping: bool,
    /// The scale in the engine's world, which holds the length unit.
    pub scale: Vec3,
    /// In place of the scale, for the shape of an entity that its ancestors shear.
    pub shear: Option<Arc<DMat3>>,
    /// With none, as the settings say.
    pub easing: Option<Easing>,
    /// More than that of any ancestor, or zero if its transform is its place from the origin.
    pub depth: usize,
}

#[derive(Default)]
pub(crate) struct BodyLinks {
    /// By [`BodyId::index`].
    links: Vec<Option<BodyLink>>,
    index_of: EntityHashMap<usize>,
    /// The body that each merged collider is a part of.
    pub owners: EntityHashMap<Entity>,
}

cairn_solver::clone_in_place!(BodyLinks {
    links,
    index_of,
    owners
});

impl BodyLinks {
    pub fn insert(&mut self, link: BodyLink) {
        let index = link.id.index();
        if index >= self.links.len() {
            self.links.resize_with(index + 1, || None);
        }
        self.index_of.insert(link.entity, index);
        self.links[index] = Some(link);
    }

    pub fn remove(&mut self, entity: Entity) -> Option<BodyLink> {
        self.links[self.index_of.remove(&entity)?].take()
    }

    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&BodyLink> {
        self.links[*self.index_of.get(&entity)?].as_ref()
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut BodyLink> {
        self.links[*self.index_of.get(&entity)?].as_mut()
    }

    pub fn by_id(&self, id: BodyId) -> Option<&BodyLink> {
        self.links
            .get(id.index())?
            .as_ref()
            .filter(|link| link.id == id)
    }

    #[inline]
    pub fn by_id_mut(&mut self, id: BodyId) -> Option<&mut BodyLink> {
        self.links.get_mut(id.index())?.as_mut()
    }

    pub fn side(&self, id: BodyId, part: u32) -> Option<Side> {
        let link = self.by_id(id)?;
        let collider = link
            .assembly
            .as_ref()
            .map_or(link.entity, |assembly| assembly.collider_of(part));
        Some(Side {
            body: link.body,
            collider,
        })
    }

    pub fn hit(&self, hit: QueryHit) -> Option<SpatialHit> {
        let Side { body, collider } = self.side(hit.body, hit.part)?;
        Some(SpatialHit {
            entity: body,
            collider,
            distance: hit.distance,
            point: hit.point,
            normal: hit.normal,
            part: hit.part,
        })
    }

    pub fn owner_of(&self, collider: Entity) -> Option<Entity> {
        self.owners.get(&collider).copied()
    }

    pub fn set_owner(&mut self, collider: Entity, owner: Option<Entity>) {
        match owner {
            Some(owner) => self.owners.insert(collider, owner),
            None => self.owners.remove(&collider),
        };
    }

    /// The body that an entity is, or whose compound it is a part of.
    pub fn holding(&self, entity: Entity) -> Option<&BodyLink> {
        self.get(self.owner_of(entity).unwrap_or(entity))
    }

    pub fn iter(&self) -> impl Iterator<Item = &BodyLink> {
        self.links.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut BodyLink> {
        self.links.iter_mut().flatten()
    }

    pub fn rename(&mut self, rename: Rename) {
        for link in self.iter_mut() {
            (link.entity, link.body) = (rename(link.entity), rename(link.body));
            if let Some(assembly) = &mut link.assembly {
                Assembly::rename(assembly, rename);
            }
        }
        rename_keys(&mut self.index_of, rename);
        rename_keys(&mut self.owners, rename);
        self.owners
            .values_mut()
            .for_each(|owner| *owner = rename(*owner));
    }
}

#[derive(Clone, Default)]
pub(crate) struct JointLinks {
    /// The entities that each joint names, be they bodies yet or not. `None` is the world.
    pub bodies_of: EntityHashMap<[Option<Entity>; 2]>,
    /// The same, the other way round.
    joints_of: EntityHashMap<Vec<Entity>>,
    /// The joints that were handed to the engine. It drops one that breaks or loses a body.
    pub attached: EntityHashMap<(JointId, JointDef)>,
    /// The entity that last had each [`JointId::index`].
    pub owners: Vec<Entity>,
    /// The joints that lack a body in this world.
    pub waiting: EntityHashSet,
}

impl JointLinks {
    /// Records the entities that `joint` names, or that it is no longer a joint.
    pub fn set_bodies(&mut self, joint: Entity, bodies: Option<[Option<Entity>; 2]>) {
        let before = match bodies {
            Some(bodies) => self.bodies_of.insert(joint, bodies),
            None => self.bodies_of.remove(&joint),
        };
        if before == bodies {
            return;
        }
        for body in before.into_iter().flatten().flatten() {
            if let Some(joints) = self.joints_of.get_mut(&body) {
                joints.retain(|&other| other != joint);
                if joints.is_empty() {
                    self.joints_of.remove(&body);
                }
            }
        }
        for body in bodies.into_iter().flatten().flatten() {
            self.joints_of.entry(body).or_default().push(joint);
        }
    }

    /// The joints that name `body`.
    pub fn joints_of(&self, body: Entity) -> &[Entity] {
        self.joints_of.get(&body).map_or(&[], Vec::as_slice)
    }

    pub fn attached(&self, joint: Entity) -> Option<&(JointId, JointDef)> {
        self.attached.get(&joint)
    }

    #[cfg(feature = "gizmos")]
    pub fn all_attached(&self) -> impl Iterator<Item = &(JointId, JointDef)> {
        self.attached.values()
    }

    /// The entity of a joint that is in the engine, or broke in the last step.
    pub fn entity_of(&self, id: JointId) -> Option<Entity> {
        self.owners.get(id.index()).copied()
    }

    pub fn attach(&mut self, joint: Entity, id: JointId, definition: JointDef) {
        if id.index() >= self.owners.len() {
            self.owners.resize(id.index() + 1, Entity::PLACEHOLDER);
        }
        self.owners[id.index()] = joint;
        self.attached.insert(joint, (id, definition));
    }

    pub fn rename(&mut self, rename: Rename) {
        rename_keys(&mut self.bodies_of, rename);
        rename_keys(&mut self.joints_of, rename);
        rename_keys(&mut self.attached, rename);
        self.waiting = self.waiting.drain().map(rename).collect();
        let named = self.bodies_of.values_mut().flatten().flatten();
        for entity in named
            .chain(self.joints_of.values_mut().flatten())
            .chain(&mut self.owners)
        {
            *entity = rename(*entity);
        }
    }

    pub fn detach(&mut self, joint: Entity) -> Option<JointId> {
        self.attached.remove(&joint).map(|(id, _)| id)
    }
}
