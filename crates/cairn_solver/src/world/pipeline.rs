//! The step, as a list of stages. Each call borrows only what it needs.

use core::cell::RefCell;

use cairn_common::{StageTimes, Stopwatch, require_step};

use super::World;
use crate::collide::{BroadPhase, Ccd, NarrowPhase, PendingContact, combine_materials, hook};
use crate::error::Error;
use crate::features::Features;
use crate::features::footing::Surroundings;
use crate::features::forces::{Forces, cap_speeds, foresee};
use crate::features::gravitation::Pulls;
use crate::features::overlaps::detect_overlaps;
use crate::features::sensors::sense;
use crate::graph::{MortonSort, Planner, note_torn, put_resting_islands_to_sleep};
use crate::parallel::{Executor, lock, with_team};
use crate::parameters::Parameters;
use crate::solve::Solver;
use crate::stats::Stats;

/// With fewer awake bodies, most stages have nothing to share.
const LEAST_BODIES_FOR_A_TEAM: usize = 100;

/// Sees the world as it is at the start of the step, or for a character, as the solve left it.
type Hook<'a> = Option<&'a mut dyn FnMut(&World, &mut PendingContact)>;

/// What the stages work in. A step gives the same results with all of it new.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    broad_phase: BroadPhase,
    narrow_phase: NarrowPhase,
    hooked: Vec<(usize, PendingContact)>,
    morton: MortonSort,
    pulls: Pulls,
    forces: Forces,
    pub planner: Planner,
    solver: Solver,
    ccd: Ccd,
    indices: Vec<u32>,
}

impl World {
    pub(super) fn step_with(
        &mut self,
        dt: f32,
        executor: &dyn Executor,
        hook: Hook,
    ) -> Result<(), Error> {
        if !require_step(dt)? {
            return Ok(());
        }
        let is_worth_a_team =
            executor.threads() > 1 && self.state.bodies.awake.len() >= LEAST_BODIES_FOR_A_TEAM;
        if is_worth_a_team && !executor.has_other_work() {
            with_team(executor, |team| self.advance(dt, team, hook));
        } else {
            self.advance(dt, executor, hook);
        }
        Ok(())
    }

    fn advance(&mut self, dt: f32, executor: &dyn Executor, mut hook: Hook) {
        let parameters = Parameters::new(&mut self.state, dt);
        let (mut clock, mut times) = (Stopwatch::start(), StageTimes::default());

        self.take_in_changes(dt, &mut hook);
        self.steer_features(dt, &mut hook);
        self.scratch
            .broad_phase
            .find_pairs(&mut self.state, dt, executor);
        times.broad_phase = clock.lap();

        self.find_contacts(dt, executor, &mut hook);
        times.narrow_phase = clock.lap();

        self.apply_forces(dt, executor);
        self.plan(&parameters, executor);
        times.islands = clock.lap();

        self.solve(&parameters, executor);
        times.solve = clock.lap();

        self.correct_paths(&parameters, executor);
        self.move_features(dt, &mut hook);
        self.report(&parameters);
        self.sleep();
        self.state.end_step();
        times.finish = clock.lap();

        times.total = clock.total();
        self.report.stats.times = times;
    }

    /// Lets `find` feel its way through the world, and ask the hook.
    fn feel<T>(&self, hook: &mut Hook, find: impl FnOnce(Surroundings) -> T) -> T {
        let hook = RefCell::new(hook);
        find(Surroundings {
            state: &self.state,
            movers: &self.features.movers,
            hook: &|contact| {
                hook.borrow_mut()
                    .iter_mut()
                    .for_each(|hook| hook(self, contact))
            },
        })
    }

    fn take_in_changes(&mut self, dt: f32, hook: &mut Hook) {
        let (state, features) = (&mut self.state, &mut self.features);
        features.movers.begin_glides(state, dt);
        features.movers.take_seats(state, None, None);
        for index in 0..features.characters.count() {
            let characters = &self.features.characters;
            if let Some(posture) = self.feel(hook, |around| characters.find_posture(index, around))
            {
                (self.features.characters).take_posture(&mut self.state, posture);
            }
        }
        self.features.characters.rouse(&mut self.state);
        self.features.vehicles.rouse(&mut self.state);
        self.state.take_in_edits(dt, &mut self.scratch.indices);
    }

    /// Sets the velocities and forces of characters and vehicles, and of what they push on.
    fn steer_features(&mut self, dt: f32, hook: &mut Hook) {
        let (features, pushes) = (&mut self.features, self.state.pushes.len());
        (features.characters).steer(&mut self.state, &features.fields, dt);
        for index in 0..features.vehicles.count() {
            self.state.trees.commit();
            let vehicles = &self.features.vehicles;
            if let Some(road) = self.feel(hook, |around| vehicles.feel(index, around, dt)) {
                let (
                    state,
                    Features {
                        vehicles,
                        fields,
                        characters,
                        ..
                    },
                ) = (&mut self.state, &mut self.features);
                let outside = foresee(state, fields, characters, vehicles.body(index), pushes, dt);
                vehicles.drive(state, road, &outside, dt);
            }
        }
    }

