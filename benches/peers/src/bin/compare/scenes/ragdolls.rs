//! Small jointed figures on a mesh.

use cairn_peers::figure::{Parts, add_figure};
use cairn_scene::{Quat, Vec3};
use fastrand::Rng;

use super::figures::jointed_over;
use super::parts::{Relief, add_terrain};
use super::{Benchmark, jitter, lattice, random_direction, sleepless};

/// 400 ragdolls of 11 bodies fall in heaps of four onto a mesh of 20,000 triangles.
pub fn ragdolls(rng: &mut Rng) -> Benchmark {
    let ground: Relief = |at| 0.5 * (0.5 * at.x).sin() * (0.4 * at.z).cos();
    let mut scene = sleepless(300);
    add_terrain(&mut scene, 100, 0.7, ground);
    let parts = Parts::add(&mut scene);
    for site in lattice([10, 1, 10]) {
        for level in lattice([1, 4, 1]) {
            let feet = 5.0 * site + 2.2 * level + Vec3::new(-22.0, 1.5, -22.0);
            let tilt = Quat::from_axis_angle(random_direction(rng), 0.55 + jitter(rng, 0.35));
            add_figure(&mut scene, parts, feet, tilt);
        }
    }
    Benchmark::new(scene, jointed_over(ground))
}
