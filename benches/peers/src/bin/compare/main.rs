//! Builds Cairn, Box3D and Rapier, runs them in turn on the same scene files, and prints a table.

mod chart;
mod engines;
mod measure;
mod scenes;
mod table;
mod toolchain;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use fastrand::Rng;

use crate::table::Row;
use crate::toolchain::Toolchain;

/// Times Cairn against Box3D and Rapier, and prints the results as Markdown.
#[derive(Parser)]
struct Options {
    /// The scenes to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(scenes::ALL.iter().map(|entry| entry.0)))]
    scenes: Vec<String>,
    /// The thread counts to run each scene on
    #[arg(long, value_name = "N,N", value_delimiter = ',', default_value = "1,2")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    threads: Vec<u8>,
    /// Runs of each engine; the fastest counts
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    repeats: u8,
    /// Holds Cairn to a SIMD level [default: the best that the processor has]
    #[arg(long, value_name = "LEVEL", value_parser = ["baseline", "avx2", "avx512"])]
    simd: Option<String>,
    /// Times whole Bevy frames against Avian and bevy_rapier, on scenes of cuboids with no joints
    #[arg(long, conflicts_with = "simd")]
    bevy: bool,
    /// Varies the scenes' random parts
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also draws the ratios, as SVG
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// The compiler for Box3D [default: the newest clang that Rust's linker can read]
    #[arg(long, value_name = "PROGRAM")]
    clang: Option<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let toolchain = Toolchain::find(options.clang.as_deref())?;
    let engines = match options.bevy {
        true => engines::build_games()?,
        false => engines::build(&toolchain, options.simd.as_deref())?,
    };
    let folder = toolchain.target.join("scenes");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;

    let mut rows = Vec::new();
    let chosen = |name: &str| options.scenes.is_empty() || options.scenes.iter().any(|s| s == name);
    for &(scene, build) in scenes::ALL.iter().filter(|entry| chosen(entry.0)) {
        let benchmark = build(&mut Rng::with_seed(options.seed));
        let file = folder.join(format!("{scene}.json"));
        fs::write(&file, benchmark.scene.to_json()?)
            .with_context(|| format!("cannot write {}", file.display()))?;
        for &threads in &options.threads {
            let outcomes = measure::in_turn(&engines, options.repeats, |engine| {
                eprintln!("{scene}, --threads {threads}: {}", engine.name);
                measure::sample(&benchmark, &engine.run(&file, threads)?)
            });
            rows.push(Row {
                scene,
                threads,
                outcomes,
            });
        }
    }

    let names = engines.each_ref().map(|engine| engine.name);
    let mut text = format!("- Machine: {}\n", toolchain.describe());
    for engine in &engines {
        text += &format!("- {}: {}\n", engine.name, engine.build);
    }
    text += &format!("- Seed {}, best of {}\n", options.seed, options.repeats);
    text += &table::render(&names, &rows);
    io::stdout().write_all(text.as_bytes())?;
    if let Some(file) = &options.chart {
        fs::write(file, chart::render(&names[1..], &rows))
            .with_context(|| format!("cannot write {}", file.display()))?;
    }

    let all_ran = rows.iter().flat_map(|row| &row.outcomes).all(Result::is_ok);
    ensure!(all_ran, "some runs failed; see below the tables");
    Ok(())
}
