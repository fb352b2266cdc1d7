//! Continuous collision detection: catches bodies that passed into or through something.
//!
//! Contacts are found for a straight path and a small turn. A body that was struck, rebounded or
//! spun far may have met what it had no contact with. Its true path is followed, and if that goes
//! deep into something, it is put back to the time of impact. It keeps its velocity, for the next
//! step's contact to deal with. It is not put back for that overlap again, or it would stand still
//! while it gathered speed.

use cairn_collision::bvh::Aabb;
use cairn_collision::path::Path;
use cairn_math::glam::Vec3;
use cairn_math::{Quaternion, Vector, dispatch, set_bits};
use smallvec::SmallVec;

use super::World;
use super::contacts::may_collide;
use crate::BodyKind;
use crate::body::{Kinematics, Motion, Trait};
use crate::collide::{Route, may_meet};
use crate::parallel::{Executor, lock, share};
use crate::precision::wide;
use crate::tuning::contact_margin;

/// Sinking in by this share of its thickness is more than a contact lets a body do.
const DEEP: f32 = 0.5;

/// It is put back to this share of the contact margin deep, where a contact is sure.
const SHALLOW: f32 = 0.25;

/// A turn of more than this in a step, in rad, cannot be told from the two rotations.
const PLAIN_TURN: f32 = 2.5;

/// The most bodies that are put back together. In a longer chain, the joints take up the rest.
const MOST_LINKED: usize = 64;

const SUSPECTS_PER_BATCH: usize = 32;

/// A body that may have passed into `other`, or with none, into anything.
#[derive(Clone, Copy, Debug)]
struct Suspect {
    body: u32,
    other: Option<u32>,
    /// The normal from the other when the step began, or zero.
    guess: Vector,
    /// It sank deep, and a centre of it crossed into what is not dynamic.
    has_breached: bool,
    has_crossed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    strays: bool,
    whirls: bool,
    /// It began the step deep in another dynamic body. Being pushed out, it will meet more.
    is_lodged: bool,
}

/// Room to work in.
#[derive(Debug, Default)]
pub(super) struct Suspects {
    list: Vec<Suspect>,
    /// By body, or empty if there are no suspects.
    marks: Vec<Marks>,
}

pub(super) type Party = SmallVec<[u32; MOST_LINKED]>;

