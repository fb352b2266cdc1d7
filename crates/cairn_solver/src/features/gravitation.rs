//! The pull of bodies on each other: gravitation, and magnetism.

mod barnes_hut;
mod magnetism;

use cairn_common::BodyKind;
use cairn_math::Vector;
use serde::{Deserialize, Serialize};

use crate::error::LARGEST;
use crate::graph::Islands;
use crate::parallel::Executor;
use crate::parameters::Parameters;
use crate::state::body::{Activity, Bodies, Flag};
use crate::state::{Load, State, sector_of};
use crate::table::Table;
use crate::tuning::features::PULL_CHANGE;
use barnes_hut::{Gravitation, Mass};
use magnetism::pull_of_magnets;

/// What gravitation and magnets put on each of their bodies when it was last awake.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LastPulls([Table<Load>; 2]);

/// Scratch, and the pulls of this step.
#[derive(Debug, Default)]
pub(crate) struct Pulls {
    tree: Gravitation,
    /// Each body's load: by gravitation, and by magnets.
    loads: [Vec<(u32, Load)>; 2],
}

impl Pulls {
    /// Finds the pulls, and wakes the sleepers whose pull has changed.
    pub fn find(
        &mut self,
        state: &mut State,
        lasts: &mut LastPulls,
        dt: f32,
        executor: &dyn Executor,
    ) {
        self.find_gravitation(state, dt, executor);
        self.find_magnetism(&state.bodies, dt);
        self.wake_the_pulled(state, lasts);
    }

    pub fn loads(&self) -> impl Iterator<Item = (u32, Load)> {
        self.loads.iter().flatten().copied()
    }

    /// The pull is taken at the middle of the step, as the leapfrog method has it.
    fn find_gravitation(&mut self, state: &State, dt: f32, executor: &dyn Executor) {
        let (store, gravitation, [pulls, _]) = (&state.bodies, &mut self.tree, &mut self.loads);
        pulls.clear();
        let groups = store.gravitating.0.iter().map(|&(_, (group, _))| group);
        let mut next = groups.clone().min();
        while let Some(group) = next {
            let members = store.gravitating.0.iter().filter(|(_, own)| own.0 == group);
            // The tree works in `f32`, from the sector of the heaviest.
            let heaviest = members.clone().max_by(|a, b| a.1.1.total_cmp(&b.1.1));
            let sector = heaviest.map_or(Vector::ZERO, |own| {
                sector_of(store.kinematics(own.0).position.high)
            });
            gravitation.masses.clear();
            gravitation.masses.extend(members.map(|&(body, (_, mass))| {
                let motion = store.kinematics(body);
                Mass {
                    body,
                    position: motion.position.seen_from(sector) + motion.linear * (0.5 * dt),
                    mass,
                }
            }));
            let moved = gravitation
                .solve(&state.settings, executor)
                .filter(|(own, _)| store.kind(own.body) == BodyKind::Dynamic);
            pulls.extend(moved.map(|(own, acceleration)| {
                (own.body, Load::at(acceleration * own.mass, Vector::ZERO))
            }));
            next = groups.clone().filter(|&other| other > group).min();
        }
        pulls.sort_unstable_by_key(|pull| pull.0);
    }

    fn find_magnetism(&mut self, store: &Bodies, dt: f32) {
        let [_, pulls] = &mut self.loads;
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

    fn wake_the_pulled(&self, state: &mut State, lasts: &mut LastPulls) {
        for (pulls, last) in self.loads.iter().zip(&mut lasts.0) {
            if !last.bodies().eq(pulls.iter().map(|pull| pull.0)) {
                let known =
                    |&(body, ..): &(u32, Load)| (body, last.get(body).copied().unwrap_or_default());
                last.0 = pulls.iter().map(known).collect();
            }
            for (&(body, load), (_, last)) in pulls.iter().zip(&mut last.0) {
                if !state.bodies.activity(body).is_moving() && is_stirred(state, body, *last, load)
                {
                    state.wake_body(body);
                }
                if state.bodies.activity(body).is_moving() {
                    *last = load;
                }
            }
        }
    }

    /// Substeps take a body half a substep's kick too far. Taking that back makes a free body's step
    /// the leapfrog's, whose orbits keep their energy.
    pub fn correct_to_leapfrog(
        &self,
        state: &mut State,
        islands: &Islands,
        parameters: &Parameters,
    ) {
        if state.bodies.gravitating.is_empty() {
            return;
        }
        for &(body, load) in &self.loads[0] {
            if let Activity::Awake(place) = state.bodies.activity(body)
                && islands.of_place(place).constraints == 0
                && !state.bodies.has(body, Flag::Locked)
            {
                let excess = load.force
                    * (state.bodies.inverse_mass(body) * 0.5 * parameters.substep * parameters.dt);
                if excess.length() < LARGEST {
                    state.bodies.motions[body as usize].edit(|motion| motion.position += -excess);
                }
            }
        }
    }
}

fn is_stirred(state: &State, body: u32, before: Load, now: Load) -> bool {
    let weight = state.settings.gravity.length() / state.bodies.inverse_mass(body);
    let differs = |before: Vector, now: Vector, scale: f32| {
        (now - before).length() > PULL_CHANGE[0] * before.length() + PULL_CHANGE[1] * scale
    };
    differs(before.force, now.force, weight)
        || differs(
            before.torque,
            now.torque,
            weight * state.bodies.thickness(body),
        )
}
