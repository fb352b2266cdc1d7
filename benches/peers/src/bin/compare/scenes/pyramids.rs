//! Resting stacks, where nearly all of the time goes to the contact solver.

use cairn_scene::{Body, Vec3};
use fastrand::Rng;

use super::figures::{drift, dynamic};
use super::{Benchmark, add_cube, add_ground, jitter, lattice, sleepless};

/// 5,050 cubes in one island.
pub fn large_pyramid(rng: &mut Rng) -> Benchmark {
    let foot = Vec3::new(jitter(rng, 5.0), 0.0, jitter(rng, 5.0));
    pyramids(200, 100, [foot])
}

/// 10,780 cubes in 196 islands.
pub fn many_pyramids(rng: &mut Rng) -> Benchmark {
    let corner = Vec3::new(-80.0, 0.0, -80.0);
    let foot = |cell| corner + 12.0 * cell + Vec3::X * jitter(rng, 0.5);
    pyramids(100, 10, lattice([14, 1, 14]).map(foot))
}

/// At each of `feet`, a pyramid one cube deep with `base` cubes in its lowest row.
fn pyramids(steps: u32, base: u16, feet: impl IntoIterator<Item = Vec3>) -> Benchmark {
    let mut scene = sleepless(steps);
    add_ground(&mut scene);
    let cube = add_cube(&mut scene, 1.0);
    for foot in feet {
        for row in 0..base {
            let width = base - row;
            let first = foot + Vec3::new(-f32::from(width) / 2.0, f32::from(row) + 0.5, 0.0);
            for offset in lattice([width, 1, 1]) {
                scene.add_body(Body::new(cube, first + offset));
            }
        }
    }
    Benchmark::new(scene, |scene, states| vec![drift(dynamic(scene, states))])
}
