//! Adding, changing and removing bodies.
//!
//! A setter does nothing when given the present value. Otherwise it wakes the body, and by the
//! next step all that rests on it.

use std::sync::Arc;

use cairn_math::glam::{Quat, Vec3};

use super::World;
use super::edits::Edit;
use crate::body::Activity;
use crate::error::{Error, checked_rotation, checked_vector};
use crate::{BodyDef, BodyId, BodyKind, Collider, Dynamics};

fn validate(collider: Option<&Collider>, kind: BodyKind) -> Result<(), Error> {
    collider.map_or(Ok(()), |collider| collider.validate(kind))
}

fn checked_dynamics(dynamics: &Dynamics) -> Result<Option<Arc<Dynamics>>, Error> {
    if *dynamics == Dynamics::DEFAULT {
        return Ok(None);
    }
    dynamics
        .validate()
        .map(|()| Some(Arc::new(dynamics.clone())))
}

impl World {
    /// Adds a body. The order of these calls is part of what decides the results.
    pub fn add_body(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        validate(def.collider.as_ref(), def.kind)?;
        let position = checked_vector("position", def.position)?;
        let rotation = checked_rotation("rotation", def.rotation)?;
        let linear = checked_vector("linear velocity", def.linear_velocity)?;
        let angular = checked_vector("angular velocity", def.angular_velocity)?;
        let dynamics = checked_dynamics(&def.dynamics)?;
        let id = self.bodies.insert();
        self.bodies.dynamics[id.index()] = dynamics;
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
        self.bodies.dynamics[id.index()] = None;
        self.drop_roles(body);
        self.replace(body, BodyKind::Static, None);
        self.contact_index.take();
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
        self.glides.set(body, None);
        if pose
            != (
                self.bodies.origin(body),
                self.bodies.kinematics(body).rotation,
            )
        {
            self.bodies.place(body, pose.0, pose.1);
            self.note_edit(body, Edit::Moved);
            self.take_seats(Some(id), None);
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
    /// It stops being a character, a vehicle or carried.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let collider = self.bodies.colliders[id.index()].clone();
        validate(collider.as_ref(), kind)?;
        if kind != self.bodies.kind(body) {
            self.drop_roles(body);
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
                    && old.is_sensor == new.is_sensor
                    && new.mass_properties().mass >= 0.5 * old.mass_properties().mass
            });
        if is_similar {
            if self.bodies.activity(body) == Activity::Idle {
                self.disturb(body);
            }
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

    /// Changes how a body answers to forces.
    pub fn set_dynamics(&mut self, id: BodyId, dynamics: &Dynamics) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        if dynamics == self.bodies.dynamics(body) {
            return Ok(());
        }
        let old = self.bodies.dynamics(body);
        let has_new_need = (dynamics.point_mass, dynamics.solver) != (old.point_mass, old.solver);
        self.bodies.dynamics[id.index()] = checked_dynamics(dynamics)?;
        let (collider, can_sleep) = (
            self.bodies.colliders[id.index()].clone(),
            self.bodies.builds[id.index()].can_sleep(),
        );
        self.bodies
            .rebuild(body, self.bodies.kind(body), collider, can_sleep);
        self.wake_body(body);
        if has_new_need {
            self.chooser.reconsider();
        }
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

    /// Ends all that only one kind of body can be.
    fn drop_roles(&mut self, body: u32) {
        self.glides.set(body, None);
        self.seats.set(body, None);
        self.vehicles.set(body, None);
        self.characters.set(body, None);
        self.bodies.refilter(body, self.bodies.kind(body), false);
    }

    pub(super) fn replace(&mut self, body: u32, kind: BodyKind, collider: Option<Collider>) {
        self.note_support_lost(body);
        let can_sleep = self.bodies.builds[body as usize].can_sleep();
        self.bodies.rebuild(body, kind, collider, can_sleep);
        self.joints.remount(&self.bodies, body);
        self.wake_body(body);
        self.plan_is_current = false;
    }
}
