//! `cairn_math` against exact operations, `glam`, and rotation matrices. The data fits in cache.

use std::hint::black_box;

use cairn_benches::{advance_matrix, gram_schmidt};
use cairn_math::glam::{Quat, Vec3, Vec3A};
use cairn_math::{
    LANES, Lanes, Matrix, Quaternion, Real, SimdLevel, Vector, dispatch, each_part, reciprocal,
    reciprocal_sqrt,
};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};

const BLOCKS: usize = 16;
const ITEMS: usize = BLOCKS * LANES;
const SECONDS: f32 = 1.0 / 240.0;

/// Times `$body` on each item, and writes its results to `$outputs`.
macro_rules! bench_items {
    ($group:ident, $name:expr, $outputs:ident, |$index:ident| $body:expr) => {
        $group.bench_function($name, |bencher| {
            bencher.iter(|| {
                for ($index, output) in $outputs.iter_mut().enumerate() {
                    *output = $body;
                }
                black_box(&mut $outputs);
            });
        });
    };
}

/// Times `$body` on each part of each block, at each SIMD level.
macro_rules! bench_lanes {
    ($group:ident, $name:expr, $outputs:ident, |$block:ident, $part:ident| $body:expr) => {
        for level in SimdLevel::supported() {
            $group.bench_function(format!("{}, {level}", $name), |bencher| {
                bencher.iter(|| {
                    dispatch!(level, simd => for $block in 0..BLOCKS {
                        for $part in each_part(simd, LANES) {
                            $body;
                        }
                    });
                    black_box(&mut $outputs);
                });
            });
        }
    };
}

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(ITEMS as u64));
    group
}

fn random_vectors(seed: u64) -> [Vec3; ITEMS] {
    let mut rng = fastrand::Rng::with_seed(seed);
    black_box(std::array::from_fn(|_| {
        Vec3::new(rng.f32(), rng.f32(), rng.f32()) + 0.5
    }))
}

fn in_lanes<T: Copy, B: Default>(
    items: &[T; ITEMS],
    set: impl Fn(&mut B, usize, T),
) -> [B; BLOCKS] {
    let mut blocks = std::array::from_fn(|_| B::default());
    for (index, &item) in items.iter().enumerate() {
        set(&mut blocks[index / LANES], index % LANES, item);
    }
    blocks
}

fn vector_lanes(vectors: &[Vec3; ITEMS]) -> [Vector<Lanes>; BLOCKS] {
    in_lanes(vectors, |block: &mut Vector<Lanes>, lane, vector| {
        block.set_lane(lane, vector.into())
    })
}

fn rotation_lanes(rotations: &[Quat; ITEMS]) -> [Quaternion<Lanes>; BLOCKS] {
    in_lanes(
        rotations,
        |block: &mut Quaternion<Lanes>, lane, rotation| block.set_lane(lane, rotation.into()),
    )
}

fn reciprocals(criterion: &mut Criterion) {
    let inputs = vector_lanes(&random_vectors(1)).map(|block| block.x);
    let (mut floats, mut blocks) = ([0.0; ITEMS], inputs);
    let mut group = group(criterion, "reciprocals");
    macro_rules! both_forms {
        ($name:literal, |$x:ident| $value:expr) => {
            // `black_box` keeps the compiler from making the scalar loop wide.
            bench_items!(group, concat!($name, ", scalar"), floats, |index| {
                let $x = black_box(inputs[index / LANES].0[index % LANES]);
                $value
            });
            bench_lanes!(group, $name, blocks, |block, part| {
                let $x = inputs[block].load(part);
                blocks[block].store(part, $value)
            });
        };
    }
    both_forms!("exact inverse root", |x| x.constant(1.0) / x.sqrt());
    both_forms!("inverse root, 1 step", |x| reciprocal_sqrt::<1, _>(x));
    both_forms!("inverse root, 2 steps", |x| reciprocal_sqrt::<2, _>(x));
    both_forms!("inverse root, 3 steps", |x| reciprocal_sqrt::<3, _>(x));
    both_forms!("exact divide", |x| x.constant(1.0) / x);
    both_forms!("reciprocal, 1 step", |x| reciprocal::<1, _>(x));
    both_forms!("reciprocal, 2 steps", |x| reciprocal::<2, _>(x));
    both_forms!("reciprocal, 3 steps", |x| reciprocal::<3, _>(x));
}

fn layouts(criterion: &mut Criterion) {
    let [left, right] = [2, 3].map(|seed| random_vectors(seed).map(Quat::from_scaled_axis));
    let (mut products, vectors) = (left, random_vectors(4));
    let (aligned, mut turned) = (vectors.map(Vec3A::from), [Vec3A::ZERO; ITEMS]);
    let (lefts, rights, mut product_lanes) = (
        rotation_lanes(&left),
        rotation_lanes(&right),
        rotation_lanes(&left),
    );
    let (vector_blocks, mut turned_lanes) = (vector_lanes(&vectors), vector_lanes(&vectors));
    let mut group = group(criterion, "layouts");
    bench_items!(group, "product, glam", products, |index| left[index]
        * right[index]);
    bench_lanes!(group, "product", product_lanes, |block, part| {
        product_lanes[block].store(part, lefts[block].load(part) * rights[block].load(part))
    });
    bench_items!(group, "rotate, glam", turned, |index| left[index]
        * aligned[index]);
    bench_lanes!(group, "rotate", turned_lanes, |block, part| {
        turned_lanes[block].store(
            part,
            lefts[block]
                .load(part)
                .rotate(vector_blocks[block].load(part)),
        )
    });
}

/// Both ways end with a rotation matrix, as a solver needs one.
fn integration(criterion: &mut Criterion) {
    let spins = vector_lanes(&random_vectors(5));
    let mut rotations = [Quaternion::<Lanes>::default(); BLOCKS];
    let mut matrices = [Matrix::IDENTITY.columns().map(Vector::<Lanes>::splat); BLOCKS];
    let mut group = group(criterion, "integration");
    macro_rules! store_matrix {
        ($block:ident, $part:ident, $axes:expr) => {
            for (column, axis) in matrices[$block].iter_mut().zip($axes.columns()) {
                column.store($part, axis);
            }
        };
    }
    bench_lanes!(group, "quaternion", matrices, |block, part| {
        let rotation = rotations[block]
            .load(part)
            .integrate(spins[block].load(part), SECONDS);
        rotations[block].store(part, rotation);
        store_matrix!(block, part, rotation.to_matrix());
    });
    bench_lanes!(group, "matrix", matrices, |block, part| {
        let [x, y, z] = &matrices[block];
        let axes = Matrix::new(x.load(part), y.load(part), z.load(part));
        store_matrix!(
            block,
            part,
            gram_schmidt(advance_matrix(axes, spins[block].load(part), SECONDS))
        );
    });
}

criterion_group!(benches, reciprocals, layouts, integration);
criterion_main!(benches);
