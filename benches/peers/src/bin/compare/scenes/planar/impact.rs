//! A blow that makes and breaks contacts by the thousand.

use cairn_scene::{BodyState, Scene, Shape, Vec2, Vec3};
use fastrand::Rng;

use super::{add_rectangle, body, grid, sleepless};
use crate::scenes::parts::{BodySettings, STEEL};
use crate::scenes::{Benchmark, Figure, jitter};

// In m.
const BRICK: f32 = 0.5;
const RAM_RADIUS: f32 = 5.0;

/// A steel disc ploughs at 40 m/s through a wall of 9,600 bricks, with no gravity.
pub fn smashed_wall(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(240);
    scene.gravity = Vec3::ZERO;
    let disc = scene.add_shape(Shape::Circle { radius: RAM_RADIUS });
    let ram = body(disc, Vec2::new(-12.0, jitter(rng, 2.0)));
    scene.add_body(ram.made_of(STEEL).moving(40.0 * Vec3::X));
    let brick = add_rectangle(&mut scene, [BRICK; 2]);
    for cell in grid([100, 96]) {
        scene.add_body(body(brick, BRICK * (cell - 47.5 * Vec2::Y)));
    }
    Benchmark::new(scene, judge)
}

fn judge(scene: &Scene, states: &[BodyState]) -> Vec<Figure> {
    let (ram, bricks) = (states[0].position, &states[1..]);
    let depth = |brick: &BodyState| {
        let local = (brick.rotation.conjugate() * (ram - brick.position)).truncate();
        RAM_RADIUS - (local.abs() - BRICK / 2.0).max(Vec2::ZERO).length()
    };
    let travel = Figure {
        name: "the ram's travel, m",
        value: ram.distance(scene.bodies[0].position),
    };
    let deepest = Figure::greatest("deepest in the ram, mm", bricks.iter().map(depth));
    vec![deepest, travel]
}
