//! The 4D engine as a resource, and what a game may read from it.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use cairn_4d::{Bivector, BodyId, BodyState, JointId, JointState, MassProperties, Ray, Stats};

use super::Pose4d;
use crate::sync::pending::Pending;

/// An entity's body, and what its components last held. Any difference is the game's edit.
pub(super) struct Link {
    pub id: BodyId,
    pub pose: Pose4d,
    pub velocity: (Vec4, Bivector),
    pub sleeping: bool,
    /// The tick in which it last moved, and its pose before that.
    pub last_move: Option<(u64, Pose4d)>,
}

/// What the 4D solver knows, as of the last fixed tick. To change anything, change components.
#[derive(Resource, Default)]
pub struct Simulation4d {
    pub(super) engine: cairn_4d::World,
    pub(super) bodies: EntityHashMap<Link>,
    /// By [`BodyId::index`].
    pub(super) entities: Vec<Entity>,
    pub(super) joints: EntityHashMap<JointId>,
    pub(super) tick: u64,
    pub(super) pending: Pending,
}

/// Where a ray first meets a 4D body, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit4d {
    /// Whose it is.
    pub entity: Entity,
    /// Along the ray, in m. It is zero for a ray that starts inside.
    pub distance: f32,
    /// On the body.
    pub point: Vec4,
    /// The unit vector out of the body.
    pub normal: Vec4,
}

impl Simulation4d {
    /// A body's pose and velocity. `None` if the entity is not in the simulation.
    pub fn body(&self, entity: Entity) -> Option<BodyState> {
        self.engine.body(self.bodies.get(&entity)?.id)
    }

    /// The mass, centre and inertia of a body's collider.
    pub fn mass_properties(&self, entity: Entity) -> Option<MassProperties> {
        Some(
            self.engine
                .collider(self.bodies.get(&entity)?.id)?
                .mass_properties(),
        )
    }

    /// The load, anchors and angles of the joint on this entity. `None` while it waits for a body.
    pub fn joint(&self, entity: Entity) -> Option<JointState> {
        self.engine.joint(*self.joints.get(&entity)?)
    }

    /// The nearest of the bodies that `accepts` accepts along a ray.
    pub fn cast_ray(&self, ray: Ray, accepts: impl Fn(Entity) -> bool) -> Option<RayHit4d> {
        let hit = self
            .engine
            .cast_ray(ray, |body| accepts(self.entities[body.index()]))?;
        Some(RayHit4d {
            entity: self.entities[hit.body.index()],
            distance: hit.distance,
            point: hit.point,
            normal: hit.normal,
        })
    }

    /// Where to draw an entity that has this `pose`: `fraction` of the way through its last step.
    /// Give it `Time<Fixed>`'s `overstep_fraction`, or 1 for the pose itself.
    pub fn smoothed(&self, entity: Entity, pose: Pose4d, fraction: f32) -> Pose4d {
        let link = self.bodies.get(&entity).filter(|link| link.pose == pose);
        match link.and_then(|link| link.last_move) {
            Some((tick, start)) if tick == self.tick && fraction < 1.0 => Pose4d::new(
                start.position.lerp(pose.position, fraction),
                start.rotation.slerp(pose.rotation, fraction),
            ),
            _ => pose,
        }
    }

    /// The counts and stage times of the last step.
    pub fn stats(&self) -> &Stats {
        self.engine.stats()
    }

    /// A hash of every pose and velocity. Two runs agree to the bit if their hashes do.
    pub fn state_hash(&self) -> u64 {
        self.engine.state_hash()
    }
}
