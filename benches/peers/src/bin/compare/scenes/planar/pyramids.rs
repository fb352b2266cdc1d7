//! Resting stacks, where nearly all of the time goes to the contact solver.

use cairn_scene::{Scene, Vec2};
use fastrand::Rng;

use super::{add_rectangle, add_static, body, grid, sleepless};
use crate::scenes::figures::{drift, dynamic};
use crate::scenes::{Benchmark, jitter};

/// 5,050 squares in one island.
pub fn large_pyramid(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(300);
    let square = add_rectangle(&mut scene, [1.0; 2]);
    let ground = add_rectangle(&mut scene, [200.0, 2.0]);
    add_static(&mut scene, ground, Vec2::NEG_Y);
    add_pyramid(&mut scene, square, 100, Vec2::X * jitter(rng, 5.0));
    judged_by_drift(scene)
}

/// 22,000 squares in 400 islands, on 20 shelves.
pub fn many_pyramids(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(100);
    let square = add_rectangle(&mut scene, [1.0; 2]);
    let shelf = add_rectangle(&mut scene, [250.0, 1.0]);
    for level in grid([1, 20]) {
        add_static(&mut scene, shelf, 13.0 * level - 0.5 * Vec2::Y);
        for place in grid([20, 1]) {
            let foot = 13.0 * level + 12.0 * place + Vec2::X * (jitter(rng, 0.4) - 114.0);
            add_pyramid(&mut scene, square, 10, foot);
        }
    }
    judged_by_drift(scene)
}

/// Of squares of 1 m, with `base` of them in its lowest row.
fn add_pyramid(scene: &mut Scene, square: usize, base: u16, foot: Vec2) {
    for row in 0..base {
        let width = base - row;
        let first = foot + Vec2::new(-f32::from(width) / 2.0, f32::from(row)) + 0.5;
        for offset in grid([width, 1]) {
            scene.add_body(body(square, first + offset));
        }
    }
}

fn judged_by_drift(scene: Scene) -> Benchmark {
    Benchmark::new(scene, |scene, states| vec![drift(dynamic(scene, states))])
}
