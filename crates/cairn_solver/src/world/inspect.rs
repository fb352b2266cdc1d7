//! Reading the world.

use super::World;
use crate::body::Treatment;
use crate::{
    BodyId, BodyKind, BodyState, Collider, Dynamics, JointId, JointState, Residual, Stats, Vec3,
};

impl World {
    /// A body's pose and velocity.
    pub fn body(&self, id: BodyId) -> Option<BodyState> {
        Some(self.bodies.state(self.bodies.index(id).ok()?))
    }

    /// What moves a body.
    pub fn kind(&self, id: BodyId) -> Option<BodyKind> {
        Some(self.bodies.kind(self.bodies.index(id).ok()?))
    }

    /// A body's shape and material.
    pub fn collider(&self, id: BodyId) -> Option<&Collider> {
        self.bodies.colliders[self.bodies.index(id).ok()? as usize].as_ref()
    }

    /// How a body answers to forces.
    pub fn dynamics(&self, id: BodyId) -> Option<&Dynamics> {
        Some(self.bodies.dynamics(self.bodies.index(id).ok()?))
    }

    /// Where a body's centre of mass is in the world. A static body's is its origin.
    pub fn center_of_mass(&self, id: BodyId) -> Option<Vec3> {
        Some(
            self.bodies
                .kinematics(self.bodies.index(id).ok()?)
                .position
                .into(),
        )
    }

    /// A body's mass in kg. It is infinite unless the body is dynamic.
    pub fn mass(&self, id: BodyId) -> Option<f32> {
        Some(self.bodies.builds[self.bodies.index(id).ok()? as usize].mass())
    }

    /// Whether a body was solved directly when it was last awake. See
    /// [`Settings::direct_solver`](crate::Settings::direct_solver).
    pub fn is_solved_directly(&self, id: BodyId) -> bool {
        self.kind(id) == Some(BodyKind::Dynamic)
            && self.bodies.treatments[id.index()] != Treatment::Swept
    }

    /// Every body, by index.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.bodies.slots.keys().map(BodyId)
    }

    /// The bodies that the last step moved, those that then fell asleep included.
    pub fn moved_bodies(&self) -> impl Iterator<Item = (BodyId, BodyState)> {
        let bodies = self
            .plan
            .bodies()
            .filter(|&body| self.bodies.slots.is_used(body));
        bodies.map(|body| (self.bodies.id(body), self.bodies.state(body)))
    }

    /// What a joint carries, and where it is.
    pub fn joint(&self, id: JointId) -> Option<JointState> {
        Some(self.joints.state(&self.bodies, self.joints.index(id).ok()?))
    }

    /// Every joint, by index.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        self.joints.slots.keys().map(JointId)
    }

    /// The bodies whose motion overflowed in the last step. Each was stopped at its last pose.
    pub fn overflowed_bodies(&self) -> &[BodyId] {
        &self.overflows
    }

    /// Counts and times of the last step.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// What each sweep of the last step left unsolved, in order. Empty unless
    /// [`Settings::measure_residual`](crate::Settings::measure_residual) was on.
    pub fn residuals(&self) -> &[Residual] {
        &self.residuals
    }

    /// A hash of the bits of every body's pose and velocity, the same on every platform.
    pub fn state_hash(&self) -> u64 {
        // FNV-1a, a word at a time.
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        for key in self.bodies.slots.keys() {
            let body = self.bodies.kinematics(key.index);
            let vectors =
                [body.position, body.linear, body.angular].map(|vector| vector.to_array());
            for value in vectors
                .as_flattened()
                .iter()
                .chain(&body.rotation.to_array())
            {
                hash = (hash ^ u64::from(value.to_bits()))
                    .wrapping_mul(0x0100_0000_01b3)
                    .rotate_left(29);
            }
        }
        hash
    }
}
