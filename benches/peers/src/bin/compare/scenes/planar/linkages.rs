//! Thousands of hinges.

use std::f32::consts::PI;

use cairn_scene::{BodyKind, JointKind, Shape, Vec2, Vec3};
use fastrand::Rng;

use super::ragdoll::Ragdolls;
use super::{add_rectangle, add_static, body, grid, sleepless};
use crate::scenes::figures::{joint_gap, on_floors};
use crate::scenes::parts::join;
use crate::scenes::{Benchmark, jitter};

/// Discs along each edge of the net.
const SIDE: u16 = 100;

/// From one floor to the next, in m.
const STOREY: f32 = 20.0;

/// A swaying net of 10,000 discs and 19,800 hinges, hung by every ninth disc of its top row.
pub fn joint_grid(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(200);
    let disc = scene.add_shape(Shape::Circle { radius: 0.4 });
    let hem_speed = 1.5 + jitter(rng, 0.5);
    for cell in grid([SIDE; 2]) {
        let mut knot = body(disc, cell.with_y(-cell.y));
        // Not in its own mask, so the net has no contacts.
        (knot.layers, knot.mask) = (2, 1);
        knot.velocity.x = hem_speed * cell.y / f32::from(SIDE);
        if cell.y == 0.0 && cell.x % 9.0 == 0.0 {
            knot.kind = BodyKind::Static;
        }
        let index = scene.add_body(knot);
        let left = (cell.x > 0.0).then(|| index - 1);
        for neighbour in index.checked_sub(SIDE.into()).into_iter().chain(left) {
            let bodies = [neighbour, index];
            let [start, end] = bodies.map(|body| scene.bodies[body].position);
            let hinge = JointKind::hinge(Vec3::Z, None);
            join(&mut scene, hinge, bodies, start.midpoint(end));
        }
    }
    Benchmark::new(scene, |scene, states| vec![joint_gap(scene, states)])
}

/// 1,000 ragdolls fall in heaps of five onto five floors of 220 tiles.
pub fn ragdoll_rain(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(240);
    let tile = add_rectangle(&mut scene, [1.0; 2]);
    let mut ragdolls = Ragdolls::new(&mut scene);
    for level in grid([1, 5]) {
        let start = STOREY * level - 110.0 * Vec2::X;
        for place in grid([220, 1]) {
            add_static(&mut scene, tile, start + place + Vec2::new(0.5, -0.5));
        }
        for site in grid([40, 1]) {
            for height in grid([1, 5]) {
                let offset = Vec2::new(12.5 + jitter(rng, 0.4), 2.5 + jitter(rng, 0.4));
                let hips = start + 5.0 * site + 3.0 * height + offset;
                ragdolls.add(&mut scene, hips, jitter(rng, PI));
            }
        }
    }
    Benchmark::new(scene, |scene, states| {
        let floor = |start: Vec3| STOREY * (start.y / STOREY).floor();
        let mut figures = on_floors(scene, states, floor);
        figures.push(joint_gap(scene, states));
        figures
    })
}
