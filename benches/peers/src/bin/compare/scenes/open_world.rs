//! A large level in which little moves: what does the rest cost?

use cairn_scene::{Body, BodyKind, BodyState, Scene, Shape, Vec3};
use fastrand::Rng;

use super::figures::{Figure, drift, dynamic};
use super::{Benchmark, add_cube, jitter, lattice};

/// In m. The slowest sphere, unhindered, rolls twice as far.
const LEAST_TRAVEL: f32 = 10.0;

/// In m. The centre of a cube or a sphere on the floor is at 0.5.
const LEAST_HEIGHT: f32 = 0.4;

/// 90,000 static tiles, 9,000 cubes that fall asleep and 200 rolling spheres.
pub fn open_world(rng: &mut Rng) -> Benchmark {
    let mut scene = Scene::new(600);
    let size = Vec3::new(4.0, 1.0, 4.0);
    let tile = scene.add_shape(Shape::Cuboid { size });
    for cell in lattice([300, 1, 300]) {
        let position = Vec3::new(-600.0, -0.5, -600.0) + size * cell;
        scene.add_body(Body::new(tile, position).with_kind(BodyKind::Static));
    }

    let cube = add_cube(&mut scene, 1.0);
    for cell in lattice([60, 1, 50]) {
        let lowest = Vec3::new(-240.0, 0.5, -200.0) + 8.0 * cell;
        for up in lattice([1, 3, 1]) {
            scene.add_body(Body::new(cube, lowest + up));
        }
    }

    let radius = 0.5;
    let sphere = scene.add_shape(Shape::Sphere { radius });
    for lane in lattice([1, 1, 200]) {
        let mut body = Body::new(sphere, Vec3::new(-100.0, radius, 220.0) + 1.5 * lane);
        let speed = 3.0 + jitter(rng, 1.0);
        body.velocity = Vec3::X * speed;
        body.angular_velocity = Vec3::NEG_Z * speed / radius;
        scene.add_body(body);
    }

    Benchmark::new(scene, move |scene, states| {
        let of_shape = |shape| dynamic(scene, states).filter(move |(body, _)| body.shape == shape);
        let stalled =
            |(body, state): &(&Body, &BodyState)| state.position.x - body.position.x < LEAST_TRAVEL;
        let fallen = dynamic(scene, states).filter(|(_, state)| state.position.y < LEAST_HEIGHT);
        vec![
            drift(of_shape(cube)),
            Figure::count("stalled spheres", of_shape(sphere).filter(stalled)),
            Figure::count("fallen bodies", fallen),
        ]
    })
}
