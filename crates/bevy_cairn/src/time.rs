//! The simulation's own clock.

use std::time::Duration;

use bevy::prelude::*;

/// The engine takes no step shorter than this, so a slower clock stands still.
const SHORTEST_STEP: Duration = Duration::from_micros(2);

/// The context of `Time<Physics>`, the clock that counts simulated time.
///
/// [`PhysicsTime`] pauses, steps and slows it. The rest of the game runs on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, Default, PartialEq)]
pub struct Physics {
    paused: bool,
    requested_steps: u32,
    relative_speed: f32,
    /// For a level's colliders.
    #[reflect(ignore)]
    #[cfg_attr(feature = "serialize", serde(skip))]
    pub(crate) is_waiting: bool,
}

impl Default for Physics {
    fn default() -> Self {
        Self {
            paused: false,
            requested_steps: 0,
            relative_speed: 1.0,
            is_waiting: false,
        }
    }
}

impl Physics {
    /// A clock that has run for so long, and has yet to step.
    pub(crate) fn at(self, elapsed: Duration) -> Time<Self> {
        let mut time = Time::new_with(self);
        time.advance_by(elapsed);
        time.advance_by(Duration::ZERO);
        time
    }

    /// Whether it is paused, and its relative speed.
    pub(crate) fn pace(self) -> (bool, f32) {
        (self.paused, self.relative_speed)
    }

    /// None for a speed that no clock can have.
    pub(crate) fn with_pace((paused, relative_speed): (bool, f32)) -> Option<Self> {
        (0.0..=f32::MAX).contains(&relative_speed).then_some(Self {
            paused,
            relative_speed,
            ..default()
        })
    }

    /// Whether the next tick is to take a step.
    pub(crate) fn will_step(&self) -> bool {
        (!self.paused || self.requested_steps > 0) && self.relative_speed > 0.0 && !self.is_waiting
    }

    /// The time to simulate in a tick of length `tick`. Uses up one requested step.
    pub(crate) fn next_step(&mut self, tick: Duration) -> Duration {
        if self.is_waiting {
            return Duration::ZERO;
        }
        if self.paused {
            let Some(remaining) = self.requested_steps.checked_sub(1) else {
                return Duration::ZERO;
            };
            self.requested_steps = remaining;
        }
        let seconds = tick.as_secs_f64() * f64::from(self.relative_speed);
        let step = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        if step < SHORTEST_STEP {
            Duration::ZERO
        } else {
            step
        }
    }
}

/// Pause, single step and time scale, on `Time<Physics>`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn slow_motion(mut time: ResMut<Time<Physics>>) {
///     time.set_relative_speed(0.25);
/// }
/// ```
pub trait PhysicsTime: sealed::Sealed {
    /// Takes no more steps. Bodies can still be spawned, moved and despawned.
    fn pause(&mut self);

    /// Takes a step in every tick again.
    fn unpause(&mut self);

    /// Whether the simulation is paused.
    fn is_paused(&self) -> bool;

    /// Whether the next tick takes a step: it is not paused or is asked for one, its speed is above zero,
    /// and it waits for no level.
    fn will_step(&self) -> bool;

    /// Pauses, and takes one more step, in the next tick. Calls add up.
    fn step(&mut self);

    /// Simulated seconds for each second of the game; 1 by default.
    fn relative_speed(&self) -> f32;

    /// Scales the length of each step. A negative or non-finite ratio is logged and ignored.
    ///
    /// Longer steps are less accurate. To run fast with the same results, speed up
    /// [`Time<Virtual>`], which takes more steps instead.
    fn set_relative_speed(&mut self, ratio: f32);
}

impl PhysicsTime for Time<Physics> {
    fn pause(&mut self) {
        self.context_mut().paused = true;
    }

    fn unpause(&mut self) {
        let clock = self.context_mut();
        clock.paused = false;
        clock.requested_steps = 0;
    }

    fn is_paused(&self) -> bool {
        self.context().paused
    }

    fn will_step(&self) -> bool {
        self.context().will_step()
    }

    fn step(&mut self) {
        let clock = self.context_mut();
        clock.paused = true;
        clock.requested_steps = clock.requested_steps.saturating_add(1);
    }

    fn relative_speed(&self) -> f32 {
        self.context().relative_speed
    }

    fn set_relative_speed(&mut self, ratio: f32) {
        if ratio >= 0.0 && ratio.is_finite() {
            self.context_mut().relative_speed = ratio;
        } else {
            warn_once!(
                "the relative speed of physics must be finite and not negative, but is {ratio}"
            );
        }
    }
}

mod sealed {
    /// Lets [`PhysicsTime`](super::PhysicsTime) gain methods without breaking anyone.
    pub trait Sealed {}

    impl Sealed for bevy::time::Time<super::Physics> {}
}
