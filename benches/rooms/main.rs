//! Whole ticks of a server with many rooms: each a physics world, against all in the default one.
//!
//! `rooms [THREADS [ROOMS [LAYOUT]]]` runs on 1 and then on 2 threads, with 200 rooms, unless told. The
//! layouts take their ticks in turn, so that the machine's moods fall on all alike.

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPoolBuilder};
use bevy::time::TimeUpdateStrategy;
use bevy_cairn::prelude::*;

const BODIES: usize = 100;
/// Between the middles of two rooms, in m.
const SPACING: f32 = 12.0;
const WARM_UP: usize = 60;
const TICKS: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    /// All in the default world, with no parents.
    One,
    /// Bodies name their worlds.
    Named,
    /// Bodies are children of their worlds.
    Children,
    /// So too, and the worlds' transforms put the rooms in their places.
    Placed,
}

/// In each room, boxes and balls fall into a heap on a floor. None may sleep.
fn server(layout: Layout, rooms: usize) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, PhysicsPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(PhysicsSettings::default().with_sleeping(false));
    app.finish();
    let world = app.world_mut();
    for room in 0..rooms {
        let middle = SPACING * vec3((room % 16) as f32, 0.0, (room / 16) as f32);
        let origin = if layout == Layout::Placed {
            middle
        } else {
            Vec3::ZERO
        };
        let at = |offset| Transform::from_translation(middle - origin + offset);
        let floor = (
            Collider::cuboid(SPACING, 1.0, SPACING),
            at(Vec3::NEG_Y * 0.5),
        );
        let mut members = vec![world.spawn(floor).id()];
        for k in 0..BODIES {
            let cell = uvec3(k as u32 % 5, k as u32 / 25, k as u32 / 5 % 5).as_vec3();
            let place = 0.55 * cell + vec3(0.1 * cell.y - 1.1, 0.3, 0.05 * cell.y - 1.1);
            let shape = match k % 4 {
                0 => Collider::sphere(0.25),
                _ => Collider::cuboid(0.5, 0.5, 0.5),
            };
            let body = (RigidBody::Dynamic, shape, AngularDamping(2.0), at(place));
            members.push(world.spawn(body).id());
        }
        if layout == Layout::One {
            continue;
        }
        let room = (world.spawn((PhysicsWorld, Transform::from_translation(origin)))).id();
        match layout {
            Layout::Named => {
                world.insert_batch(members.into_iter().map(|own| (own, InPhysicsWorld(room))));
            }
            _ => _ = world.entity_mut(room).add_children(&members),
        }
    }
    app
}

/// Awake bodies and contacts, and the time in the solvers summed over the worlds.
fn totals(worlds: PhysicsWorlds) -> (usize, usize, Duration) {
    let all = || worlds.iter().map(Simulation::stats);
    (
        all().map(|own| own.awake_bodies).sum(),
        all().map(|own| own.contacts).sum(),
        all().map(|own| own.times.total).sum(),
    )
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn compare(threads: usize, rooms: usize, layouts: &[Layout]) -> Result<(), Box<dyn Error>> {
    // The main thread is one of them.
    let pool = TaskPoolBuilder::new().num_threads(threads.saturating_sub(1));
    ComputeTaskPool::get_or_init(|| pool.build());
    let mut runs = Vec::from_iter(
        layouts
            .iter()
            .map(|&own| (server(own, rooms), vec![], vec![])),
    );
    for tick in 0..WARM_UP + TICKS {
        for (app, ticks, steps) in &mut runs {
            let start = Instant::now();
            app.update();
            if tick >= WARM_UP {
                ticks.push(start.elapsed());
                steps.push(app.world_mut().run_system_cached(totals)?.2);
            }
        }
    }
    println!("\n{rooms} rooms of {BODIES} bodies, {threads} threads, median of {TICKS} ticks\n");
    println!("| Layout | Awake | Contacts | Tick, ms | Sum of steps, ms | Ratio of ticks |");
    println!("|---|---|---|---|---|---|");
    let mut first = None;
    for (layout, (mut app, ticks, steps)) in layouts.iter().zip(runs) {
        let (awake, contacts, _) = app.world_mut().run_system_cached(totals)?;
        let (tick, steps) = (median_ms(ticks), median_ms(steps));
        let ratio = tick / *first.get_or_insert(tick);
        println!("| {layout:?} | {awake} | {contacts} | {tick:.2} | {steps:.2} | {ratio:.2} |");
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let Some(threads) = arguments.next() else {
        // A process has one pool.
        for threads in ["1", "2"] {
            if !Command::new(std::env::current_exe()?)
                .arg(threads)
                .status()?
                .success()
            {
                return Err(format!("the run on {threads} threads failed").into());
            }
        }
        return Ok(());
    };
    let rooms = arguments.next().map_or(Ok(200), |own| own.parse())?;
    let mut layouts = vec![Layout::One, Layout::Named, Layout::Children, Layout::Placed];
    if let Some(only) = arguments.next() {
        layouts.retain(|own| format!("{own:?}") == only);
        if layouts.is_empty() {
            return Err("a layout is One, Named, Children or Placed".into());
        }
    }
    compare(threads.parse()?, rooms, &layouts)
}
