//! Jointed things that swing, roll and carry loads.

use std::f32::consts::{FRAC_PI_2, TAU};

use cairn_scene::{Body, JointKind, Quat, Scene, Vec3};
use fastrand::Rng;

use super::figures::{joint_gap, jointed_on_the_ground, jointed_over};
use super::parts::{
    BodySettings, Relief, STEEL, STONE, WOOD, above, add_capsule, add_cuboid, add_lathed,
    add_sphere, add_static, add_terrain, join,
};
use super::{Benchmark, add_cube, add_ground, jitter, lattice, random_rotation, sleepless};

/// 200 chains of 20 links swing down from one side, with nothing on their ends.
pub fn swinging_chains(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(300);
    let link = add_capsule(&mut scene, 0.05, 0.2);
    let hook = add_sphere(&mut scene, 0.05);
    for site in lattice([10, 1, 20]) {
        let top = Vec3::new(14.0 * site.x, 10.0, 2.0 * site.z);
        let lean = Quat::from_rotation_z(1.0 + jitter(rng, 0.4));
        let hook = add_static(&mut scene, hook, top);
        add_chain(&mut scene, hook, top, Body::new(link, top).turned(lean), 20);
    }
    Benchmark::new(scene, |scene, states| vec![joint_gap(scene, states)])
}

/// Hangs copies of `link`, each 0.3 m long, from a body. Returns the last and its free end.
fn add_chain(scene: &mut Scene, from: usize, top: Vec3, link: Body, links: u8) -> (usize, Vec3) {
    let span = link.rotation * Vec3::NEG_Y * 0.3;
    (0..links).fold((from, top), |(previous, end), _| {
        let mut body = link.clone();
        body.position = end + span / 2.0;
        let index = scene.add_body(body);
        join(scene, JointKind::Ball, [previous, index], end);
        (index, end + span)
    })
}

/// 300 carts, each 64 times as heavy as one of its four wheels, roll down a bumpy mesh.
pub fn carts(rng: &mut Rng) -> Benchmark {
    let ground: Relief = |at| 0.1 * (0.7 * at.x).sin() * (0.6 * at.z).cos() - 0.05 * at.x;
    let mut scene = sleepless(300);
    add_terrain(&mut scene, 160, 1.0, ground);
    let bed = add_cuboid(&mut scene, [2.4, 0.4, 1.2]);
    let wheel = add_sphere(&mut scene, 0.35);
    for site in lattice([15, 1, 20]) {
        let center = above(ground, 5.0 * site - Vec3::new(70.0, 0.0, 50.0), 0.8);
        let velocity = Vec3::X * (3.5 + jitter(rng, 1.5));
        let cart = scene.add_body(Body::new(bed, center).moving(velocity));
        for corner in lattice([2, 1, 2]) {
            let hub = center + (2.0 * corner - 1.0) * Vec3::new(0.9, 0.2, 1.0);
            let wheel = scene.add_body(Body::new(wheel, hub).moving(velocity).made_of(100.0));
            let axle = JointKind::hinge(Vec3::Z, None);
            join(&mut scene, axle, [cart, wheel], hub);
        }
    }
    Benchmark::new(scene, jointed_over(ground))
}

/// Ten bodies in all: a stone drops on a hinged plank, and throws six crates off the other end.
pub fn seesaw(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(240);
    add_ground(&mut scene);
    let (pivot, tilt) = (0.6 * Vec3::Y, Quat::from_rotation_z(0.22));
    let post = add_cuboid(&mut scene, [0.2, 0.6, 1.0]);
    let post = add_static(&mut scene, post, pivot / 2.0);
    let plank = Body::new(add_cuboid(&mut scene, [5.0, 0.1, 1.0]), pivot);
    let plank = scene.add_body(plank.turned(tilt).made_of(WOOD));
    let hinge = JointKind::hinge(Vec3::Z, None);
    join(&mut scene, hinge, [post, plank], pivot);
    let cube = add_cube(&mut scene, 0.35);
    for cell in lattice([3, 1, 2]) {
        let seat = Vec3::new(-2.2, 0.225, -0.2) + 0.4 * cell;
        let body = Body::new(cube, pivot + tilt * seat);
        scene.add_body(body.turned(tilt).made_of(200.0));
    }
    let start = Vec3::new(1.9 + jitter(rng, 0.2), 5.0, jitter(rng, 0.1));
    let stone = Body::new(add_cube(&mut scene, 0.6), start);
    scene.add_body(stone.made_of(STONE));
    Benchmark::new(scene, jointed_on_the_ground)
}

