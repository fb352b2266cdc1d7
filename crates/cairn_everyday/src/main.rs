//! Runs everyday scenes by seed or from a file, and prints those that break an invariant.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use cairn_everyday::{Fault, Scene, Trial};
use clap::{ArgMatches, Command, arg, value_parser};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run(&command().get_matches()) {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn command() -> Command {
    Command::new("everyday")
        .about("Runs random everyday scenes, and prints those that break an invariant")
        .arg_required_else_help(true)
        .args([
            arg!([FIRST] "The first seed")
                .value_parser(value_parser!(u64))
                .required_unless_present("file"),
            arg!([END] "One past the last; by default, only the first runs")
                .value_parser(value_parser!(u64)),
            arg!(--every <N> "Takes every Nth seed; 5 keeps to one family")
                .value_parser(value_parser!(u16).range(1..))
                .default_value("1"),
            arg!(--file <FILE> "Runs a scene that was written, in place of seeds")
                .value_parser(value_parser!(PathBuf))
                .conflicts_with("FIRST"),
            arg!(--write <FOLDER> "Writes each scene that fails there, as SEED.json")
                .value_parser(value_parser!(PathBuf)),
            arg!(--planar "Draws scenes of two dimensions").conflicts_with("file"),
            arg!(--iterative "Turns the direct solver off"),
            arg!(--trace <PROP> "Prints the energy, and one prop's motion and contacts, at each step")
                .value_parser(value_parser!(usize)),
        ])
}

/// Returns how many scenes failed.
fn run(arguments: &ArgMatches) -> Outcome<usize> {
    if let Some(path) = arguments.get_one::<PathBuf>("file") {
        let named = |error: &dyn Error| format!("{}: {error}", path.display());
        let text = fs::read(path).map_err(|error| named(&error))?;
        let mut scene = serde_json::from_slice(&text).map_err(|error| named(&error))?;
        let fault = try_scene(&mut scene, arguments)?;
        println!(
            "{}",
            fault.as_ref().map_or("it holds".into(), Fault::to_string)
        );
        return Ok(usize::from(fault.is_some()));
    }
    let number = |name: &str| arguments.get_one::<u64>(name).copied();
    let first = number("FIRST").unwrap_or_default();
    let every = arguments.get_one::<u16>("every").copied().unwrap_or(1);
    let (mut tried, mut broken) = (0, 0);
    for seed in (first..number("END").unwrap_or(first.saturating_add(1))).step_by(every.into()) {
        let mut scene = match arguments.get_flag("planar") {
            true => Scene::generate_planar(seed),
            false => Scene::generate(seed),
        };
        tried += 1;
        let Some(fault) = try_scene(&mut scene, arguments)? else {
            continue;
        };
        broken += 1;
        println!(
            "seed {seed}, {:?} at {} Hz, {fault}",
            scene.family, scene.rate
        );
        if let Some(folder) = arguments.get_one::<PathBuf>("write") {
            let (path, text) = (
                folder.join(format!("{seed}.json")),
                serde_json::to_string_pretty(&scene)?,
            );
            let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, text));
            written.map_err(|error| format!("{}: {error}", path.display()))?;
        }
    }
    println!("{broken} of {tried} scenes broke");
    Ok(broken)
}

fn try_scene(scene: &mut Scene, arguments: &ArgMatches) -> Outcome<Option<Fault>> {
    scene.direct_solver &= !arguments.get_flag("iterative");
    let mut trial = Trial::new(scene)?;
    let Some(&prop) = arguments.get_one::<usize>("trace") else {
        return Ok(trial.run().err());
    };
    let id = *(trial.props().get(prop)).ok_or(format!("the scene has no prop {prop}"))?;
    for step in 1.. {
        let (result, world) = (trial.step(), trial.world());
        if let Some(body) = world.body(id) {
            let solver = if world.is_solved_directly(id) {
                "direct"
            } else {
                "iterative"
            };
            println!(
                "{step}: {:.4} J; {solver}, at {:.4}, {:.3} m/s, {:.2} rad/s",
                trial.energy(),
                body.position,
                body.linear_velocity,
                body.angular_velocity
            );
        }
        for point in world.contacts_of(id) {
            let other = trial
                .props()
                .iter()
                .position(|&other| other == point.bodies[1]);
            let other = other.map_or("the ground or the pusher".into(), |index| {
                format!("prop {index}")
            });
            println!(
                "    {other}: at {:.4} along {:.3}, {:.6} m apart, {:.2} N",
                point.position, point.normal, point.separation, point.force
            );
        }
        if result.is_err() || trial.is_over() {
            return Ok(result.err());
        }
    }
    Ok(None)
}
