//! Loose things of many shapes and weights, among static boxes and hulls.

use std::f32::consts::TAU;

use cairn_scene::{Body, BodyKind, Quat, Scene, Vec3};
use fastrand::Rng;

use super::figures::{containment, on_the_ground};
use super::parts::{
    BodySettings, STEEL, STONE, WOOD, add_capsule, add_cuboid, add_lathed, add_prism, add_rock,
    add_sphere,
};
use super::{
    Benchmark, add_cube, add_ground, add_static_box, jitter, lattice, pick, random_direction,
    random_rotation, sleepless,
};

/// 2,000 props of eight shapes and four densities fall into one heap.
pub fn junk_heap(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(300);
    add_ground(&mut scene);
    let shapes = [
        add_cube(&mut scene, 0.3),
        add_cube(&mut scene, 0.9),
        add_cuboid(&mut scene, [1.1, 0.1, 0.3]),
        add_prism(&mut scene, 0.3, 0.8, 12),
        add_sphere(&mut scene, 0.25),
        add_capsule(&mut scene, 0.1, 0.5),
        add_rock(&mut scene, rng, 0.5, 20),
        add_rock(&mut scene, rng, 0.5, 20),
    ];
    for cell in lattice([10, 20, 10]) {
        let body = Body::new(pick(rng, &shapes), 1.4 * cell + Vec3::new(-6.3, 1.0, -6.3));
        let density = pick(rng, &[200.0, WOOD, STONE, STEEL]);
        scene.add_body(body.turned(random_rotation(rng)).made_of(density));
    }
    Benchmark::new(scene, on_the_ground)
}

/// 3,000 spinning shards burst outwards in a closed room, at 20 to 60 m/s.
pub fn shrapnel(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(200);
    let half_room = 19.5;
    for outward in Vec3::AXES.into_iter().flat_map(|axis| [-axis, axis]) {
        let size = Vec3::splat(42.0) - 41.0 * outward.abs();
        add_static_box(&mut scene, size, outward * (half_room + 0.5));
    }
    let mut shapes = vec![add_cuboid(&mut scene, [0.2, 0.05, 0.1])];
    shapes.extend([(); 4].map(|()| add_rock(&mut scene, rng, 0.12, 8)));
    for cell in lattice([15, 15, 14]).filter(|cell| cell.z < 13.0 || cell.y < 5.0) {
        let position = 0.4 * (cell - 7.0);
        let velocity = position.normalize_or_zero() * (40.0 + jitter(rng, 20.0));
        let mut shard = Body::new(pick(rng, &shapes), position).moving(velocity);
        shard.angular_velocity = 10.0 * random_direction(rng);
        shard.restitution = 0.3;
        scene.add_body(shard);
    }
    let room = [-half_room, half_room].map(Vec3::splat);
    Benchmark::new(scene, move |scene, states| containment(scene, states, room))
}

/// Ten props at their real sizes: nine stand on a table, and a ball is thrown among them.
pub fn tabletop(rng: &mut Rng) -> Benchmark {
    /// In m.
    const TABLE_HEIGHT: f32 = 0.75;

    let mut scene = Scene::new(240);
    add_ground(&mut scene);
    let size = Vec3::new(1.6, 0.05, 0.9);
    add_static_box(&mut scene, size, Vec3::Y * (TABLE_HEIGHT - size.y / 2.0));
    let book = add_cuboid(&mut scene, [0.16, 0.04, 0.24]);
    let plate = add_lathed(&mut scene, &[[0.08, -0.01], [0.12, 0.01]], 12);
    let bottle = [[0.04, -0.14], [0.04, 0.04], [0.015, 0.14]];
    let bottle = add_lathed(&mut scene, &bottle, 10);
    let can = add_prism(&mut scene, 0.035, 0.12, 12);
    let apple = add_sphere(&mut scene, 0.04);
    for (shape, x, y, z) in [
        (bottle, -0.2, 0.14, 0.03),
        (bottle, -0.05, 0.14, -0.05),
        (can, 0.1, 0.06, 0.04),
        (can, 0.1, 0.18, 0.04),
        (book, 0.4, 0.02, -0.1),
        (book, 0.41, 0.06, -0.09),
        (plate, 0.4, 0.01, 0.22),
        (plate, 0.4, 0.03, 0.22),
        (apple, 0.4, 0.08, 0.22),
    ] {
        let body = Body::new(shape, Vec3::new(x, TABLE_HEIGHT + y, z));
        scene.add_body(body.turned(Quat::from_rotation_y(jitter(rng, 0.3))));
    }
    let start = Vec3::new(-1.2, TABLE_HEIGHT + 0.3, jitter(rng, 0.02));
    let mut ball = Body::new(add_sphere(&mut scene, 0.12), start);
    (ball.velocity, ball.restitution) = (Vec3::new(5.0, 0.2, 0.0), 0.4);
    scene.add_body(ball);
    Benchmark::new(scene, on_the_ground)
}

/// 150 props are thrown over a level of 2,500 static boulders, pillars, slabs and walls.
pub fn ruins(rng: &mut Rng) -> Benchmark {
    let mut scene = Scene::new(480);
    add_ground(&mut scene);
    let mut pieces = vec![
        add_prism(&mut scene, 0.4, 5.0, 8),
        add_cuboid(&mut scene, [2.4, 0.6, 2.4]),
        add_cuboid(&mut scene, [2.8, 3.0, 0.4]),
    ];
    pieces.extend([0.6, 1.0, 1.4].map(|radius| add_rock(&mut scene, rng, radius, 28)));
    for cell in lattice([50, 1, 50]) {
        let nudge = Vec3::new(jitter(rng, 0.6), 0.0, jitter(rng, 0.6));
        let position = 2.0 * cell - Vec3::new(49.0, 0.0, 49.0) + nudge;
        let lean = Quat::from_rotation_y(TAU * rng.f32()) * Quat::from_rotation_x(jitter(rng, 0.3));
        let piece = Body::new(pick(rng, &pieces), position).turned(lean);
        scene.add_body(piece.with_kind(BodyKind::Static));
    }
    let props = [
        add_cube(&mut scene, 0.6),
        add_cuboid(&mut scene, [1.6, 0.08, 0.25]),
        add_capsule(&mut scene, 0.2, 0.8),
        add_sphere(&mut scene, 0.3),
        add_lathed(&mut scene, &[[0.15, -0.3], [0.3, 0.1], [0.12, 0.3]], 8),
    ];
    for cell in lattice([10, 3, 5]) {
        let position = 3.0 * cell + Vec3::new(-13.5, 4.0, -6.0);
        let prop = Body::new(pick(rng, &props), position).turned(random_rotation(rng));
        scene.add_body(prop.moving(6.0 * random_direction(rng)).made_of(WOOD));
    }
    Benchmark::new(scene, on_the_ground)
}
