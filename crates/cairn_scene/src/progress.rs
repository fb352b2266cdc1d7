//! A line of progress for runs that keep someone waiting.

use std::io::Write;
use std::time::{Duration, Instant};

/// Runs that end sooner show nothing.
const FIRST_DRAW: Duration = Duration::from_secs(1);

/// Drawing at every step would take longer than the steps of a small scene.
const BETWEEN_DRAWS: Duration = Duration::from_millis(200);

/// Redraws one line of a terminal, and erases it when dropped.
/// A terminal that cannot be written to does not stop the run.
pub(crate) struct Progress<W: Write> {
    terminal: W,
    steps: u32,
    start: Instant,
    next_draw: Duration,
    widest_line: usize,
}

impl<W: Write> Progress<W> {
    pub fn new(terminal: W, steps: u32) -> Self {
        Self {
            terminal,
            steps,
            start: Instant::now(),
            next_draw: FIRST_DRAW,
            widest_line: 0,
        }
    }

    pub fn update(&mut self, done: u32) {
        self.update_at(done, self.start.elapsed());
    }

    fn update_at(&mut self, done: u32, elapsed: Duration) {
        if elapsed < self.next_draw {
            return;
        }
        self.next_draw = elapsed + BETWEEN_DRAWS;
        let steps = self.steps;
        let percent = 100 * u64::from(done) / u64::from(steps);
        let left = (elapsed.as_secs_f64() * f64::from(steps - done) / f64::from(done)).ceil();
        let line = format!("step {done} of {steps} ({percent}%), about {left} s left");
        self.widest_line = self.widest_line.max(line.len());
        let _ = write!(self.terminal, "\r{line:0$}", self.widest_line);
    }
}

impl<W: Write> Drop for Progress<W> {
    fn drop(&mut self) {
        if self.widest_line > 0 {
            let _ = write!(self.terminal, "\r{}\r", " ".repeat(self.widest_line));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(updates: &[(u32, u64)]) -> String {
        let mut terminal = Vec::new();
        let mut progress = Progress::new(&mut terminal, 100);
        for &(done, ms) in updates {
            progress.update_at(done, Duration::from_millis(ms));
        }
        drop(progress);
        String::from_utf8(terminal).unwrap()
    }

    #[test]
    fn a_short_run_shows_nothing() {
        assert_eq!(shown(&[(1, 10), (100, 900)]), "");
    }

    #[test]
    fn a_long_run_draws_now_and_then_and_erases_its_line() {
        let first = "step 10 of 100 (10%), about 18 s left";
        let second = "step 50 of 100 (50%), about 5 s left ";
        assert_eq!(
            shown(&[(10, 2000), (11, 2100), (50, 5000)]),
            format!("\r{first}\r{second}\r{}\r", " ".repeat(first.len()))
        );
    }
}
