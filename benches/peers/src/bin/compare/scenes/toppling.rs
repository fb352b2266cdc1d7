//! Things that stand until something knocks them down.

use std::f32::consts::{FRAC_PI_2, TAU};

use cairn_scene::{Body, Quat, Scene, Vec3};
use fastrand::Rng;

use super::figures::{on_the_ground, standing};
use super::parts::{BodySettings, STEEL, STONE, WOOD, add_cuboid, add_sphere};
use super::{Benchmark, add_cube, add_ground, add_static_box, jitter, lattice, sleepless};

/// 100 towers of 20 cubes, with a heavy ball thrown at each.
pub fn toppling_towers(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(300);
    add_static_box(&mut scene, Vec3::new(800.0, 2.0, 800.0), Vec3::NEG_Y);
    let (cube, ball) = (add_cube(&mut scene, 1.0), add_sphere(&mut scene, 0.6));
    let mut tops = Vec::new();
    for site in lattice([10, 1, 10]) {
        let foot = 30.0 * site - Vec3::new(135.0, 0.0, 135.0);
        for up in lattice([1, 20, 1]) {
            scene.add_body(Body::new(cube, foot + up + 0.5 * Vec3::Y));
        }
        tops.push(scene.bodies.len() - 1);
        let start = foot + Vec3::new(-4.0, 3.5 + jitter(rng, 1.5), jitter(rng, 0.3));
        let thrown = Body::new(ball, start).moving(15.0 * Vec3::X);
        scene.add_body(thrown.made_of(4000.0));
    }
    felled(scene, "towers left standing", tops)
}

/// A round tower of 2,400 bricks has a second to fall asleep before a wrecking ball arrives.
pub fn demolition(rng: &mut Rng) -> Benchmark {
    const BRICKS_IN_A_COURSE: u16 = 60;

    let mut scene = Scene::new(400);
    add_ground(&mut scene);
    let brick = add_cuboid(&mut scene, [0.5, 0.4, 0.95]);
    for cell in lattice([BRICKS_IN_A_COURSE, 40, 1]) {
        let bond = cell.y % 2.0 / 2.0;
        let turn = Quat::from_rotation_y(-TAU * (cell.x + bond) / f32::from(BRICKS_IN_A_COURSE));
        let position = turn * Vec3::new(10.0, 0.4 * cell.y + 0.2, 0.0);
        scene.add_body(Body::new(brick, position).turned(turn));
    }
    let ball = add_sphere(&mut scene, 2.0);
    let ball = Body::new(ball, Vec3::new(-40.0, 4.0, jitter(rng, 2.0)));
    scene.add_body(ball.moving(Vec3::new(25.0, 5.0, 0.0)).made_of(STEEL));
    Benchmark::new(scene, on_the_ground)
}

/// One stack of a dozen crates that narrow towards the top, and a ball that rolls into it.
pub fn knocked_stack(rng: &mut Rng) -> Benchmark {
    let mut scene = Scene::new(360);
    add_ground(&mut scene);
    let mut top = 0.0;
    for level in 0..12u8 {
        let edge = 0.7 - 0.03 * f32::from(level);
        let center = Vec3::new(jitter(rng, 0.02), top + edge / 2.0, jitter(rng, 0.02));
        let turn = Quat::from_rotation_y(jitter(rng, 0.4));
        let crate_ = Body::new(add_cube(&mut scene, edge), center);
        scene.add_body(crate_.turned(turn).made_of(200.0));
        top += edge;
    }
    let tops = vec![scene.bodies.len() - 1];
    let ball = Body::new(add_sphere(&mut scene, 0.4), Vec3::new(-7.0, 0.4, 0.1));
    scene.add_body(ball.moving(9.0 * Vec3::X).made_of(STONE));
    felled(scene, "towers left standing", tops)
}

/// A cannonball goes through a bonded wall of 300 crates.
pub fn crate_wall(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(300);
    add_ground(&mut scene);
    let shape = add_cuboid(&mut scene, [0.6, 0.5, 0.8]);
    for cell in lattice([1, 12, 25]) {
        let along = cell.z - 12.0 + cell.y % 2.0 * 0.4;
        let center = Vec3::new(jitter(rng, 0.01), 0.5 * cell.y + 0.25, 0.82 * along);
        scene.add_body(Body::new(shape, center).made_of(200.0));
    }
    let start = Vec3::new(-10.0, 2.0, jitter(rng, 1.0));
    let ball = Body::new(add_sphere(&mut scene, 0.7), start);
    scene.add_body(ball.moving(Vec3::new(20.0, 1.0, 0.0)).made_of(STEEL));
    Benchmark::new(scene, on_the_ground)
}

/// Six towers of 54 crossed blocks. Each is struck in turn, low down, by a rolling ball.
pub fn block_towers(rng: &mut Rng) -> Benchmark {
    let mut scene = Scene::new(420);
    add_ground(&mut scene);
    let block = add_cuboid(&mut scene, [0.75, 0.15, 0.24]);
    let ball = add_sphere(&mut scene, 0.3);
    let mut tops = Vec::new();
    for site in lattice([1, 1, 6]) {
        let foot = 4.0 * site;
        for cell in lattice([1, 18, 3]) {
            let turn = Quat::from_rotation_y(FRAC_PI_2 * (cell.y % 2.0));
            let offset = Vec3::new(
                jitter(rng, 0.005),
                0.15 * (cell.y + 0.5),
                0.25 * (cell.z - 1.0),
            );
            let body = Body::new(block, foot + turn * offset);
            scene.add_body(body.turned(turn).made_of(WOOD));
        }
        tops.push(scene.bodies.len() - 1);
        let start = foot + Vec3::new(-4.0 - 3.0 * site.z, 0.3, jitter(rng, 0.15));
        let ball = Body::new(ball, start).moving(8.0 * Vec3::X);
        scene.add_body(ball.made_of(STEEL));
    }
    felled(scene, "towers left standing", tops)
}

/// Ten winding rows of 40 dominoes. Those ahead of the wave may sleep until it comes.
pub fn dominoes(rng: &mut Rng) -> Benchmark {
    let mut scene = Scene::new(400);
    add_ground(&mut scene);
    let domino = add_cuboid(&mut scene, [0.08, 0.6, 0.3]);
    let mut all = Vec::new();
    for row in lattice([1, 1, 10]) {
        let (mut center, phase) = (4.0 * row + 0.3 * Vec3::Y, TAU * rng.f32());
        for index in 0..40u8 {
            let turn = Quat::from_rotation_y(0.5 * (0.25 * f32::from(index) + phase).sin());
            let mut body = Body::new(domino, center).turned(turn).made_of(WOOD);
            if index == 0 {
                // A turn about its front edge.
                body.angular_velocity = turn * Vec3::NEG_Z * 3.0;
                body.velocity = body
                    .angular_velocity
                    .cross(turn * Vec3::new(-0.04, 0.3, 0.0));
            }
            all.push(scene.add_body(body));
            center += turn * Vec3::X * 0.32;
        }
    }
    felled(scene, "dominoes left standing", all)
}

/// A scene on flat ground, in which each of the `watched` bodies should come down.
fn felled(scene: Scene, name: &'static str, watched: Vec<usize>) -> Benchmark {
    Benchmark::new(scene, move |scene, states| {
        let mut figures = on_the_ground(scene, states);
        figures.push(standing(name, scene, states, &watched));
        figures
    })
}
