//! Tesseracts and hyperspheres, half of each, fall into a bin: the 4D kin of `thousand_boxes`.
//!
//! One iteration is all 300 steps, so a step is a three-hundredth of the time shown. If the
//! comparison in `peers/` has been run, Box3D is timed on `thousand_boxes` beside it.

use core::time::Duration;
use std::path::Path;
use std::process::Command;

use cairn_4d::{BodyDef, BodyKind, Collider, Error, Rotor, Shape, Vec4, World};
use cairn_math::Quaternion;
use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use fastrand::Rng;

const STEPS: u64 = 300;
const DT: f32 = 1.0 / 60.0;

/// The fall is as high at every size. Only the bin's floor grows.
const LAYERS: usize = 10;

/// In m. A tesseract is twice its edge across, so none starts in contact.
const EDGE: f32 = 0.8;
const RADIUS: f32 = 0.5;
const SPACING: f32 = 1.6;

/// Uniform over all attitudes.
fn random_rotation(rng: &mut Rng) -> Rotor {
    let mut half = || loop {
        let point = Quaternion::from_array([(); 4].map(|()| 2.0 * rng.f32() - 1.0));
        if (0.01..1.0).contains(&point.dot(point)) {
            break point.normalize();
        }
    };
    Rotor::new(half(), half())
}

/// Half the bin's inner size, for a layer of this many bodies along x, z and w.
fn half_bin([x, z, w]: [usize; 3]) -> Vec4 {
    Vec4::new(x as f32, 50.0, z as f32, w as f32) * SPACING / 2.0
}

fn heap(layer: [usize; 3]) -> Result<World, Error> {
    let (mut world, mut rng, half) = (World::new(), Rng::with_seed(1), half_bin(layer));
    let mut settings = world.settings().clone();
    settings.sleeping = false;
    world.set_settings(settings)?;
    let sides = Vec4::AXES.into_iter().flat_map(|axis| [-axis, axis]);
    for outward in sides.filter(|&side| side != Vec4::Y) {
        let size = (half + 1.0) * 2.0 * (1.0 - outward.abs()) + outward.abs();
        let wall =
            BodyDef::new(BodyKind::Static).with_collider(Collider::new(Shape::tesseract(size)));
        world.add_body(&wall.with_position(outward * (half + 0.5) + Vec4::Y * half.y))?;
    }
    let [nx, nz, nw] = layer;
    for index in 0..nx * nz * nw * LAYERS {
        let cell = [
            index % nx,
            index / (nx * nz * nw),
            index / nx % nz,
            index / (nx * nz) % nw,
        ];
        let nudge = Vec4::from([(); 4].map(|()| 0.08 * (rng.f32() - 0.5)));
        let position =
            (Vec4::from(cell.map(|at| at as f32)) + 0.5) * SPACING - half.with_y(-0.2) + nudge;
        let shape = match cell.iter().sum::<usize>() % 2 {
            0 => Shape::tesseract(Vec4::splat(EDGE)),
            _ => Shape::hypersphere(RADIUS),
        };
        let def = BodyDef::default()
            .with_collider(Collider::new(shape))
            .with_position(position);
        world.add_body(&def.with_rotation(random_rotation(&mut rng)))?;
    }
    Ok(world)
}

/// Speed must not be bought with error: every body is in the bin, and none is deep in another.
fn check(world: &World, layer: [usize; 3]) {
    let half = half_bin(layer);
    let dynamic = world
        .bodies()
        .filter(|&body| world.kind(body) == Some(BodyKind::Dynamic));
    for state in dynamic.filter_map(|body| world.body(body)) {
        assert!((state.position - Vec4::Y * half.y).abs().cmplt(half).all());
    }
    assert!(world.contact_points().all(|point| point.separation > -0.02));
}

/// The time that another engine's runner reports for all its steps.
fn time_peer(runner: &Path, scene: &Path) -> Duration {
    let output = Command::new(runner)
        .arg(scene)
        .output()
        .expect("the runner starts");
    assert!(output.status.success(), "{runner:?}: {}", output.status);
    let report: serde_json::Value =
        serde_json::from_slice(&output.stdout).expect("it prints a report");
    let steps = report["step_ms"].as_array().expect("the report has times");
    assert_eq!(steps.len() as u64, STEPS);
    Duration::from_secs_f64(steps.iter().filter_map(|ms| ms.as_f64()).sum::<f64>() / 1e3)
}

fn heaps(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("four_d_heap");
    group
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .warm_up_time(Duration::from_millis(1));
    group.throughput(Throughput::Elements(STEPS));
    let peers = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/target");
    let (runner, scene) = (
        peers.join("peer/box3d-run"),
        peers.join("scenes/thousand_boxes.json"),
    );
    if runner.exists() && scene.exists() {
        group.bench_function("box3d_thousand_boxes", |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| time_peer(&runner, &scene)).sum());
        });
    } else {
        eprintln!("Box3D is left out: run the comparison in benches/peers on thousand_boxes first");
    }
    for layer in [[5, 5, 4], [10, 10, 10]] {
        let bodies = layer.iter().product::<usize>() * LAYERS;
        group.bench_function(bodies.to_string(), |bencher| {
            let fall = |world: &mut World| {
                (0..STEPS).for_each(|_| world.step(DT).expect("the step is valid"));
                check(world, layer);
            };
            bencher.iter_batched_ref(
                || heap(layer).expect("the scene is valid"),
                fall,
                BatchSize::PerIteration,
            );
        });
    }
}

criterion_group!(benches, heaps);
criterion_main!(benches);
