//! Catches bodies that passed into or through something within a step.
//!
//! Contacts are found for a straight path and a small turn. A body that was struck, rebounded or
//! spun far may have met what it had no contact with. Its true path is followed, and if that goes
//! deep into something, it is put back to where they met. It keeps its velocity, for the next
//! step's contact to deal with.

use cairn_collision::bvh::{Aabb, Probe};
use cairn_collision::path::Path;
use cairn_math::glam::DVec3;
use cairn_math::{Quaternion, Vector, set_bits};
use smallvec::SmallVec;

use super::World;
use super::contacts::may_collide;
use crate::body::{Kinematics, Trait};
use crate::tuning::contact_margin;
use crate::{BodyKind, QueryFilter};

/// Sinking in by this share of its thickness is more than a contact lets a body do.
const DEEP: f32 = 0.5;

/// It is put back to this share of the contact margin deep, where a contact is sure.
const SHALLOW: f32 = 0.25;

/// A turn of more than this in a step, in rad, cannot be told from the two rotations.
const PLAIN_TURN: f32 = 2.5;

/// The most bodies that are put back together. In a longer chain, the joints take up the rest.
const MOST_LINKED: usize = 64;

type Party = SmallVec<[u32; MOST_LINKED]>;

impl World {
    pub(super) fn catch_tunnelling(&mut self, dt: f32) {
        let mut strays = core::mem::take(&mut self.scratch);
        for (report, block) in self.solver.reports.iter_mut().zip(&self.plan.body_blocks) {
            strays.extend(
                set_bits(core::mem::take(&mut report.strays)).map(|lane| block.bodies[lane]),
            );
        }
        strays.sort_unstable();
        for body in strays.drain(..) {
            if self.can_be_put_back(body)
                && let Some((share, other)) = self.first_breach(body, dt)
            {
                let mut party = Party::from_slice(&[body]);
                party.extend(Some(other).filter(|&other| self.can_be_put_back(other)));
                self.add_linked(&mut party);
                for member in party {
                    self.put_back(member, share, dt);
                }
            }
        }
        self.scratch = strays;
    }

    fn can_be_put_back(&self, body: u32) -> bool {
        self.bodies.kind(body) == BodyKind::Dynamic
            && self.bodies.activity(body).is_moving()
            && !self.bodies.has(body, Trait::Character)
    }

    /// Adds the bodies that are joined to these, nearest first, so that none is torn away.
    fn add_linked(&self, party: &mut Party) {
        let mut next = 0;
        while let Some(&member) = party.get(next) {
            for &joint in &self.bodies.joints[member as usize] {
                for end in self.joints.list[joint as usize].bodies {
                    if party.len() < MOST_LINKED
                        && self.can_be_put_back(end)
                        && !party.contains(&end)
                    {
                        party.push(end);
                    }
                }
            }
            next += 1;
        }
    }

    /// A body's motion when the step began, and its shift and turn since.
    fn journey(&self, body: u32, dt: f32) -> (Kinematics, Vector, Vector) {
        let (start, end) = (self.bodies.start(body), self.bodies.kinematics(body));
        let spin = (start.angular + end.angular) * (0.5 * dt);
        let turn = if spin.length() > PLAIN_TURN {
            spin
        } else {
            end.turn_since(&start)
        };
        (start, end.position - start.position, turn)
    }

    fn path_of(&self, body: u32, dt: f32) -> Option<Path<'_>> {
        let (start, shift, turn) = self.journey(body, dt);
        self.bodies.path(body, &start, shift, turn)
    }

    /// The share of the step at which a body met the first that it then sank deep into.
    fn first_breach(&self, body: u32, dt: f32) -> Option<(f32, u32)> {
        let (store, path) = (&self.bodies, self.path_of(body, dt)?);
        let thickness = store.thickness(body);
        let (start, shift, _) = self.journey(body, dt);
        let reach = Vector::uniform(store.radius(body));
        let probe = Probe::Sweep {
            bounds: Aabb::around(start.position, reach),
            direction: shift,
        };
        let mut first: Option<(f32, u32)> = None;
        self.search(&probe, 1.0, &QueryFilter::default(), &mut |other, _| {
            let may_meet = |[piece, part]: [u32; 2]| {
                (store.part(other, piece).zip(store.part(body, part)))
                    .is_some_and(|(a, b)| a.meets(&b))
            };
            // Limbs in a heap sink into each other at every blow, and come apart again.
            let is_linked = |end: u32| !store.joints[end as usize].is_empty();
            let counts = other != body
                && !(is_linked(body) && store.kind(other) == BodyKind::Dynamic)
                && may_collide(store, &self.joints, [body, other])
                && ![body, other]
                    .iter()
                    .any(|&end| store.has(end, Trait::Hooked));
            let obstacle = counts.then(|| self.path_of(other, dt)).flatten();
            let stop = |depth: f32| {
                let (depth, simd) = (depth.into(), self.settings.simd);
                let stop = obstacle?.stop(&path, DVec3::ZERO, depth, simd, &may_meet);
                stop.filter(|stop| stop.is_sure)
            };
            if let Some(deep) = stop(DEEP * thickness) {
                let met = stop(SHALLOW * contact_margin(thickness));
                let own = (met.unwrap_or(deep).share as f32, other);
                first = first.filter(|&first| first < own).or(Some(own));
            }
            1.0
        });
        first
    }

    fn put_back(&mut self, body: u32, share: f32, dt: f32) {
        let (start, shift, turn) = self.journey(body, dt);
        self.bodies.motions[body as usize].edit(|motion| {
            motion.position = start.position + shift * share;
            motion.rotation =
                (Quaternion::from_rotation_vector(turn * share) * start.rotation).normalize();
            motion.slow_time = 0.0;
        });
        self.follow_with_bounds(body, dt);
    }
}
