//! Reading the world, and casting rays into it.

use cairn_math::glam::Vec4;

use super::World;
use crate::error::checked_vector;
use crate::{BodyId, BodyKind, BodyState, Collider, JointId, JointState, Stats};

/// A place where two bodies touch, or are about to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// In no set order.
    pub bodies: [BodyId; 2],
    /// In world space, on the first body.
    pub position: Vec4,
    /// The unit vector from the first body to the second.
    pub normal: Vec4,
    /// In m; negative in an overlap.
    pub separation: f32,
    /// Along the normal at the end of the last step, in N.
    pub force: f32,
}

/// A straight path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts, in m.
    pub origin: Vec4,
    /// It need not be normalised.
    pub direction: Vec4,
    /// Its length, in m.
    pub max_distance: f32,
}

impl Ray {
    /// A ray of this length, which may be infinite.
    pub fn new(origin: Vec4, direction: Vec4, max_distance: f32) -> Self {
        Self {
            origin,
            direction,
            max_distance,
        }
    }
}

/// Where a ray first meets a body, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// Whose it is.
    pub body: BodyId,
    /// Along the ray, in m. It is zero for a ray that starts inside.
    pub distance: f32,
    /// On the body.
    pub point: Vec4,
    /// The unit vector out of the body.
    pub normal: Vec4,
}

impl World {
    /// A body's pose and velocity.
    pub fn body(&self, id: BodyId) -> Option<BodyState> {
        Some(self.bodies.state(self.bodies.index(id).ok()?))
    }

    /// What moves a body.
    pub fn kind(&self, id: BodyId) -> Option<BodyKind> {
        Some(self.bodies.builds[self.bodies.index(id).ok()? as usize].kind)
    }

    /// A body's shape and material.
    pub fn collider(&self, id: BodyId) -> Option<&Collider> {
        self.bodies.details[self.bodies.index(id).ok()? as usize]
            .collider
            .as_ref()
    }

    /// Every body, by index.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.bodies.slots.keys().map(BodyId)
    }

    /// The bodies that the last step moved, those that then fell asleep included.
    pub fn moved_bodies(&self) -> impl Iterator<Item = (BodyId, BodyState)> {
        let bodies = self.moved.iter().map(|&(body, _)| body);
        let present = bodies.filter(|&body| self.bodies.slots.is_used(body));
        present.map(|body| (self.bodies.id(body), self.bodies.state(body)))
    }

    /// What a joint carries, and where it is.
    pub fn joint(&self, id: JointId) -> Option<JointState> {
        let joint = &self.joints.items[self.joints.index(id).ok()? as usize];
        let (arms, bases) = joint.frames(&self.bodies);
        let center = |side: usize| self.bodies.motions[joint.bodies[side] as usize].center;
        Some(JointState {
            force: joint.load.linear.into(),
            torque: joint.torque(bases[0]),
            anchors: [0, 1].map(|side| (center(side) + arms[side]).into()),
            angles: joint.angles,
        })
    }

    /// Every joint, by index.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        self.joints.slots.keys().map(JointId)
    }

    /// The points of the last step's contacts, and those of sleeping bodies.
    pub fn contact_points(&self) -> impl Iterator<Item = ContactPoint> {
        let sleeping = self.sleepers.pairs();
        let pairs = self
            .pairs
            .list
            .iter()
            .filter(|pair| !self.pairs.is_stale(pair));
        pairs.chain(sleeping).flat_map(|pair| {
            pair.contacts.iter().map(|contact| ContactPoint {
                bodies: pair.bodies.map(|body| self.bodies.id(body)),
                position: (self.bodies.motions[pair.bodies[0] as usize].center + contact.arms[0])
                    .into(),
                normal: contact.normal.into(),
                separation: contact.separation,
                force: contact.force.dot(contact.normal),
            })
        })
    }

    /// The nearest of the bodies that `accepts` accepts along a ray. A ray that is not finite, or
    /// has no direction, meets nothing.
    pub fn cast_ray(&self, ray: Ray, accepts: impl Fn(BodyId) -> bool) -> Option<RayHit> {
        let origin = checked_vector("origin", ray.origin)
            .ok()
            .filter(|_| ray.max_distance >= 0.0)?
            .into();
        let direction = ray.direction.as_dvec4().try_normalize()?;
        let (mut limit, mut nearest) = (f64::from(ray.max_distance), None::<RayHit>);
        self.broad_phase
            .along_ray(origin, direction, limit, |index| {
                let body = self.bodies.id(index);
                let Some(placed) = self.bodies.placed(index).filter(|_| accepts(body)) else {
                    return;
                };
                placed.each_piece(|piece| {
                    let Some((distance, normal)) = piece.cast_ray(origin, direction, limit) else {
                        return;
                    };
                    if distance < limit || nearest.is_none_or(|hit| body < hit.body) {
                        limit = distance;
                        let (point, normal) =
                            ((origin + direction * distance).as_vec4(), normal.as_vec4());
                        nearest = Some(RayHit {
                            body,
                            distance: distance as f32,
                            point,
                            normal,
                        });
                    }
                });
            });
        nearest
    }

    /// Counts and times of the last step.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// A hash of the bits of every body's pose and velocity, alike on every CPU.
    pub fn state_hash(&self) -> u64 {
        // FNV-1a.
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        for key in self.bodies.slots.keys() {
            let (motion, [a, b, c]) = (
                self.bodies.motions[key.index as usize],
                self.bodies.velocities[key.index as usize],
            );
            let quads = [
                motion.center.quad(),
                motion.rotation.left.quad(),
                motion.rotation.right.quad(),
                a,
                b,
                c,
            ];
            for value in quads.iter().flat_map(|quad| quad.0) {
                hash = (hash ^ u64::from(value.to_bits())).wrapping_mul(0x100_0000_01b3);
            }
        }
        hash
    }
}
