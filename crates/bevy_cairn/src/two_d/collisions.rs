//! What touches what: the event that tells where, and the present contacts.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::vectors::lower;
use crate::face::Lower;
use crate::space::Space;

/// Two solid colliders began to touch. It is followed by exactly one
/// [`CollisionEnd`](crate::CollisionEnd), whatever becomes of them.
///
/// It is written once as a message. It is also triggered for the observers of each side's collider
/// and body, as seen from that side. The order is the same on every run.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "CollisionStart2d"]
#[non_exhaustive]
pub struct CollisionStart {
    /// One body, or its collider's entity if there is none. For an observer, the one observed.
    pub entity: Entity,
    /// Its collider that touched first.
    pub collider: Entity,
    /// The other body, or its collider's entity if there is none.
    pub other: Entity,
    /// The other's collider that touched first.
    pub other_collider: Entity,
    /// In world space.
    pub point: Vec2,
    /// The unit vector from `entity` to `other`.
    pub normal: Vec2,
    /// How fast they were closing there, in units/s.
    pub speed: f32,
    /// The push that changed that speed in this step, in kg·units/s.
    pub impulse: f32,
    /// The [`PhysicsWorld`](crate::PhysicsWorld) that it was in. `None` for the default world.
    #[cfg_attr(feature = "serialize", serde(default))]
    #[reflect(default)]
    pub world: Option<Entity>,
}

impl Lower for CollisionStart {
    type Lifted = crate::CollisionStart;

    fn lower(start: Self::Lifted, space: Space) -> Self {
        Self {
            entity: start.entity,
            collider: start.collider,
            other: start.other,
            other_collider: start.other_collider,
            point: lower(start.point, space),
            normal: start.normal.truncate(),
            speed: space.units(start.speed),
            impulse: space.units(start.impulse),
            world: start.world,
        }
    }
}

/// A place where two colliders touch, or are within 2 cm of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// The collider of the entity that was asked about.
    pub collider: Entity,
    /// The other body, or its collider's entity if there is none.
    pub other: Entity,
    /// The other's collider.
    pub other_collider: Entity,
    /// In world space.
    pub point: Vec2,
    /// The unit vector toward the other.
    pub normal: Vec2,
    /// Negative in an overlap.
    pub separation: f32,
    /// Along the normal, in kg·units/s².
    pub force: f32,
}

/// The contacts of the last step, those of sleeping bodies included.
///
/// Ask about a moving body, a static collider or a sensor.
#[derive(SystemParam)]
pub struct Collisions<'w> {
    lifted: crate::Collisions<'w>,
    space: Res<'w, Space>,
}

impl Collisions<'_> {
    /// The moving bodies, static colliders and sensors whose contact with this entity has started
    /// and not ended.
    pub fn touching(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.lifted.touching(entity)
    }

    /// Whether the contact of two bodies, static colliders or sensors has started and not ended. One
    /// of the two may also be a body that has such colliders below it, as a level has.
    pub fn contains(&self, first: Entity, second: Entity) -> bool {
        self.lifted.contains(first, second)
    }

    /// The points of this entity's solid contacts. It may also be one collider of a moving body.
    pub fn points(&self, entity: Entity) -> impl Iterator<Item = ContactPoint> {
        let space = *self.space;
        self.lifted.points(entity).map(move |own| ContactPoint {
            collider: own.collider,
            other: own.other,
            other_collider: own.other_collider,
            point: lower(own.point, space),
            normal: own.normal.truncate(),
            separation: space.units(own.separation),
            force: space.units(own.force),
        })
    }
}
