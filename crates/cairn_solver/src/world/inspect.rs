//! Reading the world.

use cairn_collision::contact::{ABSENT, MAX_POINTS};
use cairn_math::glam::Vec3;

use super::World;
use crate::body::Treatment;
use crate::collide::{Pair, Placement};
use crate::{BodyId, BodyKind, BodyState, Collider, JointId, JointState, Residual, Stats};

/// A place where two bodies touch, or are about to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// In no set order.
    pub bodies: [BodyId; 2],
    /// In world space, midway between the surfaces.
    pub position: Vec3,
    /// The unit vector from the first body to the second.
    pub normal: Vec3,
    /// In m; negative in an overlap.
    pub separation: f32,
    /// Along the normal at the end of the last step, in N.
    pub force: f32,
}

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

    /// The points of the last step's contacts, and those of sleeping bodies.
    pub fn contact_points(&self) -> impl Iterator<Item = ContactPoint> {
        let sleeping = self
            .sleepers
            .islands
            .iter()
            .flat_map(|island| &island.pairs);
        (self.pairs.iter().chain(sleeping.copied()))
            .filter(|pair| pair.link.color.is_some())
            .filter(|pair| {
                pair.link
                    .bodies
                    .iter()
                    .all(|&body| self.bodies.slots.is_used(body))
            })
            .flat_map(|pair| self.points_of(pair))
    }

    fn points_of(&self, pair: Pair) -> impl Iterator<Item = ContactPoint> {
        let patch = pair.manifold.unpack();
        let [first, second] = pair.link.bodies.map(|body| self.bodies.kinematics(body));
        let now = Placement::between(&first, &second);
        let separations = patch.separations_at(now, pair.anchor.placement());
        let present = (0..MAX_POINTS).filter(move |&k| patch.separations[k] < 0.5 * ABSENT);
        present.map(move |k| ContactPoint {
            bodies: pair.link.bodies.map(|body| self.bodies.id(body)),
            position: (first.position + first.rotation.rotate(patch.position(k))).into(),
            normal: first.rotation.rotate(patch.normal).into(),
            separation: separations[k],
            force: patch.forces[k],
        })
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
