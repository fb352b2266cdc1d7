//! Times Cairn's characters, vehicles and ragdolls against Rapier's on one thread, and prints a table.

mod cairn;
mod cast;
mod measure;
mod rapier;

use std::io::{self, Write};

use anyhow::{Context, Result};
use cairn_peers::markdown::{digits, table};
use cairn_peers::rapier::start_threads;
use clap::Parser;
use fastrand::Rng;

use crate::cast::Cast;
use crate::measure::Run;

/// Times Cairn's characters, vehicles and ragdolls against Rapier's, and prints the results as Markdown.
#[derive(Parser)]
struct Options {
    /// Runs of each engine, in turn; the fastest counts
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    repeats: u8,
    /// Varies the level
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let Options { repeats, seed } = Options::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: this build is not optimised, so its times mean nothing; use --release");
    }
    start_threads(1)?;
    let mut lines = Vec::new();
    for cast in Cast::ALL {
        let (scene, mut runs) = (
            cast.scene(&mut Rng::with_seed(seed)),
            [Vec::new(), Vec::new()],
        );
        for _ in 0..repeats {
            runs[0].push(cairn::run(cast, &scene)?);
            runs[1].push(rapier::run(cast, &scene)?);
        }
        let [ours, theirs] =
            runs.map(|own| own.into_iter().min_by(|a, b| a.mean().total_cmp(&b.mean())));
        let (ours, theirs) = ours.zip(theirs).context("there was no run")?;
        let both = |of: fn(&Run) -> f64| format!("{} / {}", digits(of(&ours)), digits(of(&theirs)));
        lines.push(vec![
            cast.name().into(),
            digits(theirs.mean() / ours.mean()),
            both(Run::mean),
            both(Run::worst),
            both(|run| run.speed),
            both(|run| run.lost as f64),
        ]);
    }
    let header = [
        "Cairn / Rapier",
        "Times as fast",
        "Mean, ms",
        "p99, ms",
        "Speed, m/s",
        "Under the ground",
    ];
    Ok(io::stdout().write_all(table(header.map(String::from).into(), lines).as_bytes())?)
}
