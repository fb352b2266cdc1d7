//! Times a step, and counts the engine's memory, for ten and a hundred thousand awake boxes.

use std::time::Instant;

use cairn_solver::{BodyDef, BodyKind, Collider, Error, Shape, Vec3, World};

const STEPS: usize = 100;
const RUNS: usize = 3;

/// Each has `base` boxes along its foot.
fn pyramids(count: usize, base: usize) -> Result<World, Error> {
    let mut world = World::new();
    let mut settings = world.settings().clone();
    settings.sleeping = false;
    world.set_settings(settings)?;
    let floor = Collider::new(Shape::cuboid(2000.0, 2.0, 2000.0));
    let floor = BodyDef::new(BodyKind::Static).with_collider(floor);
    world.add_body(&floor.with_position(Vec3::NEG_Y))?;
    let cube = BodyDef::default().with_collider(Collider::new(Shape::cuboid(1.0, 1.0, 1.0)));
    for pyramid in 0..count {
        let corner = Vec3::new(
            (pyramid % 14) as f32 * 12.0,
            0.5,
            (pyramid / 14) as f32 * 3.0,
        );
        for (row, place) in (0..base).flat_map(|row| (0..base - row).map(move |k| (row, k))) {
            let offset = Vec3::new(place as f32 + 0.5 * row as f32, row as f32, 0.0);
            world.add_body(&cube.clone().with_position(corner + offset))?;
        }
    }
    Ok(world)
}

/// Each step's time in ms, the bodies, and the bytes in use at the end.
fn run(count: usize, base: usize) -> Result<(Vec<f64>, usize, i64), Error> {
    let (mut times, mut world) = (Vec::with_capacity(STEPS), Ok(World::new()));
    let used = allocation_counter::measure(|| {
        world = pyramids(count, base).and_then(|mut world| {
            for _ in 0..STEPS {
                let start = Instant::now();
                world.step(1.0 / 60.0)?;
                times.push(1e3 * start.elapsed().as_secs_f64());
            }
            Ok(world)
        });
    });
    Ok((times, world?.stats().awake_bodies, used.bytes_current))
}

fn main() -> Result<(), Error> {
    println!("| Pyramids | Boxes | Mean step, ms (spread) | Memory, MB | Bytes a box |");
    println!("|---|---|---|---|---|");
    for (count, base) in [(182, 10), (1820, 10), (1, 141), (1, 447)] {
        let runs: Vec<_> = (0..RUNS)
            .map(|_| run(count, base))
            .collect::<Result<_, _>>()?;
        let means = runs
            .iter()
            .map(|run| run.0.iter().sum::<f64>() / STEPS as f64);
        let (best, worst) = (
            means.clone().fold(f64::MAX, f64::min),
            means.fold(0.0, f64::max),
        );
        let (boxes, bytes) = (runs[0].1, runs[0].2);
        println!(
            "| {count} | {boxes} | {best:.1} (+{:.0}%) | {:.1} | {} |",
            100.0 * (worst / best - 1.0),
            bytes as f64 / 1e6,
            bytes / boxes as i64
        );
    }
    Ok(())
}
