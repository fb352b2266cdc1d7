//! Continuous collision detection: catches bodies that passed into or through something.
//!
//! Contacts are found for a straight path and a small turn. A body that was struck, rebounded or
//! spun far may have met what it had no contact with. Its true path is followed, and if that goes
//! deep into something, it is put back to the time of impact. It keeps its velocity, for the next
//! step's contact to deal with. It is not put back for that overlap again, or it would stand still
//! while it gathered speed.

use cairn_collision::bvh::{Aabb, Probe};
use cairn_collision::path::Path;
use cairn_math::glam::{DVec3, Vec3};
use cairn_math::{Quaternion, Vector, set_bits};
use smallvec::SmallVec;

use super::World;
use super::contacts::may_collide;
use crate::body::{Kinematics, Motion, Trait};
use crate::parallel::lock;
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
        for &body in &strays {
            if self.can_be_put_back(body)
                && let Some((share, other)) = self.first_breach(body, dt)
            {
                let mut party = Party::from_slice(&[body]);
                party.extend(Some(other).filter(|&other| self.can_be_put_back(other)));
                self.add_linked(&mut party);
                self.put_back(&party, share, dt);
                lock(&self.solver.alarms.sunk).extend(party);
            }
        }
        strays.append(&mut lock(&self.solver.alarms.sunk));
        strays.sort_unstable();
        strays.dedup();
        for body in strays.drain(..) {
            if self.can_be_put_back(body) {
                self.contain(body, dt);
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

    /// Whether two bodies collide, with no hook to say otherwise.
    pub(super) fn is_obstacle(&self, body: u32, other: u32) -> bool {
        let is_hooked = |end: u32| self.bodies.has(end, Trait::Hooked);
        other != body
            && may_collide(&self.bodies, &self.joints, [body, other])
            && !is_hooked(body)
            && !is_hooked(other)
    }

    pub(super) fn parts_meet(&self, bodies: [u32; 2], pieces: [u32; 2]) -> bool {
        let [a, b] = [0, 1].map(|end| self.bodies.part(bodies[end], pieces[end]));
        a.zip(b).is_some_and(|(a, b)| a.meets(&b))
    }

    /// The share of the step at which a body met the first that it then sank deep into.
    fn first_breach(&self, body: u32, dt: f32) -> Option<(f32, u32)> {
        let (store, path) = (&self.bodies, self.path_of(body, dt)?);
        let thickness = store.thickness(body);
        let shallow = SHALLOW * contact_margin(thickness);
        let (start, shift, _) = self.journey(body, dt);
        let reach = Vector::uniform(store.radius(body));
        let probe = Probe::Sweep {
            bounds: Aabb::around(start.position, reach),
            direction: shift,
        };
        let mut first: Option<(f32, u32)> = None;
        self.search(&probe, 1.0, &QueryFilter::default(), &mut |other, _| {
            let may_meet = |pieces| self.parts_meet([other, body], pieces);
            // Limbs in a heap sink into each other at every blow, and come apart again.
            let is_linked = |end: u32| !store.joints[end as usize].is_empty();
            let counts = !(is_linked(body) && store.kind(other) == BodyKind::Dynamic)
                && self.is_obstacle(body, other);
            let obstacle = counts.then(|| self.path_of(other, dt)).flatten();
            let stop = |depth: f32| {
                let (depths, simd) = ([depth, 0.5 * shallow].map(f64::from), self.settings.simd);
                let stop = obstacle?.stop(&path, DVec3::ZERO, depths, simd, &may_meet);
                stop.filter(|stop| stop.is_sure)
            };
            if let Some(deep) = stop(DEEP * thickness) {
                let met = stop(shallow);
                let own = (met.unwrap_or(deep).share as f32, other);
                first = first.filter(|&first| first < own).or(Some(own));
            }
            1.0
        });
        first
    }

    /// The party pays for the height that it regains with speed, so that its energy does not grow.
    fn put_back(&mut self, party: &[u32], share: f32, dt: f32) {
        let (mut allowed, mut kinetic) = (0.0, 0.0);
        for &body in party {
            let ((start, shift, turn), end) =
                (self.journey(body, dt), self.bodies.kinematics(body));
            let (build, dynamics) = (
                &self.bodies.builds[body as usize],
                self.bodies.dynamics(body),
            );
            let rotation =
                (Quaternion::from_rotation_vector(turn * share) * start.rotation).normalize();
            // A spin about a stick's own axis must stay about that axis.
            let spin = rotation.rotate(end.rotation.unrotate(end.angular));
            let motion = Kinematics {
                position: start.position + shift * share,
                rotation,
                angular: Vec3::select(dynamics.locked_rotation, Vec3::ZERO, spin.into()).into(),
                slow_time: 0.0,
                ..end
            };
            let weight =
                Vector::from(self.settings.gravity) * (build.mass() * dynamics.gravity_scale);
            allowed += build.kinetic_energy(&end) - weight.dot(shift) * (1.0 - share);
            kinetic += build.kinetic_energy(&motion);
            self.bodies.motions[body as usize] = Motion::new(motion);
        }
        let kept = if allowed < kinetic {
            (allowed / kinetic).max(0.0).sqrt()
        } else {
            1.0
        };
        for &body in party.iter() {
            self.bodies.motions[body as usize].edit(|motion| {
                (motion.linear, motion.angular) = (motion.linear * kept, motion.angular * kept);
            });
            self.follow_with_bounds(body, dt);
        }
    }
}
