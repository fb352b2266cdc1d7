//! Adding, changing and removing bodies.
//!
//! A setter does nothing when given the present value. Otherwise it wakes the body, and all that
//! rests on it.

use cairn_common::tuning::contact_margin;
use cairn_math::four::{Bivector, Rotor, Vector4};
use cairn_math::glam::Vec4;

use super::World;
use crate::error::{Error, checked_bivector, checked_rotation, checked_vector};
use crate::solve::Twist;
use crate::store::Build;
use crate::{BodyDef, BodyId, BodyKind, Collider};

fn validate(collider: Option<&Collider>, kind: BodyKind) -> Result<(), Error> {
    collider.map_or(Ok(()), |collider| collider.validate(kind))
}

fn checked_velocity(linear: Vec4, angular: Bivector) -> Result<Twist, Error> {
    Ok(Twist {
        linear: checked_vector("linear velocity", linear)?,
        angular: checked_bivector("angular velocity", angular)?,
    })
}

impl World {
    /// Adds a body. The order of these calls is part of what decides the results.
    pub fn add_body(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        validate(def.collider.as_ref(), def.kind)?;
        let position = checked_vector("position", def.position)?;
        let rotation = checked_rotation("rotation", def.rotation)?;
        let velocity = checked_velocity(def.linear_velocity, def.angular_velocity)?;
        let id = BodyId(self.bodies.slots.take());
        let body = id.0.index;
        self.bodies.clear(body);
        self.bodies.len += 1;
        self.bodies.velocities[id.index()] = velocity.record();
        self.bodies.builds[id.index()] = Build::new(def.kind, def.collider.as_ref());
        let details = &mut self.bodies.details[id.index()];
        (details.collider, details.can_sleep) = (def.collider.clone(), def.can_sleep);
        self.settle(body, position, rotation);
        Ok(id)
    }

    /// Removes a body and its joints.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        while let Some(&joint) = self.bodies.details[id.index()].joints.last() {
            self.drop_joint(joint);
        }
        self.rebuild(body, BodyKind::Static, None);
        self.bodies.slots.retire(body);
        self.bodies.len -= 1;
        Ok(())
    }

    /// Teleports a body. It keeps its velocity.
    pub fn set_pose(&mut self, id: BodyId, position: Vec4, rotation: Rotor) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let pose = (
            checked_vector("position", position)?,
            checked_rotation("rotation", rotation)?,
        );
        if pose
            != (
                self.bodies.origin(body),
                self.bodies.motions[id.index()].rotation,
            )
        {
            self.unsettle(body);
            self.settle(body, pose.0, pose.1);
        }
        Ok(())
    }

    /// Sets the velocity of the centre of mass in m/s, and the spin in rad/s, in world axes. A
    /// static body ignores them.
    pub fn set_velocity(
        &mut self,
        id: BodyId,
        linear: Vec4,
        angular: Bivector,
    ) -> Result<(), Error> {
        let (body, velocity) = (self.bodies.index(id)?, checked_velocity(linear, angular)?);
        let kind = self.bodies.builds[id.index()].kind;
        if velocity != self.bodies.velocity(body) && kind != BodyKind::Static {
            if kind == BodyKind::Kinematic && !self.bodies.is_awake(body) {
                self.wake_neighbors(body);
            }
            self.bodies.velocities[id.index()] = velocity.record();
            self.wake_body(body);
            // One that stops forgets its last travel, which its pairs have not yet counted.
            if !self.bodies.is_awake(body) {
                self.renew_pairs(body);
            }
        }
        Ok(())
    }

    /// Sets a force in N at the centre of mass and a torque in N·m, in world axes. They act on a
    /// dynamic body until they are set again.
    pub fn set_load(&mut self, id: BodyId, force: Vec4, torque: Bivector) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let load = Twist {
            linear: checked_vector("force", force)?,
            angular: checked_bivector("torque", torque)?,
        };
        let load = Some(load).filter(|&load| load != Twist::default());
        if core::mem::replace(&mut self.bodies.loads[id.index()], load) != load {
            self.wake_body(body);
        }
        Ok(())
    }

    /// Changes what moves a body. It keeps its joints, and its velocity unless it becomes static.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let collider = self.bodies.details[id.index()].collider.clone();
        validate(collider.as_ref(), kind)?;
        if kind != self.bodies.builds[id.index()].kind {
            self.rebuild(body, kind, collider);
        }
        Ok(())
    }

    /// Changes a body's shape and material, and with them its mass.
    pub fn set_collider(&mut self, id: BodyId, collider: Option<Collider>) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let kind = self.bodies.builds[id.index()].kind;
        validate(collider.as_ref(), kind)?;
        if collider != self.bodies.details[id.index()].collider {
            self.rebuild(body, kind, collider);
        }
        Ok(())
    }

    /// Sets whether a body, and so its island, may sleep.
    pub fn set_can_sleep(&mut self, id: BodyId, can_sleep: bool) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        if core::mem::replace(&mut self.bodies.details[id.index()].can_sleep, can_sleep)
            != can_sleep
        {
            self.wake_body(body);
        }
        Ok(())
    }

    /// Wakes a body's island, and starts its wait for sleep again.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.wake_body(self.bodies.index(id)?);
        Ok(())
    }

    fn rebuild(&mut self, body: u32, kind: BodyKind, collider: Option<Collider>) {
        let (origin, rotation) = (
            self.bodies.origin(body),
            self.bodies.motions[body as usize].rotation,
        );
        self.unsettle(body);
        self.bodies.builds[body as usize] = Build::new(kind, collider.as_ref());
        self.bodies.details[body as usize].collider = collider;
        self.settle(body, origin, rotation);
    }

    /// Wakes all that depends on where a body is, and forgets its pairs.
    fn unsettle(&mut self, body: u32) {
        self.wake_body(body);
        if !self.bodies.is_dynamic(body) {
            self.wake_neighbors(body);
        }
        self.renew_pairs(body);
    }

    /// Has a body's pairs found afresh. None may be asleep.
    pub(super) fn renew_pairs(&mut self, body: u32) {
        self.pairs.mark_stale(body);
        self.broad_phase.enqueue(body);
    }

    fn settle(&mut self, body: u32, origin: Vector4, rotation: Rotor) {
        self.bodies.place(body, origin, rotation);
        self.wake_body(body);
        let room = 0.5 * contact_margin(self.bodies.builds[body as usize].thickness());
        self.enclose(body, room, Vector4::ZERO);
        if !self.bodies.is_dynamic(body) && !self.sleepers.is_empty() {
            self.wake_neighbors(body);
        }
    }
}
