//! The public face. Its methods check their input, and hand it to the state or a feature.

mod bodies;
mod contacts;
mod features;
mod joints;
mod origin;
mod pipeline;
mod plane;
mod queries;
mod saved;
mod snapshot;

use cairn_math::clone_in_place;
use serde::{Deserialize, Serialize};

use crate::collide::PendingContact;
use crate::error::Error;
use crate::features::Features;
use crate::id::BodyId;
use crate::parallel::{Executor, SingleThread};
use crate::settings::Settings;
use crate::state::State;
use crate::state::joint::BrokenJoint;
use crate::stats::{Residual, Stats};

pub use saved::SavedSnapshot;
pub use snapshot::Snapshot;

/// Bodies, the joints between them, and all that lasts from one step to the next.
#[derive(Debug, Default)]
pub struct World {
    state: State,
    features: Features,
    report: Report,
    scratch: pipeline::Scratch,
}

/// What the last step had to tell.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Report {
    stats: Stats,
    residuals: Vec<Residual>,
    broken_joints: Vec<BrokenJoint>,
    overflows: Vec<BodyId>,
}

clone_in_place!(Report {
    stats,
    residuals,
    broken_joints,
    overflows
});

impl World {
    /// An empty world with the default [`Settings`].
    pub fn new() -> Self {
        Self::default()
    }

    /// How it is stepped.
    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// Takes effect at the next step. A change that could move a body wakes all sleepers.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.validate()?;
        self.fit().linear("gravity", settings.gravity)?;
        self.state.set_settings(settings);
        Ok(())
    }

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

    /// Counts and times of the last step.
    pub fn stats(&self) -> &Stats {
        &self.report.stats
    }

    /// What each iteration of the last step left unsolved, in order. Empty unless
    /// [`Settings::measure_residual`](crate::Settings::measure_residual) was on.
    pub fn residuals(&self) -> &[Residual] {
        &self.report.residuals
    }

    /// A hash of the bits of every body's pose and velocity, the same on every platform.
    pub fn state_hash(&self) -> u64 {
        self.state.hash()
    }

    /// Checks the engine's own structures, for tests and bug reports. An error is a fault in Cairn,
    /// whatever was done to the world. It takes about as long as a step.
    pub fn validate(&self) -> Result<(), Error> {
        self.state.validate()?;
        self.scratch.planner.plan.validate()
    }
}
