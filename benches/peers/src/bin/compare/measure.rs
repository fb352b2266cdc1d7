//! Repeated runs, reduced to a time, its spread and the physical figures.

use anyhow::{Context, Result, ensure};
use cairn_scene::{BodyState, Report};

use crate::scenes::{Benchmark, Figure};

/// What one engine did on one scene.
#[derive(Debug, PartialEq)]
pub struct Measurement {
    /// The mean step of the fastest run, in ms. Other work on the machine only ever adds time.
    pub fastest_ms: f64,
    /// The mean step of the slowest run, in ms.
    pub slowest_ms: f64,
    /// The 99th-percentile step, in ms: the least over the runs.
    pub percentile_ms: f64,
    /// The first step, in ms: the least over the runs.
    pub first_ms: f64,
    /// Each one's greatest value over the runs.
    pub figures: Vec<Figure>,
}

impl Measurement {
    fn merge(mut self, other: Self) -> Self {
        self.fastest_ms = self.fastest_ms.min(other.fastest_ms);
        self.slowest_ms = self.slowest_ms.max(other.slowest_ms);
        self.percentile_ms = self.percentile_ms.min(other.percentile_ms);
        self.first_ms = self.first_ms.min(other.first_ms);
        for (figure, other) in self.figures.iter_mut().zip(other.figures) {
            figure.value = figure.value.max(other.value);
        }
        self
    }
}

/// The measurement of a single run, if that run was whole.
pub fn sample(benchmark: &Benchmark, report: &Report) -> Result<Measurement> {
    let scene = &benchmark.scene;
    let last = report.frames.last().context("it recorded no frame")?;
    let all_steps = last.step == scene.steps && report.step_ms.len() == scene.steps as usize;
    ensure!(all_steps, "steps are missing");
    ensure!(
        last.bodies.len() == scene.bodies.len(),
        "bodies are missing"
    );
    let finite = |state: &BodyState| state.position.is_finite() && state.rotation.is_finite();
    ensure!(last.bodies.iter().all(finite), "a pose is not finite");

    let mean_ms = report.step_ms.iter().sum::<f64>() / f64::from(scene.steps);
    let mut sorted = report.step_ms.clone();
    sorted.sort_by(f64::total_cmp);
    Ok(Measurement {
        percentile_ms: sorted[(99 * sorted.len()).div_ceil(100) - 1],
        first_ms: report.step_ms[0],
        fastest_ms: mean_ms,
        slowest_ms: mean_ms,
        figures: benchmark.figures(&last.bodies),
    })
}

/// Runs every engine once, `repeats` times over, so that a slow spell of the machine falls on all
/// of them. An engine that fails is not run again.
pub fn in_turn<E>(
    engines: &[E],
    repeats: u8,
    mut run: impl FnMut(&E) -> Result<Measurement>,
) -> Vec<Result<Measurement>> {
    let mut outcomes: Vec<_> = engines.iter().map(&mut run).collect();
    for _ in 1..repeats {
        let again = |(so_far, engine): (Result<Measurement>, _)| Ok(so_far?.merge(run(engine)?));
        outcomes = outcomes.into_iter().zip(engines).map(again).collect();
    }
    outcomes
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn measurement(fastest_ms: f64, slowest_ms: f64, value: f32) -> Measurement {
        let name = "drift, mm";
        Measurement {
            fastest_ms,
            slowest_ms,
            percentile_ms: 2.0 * fastest_ms,
            first_ms: 3.0 * fastest_ms,
            figures: vec![Figure { name, value }],
        }
    }

    #[test]
    fn engines_take_turns_and_a_failure_drops_only_its_own() {
        let mut order = String::new();
        let outcomes = in_turn(&['a', 'b'], 3, |&engine| {
            order.push(engine);
            ensure!(order != "abab", "crashed");
            let turn = order.len() as u8;
            Ok(measurement(turn.into(), turn.into(), (10 - turn).into()))
        });
        assert_eq!(order, "ababa");
        assert_eq!(outcomes[0].as_ref().unwrap(), &measurement(1.0, 5.0, 9.0));
        assert_eq!(outcomes[1].as_ref().unwrap_err().to_string(), "crashed");
    }
}
