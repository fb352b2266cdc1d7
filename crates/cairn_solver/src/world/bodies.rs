//! Adding, reading, changing and removing bodies.
//!
//! A setter does nothing when given the present value. Otherwise it wakes the body, and by the
//! next step all that rests on it.

use cairn_common::BodyKind;
use cairn_math::glam::{Quat, Vec3};

use super::World;
use crate::error::{Error, checked_rotation, checked_vector};
use crate::id::BodyId;
use crate::state::Push;
use crate::state::body::{BodyDef, BodyState, Collider, Dynamics, Kinematics, Treatment};

impl World {
    fn check_collider(&self, collider: Option<&Collider>, kind: BodyKind) -> Result<(), Error> {
        collider.map_or(Ok(()), |collider| {
            self.fit().collider(collider)?;
            collider.validate(kind)
        })
    }

    /// Adds a body. The order of these calls is part of what decides the results.
    pub fn add_body(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        self.check_collider(def.collider.as_ref(), def.kind)?;
        let motion = Kinematics {
            position: self
                .locate("position", def.position, def.exact_position)?
                .into(),
            rotation: checked_rotation("rotation", def.rotation)?,
            linear: checked_vector("linear velocity", def.linear_velocity)?,
            angular: checked_vector("angular velocity", def.angular_velocity)?,
        };
        def.dynamics.validate()?;
        self.fit().rotation("rotation", def.rotation)?;
        self.fit()
            .velocity(def.linear_velocity, def.angular_velocity)?;
        self.fit().dynamics(&def.dynamics)?;
        Ok(self.state.add_body(def, motion))
    }

    /// Removes a body and its joints.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        let body = self.state.bodies.index(id)?;
        self.features.forget(&mut self.state, body);
        self.state.remove_body(body);
        Ok(())
    }

    /// Teleports a body. It keeps its velocity.
    pub fn set_pose(&mut self, id: BodyId, position: Vec3, rotation: Quat) -> Result<(), Error> {
        let position = self.goal(id, position, rotation)?;
        (self.features).set_pose(&mut self.state, id, position, rotation)
    }

    /// Sets the velocity of the centre of mass in m/s, and the spin in rad/s, in world axes. A
    /// static body ignores them.
    pub fn set_velocity(&mut self, id: BodyId, linear: Vec3, angular: Vec3) -> Result<(), Error> {
        let body = self.state.bodies.index(id)?;
        self.fit().velocity(linear, angular)?;
        let linear = checked_vector("linear velocity", linear)?;
        let angular = checked_vector("angular velocity", angular)?;
        self.state.set_velocity(body, linear, angular);
        Ok(())
    }

    /// Changes what moves a body. It keeps its joints, and its velocity unless it becomes static.
    /// It stops being a character, a vehicle or carried.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), Error> {
        let body = self.state.bodies.index(id)?;
        self.check_collider(self.collider(id), kind)?;
        if kind != self.state.bodies.kind(body) {
            self.features.forget(&mut self.state, body);
            self.state.set_kind(body, kind);
        }
        Ok(())
    }

    /// Changes a body's shape and material, and with them its mass.
    ///
    /// A character takes a new shape in the first step in which there is room for it, with its feet where they are.
    pub fn set_collider(&mut self, id: BodyId, collider: Option<Collider>) -> Result<(), Error> {
        let body = self.state.bodies.index(id)?;
        self.check_collider(collider.as_ref(), self.state.bodies.kind(body))?;
        (self.features.characters).set_collider(&mut self.state, body, collider);
        Ok(())
    }

    /// Changes how a body answers to forces.
    pub fn set_dynamics(&mut self, id: BodyId, dynamics: &Dynamics) -> Result<(), Error> {
        let body = self.state.bodies.index(id)?;
        if dynamics != self.state.bodies.dynamics(body) {
            dynamics.validate()?;
            self.fit().dynamics(dynamics)?;
            self.state.set_dynamics(body, dynamics);
        }
        Ok(())
    }

    /// Sets whether a body, and so its island, may sleep.
    pub fn set_can_sleep(&mut self, id: BodyId, can_sleep: bool) -> Result<(), Error> {
        self.state
            .set_can_sleep(self.state.bodies.index(id)?, can_sleep);
        Ok(())
    }

    /// Wakes a body's island, and starts its wait for sleep again.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.state.wake_body(self.state.bodies.index(id)?);
        Ok(())
    }

    /// Gives a dynamic body a force or an impulse, and wakes it. Other kinds ignore it.
    pub fn push(&mut self, id: BodyId, push: Push) -> Result<(), Error> {
        let body = self.state.bodies.index(id)?;
        self.fit().push(push)?;
        let load = push.load(
            self.state.bodies.kinematics(body).position,
            self.state.origin,
        )?;
        match push.is_impulse() {
            true => self.state.strike(body, load),
            false => self.state.press(body, load),
        }
        Ok(())
    }

    /// A body's pose and velocity.
    pub fn body(&self, id: BodyId) -> Option<BodyState> {
        Some(
            self.state
                .bodies
                .state(self.state.bodies.index(id).ok()?, self.state.origin),
        )
    }

    /// What moves a body.
    pub fn kind(&self, id: BodyId) -> Option<BodyKind> {
        Some(self.state.bodies.kind(self.state.bodies.index(id).ok()?))
    }

    /// A body's shape and material.
    pub fn collider(&self, id: BodyId) -> Option<&Collider> {
        let body = self.state.bodies.index(id).ok()?;
        let given = self.features.characters.collider_of(body);
        given
            .unwrap_or(&self.state.bodies.colliders[body as usize])
            .as_ref()
    }

    /// How a body answers to forces.
    pub fn dynamics(&self, id: BodyId) -> Option<&Dynamics> {
        Some(
            self.state
                .bodies
                .dynamics(self.state.bodies.index(id).ok()?),
        )
    }

    /// Where a body's centre of mass is in the world. A static body's is its origin.
    pub fn center_of_mass(&self, id: BodyId) -> Option<Vec3> {
        let body = self.state.bodies.index(id).ok()?;
        Some(
            self.state
                .origin
                .measure(self.state.bodies.kinematics(body).position.exact()),
        )
    }

    /// A body's mass in kg. It is infinite unless the body is dynamic.
    pub fn mass(&self, id: BodyId) -> Option<f32> {
        Some(self.state.bodies.properties[self.state.bodies.index(id).ok()? as usize].mass())
    }

    /// Whether a body was solved directly when it was last awake. See
    /// [`Settings::direct_solver`](crate::Settings::direct_solver).
    pub fn is_solved_directly(&self, id: BodyId) -> bool {
        self.kind(id) == Some(BodyKind::Dynamic)
            && self.state.bodies.treatments[id.index()] != Treatment::Iterative
    }

    /// Every body, by index.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.state.bodies.slots.keys().map(BodyId)
    }

    /// The bodies that the last step moved, those that then fell asleep included.
    pub fn moved_bodies(&self) -> impl Iterator<Item = (BodyId, BodyState)> {
        let bodies = self
            .scratch
            .planner
            .plan
            .bodies()
            .filter(|&body| self.state.bodies.slots.is_used(body));
        bodies.map(|body| {
            (
                self.state.bodies.id(body),
                self.state.bodies.state(body, self.state.origin),
            )
        })
    }

    /// The bodies whose motion overflowed in the last step. Each was stopped at its last pose.
    pub fn overflowed_bodies(&self) -> &[BodyId] {
        &self.report.overflows
    }
}
