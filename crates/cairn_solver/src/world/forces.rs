//! Pushes, and the stage that sums all forces for the solver.

use cairn_math::Vector;

use super::World;
use super::edits::Edit;
use crate::body::{Activity, Trait, WORLD};
use crate::error::LARGEST;
use crate::force::{Forcing, Gravitation, Load, Mass, immerse, pull_of_magnets};
use crate::solve::{Parameters, StoredDrive};
use crate::table::Table;
use crate::{BodyId, BodyKind, Error, Executor, Push};

/// A sleeper wakes when the pull of other bodies changes by this share of itself, plus this share
/// of gravity.
const PULL_CHANGE: [f32; 2] = [0.1, 1e-3];

/// A prop takes no more from a wheel or a foot than would speed it by this, in m/s². Under the whole
/// weight a light one would shoot out.
const MOST_LEANING: f32 = 100.0;

/// What lasts until the next step, or longer.
#[derive(Clone, Debug, Default)]
pub(super) struct Pushes {
    pending: Vec<(BodyId, Load)>,
    /// What gravitation and magnets put on each of their bodies when it was last awake.
    last_pulls: [Table<Load>; 2],
}

/// Room to work in.
#[derive(Debug, Default)]
pub(super) struct Forces {
    /// By body, and set for those that move. Empty if all fall alike.
    pub drives: Vec<StoredDrive>,
    pub forcings: Vec<Forcing>,
    gravitation: Gravitation,
    /// Each body's load from its fellows: by gravitation, and by magnets.
    pulls: [Vec<(u32, Load)>; 2],
}