    fn find_contacts(&mut self, dt: f32, executor: &dyn Executor, hook: &mut Hook) {
        self.scratch
            .narrow_phase
            .update(&mut self.state, dt, executor);
        combine_materials(&mut self.state);
        self.features.characters.shape_contacts(&mut self.state);
        self.features.vehicles.shape_contacts(&mut self.state);
        if let Some(hook) = hook {
            let mut hooked = core::mem::take(&mut self.scratch.hooked);
            hook::list(&self.state, &mut hooked);
            for (pair, mut contact) in hooked.drain(..) {
                hook(self, &mut contact);
                hook::apply(&mut self.state, pair, &contact);
            }
            self.scratch.hooked = hooked;
        }
        self.state.start_and_end_contacts(&mut self.scratch.indices);
        self.scratch.morton.run(&mut self.state);
    }

    fn apply_forces(&mut self, dt: f32, executor: &dyn Executor) {
        let Self {
            state,
            features,
            scratch,
            ..
        } = self;
        let fields = &features.fields;
        if Forces::are_needed(state, fields) {
            scratch.pulls.find(state, &mut features.pulls, dt, executor);
            scratch
                .forces
                .sum(state, fields, &features.characters, &scratch.pulls, dt);
        } else {
            scratch.forces.clear();
        }
    }

    fn plan(&mut self, parameters: &Parameters, executor: &dyn Executor) {
        let Scratch {
            planner, forces, ..
        } = &mut self.scratch;
        planner.update(&mut self.state, parameters, executor);
        forces.make_drives(&self.state.bodies, &planner.plan, parameters);
    }

    fn solve(&mut self, parameters: &Parameters, executor: &dyn Executor) {
        let (
            state,
            Scratch {
                planner,
                forces,
                solver,
                ..
            },
        ) = (&mut self.state, &mut self.scratch);
        solver.solve(&planner.plan, state, &forces.drives, parameters, executor);
        cap_speeds(state);
        note_torn(state, lock(&solver.failures.torn).drain(..));
        state.report_contacts(&solver.meetings, parameters.dt);
    }

    /// Corrects where the solver left the bodies.
    fn correct_paths(&mut self, parameters: &Parameters, executor: &dyn Executor) {
        let Scratch {
            planner: Planner { plan, .. },
            pulls,
            solver,
            ccd,
            ..
        } = &mut self.scratch;
        let state = &mut self.state;
        pulls.correct_to_leapfrog(state, &plan.islands, parameters);
        ccd.run(
            state,
            solver.flagged(plan),
            &mut lock(&solver.failures.sunk),
            parameters.dt,
            executor,
        );
        solver.update_bounds(plan, state, &mut self.report.overflows);
    }

    /// Moves the bodies that the solver does not: characters, and then kinematic movers.
    fn move_features(&mut self, dt: f32, hook: &mut Hook) {
        for index in 0..self.features.characters.count() {
            let characters = &self.features.characters;
            if let Some(arrival) = self.feel(hook, |around| characters.walk(index, around, dt)) {
                (self.features.characters).arrive(&mut self.state, arrival, dt);
            }
        }
        let (state, movers) = (&mut self.state, &mut self.features.movers);
        movers.end_glides(state, dt);
        movers.take_seats(state, None, Some(dt));
        state.trees.commit();
    }

    fn report(&mut self, parameters: &Parameters) {
        let (state, report, plan) = (
            &mut self.state,
            &mut self.report,
            &self.scratch.planner.plan,
        );
        sense(state, &self.features.movers);
        detect_overlaps(state, &self.features.movers);
        state.footholds.clear();
        self.features.characters.report(state);
        self.features.vehicles.report(state);
        report.stats = Stats {
            bodies: state.bodies.len,
            awake_bodies: state.bodies.awake.len() + state.bodies.driven.len(),
            joints: state.joints.len,
            pairs: state.pairs.links.len(),
            contacts: plan.contacts.edges.len(),
            islands: plan.islands.list.len(),
            direct_islands: plan.direct_islands,
            direct_bodies: plan.direct_bodies,
            refined_bodies: plan.refined_bodies,
            colors: plan.most_colors(),
            times: StageTimes::default(),
        };
        report.residuals.clear();
        report
            .residuals
            .extend(self.scratch.solver.residuals(parameters));
        state.break_overloaded_joints(&plan.joints.edges, &mut report.broken_joints);
    }

    fn sleep(&mut self) {
        let Scratch {
            planner, forces, ..
        } = &self.scratch;
        put_resting_islands_to_sleep(&mut self.state, &planner.plan.islands, |body| {
            forces.is_balanced(body)
        });
    }
}
