//! Times what Cairn's plugin adds to the engine's step on some scene files: its share of a frame,
//! snapshots, and entities at rest.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_frames::{Cairn, Game};
use cairn_scene::{Error, Scene};

const RUNS: usize = 3;
const THREADS: u8 = 2;
const IDLE_ENTITIES: u32 = 100_000;

fn main() -> Result<(), Error> {
    println!("Medians of {RUNS} runs of mean times in ms, with their ranges.\n");
    println!(
        "| Scene | Frame | Step | Plugin | Plugin, % | Snapshot | Restore | Plugin with {IDLE_ENTITIES} static | with as many asleep |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for path in std::env::args_os().skip(1).map(std::path::PathBuf::from) {
        let scene = Scene::read(&path)?;
        let runs: Vec<_> = (0..RUNS).map(|_| costs(&scene)).collect::<Result<_, _>>()?;
        print!("| {} |", path.file_stem().unwrap_or_default().display());
        for column in 0..runs[0].len() {
            let mut values = Vec::from_iter(runs.iter().map(|run| run[column]));
            values.sort_by(f64::total_cmp);
            print!(
                " {:.2} ({:.2} to {:.2}) |",
                values[RUNS / 2],
                values[0],
                values[RUNS - 1]
            );
        }
        println!();
    }
    Ok(())
}

fn costs(scene: &Scene) -> Result<[f64; 8], Error> {
    let [frame, step, plugin] = play(scene, None)?;
    let [snapshot, restore] = roll_back(scene)?;
    let [.., with_static] = play(scene, Some(RigidBody::Static))?;
    let [.., with_sleepers] = play(scene, Some(RigidBody::Dynamic))?;
    let share = 100.0 * plugin / frame;
    Ok([
        frame,
        step,
        plugin,
        share,
        snapshot,
        restore,
        with_static,
        with_sleepers,
    ])
}

/// When Bevy's own work at the end of a frame began. It is mostly the propagation of transforms.
#[derive(Resource)]
struct Handover(Instant);

/// The frame, the engine's step, and all else up to `PostUpdate`.
fn play(scene: &Scene, idle: Option<RigidBody>) -> Result<[f64; 3], Error> {
    let mut app = Game::new::<Cairn>(scene, THREADS)?.app;
    app.add_systems(Update, |world: &mut World| {
        world.insert_resource(Handover(Instant::now()))
    });
    if let Some(kind) = idle {
        add_idle_entities(app.world_mut(), kind);
    }
    // Time for the spawns to be taken in, and for what will sleep to do so.
    (0..40).for_each(|_| app.update());
    let mut sums = [Duration::ZERO; 3];
    for _ in 0..scene.steps {
        let start = Instant::now();
        app.update();
        sums[0] += start.elapsed();
        let step = app.world().resource::<Simulation>().stats().times.total;
        sums[1] += step;
        sums[2] += app.world().resource::<Handover>().0 - start - step;
    }
    Ok(sums.map(|sum| mean_ms(sum, scene)))
}

/// Far below the scene. Its own bodies are kept awake one by one, so that these may sleep.
fn add_idle_entities(world: &mut World, kind: RigidBody) {
    let own = Vec::from_iter(
        world
            .query_filtered::<Entity, With<RigidBody>>()
            .iter(world),
    );
    world.insert_batch(own.into_iter().map(|body| (body, SleepingDisabled)));
    world.resource_mut::<PhysicsSettings>().sleeping = true;
    world.spawn_batch((0..IDLE_ENTITIES).map(move |index| {
        let place = Transform::from_xyz((index % 300 * 2) as f32, -50.0, (index / 300 * 2) as f32);
        (kind, Collider::default(), GravityScale(0.0), place)
    }));
}

/// Takes a snapshot before each frame, and goes back to it once.
fn roll_back(scene: &Scene) -> Result<[f64; 2], Error> {
    let mut app = Game::new::<Cairn>(scene, THREADS)?.app;
    let mut snapshot = PhysicsSnapshot::take(app.world_mut());
    let mut sums = [Duration::ZERO; 2];
    for _ in 0..scene.steps {
        let start = Instant::now();
        snapshot.retake(app.world_mut());
        sums[0] += start.elapsed();
        app.update();
        let start = Instant::now();
        snapshot.restore(app.world_mut());
        sums[1] += start.elapsed();
        app.update();
    }
    Ok(sums.map(|sum| mean_ms(sum, scene)))
}

fn mean_ms(sum: Duration, scene: &Scene) -> f64 {
    1e3 * sum.as_secs_f64() / f64::from(scene.steps)
}
