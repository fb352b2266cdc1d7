//! Times Cairn's rays and shape casts against Parry's on one level mesh, and prints tables.

mod casts;
mod measure;
mod paths;
mod report;

use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;
use fastrand::Rng;

use crate::casts::{Cairn, Parry, Probe};
use crate::paths::Errand;
use crate::report::Row;
use cairn_peers::level::Level;

/// Times Cairn's rays and shape casts against Parry's, and prints the results as Markdown.
#[derive(Parser)]
struct Options {
    /// Queries in each row of the table
    #[arg(long, value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    queries: u32,
    /// Runs of each library; the fastest counts
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    repeats: u8,
    /// Varies the level and the queries
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let Options {
        queries,
        repeats,
        seed,
    } = Options::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: this build is not optimised, so its times mean nothing; use --release");
    }
    let mut rng = Rng::with_seed(seed);
    let level = Level::new(&mut rng, 1700);
    let (cairn, parry) = (Cairn::new(&level)?, Parry::new(&level)?);

    let mut rows = Vec::new();
    for errand in Errand::ALL {
        let paths = Vec::from_iter((0..queries).map(|_| errand.path(&mut rng)));
        for probe in Probe::all() {
            eprintln!("{}, {}", errand.name(), probe.name);
            let ours = |path: &_| cairn.cast(&probe, path);
            let theirs = |path: &_| parry.cast(&probe, path);
            rows.push(Row {
                query: format!("{}, {}", errand.name(), probe.name),
                measured: measure::in_turn([&ours, &theirs], &paths, repeats)?,
                paths: paths.clone(),
            });
        }
    }

    let triangles = level.triangles.len();
    let mut text = format!("- {triangles} triangles, {queries} queries in each row\n");
    text += &format!("- Seed {seed}, best of {repeats}\n");
    text += &report::render(&rows);
    Ok(io::stdout().write_all(text.as_bytes())?)
}
