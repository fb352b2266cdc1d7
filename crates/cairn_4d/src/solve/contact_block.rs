//! Sixteen pairs in lanes: filling them from the pairs, and giving the results back.
//!
//! Each point has its own normal, since rings and compounds touch in several directions at once,
//! and its own friction in three tangents, which also resists twisting.

use cairn_common::tuning::contact_margin;
use cairn_math::four::Vector4;
use cairn_math::{LANES, Lanes, Part, Real, Simd, Symmetric, Vector, Wide};

use super::Twist;
use super::inertia::Mobilities;
use crate::collide::{Contact, Pair};
use crate::id::WORLD;
use crate::store::Bodies;

/// The CPU sees for itself that the later points follow.
const PREFETCHED_POINTS: usize = 2;

/// The most that [`extra_release`] gives.
const MOST_EXTRA_RELEASE: f32 = 5.0;

/// Fills the lanes of pairs that have fewer points than their block. It never pushes.
const ABSENT: Contact = Contact {
    arms: [Vector4::ZERO; 2],
    normal: Vector4::ZERO,
    force: Vector4::ZERO,
    separation: 1e6,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Point {
    pub arms: [Vector4<Lanes>; 2],
    pub normal: Vector4<Lanes>,
    /// On the second body in world axes. A force until it is prepared.
    pub impulse: Vector4<Lanes>,
    /// Its part along the normal.
    pub push: Lanes,
    pub separation: Lanes,
    pub mass: Lanes,
    /// The slip that each unit of push adds.
    pub drag: Vector<Lanes>,
    /// Turns slip into the impulse that stops it.
    pub grip_mass: Symmetric<Lanes>,
    /// No more than that mass in any direction.
    pub least_grip_mass: Lanes,
    /// The parting speed that its bounce aims at, or zero if it has not struck.
    pub parting: Lanes,
    /// The impulse of its bounce so far.
    pub rebound: Lanes,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ContactBlock {
    pub count: usize,
    pub is_anchored: bool,
    pub is_tracked: bool,
    /// Its separations already allow for the last move.
    pub is_current: bool,
    pub bounces: bool,
    pub pairs: [u32; LANES],
    pub bodies: [[u32; LANES]; 2],
    /// For each side, the lanes whose bodies are dynamic.
    pub dynamic: [u32; 2],
    pub mobilities: [Mobilities; 2],
    pub friction: Lanes,
    pub restitution: Lanes,
    /// 1 if only the first body falls, -1 if only the second does, and else 0.
    pub falling: Lanes,
    /// How much harder than rigid it takes back its impulse, once its bodies part.
    pub release: Lanes,
    /// The sag at which an anchored contact turns rigid, in m.
    pub most_sag: Lanes,
    pub points: Vec<Point>,
}

/// `vector` along three `tangents`.
#[inline(always)]
pub(super) fn across<T: Real>(tangents: [Vector4<T>; 3], vector: Vector4<T>) -> Vector<T> {
    Vector::new(
        tangents[0].dot(vector),
        tangents[1].dot(vector),
        tangents[2].dot(vector),
    )
}

/// The inverse of a positive definite matrix, and that of a bound on its largest eigenvalue.
#[inline(always)]
fn invert<T: Real>(matrix: Symmetric<T>) -> (Symmetric<T>, T) {
    let rows = matrix.to_matrix().abs();
    let sums = rows.x + rows.y + rows.z;
    let scale = sums.x.greater(sums.y).greater(sums.z).inverse_or_zero();
    // Unscaled, the determinant would overflow for light or heavy bodies.
    let unit = (matrix * scale).to_matrix();
    let (x, y, z) = (
        unit.y.cross(unit.z),
        unit.z.cross(unit.x),
        unit.x.cross(unit.y),
    );
    let cofactors = Symmetric::new(Vector::new(x.x, y.y, z.z), Vector::new(x.y, x.z, y.z));
    (cofactors * (scale * unit.x.dot(x).inverse_or_zero()), scale)
}

/// The release of a contact between these inverse masses.
///
/// A row's mass is about the lighter body's. When that body lies on the floor under a heavy one,
/// the impulse of a landing builds up over many iterations, and would take as many to go. Meanwhile it
/// would throw the heavy body back up. Taking back more than is needed only loses energy.
fn extra_release(first: f32, second: f32) -> f32 {
    let ratio = first.greater(second) * first.lesser(second).inverse_or_zero();
    ((ratio - 1.0) * 0.5).clamped(0.0, MOST_EXTRA_RELEASE)
}

impl ContactBlock {
    /// Asks the CPU for this part's share of the points. Those of a large heap outgrow its cache.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, part: Part<S>) {
        // What follows an empty array at their start is the points themselves.
        if let Some(start) = self.points.first_chunk::<0>() {
            part.prefetch_next(
                start,
                0..size_of::<Point>() * self.points.len().min(PREFETCHED_POINTS),
            );
        }
    }

    pub fn load_bodies(&mut self, pairs: &[Pair], store: &Bodies) {
        (self.bodies, self.dynamic) = ([[WORLD; LANES]; 2], [0; 2]);
        self.restitution = Lanes::default();
        for (lane, &pair) in self.pairs[..self.count].iter().enumerate() {
            let bodies = pairs[pair as usize].bodies;
            for (side, body) in bodies.into_iter().enumerate() {
                self.bodies[side][lane] = body;
                self.dynamic[side] |= u32::from(store.is_dynamic(body)) << lane;
            }
            let [a, b] = bodies.map(|body| &store.builds[body as usize]);
            self.friction.0[lane] = (a.friction * b.friction).sqrt();
            self.restitution.0[lane] = a.restitution.greater(b.restitution);
            let [first, second] = bodies.map(|body| f32::from(store.is_dynamic(body)));
            self.falling.0[lane] = first - second;
            if self.is_anchored {
                self.release.0[lane] = 0.0;
                self.most_sag.0[lane] = contact_margin(a.thickness().min(b.thickness()));
            } else {
                self.release.0[lane] =
                    extra_release(a.inertia.inverse_mass, b.inertia.inverse_mass);
            }
        }
        for (mobilities, bodies) in self.mobilities.iter_mut().zip(self.bodies) {
            mobilities.are_uniform = bodies
                .iter()
                .all(|&body| store.builds[body as usize].inertia.is_uniform());
        }
        self.bounces = self.restitution != Lanes::default();
    }

    pub fn load_points(&mut self, pairs: &[Pair]) {
        let mut lanes: [&[Contact]; LANES] = [&[]; LANES];
        for (contacts, &pair) in lanes.iter_mut().zip(&self.pairs[..self.count]) {
            *contacts = &pairs[pair as usize].contacts;
        }
        let most = lanes.iter().map(|contacts| contacts.len()).max();
        self.points.resize_with(most.unwrap_or(0), Point::default);
        for (index, point) in self.points.iter_mut().enumerate() {
            for (lane, contacts) in lanes.iter().enumerate() {
                let contact = contacts.get(index).unwrap_or(&ABSENT);
                point.arms[0].set_lane(lane, contact.arms[0]);
                point.arms[1].set_lane(lane, contact.arms[1]);
                point.normal.set_lane(lane, contact.normal);
                point.impulse.set_lane(lane, contact.force);
                point.separation.0[lane] = contact.separation;
            }
        }
    }

    /// Finds the points' masses. `warmth` turns their forces into impulses.
    #[inline(always)]
    pub fn prepare<S: Simd>(&mut self, part: Part<S>, store: &Bodies, warmth: f32) {
        for (mobility, bodies) in self.mobilities.iter_mut().zip(&self.bodies) {
            mobility.gather(part, &store.mobilities, bodies);
        }
        for point in &mut self.points {
            let normal = point.normal.load(part);
            let tangents = normal.tangents();
            // The velocity that the points gain on each other from a unit impulse each way.
            let mut gains = [Vector4::ZERO.broadcast(normal.x); 4];
            for (gain, push) in
                gains
                    .iter_mut()
                    .zip([tangents[0], tangents[1], tangents[2], normal])
            {
                for (mobility, arm) in self.mobilities.iter().zip(&point.arms) {
                    let arm = arm.load(part);
                    *gain += mobility.response(part, Twist::of_push(arm, push)).at(arm);
                }
            }
            let (x, y, z) = (
                across(tangents, gains[0]),
                across(tangents, gains[1]),
                across(tangents, gains[2]),
            );
            let (grip_mass, least) = invert(Symmetric::new(
                Vector::new(x.x, y.y, z.z),
                Vector::new(x.y, x.z, y.z),
            ));
            point.grip_mass.store(part, grip_mass);
            point.least_grip_mass.store(part, least);
            point
                .mass
                .store(part, normal.dot(gains[3]).inverse_or_zero());
            point.drag.store(part, across(tangents, gains[3]));
            let impulse = point.impulse.load(part).scaled(warmth);
            let push: Wide<S> = normal.dot(impulse);
            point.impulse.store(part, impulse.or_zero(push.above(0.0)));
            point.push.store(part, push.positive_part());
        }
    }

    pub fn store(&self, pairs: &mut [Pair], substep_rate: f32) {
        for (lane, &pair) in self.pairs[..self.count].iter().enumerate() {
            for (contact, point) in pairs[pair as usize].contacts.iter_mut().zip(&self.points) {
                let force = point.impulse.lane(lane) * substep_rate;
                // An overflow must not outlive its step.
                contact.force = force.or_zero((force.x + force.y + force.z + force.w).is_finite());
                contact.separation = point.separation.0[lane];
            }
        }
    }
}