impl World {
    pub(super) fn catch_tunnelling(&mut self, dt: f32, executor: &dyn Executor) {
        let mut suspects = core::mem::take(&mut self.suspects);
        self.list_suspects(&mut suspects);
        share(
            executor,
            suspects.list.chunks_mut(SUSPECTS_PER_BATCH),
            2,
            |batch| {
                for suspect in batch
                    .iter_mut()
                    .filter(|own| self.can_be_put_back(own.body))
                {
                    let body = suspect.body;
                    for other in suspect
                        .other
                        .map_or_else(|| self.near_path(body), |other| Party::from_slice(&[other]))
                    {
                        if suspects.marks[body as usize].is_lodged
                            && self.bodies.kind(other) == BodyKind::Dynamic
                        {
                            continue;
                        }
                        suspect.has_breached = suspect.has_breached
                            || self.breach([body, other], suspect.guess, dt).is_some();
                        suspect.has_crossed =
                            suspect.has_crossed || self.core_breach([body, other]).is_some();
                    }
                }
            },
        );
        let crossed = suspects.list.iter().filter(|own| own.has_crossed);
        lock(&self.solver.alarms.sunk).extend(crossed.map(|own| own.body));
        let mut strays = core::mem::take(&mut self.scratch);
        strays.extend(
            suspects
                .list
                .iter()
                .filter(|own| own.has_breached)
                .map(|own| own.body),
        );
        self.suspects = suspects;
        strays.sort_unstable();
        strays.dedup();
        // Each is looked at again, since those before it have moved.
        for &body in &strays {
            if let Some((share, other)) = self.first_breach(body, dt) {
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

    fn list_suspects(&mut self, suspects: &mut Suspects) {
        let (Suspects { list, marks }, store) = (suspects, &self.bodies);
        let suspect = |body: u32, other: Option<u32>, guess: Vector| Suspect {
            body,
            other,
            guess,
            has_breached: false,
            has_crossed: false,
        };
        list.clear();
        marks.clear();
        for (report, block) in self.solver.reports.iter_mut().zip(&self.plan.body_blocks) {
            let (strays, whirls) = (
                core::mem::take(&mut report.strays),
                core::mem::take(&mut report.whirls),
            );
            list.extend(
                set_bits(strays).map(|lane| suspect(block.bodies[lane], None, Vector::ZERO)),
            );
            for lane in set_bits(strays | whirls) {
                marks.resize(store.filters.len(), Marks::default());
                let own = &mut marks[block.bodies[lane] as usize];
                (own.strays, own.whirls) = (strays >> lane & 1 == 1, whirls >> lane & 1 == 1);
            }
        }
        if marks.is_empty() {
            return;
        }
        for (link, manifold) in self.pairs.links.iter().zip(&self.pairs.manifolds) {
            let [a, b] = link.bodies;
            for (body, other, sign) in [(a, b, -1.0), (b, a, 1.0)] {
                let own = &mut marks[body as usize];
                if (own.strays | own.whirls)
                    && link.is_touching()
                    && store.kind(other) == BodyKind::Dynamic
                {
                    own.is_lodged |= manifold.unpack().separations[0] < -store.thickness(body);
                }
                // What only turned can have met nothing but its pairs.
                if own.whirls && link.number == 0 {
                    let has_normal = link.is_touching() && link.route != Route::Pieces;
                    let normal = store.start(a).rotation.rotate(manifold.unpack().normal) * sign;
                    list.push(suspect(body, Some(other), normal.or_zero(has_normal)));
                }
            }
        }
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

    /// The bodies whose boxes a body's path comes near, in no set order.
    pub(super) fn near_path(&self, body: u32) -> Party {
        let (start, end) = (
            self.bodies.start(body).position,
            self.bodies.kinematics(body).position,
        );
        let region =
            Aabb::around(start, Vector::uniform(self.bodies.radius(body))).swept(end - start);
        let mut near = Party::new();
        for tree in self.broad_phase.trees() {
            dispatch!(self.settings.simd, simd => tree.query(simd, region, |other| near.push(other)));
        }
        near
    }

    /// The share of the step at which a body met the first that it then sank deep into.
    fn first_breach(&self, body: u32, dt: f32) -> Option<(f32, u32)> {
        let breach = |other: u32| Some((self.breach([body, other], Vector::ZERO, dt)?, other));
        let breaches = self.near_path(body).into_iter().filter_map(breach);
        breaches.reduce(|first, own| if first < own { first } else { own })
    }

    /// The share of the step at which a body met another, if it then sank deep into it.
    fn breach(&self, [body, other]: [u32; 2], guess: Vector, dt: f32) -> Option<f32> {
        let store = &self.bodies;
        let before = store.start(other).position - store.start(body).position;
        let after = store.kinematics(other).position - store.kinematics(body).position;
        // Limbs in a heap sink into each other at every blow, and come apart again.
        let is_limb =
            !store.joints[body as usize].is_empty() && store.kind(other) == BodyKind::Dynamic;
        let (thickness, simd) = (store.thickness(body), self.settings.simd);
        let distance = store.radius(body) + store.radius(other) - DEEP * thickness;
        if is_limb || !may_meet(before, after - before, distance) || !self.is_obstacle(body, other)
        {
            return None;
        }
        let (path, obstacle) = (self.path_of(body, dt)?, self.path_of(other, dt)?);
        let (shallow, parts_meet) = (SHALLOW * contact_margin(thickness), |pieces| {
            self.parts_meet([other, body], pieces)
        });
        let stop = |depth: f32| {
            let depths = [depth, 0.5 * shallow].map(f64::from);
            obstacle
                .stop(
                    &path,
                    wide(guess).normalize_or_zero(),
                    depths,
                    simd,
                    &parts_meet,
                )
                .filter(|stop| stop.is_sure)
        };
        let deep = stop(DEEP * thickness)?;
        Some(stop(shallow).unwrap_or(deep).share as f32)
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
