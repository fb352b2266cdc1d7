//! What every runner program does once it has its arguments.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::progress::Progress;
use crate::{Error, Report, Scene, Simulation};

/// Reads a scene file, runs it on the simulation that `build` makes, and prints the report.
///
/// Errors go to stderr and give exit status 1. So does progress, if stderr is a terminal and the
/// run is long. A reader that closes stdout early, as `head` does, is not an error.
pub fn run_program<S: Simulation>(
    path: &Path,
    build: impl FnOnce(&Scene) -> Result<S, Error>,
) -> ExitCode {
    let printed = simulate(path, build)
        .map_err(|error| format!("{}: {error}", path.display()))
        .and_then(|report| match print(&report) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(format!("cannot write the report: {error}"))
            }
            _ => Ok(()),
        });
    match printed {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            // If stderr is closed too, the status is all that is left to tell.
            let _ = writeln!(io::stderr(), "error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn simulate<S: Simulation>(
    path: &Path,
    build: impl FnOnce(&Scene) -> Result<S, Error>,
) -> Result<Report, Error> {
    let scene = Scene::read(path)?;
    let mut simulation = build(&scene)?;
    let on_terminal = io::stderr().is_terminal();
    let mut progress = on_terminal.then(|| Progress::new(io::stderr(), scene.steps));
    scene.run(&mut simulation, |done| {
        if let Some(progress) = &mut progress {
            progress.update(done);
        }
    })
}

fn print(report: &Report) -> io::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut stdout, report)?;
    writeln!(stdout)?;
    stdout.flush()
}
