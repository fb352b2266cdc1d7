//! Repeated runs of a list of queries, reduced to times and answers.

use std::time::Instant;

use anyhow::Result;

use crate::casts::Answer;
use crate::paths::Path;

type Cast<'a> = &'a dyn Fn(&Path) -> Result<Answer>;

/// What one library did on one list. Other work on the machine only ever adds time, so each time
/// is the least over the runs.
pub struct Measurement {
    /// In µs, from a pass that reads the clock only at its ends.
    pub mean_us: f64,
    /// In µs, each with one reading of the clock in it.
    pub each_us: Vec<f64>,
    pub answers: Vec<Answer>,
}

impl Measurement {
    fn run(&mut self, cast: Cast, paths: &[Path]) -> Result<()> {
        let since = |start: Instant| 1e6 * start.elapsed().as_secs_f64();
        let start = Instant::now();
        for (answer, path) in self.answers.iter_mut().zip(paths) {
            *answer = cast(path)?;
        }
        self.mean_us = self.mean_us.min(since(start) / paths.len() as f64);
        for (least, path) in self.each_us.iter_mut().zip(paths) {
            let start = Instant::now();
            cast(path)?;
            *least = least.min(since(start));
        }
        Ok(())
    }
}

/// The libraries take turns, so that a slow spell of the machine falls on both.
pub fn in_turn(casts: [Cast; 2], paths: &[Path], repeats: u8) -> Result<[Measurement; 2]> {
    let mut measured = casts.map(|_| Measurement {
        mean_us: f64::INFINITY,
        each_us: vec![f64::INFINITY; paths.len()],
        answers: vec![None; paths.len()],
    });
    for _ in 0..repeats {
        for (measurement, cast) in measured.iter_mut().zip(casts) {
            measurement.run(cast, paths)?;
        }
    }
    Ok(measured)
}
