//! The figures of the last few seconds, for the plots.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::choice::{PhysicsPanel, chosen};
use super::four_d::FourD;
use crate::{Physics, PhysicsWorlds, Residual, Simulation};

/// The steps that a plot spans: 4 s at Bevy's default rate.
pub(super) const STEPS: usize = 256;

/// One value for each step, the oldest first.
#[derive(Resource, Default)]
pub(super) struct History {
    world: Option<Entity>,
    /// In ms.
    pub step_times: VecDeque<f32>,
    /// In N·s.
    pub residuals: VecDeque<f32>,
}

pub(super) fn record_step(
    (worlds, panel): (Option<PhysicsWorlds>, Res<PhysicsPanel>),
    time: Res<Time<Physics>>,
    four_d: FourD,
    mut history: ResMut<History>,
) {
    let simulation = chosen(&worlds, &panel);
    let world = simulation.and_then(Simulation::world);
    if world != history.world {
        *history = History { world, ..default() };
    }
    if !simulation.map_or(!time.delta().is_zero(), |own| own.has_stepped) {
        return;
    }
    let times = [
        simulation.map(|it| it.stats().times),
        four_d.times().filter(|_| world.is_none()),
    ];
    let step_time = times
        .iter()
        .flatten()
        .map(|times| times.total.as_secs_f32() * 1e3)
        .sum();
    let residual = simulation
        .and_then(|it| final_residual(it.residuals()))
        .unwrap_or(0.0);
    push(&mut history.step_times, step_time);
    push(&mut history.residuals, residual);
}

/// What a step's last solving iteration left. A relax iteration's residual is mostly the give of soft
/// contacts, which no number of iterations changes.
pub(super) fn final_residual(passes: &[Residual]) -> Option<f32> {
    passes
        .iter()
        .rfind(|pass| !pass.relaxing)
        .map(|pass| pass.impulse)
}

fn push(values: &mut VecDeque<f32>, value: f32) {
    if values.len() == STEPS {
        values.pop_front();
    }
    values.push_back(value);
}
