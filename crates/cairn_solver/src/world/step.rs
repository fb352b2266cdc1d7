//! A step, stage by stage.

use cairn_core::Stopwatch;
use cairn_math::set_bits;

use super::hook::Hook;
use super::{PendingContact, World};
use crate::collide::{Finding, Points};
use crate::error::{Error, require};
use crate::graph::{Color, Edge};
use crate::parallel::{lock, with_team};
use crate::sift::sift;
use crate::solve::Parameters;
use crate::{Executor, Residual, SingleThread, StageTimes, Stats};

/// With fewer awake bodies, most stages have nothing to share.
const LEAST_BODIES_FOR_A_TEAM: usize = 100;

/// Whether a step of `dt` seconds does anything.
fn is_step(dt: f32) -> Result<bool, Error> {
    let is_valid = dt == 0.0 || (1e-6..=10.0).contains(&dt);
    require(is_valid, "a step", "0, or from 0.000001 to 10 s", dt)?;
    Ok(dt > 0.0)
}

impl World {
    /// Advances by `dt` seconds on this thread: from 0.000001 to 10, or 0 to do nothing.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.step_on(dt, &SingleThread)
    }

    /// [`step`](Self::step) on an executor's threads, with the same results.
    pub fn step_on(&mut self, dt: f32, executor: &dyn Executor) -> Result<(), Error> {
        self.step_with(dt, executor, None)
    }

    /// [`step_on`](Self::step_on), with a say in each contact of a collider that
    /// [uses the hook](crate::Collider::uses_hook). It is called on this thread, in a fixed order.
    pub fn step_with_hook(
        &mut self,
        dt: f32,
        executor: &dyn Executor,
        mut hook: impl FnMut(&World, &mut PendingContact),
    ) -> Result<(), Error> {
        self.step_with(dt, executor, Some(&mut hook))
    }

    fn step_with(
        &mut self,
        dt: f32,
        executor: &dyn Executor,
        hook: Option<Hook>,
    ) -> Result<(), Error> {
        if !is_step(dt)? {
            return Ok(());
        }
        let is_worth_a_team =
            executor.threads() > 1 && self.bodies.awake.len() >= LEAST_BODIES_FOR_A_TEAM;
        if is_worth_a_team && !executor.has_other_work() {
            with_team(executor, |team| self.advance(dt, team, hook));
        } else {
            self.advance(dt, executor, hook);
        }
        Ok(())
    }

    fn advance(&mut self, dt: f32, executor: &dyn Executor, mut hook: Option<Hook>) {
        let parameters = Parameters::new(&self.settings, &self.bodies, &mut self.pace, dt);
        let (mut clock, mut times) = (Stopwatch::start(), StageTimes::default());

        self.take_in_changes(dt);
        self.find_pairs(dt, executor);
        times.broad_phase = clock.lap();

        self.find_contacts(dt, executor, hook.as_mut());
        times.narrow_phase = clock.lap();

        self.steer_characters(dt);
        self.drive_vehicles(dt);
        self.sum_forces(&parameters, executor);
        self.update_plan(&parameters, executor);
        self.make_drives(&parameters);
        times.islands = clock.lap();

        self.solve(&parameters, executor);
        times.solve = clock.lap();

        self.report_contacts(dt);
        self.finish_moves(&parameters, executor, hook);
        self.sense();
        self.events.close();
        self.take_stock(parameters.substeps);
        self.break_overloaded_joints();
        self.put_resting_islands_to_sleep();
        self.contact_index.take();
        times.finish = clock.lap();

        times.total = clock.total();
        self.stats.times = times;
    }

    fn take_in_changes(&mut self, dt: f32) {
        self.begin_glides(dt);
        self.take_seats(None, None);
        self.take_in_edits(dt);
    }

    fn find_contacts(&mut self, dt: f32, executor: &dyn Executor, hook: Option<&mut Hook>) {
        let simd = self.settings.simd;
        (self.narrow_phase).update(&mut self.pairs, &self.bodies, dt, simd, executor);
        self.finish_contacts();
        if let Some(hook) = hook {
            self.run_hook(hook);
        }
        self.start_and_end_contacts();
        self.tidy();
    }

    fn solve(&mut self, parameters: &Parameters, executor: &dyn Executor) {
        let stores = (&mut self.bodies, &mut self.pairs, &mut self.joints);
        let drives = &self.forces.drives;
        (self.solver).solve(&self.plan, stores, drives, parameters, executor);
        let mut torn = lock(&self.solver.alarms.torn);
        self.chooser.note_torn(&mut self.bodies, torn.drain(..));
    }

    /// Corrects where the solver left the bodies, and moves those that it does not.
    fn finish_moves(
        &mut self,
        parameters: &Parameters,
        executor: &dyn Executor,
        hook: Option<Hook>,
    ) {
        let dt = parameters.dt;
        self.true_up_orbits(parameters);
        self.catch_tunnelling(dt, executor);
        self.update_bounds();
        self.move_characters(dt, hook);
        self.end_glides(dt);
        self.take_seats(None, Some(dt));
        self.broad_phase.commit();
    }

    fn update_plan(&mut self, parameters: &Parameters, executor: &dyn Executor) {
        let graph_changed = !core::mem::replace(&mut self.plan_is_current, true);
        if graph_changed {
            self.list_edges();
            self.plan.find_islands(&self.bodies);
        }
        let constraints = (&self.pairs, &self.joints);
        let choice_changed = self.chooser.choose(
            &mut self.bodies,
            &self.plan,
            constraints,
            parameters,
            executor,
        );
        self.drop_overloads();
        if graph_changed || choice_changed {
            self.plan.lay_out(&self.bodies);
        }
        // A direct solve is stiff enough to feel the error of a reused manifold.
        for pair in self.plan.contacts.direct_items() {
            self.pairs.anchors[pair as usize].expire();
        }
    }

    fn list_edges(&mut self) {
        let contacts = self.pairs.links.iter().zip(0..).map(|(link, item)| {
            let edge = Edge {
                item,
                bodies: link.bodies,
                color: link.color.unwrap_or(Color::OVERFLOW),
                variant: 0,
                points: match link.finding {
                    Finding::Touching(points) => points,
                    _ => Points::More,
                },
            };
            (edge, link.color.is_some())
        });
        self.plan.contacts.edges.clear();
        sift(&mut self.plan.contacts.edges, contacts);
        self.joints
            .list_awake(&self.bodies, &mut self.plan.joints.edges);
    }

    fn update_bounds(&mut self) {
        self.overflows.clear();
        for (report, block) in self.solver.reports.iter_mut().zip(&self.plan.body_blocks) {
            for lane in set_bits(core::mem::take(&mut report.new_bounds)) {
                self.broad_phase.follow(&self.bodies, block.bodies[lane]);
            }
            let overflowed = set_bits(core::mem::take(&mut report.overflows));
            self.overflows
                .extend(overflowed.map(|lane| self.bodies.id(block.bodies[lane])));
        }
        self.broad_phase.commit();
    }

    fn take_stock(&mut self, substeps: u32) {
        self.stats = Stats {
            bodies: self.bodies.len,
            awake_bodies: self.bodies.awake.len() + self.bodies.driven.len(),
            joints: self.joints.len,
            pairs: self.pairs.links.len(),
            contacts: self.plan.contacts.edges.len(),
            islands: self.plan.islands.list.len(),
            direct_islands: self.plan.direct_islands,
            direct_bodies: self.plan.direct_bodies,
            refined_bodies: self.plan.refined_bodies,
            colors: self.plan.most_colors(),
            times: StageTimes::default(),
        };
        self.residuals.clear();
        let settings = &self.settings;
        if settings.measure_residual {
            let sweeps = settings.iterations + settings.relax_iterations;
            self.residuals
                .extend((0..substeps * sweeps).map(|sweep| Residual {
                    substep: sweep / sweeps,
                    relaxing: sweep % sweeps >= settings.iterations,
                    impulse: self.solver.residual(sweep as usize),
                }));
        }
    }
}
