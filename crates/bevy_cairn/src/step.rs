//! One step of the engine, on Bevy's threads.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    tasks::{ComputeTaskPool, available_parallelism},
};
use cairn_solver::Executor;

use crate::{Physics, Simulation};

/// Lends the engine the calling thread and those of the [`ComputeTaskPool`].
pub(crate) struct ComputeThreads(usize);

impl Default for ComputeThreads {
    fn default() -> Self {
        let helpers = bevy::tasks::cfg::multi_threaded! {
            if { ComputeTaskPool::try_get().map_or(0, |pool| pool.thread_num()) } else { 0 }
        };
        Self((helpers + 1).min(available_parallelism()))
    }
}

impl Executor for ComputeThreads {
    fn threads(&self) -> usize {
        self.0
    }

    fn run(&self, helpers: usize, work: &(dyn Fn() + Sync)) {
        match ComputeTaskPool::try_get() {
            Some(pool) if helpers > 0 => {
                pool.scope(|scope| {
                    for _ in 0..helpers {
                        scope.spawn(async move { work() });
                    }
                    work();
                });
            }
            _ => work(),
        }
    }
}

pub(crate) fn step(
    tick: Res<Time<Fixed>>,
    mut time: ResMut<Time<Physics>>,
    mut simulation: ResMut<Simulation>,
    threads: Local<ComputeThreads>,
    mut already_refused: Local<bool>,
    // The main thread would otherwise idle, and this way the whole pool is free to help.
    _on_main_thread: NonSendMarker,
) {
    let length = time.context_mut().next_step(tick.timestep());
    let result = simulation.engine.step_on(length.as_secs_f32(), &*threads);
    if let (Err(cause), false) = (&result, *already_refused) {
        warn!(
            "physics stands still until the fixed timestep or its relative speed changes: {cause}"
        );
    }
    *already_refused = result.is_err();
    time.advance_by(result.map_or(Duration::ZERO, |()| length));
}

/// Whether the latest tick advanced the simulation.
pub(crate) fn has_stepped(time: Res<Time<Physics>>) -> bool {
    !time.delta().is_zero()
}
