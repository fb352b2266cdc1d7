//! How long a step took.

use core::time::Duration;

use web_time::Instant;

/// Wall time of each stage of a step.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StageTimes {
    /// Taking in edits, and finding new pairs.
    pub broad_phase: Duration,
    /// Finding contact points.
    pub narrow_phase: Duration,
    /// Finding islands, and laying their constraints out in lanes.
    pub islands: Duration,
    /// All substeps.
    pub solve: Duration,
    /// Updating bounds, and putting islands to sleep.
    pub finish: Duration,
    /// The whole step.
    pub total: Duration,
}

/// Times the stages of a step.
pub struct Stopwatch {
    start: Instant,
    lap: Instant,
}

impl Stopwatch {
    /// Starts the first lap.
    pub fn start() -> Self {
        let start = Instant::now();
        Self { start, lap: start }
    }

    /// The time since the last lap.
    pub fn lap(&mut self) -> Duration {
        let previous = core::mem::replace(&mut self.lap, Instant::now());
        self.lap - previous
    }

    /// The time up to the last lap.
    pub fn total(&self) -> Duration {
        self.lap - self.start
    }
}
