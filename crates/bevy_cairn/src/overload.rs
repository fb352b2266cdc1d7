//! Slows the game when steps take longer than the time that they simulate.
//!
//! Bevy would make up for a long frame with more ticks, which make the next frame longer still.

use std::time::Duration;

use bevy::{ecs::system::NonSendMarker, prelude::*, time::TimeUpdateStrategy};

use crate::PhysicsWorlds;

/// The weight of the latest step in the mean, so that one hitch changes nothing.
const SMOOTHING: f64 = 0.1;

/// Full speed comes back when steps take less than this share of their time.
const RECOVERED: f64 = 0.8;

#[derive(Default)]
pub(crate) struct Overload {
    /// The mean of each step's wall time over its tick's, which a hitch counts in up to 3.
    load: f64,
    /// While the game is slowed, its own longest frame.
    usual_max_delta: Option<Duration>,
    has_warned: bool,
}

pub(crate) fn slow_down_when_overloaded(
    (worlds, tick): (PhysicsWorlds, Res<Time<Fixed>>),
    strategy: Option<Res<TimeUpdateStrategy>>,
    mut time: ResMut<Time<Virtual>>,
    mut overload: Local<Overload>,
    _on_main_thread: NonSendMarker,
) {
    // A clock that is driven by hand does not wait for anything.
    if strategy.is_some_and(|strategy| !matches!(*strategy, TimeUpdateStrategy::Automatic)) {
        return;
    }
    let (step, speed) = (worlds.step_time(), time.relative_speed_f64().max(1e-3));
    let allowed = tick.timestep().div_f64(speed).max(Duration::from_nanos(1));
    overload.load += SMOOTHING * (step.div_duration_f64(allowed).min(3.0) - overload.load);
    if overload.load > 1.0 {
        let usual = *overload.usual_max_delta.get_or_insert(time.max_delta());
        time.set_max_delta(allowed.min(usual));
        if !std::mem::replace(&mut overload.has_warned, true) {
            warn!(
                "physics steps take longer than their ticks ({step:.1?} for {allowed:.1?}), so the game slows down while they do"
            );
        }
    } else if overload.load < RECOVERED
        && let Some(usual) = overload.usual_max_delta.take()
    {
        time.set_max_delta(usual);
    }
}
