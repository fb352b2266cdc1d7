//! Adding, changing and removing bodies.
//!
//! A setter does nothing when given the present value. Otherwise it wakes the body, and by the
//! next step all that rests on it.

use cairn_math::glam::{Quat, Vec3};

use super::World;
use super::edits::Edit;
use crate::error::{Error, checked_rotation, checked_vector};
use crate::{BodyDef, BodyId, BodyKind, Collider};

fn validate(collider: Option<&Collider>, kind: BodyKind) -> Result<(), Error> {
    collider.map_or(Ok(()), |collider| collider.validate(kind))
}

impl World {
    /// Adds a body. The order of these calls is part of what decides the results.
    pub fn add_body(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        validate(def.collider.as_ref(), def.kind)?;
        let position = checked_vector("position", def.position)?;
        let rotation = checked_rotation("rotation", def.rotation)?;
        let linear = checked_vector("linear velocity", def.linear_velocity)?;
        let angular = checked_vector("angular velocity", def.angular_velocity)?;
        let id = self.bodies.insert();
        self.bodies.motions[id.index()].edit(|body| {
            (body.position, body.rotation) = (position, rotation);
            (body.linear, body.angular) = (linear, angular);
        });
        self.bodies
            .rebuild(id.0.index, def.kind, def.collider.clone(), def.can_sleep);
        self.note_edit(id.0.index, Edit::Moved);
        Ok(id)
    }

    /// Removes a body and its joints.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        while let Some(&joint) = self.bodies.joints[id.index()].last() {
            self.drop_joint(joint);
        }
        self.replace(body, BodyKind::Static, None);
        self.bodies.slots.retire(body);
        self.bodies.len -= 1;
        Ok(())
    }

    /// Teleports a body. It keeps its velocity.
    pub fn set_pose(&mut self, id: BodyId, position: Vec3, rotation: Quat) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let pose = (
            checked_vector("position", position)?,
            checked_rotation("rotation", rotation)?,
        );
        if pose
            != (
                self.bodies.origin(body),
                self.bodies.kinematics(body).rotation,
            )
        {
            self.bodies.place(body, pose.0, pose.1);
            self.note_edit(body, Edit::Moved);
        }
        Ok(())
    }

    /// Sets the velocity of the centre of mass in m/s, and the spin in rad/s, in world axes. A
    /// static body ignores them.
    pub fn set_velocity(&mut self, id: BodyId, linear: Vec3, angular: Vec3) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let velocity = (
            checked_vector("linear velocity", linear)?,
            checked_vector("angular velocity", angular)?,
        );
        let old = self.bodies.kinematics(body);
        if velocity != (old.linear, old.angular) && self.bodies.kind(body) != BodyKind::Static {
            self.bodies.motions[id.index()].edit(|body| (body.linear, body.angular) = velocity);
            self.note_edit(body, Edit::Pushed);
        }
        Ok(())
    }

    /// Changes what moves a body. It keeps its joints, and its velocity unless it becomes static.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let collider = self.bodies.colliders[id.index()].clone();
        validate(collider.as_ref(), kind)?;
        if kind != self.bodies.kind(body) {
            self.replace(body, kind, collider);
            self.joints.recolor(&self.bodies, body);
        }
        Ok(())
    }

    /// Changes a body's shape and material, and with them its mass.
    pub fn set_collider(&mut self, id: BodyId, collider: Option<Collider>) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let kind = self.bodies.kind(body);
        validate(collider.as_ref(), kind)?;
        let old = &self.bodies.colliders[id.index()];
        if *old == collider {
            return Ok(());
        }
        // Its contacts' forces are a fair start while its form and rough mass stay.
        let is_similar = old
            .as_ref()
            .zip(collider.as_ref())
            .is_some_and(|(old, new)| {
                old.form(kind) == new.form(kind)
                    && new.mass_properties().mass >= 0.5 * old.mass_properties().mass
            });
        if is_similar {
            let can_sleep = self.bodies.builds[id.index()].can_sleep();
            self.bodies.rebuild(body, kind, collider, can_sleep);
            self.joints.remount(&self.bodies, body);
            self.note_edit(body, Edit::Reshaped);
        } else {
            self.replace(body, kind, collider);
        }
        self.chooser.reconsider();
        Ok(())
    }

    /// Sets whether a body, and so its island, may sleep.
    pub fn set_can_sleep(&mut self, id: BodyId, can_sleep: bool) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        if can_sleep != self.bodies.builds[id.index()].can_sleep() {
            let collider = self.bodies.colliders[id.index()].clone();
            self.bodies
                .rebuild(body, self.bodies.kind(body), collider, can_sleep);
            self.wake_body(body);
        }
        Ok(())
    }

    /// Wakes a body's island, and starts its wait for sleep again.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.wake_body(self.bodies.index(id)?);
        Ok(())
    }

    fn replace(&mut self, body: u32, kind: BodyKind, collider: Option<Collider>) {
        self.note_support_lost(body);
        let can_sleep = self.bodies.builds[body as usize].can_sleep();
        self.bodies.rebuild(body, kind, collider, can_sleep);
        self.joints.remount(&self.bodies, body);
        self.wake_body(body);
        self.plan_is_current = false;
    }
}