/// Four slack bridges of 30 planks, tied at their corners, with 48 balls and crates thrown on.
pub fn rope_bridges(rng: &mut Rng) -> Benchmark {
    const PLANKS: u8 = 30;
    /// In m, from one pair of ties to the next.
    const PITCH: f32 = 0.5;
    /// In rad, at the banks.
    const STEEPEST: f32 = 0.3;

    let mut scene = sleepless(360);
    add_ground(&mut scene);
    let plank = add_cuboid(&mut scene, [0.44, 0.08, 2.0]);
    let bank = add_cuboid(&mut scene, [2.0, 4.0, 3.0]);
    let loads = [add_sphere(&mut scene, 0.3), add_cube(&mut scene, 0.5)];
    let tie = |scene: &mut Scene, bodies, middle: Vec3| {
        for side in [Vec3::NEG_Z, Vec3::Z] {
            join(scene, JointKind::Ball, bodies, middle + 0.9 * side);
        }
    };
    for site in lattice([1, 1, 4]) {
        let start = 6.0 * site + 4.0 * Vec3::Y;
        let mut previous = add_static(&mut scene, bank, start + Vec3::new(-1.0, -2.0, 0.0));
        let mut end = start;
        for index in 0..PLANKS {
            let from_middle = 2.0 * f32::from(index) / f32::from(PLANKS - 1) - 1.0;
            let slope = Quat::from_rotation_z(STEEPEST * from_middle);
            let span = slope * Vec3::X * PITCH;
            let body = Body::new(plank, end + span / 2.0);
            let next = scene.add_body(body.turned(slope).made_of(WOOD));
            tie(&mut scene, [previous, next], end);
            (previous, end) = (next, end + span);
        }
        let far_bank = add_static(&mut scene, bank, end + Vec3::new(1.0, -2.0, 0.0));
        tie(&mut scene, [previous, far_bank], end);
        for (cell, &shape) in lattice([12, 1, 1]).zip(loads.iter().cycle()) {
            let offset = Vec3::new(0.9 * cell.x, 0.5 + 0.2 * cell.x, jitter(rng, 0.4));
            let load = Body::new(shape, start + offset).moving(3.0 * Vec3::X);
            scene.add_body(load.made_of(400.0));
        }
    }
    Benchmark::new(scene, jointed_on_the_ground)
}

/// 20 shop fronts, each with a lamp on a chain, a swinging sign, and a door that a ball opens.
pub fn shop_fronts(rng: &mut Rng) -> Benchmark {
    let mut scene = Scene::new(480);
    add_ground(&mut scene);
    let beam = add_cuboid(&mut scene, [5.0, 0.2, 0.2]);
    let jamb = add_cuboid(&mut scene, [0.2, 3.9, 0.2]);
    let door = add_cuboid(&mut scene, [0.9, 2.0, 0.05]);
    let sign = add_cuboid(&mut scene, [1.0, 0.6, 0.04]);
    let link = add_capsule(&mut scene, 0.02, 0.26);
    let lamp = add_lathed(&mut scene, &[[0.25, -0.15], [0.06, 0.15]], 8);
    let ball = add_sphere(&mut scene, 0.25);
    for site in lattice([10, 1, 2]) {
        let at = |x, y, z| site * Vec3::new(6.0, 0.0, 12.0) + Vec3::new(x, y, z);
        let beam = add_static(&mut scene, beam, at(0.0, 4.0, 0.0));
        let jamb = add_static(&mut scene, jamb, at(-0.6, 1.95, 0.0));

        let door = scene.add_body(Body::new(door, at(0.0, 1.05, 0.0)).made_of(WOOD));
        let hinge = JointKind::hinge(Vec3::Y, Some([-FRAC_PI_2, FRAC_PI_2]));
        join(&mut scene, hinge, [jamb, door], at(-0.47, 1.05, 0.0));
        let start = at(0.2 + jitter(rng, 0.1), 0.25, -6.0 + jitter(rng, 3.0));
        scene.add_body(Body::new(ball, start).moving(4.0 * Vec3::Z));

        let (top, swing) = (at(1.7, 3.85, 0.0), Quat::from_rotation_x(jitter(rng, 0.8)));
        let sign = Body::new(sign, top + swing * Vec3::NEG_Y * 0.4);
        let sign = scene.add_body(sign.turned(swing).made_of(WOOD));
        join(
            &mut scene,
            JointKind::hinge(Vec3::X, None),
            [beam, sign],
            top,
        );

        let lean = Quat::from_rotation_y(TAU * rng.f32()) * Quat::from_rotation_z(0.5);
        let top = at(-2.0, 3.9, 0.0);
        let link = Body::new(link, top).turned(lean).made_of(STEEL);
        let (last, end) = add_chain(&mut scene, beam, top, link, 4);
        let lamp = Body::new(lamp, end + lean * Vec3::NEG_Y * 0.15);
        let lamp = scene.add_body(lamp.turned(lean).made_of(400.0));
        join(&mut scene, JointKind::Ball, [last, lamp], end);
    }
    Benchmark::new(scene, jointed_on_the_ground)
}

/// 48 tables, each a top with four legs on fixed joints, fall into a tangle.
pub fn furniture_pile(rng: &mut Rng) -> Benchmark {
    let mut scene = Scene::new(360);
    add_ground(&mut scene);
    let top = add_cuboid(&mut scene, [1.2, 0.06, 0.8]);
    let leg = add_cuboid(&mut scene, [0.08, 0.7, 0.08]);
    for cell in lattice([4, 4, 3]) {
        let (center, turn) = (2.1 * cell + 1.2 * Vec3::Y, random_rotation(rng));
        let part = |shape, offset: Vec3| {
            let body = Body::new(shape, center + turn * offset);
            body.turned(turn).made_of(WOOD)
        };
        let table = scene.add_body(part(top, Vec3::ZERO));
        for corner in lattice([2, 1, 2]) {
            let socket = (2.0 * corner - 1.0) * Vec3::new(0.52, 0.03, 0.32);
            let bodies = [table, scene.add_body(part(leg, socket - 0.35 * Vec3::Y))];
            join(&mut scene, JointKind::Fixed, bodies, center + turn * socket);
        }
    }
    Benchmark::new(scene, jointed_on_the_ground)
}
