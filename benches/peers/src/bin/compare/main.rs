//! Builds Cairn and its peers, runs them in turn on the same scene files, and prints a table.

mod chart;
mod engines;
mod measure;
mod scenes;
mod table;
mod toolchain;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use fastrand::Rng;

use crate::engines::{Builder, Engine};
use crate::scenes::Benchmark;
use crate::table::Row;
use crate::toolchain::Toolchain;

/// Times Cairn against Box2D, Box3D, Jolt and Rapier, and prints the results as Markdown.
#[derive(Parser)]
struct Options {
    /// The scenes to run, or the sets `stress`, `games` and `2d` [default: all]
    #[arg(value_parser = PossibleValuesParser::new(scenes::names()))]
    scenes: Vec<String>,
    /// The thread counts to run each scene on
    #[arg(long, value_name = "N,N", value_delimiter = ',', default_value = "1,2")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    #[arg(default_value_if("wasm", "true", "1"))]
    threads: Vec<u8>,
    /// Runs of each engine; the fastest counts
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    repeats: u8,
    /// Holds Cairn to a SIMD level [default: the best that the processor has]
    #[arg(long, value_name = "LEVEL", value_parser = ["baseline", "avx2", "avx512"])]
    simd: Option<String>,
    /// Times whole Bevy frames against Avian, and in 3D bevy_rapier. No bounces, and in 3D no layers
    #[arg(long, conflicts_with = "simd")]
    bevy: bool,
    /// Times Cairn and Rapier as wasm with SIMD, under Node, on one thread. Only in 3D
    #[arg(long, conflicts_with_all = ["bevy", "simd", "threads", "prebuilt", "write_scenes"])]
    wasm: bool,
    /// Varies the scenes' random parts
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also draws the ratios, as SVG
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// The compiler for Box2D, Box3D and Jolt [default: the newest clang that Rust's linker can read]
    #[arg(long, value_name = "PROGRAM")]
    clang: Option<String>,
    /// Takes each runner that this folder has, such as `cairn-run`, in place of building it
    #[arg(long, value_name = "FOLDER")]
    prebuilt: Option<PathBuf>,
    /// Only writes the scene files, into this folder; builds and runs no engine
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["bevy", "chart", "simd"])]
    write_scenes: Option<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let benchmarks = scenes::chosen(&options.scenes)
        .map(|(scene, build)| (scene, build(&mut Rng::with_seed(options.seed))));
    if let Some(folder) = &options.write_scenes {
        for (scene, benchmark) in benchmarks {
            eprintln!("{}", write_scene(folder, scene, &benchmark)?.display());
        }
        return Ok(());
    }

    let toolchain = Toolchain::find(options.clang.as_deref())?;
    if let Some(folder) = &options.prebuilt {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    }
    let builder = Builder {
        toolchain: &toolchain,
        prebuilt: options.prebuilt.as_deref(),
    };
    // Two dimensions have other peers than three, and so tables of their own.
    let (flat, solid): (Vec<_>, Vec<_>) = benchmarks.partition(|(_, own)| own.scene.planar);
    ensure!(
        !options.wasm || flat.is_empty(),
        "--wasm has no runner for 2D scenes; name 3D ones, or the set `games` or `stress`"
    );
    let mut contests = Vec::new();
    for (planar, benchmarks) in [(false, solid), (true, flat)] {
        let engines = match options.bevy {
            _ if benchmarks.is_empty() => continue,
            _ if options.wasm => builder.in_wasm()?,
            true => builder.games(planar)?,
            false => builder.engines(planar, options.simd.as_deref())?,
        };
        contests.push((engines, benchmarks));
    }

    let folder = toolchain.target.join("scenes");
    let (mut texts, mut peers, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    for (engines, benchmarks) in contests {
        let own_rows = run_all(&options, &folder, &engines, &benchmarks)?;
        let names = Vec::from_iter(engines.iter().map(|engine| engine.name));
        let mut text = format!("- Machine: {}\n", toolchain.describe());
        for engine in &engines {
            text += &format!("- {}: {}\n", engine.name, engine.build);
        }
        text += &format!("- Seed {}, best of {}\n", options.seed, options.repeats);
        text += &table::summary(&options.threads, &own_rows);
        texts.push(text + &table::render(&names, &own_rows));
        peers.extend_from_slice(&names[1..]);
        rows.extend(own_rows);
    }
    io::stdout().write_all(texts.join("\n").as_bytes())?;
    if let Some(file) = &options.chart {
        fs::write(file, chart::render(&peers, &rows))
            .with_context(|| format!("cannot write {}", file.display()))?;
    }

    let all_ran = rows.iter().flat_map(|row| &row.outcomes).all(Result::is_ok);
    ensure!(all_ran, "some runs failed; see below the tables");
    Ok(())
}

fn run_all(
    options: &Options,
    folder: &Path,
    engines: &[Engine],
    benchmarks: &[(&'static str, Benchmark)],
) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (scene, benchmark) in benchmarks {
        let file = write_scene(folder, scene, benchmark)?;
        for &threads in &options.threads {
            let outcomes = measure::in_turn(engines, options.repeats, |engine| {
                eprintln!("{scene}, --threads {threads}: {}", engine.name);
                measure::sample(benchmark, &engine.run(&file, threads)?)
            });
            rows.push(Row {
                scene,
                threads,
                outcomes,
            });
        }
    }
    Ok(rows)
}

fn write_scene(folder: &Path, name: &str, benchmark: &Benchmark) -> Result<PathBuf> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let file = folder.join(format!("{name}.json"));
    fs::write(&file, benchmark.scene.to_json()?)
        .with_context(|| format!("cannot write {}", file.display()))?;
    Ok(file)
}
