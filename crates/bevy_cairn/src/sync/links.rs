//! Which entity is which body or joint of the engine.
//!
//! This is kept apart from the components, so that a cloned or loaded entity gets a body of its own.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use cairn_solver::{BodyId, JointDef, JointId};

/// A body's entity, and its components as the plugin last read or wrote them. A component that
/// differs from these has been edited by the game.
pub(crate) struct BodyLink {
    pub entity: Entity,
    pub id: BodyId,
    pub transform: Transform,
    pub linear_velocity: Vec3,
    pub angular_velocity: Vec3,
    pub sleeping: bool,
    /// The scale in world space.
    pub scale: Vec3,
    /// The number of the entity's ancestors.
    pub depth: usize,
}

#[derive(Default)]
pub(crate) struct BodyLinks {
    /// By [`BodyId::index`].
    links: Vec<Option<BodyLink>>,
    index_of: EntityHashMap<usize>,
}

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

    pub fn get(&self, entity: Entity) -> Option<&BodyLink> {
        self.links[*self.index_of.get(&entity)?].as_ref()
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut BodyLink> {
        self.links[*self.index_of.get(&entity)?].as_mut()
    }

    pub fn by_id_mut(&mut self, id: BodyId) -> Option<&mut BodyLink> {
        self.links.get_mut(id.index())?.as_mut()
    }

    #[cfg(feature = "gizmos")]
    pub fn iter(&self) -> impl Iterator<Item = &BodyLink> {
        self.links.iter().flatten()
    }
}

#[derive(Default)]
pub(crate) struct JointLinks {
    /// The entities that each joint names, be they bodies yet or not. `None` is the world.
    bodies_of: EntityHashMap<[Option<Entity>; 2]>,
    /// The same, the other way round.
    joints_of: EntityHashMap<Vec<Entity>>,
    /// The joints that were handed to the engine. It drops one that breaks or loses a body.
    attached: EntityHashMap<(JointId, JointDef)>,
    /// The entity that last had each [`JointId::index`].
    owners: Vec<Entity>,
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

    pub fn detach(&mut self, joint: Entity) -> Option<JointId> {
        self.attached.remove(&joint).map(|(id, _)| id)
    }
}
