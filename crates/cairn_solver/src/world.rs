//! The world, and its step.

mod bodies;
mod contacts;
mod edits;
mod events;
mod hook;
mod inspect;
mod joints;
mod queries;
mod sleep;

use cairn_math::set_bits;

pub use events::{ContactEvent, Impact};
pub use hook::PendingContact;
pub use inspect::ContactPoint;

use crate::body::Bodies;
use crate::collide::{BroadPhase, NarrowPhase, Pairs};
use crate::error::{Error, require};
use crate::graph::{Chooser, Coloring, Edge, Plan};
use crate::joint::Joints;
use crate::solve::{Parameters, Solver};
use crate::stats::Stopwatch;
use crate::{BrokenJoint, Executor, Residual, Settings, SingleThread, StageTimes, Stats};
use edits::Edits;
use events::Events;
use hook::Hook;
use sleep::Sleepers;

/// Bodies, the joints between them, and all that lasts from one step to the next.
#[derive(Debug, Default)]
pub struct World {
    settings: Settings,
    bodies: Bodies,
    joints: Joints,
    edits: Edits,
    broad_phase: BroadPhase,
    narrow_phase: NarrowPhase,
    pairs: Pairs,
    events: Events,
    contact_coloring: Coloring,
    sleepers: Sleepers,
    chooser: Chooser,
    plan: Plan,
    plan_is_current: bool,
    solver: Solver,
    /// Indices of pairs, within one stage.
    scratch: Vec<u32>,
    stats: Stats,
    residuals: Vec<Residual>,
    broken_joints: Vec<BrokenJoint>,
}

impl World {
    /// An empty world with the default [`Settings`].
    pub fn new() -> Self {
        Self::default()
    }

    /// How it is stepped.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Takes effect at the next step. A change that could move a body wakes all sleepers.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.validate()?;
        if !settings.simulates_like(&self.settings) {
            self.wake_all();
            self.chooser.reconsider();
        }
        self.settings = settings;
        Ok(())
    }

    /// Advances by `dt` seconds on this thread: from 0.000001 to 10, or 0 to do nothing.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.step_on(dt, &SingleThread)
    }

    /// [`step`](Self::step) on an executor's threads, with the same results.
    pub fn step_on(&mut self, dt: f32, executor: &dyn Executor) -> Result<(), Error> {
        self.advance(dt, executor, None)
    }

    /// [`step_on`](Self::step_on), with a say in each contact of a collider that
    /// [uses the hook](crate::Collider::uses_hook). It is called on this thread, in a fixed order.
    pub fn step_with_hook(
        &mut self,
        dt: f32,
        executor: &dyn Executor,
        mut hook: impl FnMut(&World, &mut PendingContact),
    ) -> Result<(), Error> {
        self.advance(dt, executor, Some(&mut hook))
    }

    fn advance(
        &mut self,
        dt: f32,
        executor: &dyn Executor,
        hook: Option<Hook>,
    ) -> Result<(), Error> {
        if dt == 0.0 {
            return Ok(());
        }
        require(
            (1e-6..=10.0).contains(&dt),
            "a step",
            "0, or from 0.000001 to 10 s",
            dt,
        )?;
        let parameters = Parameters::new(&self.settings, dt);
        let (mut clock, mut times) = (Stopwatch::start(), StageTimes::default());

        self.take_in_edits(dt);
        self.find_pairs(executor);
        times.broad_phase = clock.lap();

        let simd = self.settings.simd;
        (self.narrow_phase).update(&mut self.pairs, &self.bodies, dt, simd, executor);
        if let Some(hook) = hook {
            self.run_hook(hook);
        }
        self.start_and_end_contacts();
        self.watch_contacts();
        times.narrow_phase = clock.lap();

        self.update_plan(&parameters);
        times.islands = clock.lap();

        let stores = (&mut self.bodies, &mut self.pairs, &mut self.joints);
        self.solver.solve(&self.plan, stores, &parameters, executor);
        times.solve = clock.lap();

        self.update_bounds();
        self.report_contacts(parameters.substep);
        self.take_stock();
        self.break_overloaded_joints();
        self.put_resting_islands_to_sleep();
        times.finish = clock.lap();

        times.total = clock.total();
        self.stats.times = times;
        Ok(())
    }

    fn update_plan(&mut self, parameters: &Parameters) {
        let graph_changed = !core::mem::replace(&mut self.plan_is_current, true);
        if graph_changed {
            self.list_edges();
            self.plan.find_islands(&self.bodies);
        }
        let constraints = (&self.pairs, &self.joints);
        let choice_changed =
            self.chooser
                .choose(&mut self.bodies, &self.plan, constraints, parameters);
        if graph_changed || choice_changed {
            self.plan.lay_out(&self.bodies);
        }
    }

    fn list_edges(&mut self) {
        let contacts = self.pairs.links.iter().zip(0..).filter_map(|(link, item)| {
            link.color.map(|color| Edge {
                item,
                bodies: link.bodies,
                color,
                variant: 0,
            })
        });
        self.plan.contacts.edges.clear();
        self.plan.contacts.edges.extend(contacts);
        self.joints
            .list_awake(&self.bodies, &mut self.plan.joints.edges);
    }

    fn update_bounds(&mut self) {
        for (report, block) in self.solver.reports.iter_mut().zip(&self.plan.body_blocks) {
            for lane in set_bits(core::mem::take(&mut report.new_bounds)) {
                self.broad_phase.update(&self.bodies, block.bodies[lane]);
            }
        }
        self.broad_phase.commit();
    }

    fn take_stock(&mut self) {
        self.stats = Stats {
            bodies: self.bodies.len,
            awake_bodies: self.bodies.awake.len() + self.bodies.driven.len(),
            joints: self.joints.len,
            pairs: self.pairs.links.len(),
            contacts: self.plan.contacts.edges.len(),
            islands: self.plan.islands.list.len(),
            direct_islands: self.plan.direct_islands,
            direct_bodies: self.plan.direct_bodies,
            colors: self.plan.most_colors(),
            times: StageTimes::default(),
        };
        self.residuals.clear();
        let settings = &self.settings;
        if settings.measure_residual {
            let sweeps = settings.iterations + settings.relax_iterations;
            self.residuals
                .extend((0..settings.substeps * sweeps).map(|sweep| Residual {
                    substep: sweep / sweeps,
                    relaxing: sweep % sweeps >= settings.iterations,
                    impulse: self.solver.residual(sweep as usize),
                }));
        }
    }
}
