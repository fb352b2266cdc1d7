//! Builds examples for browsers and serves them, or weighs what Cairn adds to a download.

mod bindings;
mod cargo;
mod server;
mod site;
mod size;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};

use crate::bindings::Host;

/// Builds Cairn's examples for browsers, with SIMD, and serves them to this machine.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Options {
    #[command(flatten)]
    examples: Examples,
    /// The port to serve on; 0 takes any that is free
    #[arg(long, default_value_t = 8000)]
    port: u16,
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Args)]
struct Examples {
    /// The examples on the page
    #[arg(value_name = "EXAMPLE", default_values = ["stacked_boxes", "cliff_chain", "slingshot"])]
    names: Vec<String>,
}

#[derive(Subcommand)]
enum Task {
    /// Only builds the site, which any static host can serve, and prints its folder
    Build(Examples),
    /// Prints what Cairn adds to the download of a small game
    Size,
    /// Makes a module loadable by Node, for the benchmark
    #[command(hide = true)]
    BindForNode { module: PathBuf, folder: PathBuf },
}

fn main() -> Result<()> {
    let options = Options::parse();
    match options.task {
        None => {
            // Before the build, so that a port in use is not found out after it.
            let listener = server::listen(options.port)?;
            server::serve(&listener, &site::build(&options.examples.names)?);
        }
        Some(Task::Build(examples)) => println!("{}", site::build(&examples.names)?.display()),
        Some(Task::Size) => print!("{}", size::table()?),
        Some(Task::BindForNode { module, folder }) => {
            bindings::write(&module, &folder, Host::Node)?;
        }
    }
    Ok(())
}