impl World {
    /// Gives a dynamic body a force or an impulse, and wakes it. Other kinds ignore it.
    pub fn push(&mut self, id: BodyId, push: Push) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        let load = push.load(self.bodies.kinematics(body).position)?;
        match push.is_impulse() {
            true => self.strike(body, load),
            false => self.press(body, load),
        }
        Ok(())
    }

    pub(super) fn strike(&mut self, body: u32, impulse: Load) {
        if self.bodies.kind(body) != BodyKind::Dynamic || impulse == Load::default() {
            return;
        }
        let drive = Forcing::default().drive(&self.bodies, body, 0.0).unpack();
        let inverse_inertia = drive.constrain(self.bodies.inverse_inertia(body));
        let kick = impulse.force.times(drive.freedom[0]) * self.bodies.inverse_mass(body);
        let bounded = |speed: Vector| {
            speed
                .lesser(Vector::uniform(LARGEST))
                .greater(Vector::uniform(-LARGEST))
        };
        self.bodies.motions[body as usize].edit(|motion| {
            motion.linear = bounded(motion.linear + kick);
            motion.angular = bounded(motion.angular + inverse_inertia * impulse.torque);
        });
        self.note_edit(body, Edit::Pushed);
    }

    pub(super) fn press(&mut self, body: u32, load: Load) {
        if self.bodies.kind(body) == BodyKind::Dynamic && load != Load::default() {
            self.pushes.pending.push((self.bodies.id(body), load));
            self.wake_body(body);
        }
    }

    /// The share of a wheel's or a foot's `force` that a body takes.
    pub(super) fn bearing_share(&self, body: u32, force: f32) -> f32 {
        MOST_LEANING / (force * self.bodies.inverse_mass(body)).max(MOST_LEANING)
    }

    /// Stands on a body.
    pub(super) fn lean_on(&mut self, body: u32, force: Vector, point: Vector) {
        let force = force * self.bearing_share(body, force.length());
        self.press(
            body,
            Load::at(force, point - self.bodies.kinematics(body).position),
        );
    }

    /// The gravity at a body, before its own scale.
    pub(super) fn gravity_at(&self, body: u32) -> Vector {
        (self.fields).gravity(&self.bodies, body, self.settings.gravity.into())
    }

    pub(super) fn fall_of(&self, body: u32) -> Vector {
        self.gravity_at(body) * self.bodies.dynamics(body).gravity_scale
    }

    pub(super) fn sum_forces(&mut self, parameters: &Parameters, executor: &dyn Executor) {
        if !self.bodies.any_has(Trait::Forced)
            && self.fields.len == 0
            && self.pushes.pending.is_empty()
        {
            return self.forces.forcings.clear();
        }
        self.find_gravitation(parameters.dt, executor);
        self.find_magnetism(parameters.dt);
        self.wake_the_pulled();

        let len = self.bodies.filters.len();
        self.forces.forcings.resize(len, Forcing::default());
        for index in 0..self.bodies.awake.len() {
            let body = self.bodies.awake[index];
            self.forces.forcings[body as usize] = self.own_forcing(body, parameters.dt);
        }
        let (
            store,
            Forces {
                forcings, pulls, ..
            },
        ) = (&self.bodies, &mut self.forces);
        let pushes = self
            .pushes
            .pending
            .drain(..)
            .filter_map(|(id, load)| Some((store.index(id).ok()?, load)));
        for (body, load) in pulls.iter().flatten().copied().chain(pushes) {
            forcings[body as usize].add(load, store.inverse_mass(body));
        }
    }

    /// Turns the forces into what each of a body's substeps takes.
    pub(super) fn make_drives(&mut self, parameters: &Parameters) {
        let (store, forcings, drives) =
            (&self.bodies, &self.forces.forcings, &mut self.forces.drives);
        if forcings.is_empty() {
            return drives.clear();
        }
        drives.resize(forcings.len(), StoredDrive::NONE);
        for (&body, place) in store.awake.iter().zip(0..) {
            let substep = parameters.substep / f32::from(self.plan.refinement_at(place));
            drives[body as usize] = forcings[body as usize].drive(store, body, substep);
        }
        for &body in store.driven.iter().chain(&[WORLD]) {
            drives[body as usize] = StoredDrive::NONE;
        }
    }

    /// All that does not come from other bodies.
    fn own_forcing(&mut self, body: u32, dt: f32) -> Forcing {
        let (store, gravity) = (&self.bodies, self.gravity_at(body));
        let (dynamics, mut forcing) = (store.dynamics(body), Forcing::default());
        forcing.damping = [dynamics.linear_damping, dynamics.angular_damping];
        let fall = gravity * dynamics.gravity_scale;
        forcing.accelerate(
            self.characters
                .get(body)
                .map_or(fall, |walker| walker.fall(fall)),
        );
        if self.fields.len > 0 {
            immerse(&mut forcing, &self.fields, store, body, gravity, dt);
        }
        if dynamics.has_load() {
            let (rotation, center) = (
                store.kinematics(body).rotation,
                store.centers[body as usize],
            );
            let arm = dynamics
                .force_point
                .map_or(Vector::ZERO, |point| Vector::from(point) - center);
            let mut load = Load::at(dynamics.force.in_world(rotation), rotation.rotate(arm));
            load.torque += dynamics.torque.in_world(rotation);
            forcing.add(load, store.inverse_mass(body));
            self.wake_body(body);
        }
        forcing
    }

    /// The pull is taken at the middle of the step, as the leapfrog method has it.
    fn find_gravitation(&mut self, dt: f32, executor: &dyn Executor) {
        let (
            store,
            Forces {
                gravitation,
                pulls: [pulls, _],
                ..
            },
        ) = (&self.bodies, &mut self.forces);
        pulls.clear();
        let groups = store.gravitating.0.iter().map(|&(_, (group, _))| group);
        let mut next = groups.clone().min();
        while let Some(group) = next {
            let members = store.gravitating.0.iter().filter(|(_, own)| own.0 == group);
            gravitation.masses.clear();
            gravitation.masses.extend(members.map(|&(body, (_, mass))| {
                let motion = store.kinematics(body);
                Mass {
                    body,
                    position: motion.position + motion.linear * (0.5 * dt),
                    mass,
                }
            }));
            let moved = gravitation
                .solve(&self.settings, executor)
                .filter(|(own, _)| store.kind(own.body) == BodyKind::Dynamic);
            pulls.extend(moved.map(|(own, acceleration)| {
                (own.body, Load::at(acceleration * own.mass, Vector::ZERO))
            }));
            next = groups.clone().filter(|&other| other > group).min();
        }
        pulls.sort_unstable_by_key(|pull| pull.0);
    }

    fn find_magnetism(&mut self, dt: f32) {
        let (store, [_, pulls]) = (&self.bodies, &mut self.forces.pulls);
        let moved = store
            .magnets
            .0
            .iter()
            .filter(|&&(body, _)| store.kind(body) == BodyKind::Dynamic);
        pulls.clear();
        pulls.extend(
            moved.map(|&(body, ref magnet)| (body, pull_of_magnets(store, body, magnet, dt))),
        );
    }

    fn wake_the_pulled(&mut self) {
        let (pulls, mut lasts) = (
            core::mem::take(&mut self.forces.pulls),
            core::mem::take(&mut self.pushes.last_pulls),
        );
        for (pulls, last) in pulls.iter().zip(&mut lasts) {
            if !last.bodies().eq(pulls.iter().map(|pull| pull.0)) {
                let known =
                    |&(body, ..): &(u32, Load)| (body, last.get(body).copied().unwrap_or_default());
                last.0 = pulls.iter().map(known).collect();
            }
            for (&(body, load), (_, last)) in pulls.iter().zip(&mut last.0) {
                if !self.bodies.activity(body).is_moving() && self.is_stirred(body, *last, load) {
                    self.wake_body(body);
                }
                if self.bodies.activity(body).is_moving() {
                    *last = load;
                }
            }
        }
        (self.forces.pulls, self.pushes.last_pulls) = (pulls, lasts);
    }

    fn is_stirred(&self, body: u32, before: Load, now: Load) -> bool {
        let weight = self.settings.gravity.length() / self.bodies.inverse_mass(body);
        let differs = |before: Vector, now: Vector, scale: f32| {
            (now - before).length() > PULL_CHANGE[0] * before.length() + PULL_CHANGE[1] * scale
        };
        differs(before.force, now.force, weight)
            || differs(
                before.torque,
                now.torque,
                weight * self.bodies.thickness(body),
            )
    }

    /// Substeps take a body half a substep's kick too far. Taking that back makes a free body's step
    /// the leapfrog's, whose orbits keep their energy.
    pub(super) fn true_up_orbits(&mut self, parameters: &Parameters) {
        if self.bodies.gravitating.is_empty() {
            return;
        }
        for &(body, load) in &self.forces.pulls[0] {
            if let Activity::Awake(place) = self.bodies.activity(body)
                && self.plan.islands.of_place(place).constraints == 0
                && !self.bodies.has(body, Trait::Locked)
            {
                let excess = load.force
                    * (self.bodies.inverse_mass(body) * 0.5 * parameters.substep * parameters.dt);
                if excess.length() < LARGEST {
                    self.bodies.motions[body as usize].edit(|motion| motion.position -= excess);
                }
            }
        }
    }
}
