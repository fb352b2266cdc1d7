//! Tumbling bodies, whose contacts keep starting and ending.

use cairn_scene::{Body, BodyKind, Shape, Vec3};
use fastrand::Rng;

use super::figures::{Figure, containment, dynamic};
use super::{
    Benchmark, add_cube, add_ground, add_static_box, jitter, lattice, random_direction,
    random_rotation, sleepless,
};

const STEPS: u32 = 300;

/// In m.
const CUBE_EDGE: f32 = 0.8;

const CUBE: Shape = Shape::Cuboid {
    size: Vec3::splat(CUBE_EDGE),
};

/// A game-sized load: 1,000 cubes fall into a bin.
pub fn thousand_boxes(rng: &mut Rng) -> Benchmark {
    pour(rng, &[CUBE], 10, 10)
}

/// 8,000 cubes, spheres and capsules fall into a bin.
pub fn mixed_pile(rng: &mut Rng) -> Benchmark {
    let capsule = Shape::Capsule {
        radius: 0.3,
        length: 0.7,
    };
    pour(rng, &[CUBE, Shape::Sphere { radius: 0.5 }, capsule], 20, 20)
}

/// 2,700 rocks of 24 points each fall into a bin.
pub fn hull_pile(rng: &mut Rng) -> Benchmark {
    let rock = |()| Shape::Hull {
        points: [(); 24].map(|()| random_direction(rng) * 0.65).into(),
    };
    let rocks = [(); 16].map(rock);
    pour(rng, &rocks, 15, 12)
}

/// 2,744 cubes in a closed room, stirred by a kinematic paddle, so that nothing ever rests.
pub fn mixer(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(STEPS);
    let half_room = 9.0;
    for outward in Vec3::AXES.into_iter().flat_map(|axis| [-axis, axis]) {
        let size = Vec3::splat(22.0) - 20.0 * outward.abs();
        add_static_box(&mut scene, size, outward * (half_room + 1.0));
    }

    let size = Vec3::new(15.0, 1.0, 2.0 * half_room);
    let blade = scene.add_shape(Shape::Cuboid { size });
    let mut paddle = Body::new(blade, Vec3::ZERO).with_kind(BodyKind::Kinematic);
    paddle.angular_velocity = Vec3::Z * 0.8;
    scene.add_body(paddle);

    let cube = add_cube(&mut scene, CUBE_EDGE);
    for cell in lattice([14; 3]) {
        let mut position = (cell - 6.5) * Vec3::new(1.2, 1.0, 1.2);
        position.x += jitter(rng, 0.1);
        // Half start above the paddle and half below.
        position.y += position.y.signum();
        scene.add_body(Body::new(cube, position));
    }
    let room = [-half_room, half_room].map(Vec3::splat);
    Benchmark::new(scene, move |scene, states| containment(scene, states, room))
}

/// Drops `layers` of `side`² bodies, each one of `shapes` at a random attitude, into a bin.
fn pour(rng: &mut Rng, shapes: &[Shape], side: u16, layers: u16) -> Benchmark {
    /// In m: more than any of the shapes is across, so that none starts in contact.
    const SPACING: f32 = 1.5;
    const WALL_HEIGHT: f32 = 80.0;

    let mut scene = sleepless(STEPS);
    scene.shapes.extend_from_slice(shapes);
    add_ground(&mut scene);
    let half_bin = f32::from(side) * SPACING / 2.0 + 1.0;
    for outward in [Vec3::NEG_X, Vec3::NEG_Z, Vec3::X, Vec3::Z] {
        let along = Vec3::Y.cross(outward).abs();
        let size = outward.abs() + along * 2.0 * (half_bin + 1.0) + Vec3::Y * WALL_HEIGHT;
        let center = outward * (half_bin + 0.5) + Vec3::Y * WALL_HEIGHT / 2.0;
        add_static_box(&mut scene, size, center);
    }

    let half_lattice = f32::from(side - 1) * SPACING / 2.0;
    let first = Vec3::new(-half_lattice, 1.0, -half_lattice);
    for cell in lattice([side, layers, side]) {
        let nudge = Vec3::new(jitter(rng, 0.04), 0.0, jitter(rng, 0.04));
        let shape = rng.u32(..shapes.len() as u32) as usize;
        let mut body = Body::new(shape, first + SPACING * cell + nudge);
        body.rotation = random_rotation(rng);
        scene.add_body(body);
    }

    let low = Vec3::new(-half_bin, 0.0, -half_bin);
    let bin = [low, Vec3::Y * WALL_HEIGHT - low];
    Benchmark::new(scene, move |scene, states| {
        // Bodies that sink into each other make a lower heap.
        let heights = dynamic(scene, states).map(|(_, state)| state.position.y);
        let value = 1000.0 * heights.clone().sum::<f32>() / heights.count() as f32;
        let name = "mean height, mm";
        [
            containment(scene, states, bin),
            vec![Figure { name, value }],
        ]
        .concat()
    })
}
