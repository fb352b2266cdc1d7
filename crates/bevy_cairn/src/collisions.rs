//! What touches what: the events, and the present contacts.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::sync::pending::List;
use crate::{PhysicsWorlds, Simulation};

/// Two solid colliders began to touch. It is followed by exactly one [`CollisionEnd`], whatever
/// becomes of them.
///
/// It is written once as a message. It is also triggered for the observers of each side's collider
/// and body, as seen from that side. The order is the same on every run.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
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
    pub point: Vec3,
    /// The unit vector from `entity` to `other`.
    pub normal: Vec3,
    /// How fast they were closing there, in m/s.
    pub speed: f32,
    /// The push that changed that speed in this step, in N·s.
    pub impulse: f32,
    /// The [`PhysicsWorld`](crate::PhysicsWorld) that it was in. `None` for the default world.
    #[cfg_attr(feature = "serialize", serde(default))]
    #[reflect(default)]
    pub world: Option<Entity>,
}

/// The end of a [`CollisionStart`], with the same entities. They may have been despawned.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionEnd {
    /// One body, or its collider's entity if there is none. For an observer, the one observed.
    pub entity: Entity,
    /// Its collider that touched first.
    pub collider: Entity,
    /// The other body, or its collider's entity if there is none.
    pub other: Entity,
    /// The other's collider that touched first.
    pub other_collider: Entity,
    /// The [`PhysicsWorld`](crate::PhysicsWorld) that it was in. `None` for the default world.
    #[cfg_attr(feature = "serialize", serde(default))]
    #[reflect(default)]
    pub world: Option<Entity>,
}

/// A solid collider began to overlap a [`Sensor`](crate::Sensor), or any collider one with
/// [`DetectOverlaps`](crate::DetectOverlaps). It is followed by exactly one [`SensorExit`].
///
/// It is written once as a message, and triggered for the observers of each side's collider and body.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SensorEnter {
    /// For an observer, the one observed. In a message, the sensor.
    pub entity: Entity,
    /// The sensor's collider.
    pub sensor: Entity,
    /// The body that entered, or its collider's entity if there is none.
    pub other: Entity,
    /// Its collider that entered first.
    pub other_collider: Entity,
    /// The [`PhysicsWorld`](crate::PhysicsWorld) that it was in. `None` for the default world.
    #[cfg_attr(feature = "serialize", serde(default))]
    #[reflect(default)]
    pub world: Option<Entity>,
}

/// The end of a [`SensorEnter`], with the same entities. They may have been despawned.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SensorExit {
    /// For an observer, the one observed. In a message, the sensor.
    pub entity: Entity,
    /// The sensor's collider.
    pub sensor: Entity,
    /// The body that left, or its collider's entity if there is none.
    pub other: Entity,
    /// Its collider that entered first.
    pub other_collider: Entity,
    /// The [`PhysicsWorld`](crate::PhysicsWorld) that it was in. `None` for the default world.
    #[cfg_attr(feature = "serialize", serde(default))]
    #[reflect(default)]
    pub world: Option<Entity>,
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
    pub point: Vec3,
    /// The unit vector toward the other.
    pub normal: Vec3,
    /// In m; negative in an overlap.
    pub separation: f32,
    /// Along the normal, in N.
    pub force: f32,
}

/// The contacts of the last step, those of sleeping bodies included.
///
/// Ask about a moving body, a static collider or a sensor, in any world.
#[derive(SystemParam)]
pub struct Collisions<'w> {
    worlds: PhysicsWorlds<'w>,
}

impl Collisions<'_> {
    /// The moving bodies, static colliders and sensors whose contact with this entity has started
    /// and not ended.
    pub fn touching(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let Simulation { engine, bodies, .. } = self.worlds.home(List::Bodies, entity);
        let others = bodies
            .get(entity)
            .into_iter()
            .flat_map(|link| engine.touching(link.id));
        others.filter_map(|other| Some(bodies.by_id(other)?.entity))
    }

    /// Whether the contact of two bodies, static colliders or sensors has started and not ended. One
    /// of the two may also be a body that has such colliders below it, as a level has.
    pub fn contains(&self, first: Entity, second: Entity) -> bool {
        let bodies = &self.worlds.home(List::Bodies, first).bodies;
        let touches = |own: Entity, other: Entity| {
            let is_other =
                |near| near == other || bodies.get(near).is_some_and(|link| link.body == other);
            self.touching(own).any(is_other)
        };
        touches(first, second) || touches(second, first)
    }

    /// The points of this entity's solid contacts. It may also be one collider of a moving body.
    pub fn points(&self, entity: Entity) -> impl Iterator<Item = ContactPoint> {
        let Simulation { engine, bodies, .. } = self.worlds.home(List::Bodies, entity);
        let link = bodies.get(bodies.owner_of(entity).unwrap_or(entity));
        link.into_iter()
            .flat_map(|link| engine.contacts_of(link.id))
            .filter_map(move |point| {
                let [own, other] =
                    [0, 1].map(|end| bodies.side(point.bodies[end], point.parts[end]));
                let (own, other) = own
                    .filter(|own| [own.body, own.collider].contains(&entity))
                    .zip(other)?;
                Some(ContactPoint {
                    collider: own.collider,
                    other: other.body,
                    other_collider: other.collider,
                    point: point.position,
                    normal: point.normal,
                    separation: point.separation,
                    force: point.force,
                })
            })
    }
}
