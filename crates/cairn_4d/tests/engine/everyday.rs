//! Random everyday scenes, and what must be true of any of them.

use cairn_4d::{BodyDef, BodyId, BodyKind, Collider, Shape, Vec4, World};
use fastrand::Rng;

use crate::support::*;

/// The most energy, as a share of the first.
const MOST_ENERGY: f32 = 1.1;

/// By when a heap sleeps, and how long other scenes run, in s.
const HEAP_TIME: f32 = 30.0;
const SHORT_TIME: f32 = 5.0;

/// One fault that is known: a weight on a far lighter body may shiver or creep for minutes.
const AWAKE: &str = "stays awake";
const HEAPS_PER_AWAKE: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    /// One body, thrown.
    Drop,
    /// A few, unturned, each over the last.
    Pile,
    /// Many, turned anyhow. None can roll, since nothing would stop it.
    Heap,
}

/// Even on a logarithmic scale.
fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low * (high / low).powf(rng.f32())
}

/// A stick, plate, slab, block or round body, and its half height and radius.
fn random_shape(rng: &mut Rng, may_roll: bool) -> (Shape, f32, f32) {
    let (long, thin) = (between(rng, 0.3, 1.5), between(rng, 0.02, 0.1));
    let size = match rng.u32(..if may_roll { 6 } else { 4 }) {
        0 => Vec4::new(long, thin, thin, thin),
        1 => Vec4::new(long, thin, 0.7 * long, thin),
        2 => Vec4::new(long, thin, 0.7 * long, 0.5 * long),
        3 => Vec4::from_array([(); 4].map(|()| between(rng, 0.2, 0.6))),
        4 => return (Shape::spherinder(thin, long), thin, 0.5 * long + thin),
        _ => return (Shape::hypersphere(0.25 * long), 0.25 * long, 0.25 * long),
    };
    (Shape::tesseract(size), 0.5 * size.y, 0.5 * size.length())
}

fn build(layout: Layout, rng: &mut Rng) -> (World, Vec<BodyId>) {
    let mut world = World::new();
    if rng.bool() {
        add_ground(&mut world, 0.6);
    } else {
        let floor = Collider::new(Shape::tesseract(Vec4::splat(1000.0).with_y(2.0)));
        let floor = BodyDef::new(BodyKind::Static).with_collider(floor);
        world.add_body(&floor.with_position(-Vec4::Y)).unwrap();
    }
    let count = match layout {
        Layout::Drop => 1,
        Layout::Pile => rng.usize(2..=4),
        Layout::Heap => rng.usize(5..=8),
    };
    let mut top = 0.0;
    let add = |_| {
        let (shape, half_height, radius) = random_shape(rng, layout != Layout::Heap);
        let collider = Collider::new(shape)
            .with_density(between(rng, 100.0, 8000.0))
            .with_friction(between(rng, 0.3, 1.0))
            .with_restitution(if rng.bool() { 0.8 * rng.f32() } else { 0.0 });
        let mut def = BodyDef::default().with_collider(collider);
        let (room, spread) = match layout {
            Layout::Pile => (half_height, 0.02),
            _ => {
                def.rotation = random_rotor(rng);
                (radius, 0.2)
            }
        };
        if layout == Layout::Drop {
            def.linear_velocity = random_vector(rng) * 2.0;
            def.angular_velocity = random_bivector(rng) * 3.0;
        }
        top += between(rng, 0.01, 1.0) + 2.0 * room;
        def.position = (random_vector(rng) * spread).with_y(top - room);
        world.add_body(&def).unwrap()
    };
    let bodies = (0..count).map(add).collect();
    (world, bodies)
}

/// What went wrong in a seed's scene. With debug assertions, each step checks its colours too.
pub(crate) fn fault(seed: u64) -> Option<String> {
    let mut rng = Rng::with_seed(seed);
    let layout = [Layout::Drop, Layout::Pile, Layout::Heap][(seed % 3) as usize];
    let hertz = [30.0, 60.0, 60.0, 120.0, 240.0][rng.usize(..5)];
    let (mut world, bodies) = build(layout, &mut rng);
    let seconds = match layout {
        Layout::Heap => HEAP_TIME,
        _ => SHORT_TIME,
    };
    let (start, mut most) = (total_energy(&world, &bodies), 0f32);
    for _ in 0..(seconds * hertz) as u32 {
        world.step(1.0 / hertz).unwrap();
        most = most.max(total_energy(&world, &bodies) / start);
        if world.stats().awake_bodies == 0 {
            break;
        }
    }
    let ends = || bodies.iter().map(|&body| state(&world, body));
    let fault = if most > MOST_ENERGY {
        format!("gains energy, to {most} times")
    } else if ends().any(|end| end.position.y < 0.0) {
        "ends under the floor".into()
    } else if layout == Layout::Heap && ends().any(|end| !end.sleeping) {
        AWAKE.into()
    } else {
        return None;
    };
    Some(format!("seed {seed}: {layout:?} at {hertz} Hz {fault}"))
}

/// `CAIRN_SEEDS` sets how many.
#[test]
fn random_scenes_gain_no_energy_stay_above_the_floor_and_sleep() {
    let seeds = std::env::var("CAIRN_SEEDS").map_or(180, |seeds| seeds.parse().unwrap());
    let faults: Vec<String> = (0..seeds).filter_map(fault).collect();
    let are_known = faults.iter().all(|fault| fault.ends_with(AWAKE));
    let are_few = faults.len() as u64 <= seeds / 3 / HEAPS_PER_AWAKE;
    assert!(are_known && are_few, "{}", faults.join("\n"));
}
