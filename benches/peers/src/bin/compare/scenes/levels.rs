//! Loose things that slide, roll and settle on triangle meshes.

use std::f32::consts::FRAC_PI_2;

use cairn_peers::figure::{Parts, add_figure};
use cairn_scene::{Body, Quat, Scene, Shape, Vec3};
use fastrand::Rng;

use super::figures::{jointed_over, over};
use super::parts::{
    BodySettings, Relief, STEEL, WOOD, above, add_lathed, add_prism, add_rock, add_sheet,
    add_sphere, add_static, add_terrain, ring,
};
use super::{
    Benchmark, add_cube, add_static_box, jitter, lattice, pick, random_direction, random_rotation,
    sleepless,
};

/// 120 props and four ragdolls drop into a walled level of 7,200 triangles, and may sleep.
pub fn small_game(rng: &mut Rng) -> Benchmark {
    let ground: Relief = |at| 0.3 * (0.4 * at.x).sin() * (0.3 * at.z).cos();
    let mut scene = Scene::new(600);
    add_terrain(&mut scene, 60, 1.0, ground);
    for outward in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let size = Vec3::splat(60.0) - 58.0 * outward.abs();
        add_static_box(&mut scene, size, 21.0 * outward + 20.0 * Vec3::Y);
    }
    let shapes = [
        add_cube(&mut scene, 0.8),
        add_cube(&mut scene, 0.3),
        add_prism(&mut scene, 0.3, 0.8, 12),
        add_sphere(&mut scene, 0.3),
    ];
    for cell in lattice([6, 4, 5]) {
        let position = 1.5 * cell + Vec3::new(jitter(rng, 0.1), 1.2, 0.0);
        let prop = Body::new(pick(rng, &shapes), position).turned(random_rotation(rng));
        scene.add_body(prop.made_of(pick(rng, &[100.0, WOOD, STEEL])));
    }
    let parts = Parts::add(&mut scene);
    for cell in lattice([4, 1, 1]) {
        let tilt = Quat::from_axis_angle(random_direction(rng), 0.8);
        let feet = 2.0 * cell + Vec3::new(1.0, 8.0, 3.0);
        add_figure(&mut scene, parts, feet, tilt);
    }
    Benchmark::new(scene, jointed_over(ground))
}

/// 1,000 rocks of 20 points tumble down a rough hillside of 80,000 triangles.
pub fn rockslide(rng: &mut Rng) -> Benchmark {
    let ground: Relief = |at| 0.25 * (0.9 * at.x).sin() * (0.8 * at.z).cos() - 0.7 * at.x;
    let mut scene = sleepless(300);
    add_terrain(&mut scene, 200, 0.5, ground);
    let rocks = [(); 12].map(|()| add_rock(&mut scene, rng, 0.6, 20));
    for cell in lattice([25, 1, 40]) {
        let position = above(ground, 1.5 * cell - Vec3::new(45.0, 0.0, 30.0), 1.5);
        let rock = Body::new(pick(rng, &rocks), position).turned(random_rotation(rng));
        scene.add_body(rock.moving(2.0 * Vec3::X));
    }
    Benchmark::new(scene, over(ground))
}

/// 200 crates and barrels land on 180,000 triangles of 10 cm, so that each covers dozens.
pub fn fine_floor(rng: &mut Rng) -> Benchmark {
    let ground: Relief = |at| {
        let ripple = 0.02 * (3.0 * at.x).sin() * (2.5 * at.z).cos();
        ripple + 0.004 * at.with_y(0.0).length_squared()
    };
    let mut scene = sleepless(300);
    add_terrain(&mut scene, 300, 0.1, ground);
    let shapes = [
        add_cube(&mut scene, 0.8),
        add_prism(&mut scene, 0.3, 0.8, 16),
    ];
    for cell in lattice([15, 1, 14]).filter(|cell| cell.z < 13.0 || cell.x < 5.0) {
        let position = above(ground, 1.4 * cell - Vec3::new(10.0, 0.0, 9.0), 1.0);
        let prop = Body::new(pick(rng, &shapes), position).turned(random_rotation(rng));
        scene.add_body(prop.moving(Vec3::new(jitter(rng, 1.0), 0.0, jitter(rng, 1.0))));
    }
    Benchmark::new(scene, over(ground))
}

/// 60 bellied barrels roll off a ramp and down a mesh of 40 stairs, between two walls.
pub fn barrel_stairs(rng: &mut Rng) -> Benchmark {
    const STAIRS: u16 = 40;
    // In m. The top stair ends at the origin.
    const RISE: f32 = 0.18;
    const TREAD: f32 = 0.3;
    const HALF_LENGTH: f32 = 60.0;
    const RAMP_SLOPE: f32 = 0.15;

    let ground: Relief = |at| match at.x < 0.0 {
        true => -RAMP_SLOPE * at.x,
        false => -RISE * (at.x / TREAD).ceil().min(STAIRS.into()),
    };
    let mut scene = sleepless(360);
    let last = 2 * STAIRS + 1;
    add_sheet(&mut scene, [last, 4], |at| {
        // Odd lines of vertices are the stairs' noses, and even ones the corners under them.
        let (treads, rises) = (((at.x - 1.0) / 2.0).floor(), (at.x / 2.0).floor());
        let x = match at.x as u16 {
            0 => -HALF_LENGTH,
            line if line == last => HALF_LENGTH,
            _ => TREAD * treads,
        };
        let y = -RISE * rises - RAMP_SLOPE * x.min(0.0);
        Vec3::new(x, y, 2.0 * at.z - 4.0)
    });
    for side in [Vec3::NEG_Z, Vec3::Z] {
        add_static_box(
            &mut scene,
            Vec3::new(2.0 * HALF_LENGTH, 20.0, 1.0),
            4.4 * side,
        );
    }
    let staves = [[0.26, -0.45], [0.32, 0.0], [0.26, 0.45]];
    let barrel = add_lathed(&mut scene, &staves, 14);
    for cell in lattice([10, 1, 6]) {
        let place = Vec3::new(-0.5 - 0.8 * cell.x, 0.0, 1.2 * cell.z - 3.0);
        let position = above(ground, place, 0.34);
        let lying = Quat::from_rotation_y(jitter(rng, 0.1)) * Quat::from_rotation_x(FRAC_PI_2);
        let mut body = Body::new(barrel, position).turned(lying).made_of(400.0);
        body.velocity = Vec3::X * (5.0 + jitter(rng, 0.5));
        body.angular_velocity = Vec3::NEG_Z * body.velocity.x / 0.32;
        scene.add_body(body);
    }
    Benchmark::new(scene, over(ground))
}

/// 400 large coins pour into a round bowl of 1,488 triangles, and may sleep.
pub fn coin_bowl(rng: &mut Rng) -> Benchmark {
    const RINGS: u16 = 16;
    const SPOKES: u16 = 48;
    /// In m.
    const RADIUS: f32 = 2.0;

    let ground: Relief = |at| 0.35 * at.with_y(0.0).length_squared();
    let mut scene = Scene::new(180);
    let radii = (1..=RINGS).map(|index| RADIUS * f32::from(index) / f32::from(RINGS));
    let around = radii.flat_map(|radius| ring([radius, ground(Vec3::X * radius)], SPOKES));
    let vertices = [Vec3::ZERO].into_iter().chain(around).collect();
    let index = |ring: u16, spoke: u16| u32::from(1 + ring * SPOKES + spoke % SPOKES);
    let mut triangles = Vec::new();
    for spoke in 0..SPOKES {
        triangles.push([0, index(0, spoke + 1), index(0, spoke)]);
        for ring in 1..RINGS {
            let [inner, outer] =
                [ring - 1, ring].map(|at| [index(at, spoke), index(at, spoke + 1)]);
            triangles.push([inner[0], inner[1], outer[0]]);
            triangles.push([inner[1], outer[1], outer[0]]);
        }
    }
    let bowl = scene.add_shape(Shape::Mesh {
        vertices,
        triangles,
    });
    add_static(&mut scene, bowl, Vec3::ZERO);
    let coin = add_prism(&mut scene, 0.12, 0.03, 16);
    for cell in lattice([5, 16, 5]) {
        let position = 0.26 * cell + Vec3::new(0.1, 0.8, -0.52);
        let coin = Body::new(coin, position).turned(random_rotation(rng));
        scene.add_body(coin.made_of(STEEL));
    }
    Benchmark::new(scene, over(ground))
}

/// 24 ragdolls are thrown down a steep, lumpy slope of 12,800 triangles.
pub fn ragdoll_slope(rng: &mut Rng) -> Benchmark {
    let ground: Relief = |at| 0.3 * (0.8 * at.x).sin() * (0.7 * at.z).sin() - 0.8 * at.x;
    let mut scene = sleepless(300);
    add_terrain(&mut scene, 80, 1.0, ground);
    let parts = Parts::add(&mut scene);
    for cell in lattice([4, 1, 6]) {
        let feet = above(ground, 2.5 * cell - Vec3::new(36.0, 0.0, 6.0), 1.0);
        let tilt = Quat::from_axis_angle(random_direction(rng), 0.5);
        let first = scene.bodies.len();
        add_figure(&mut scene, parts, feet, tilt);
        for limb in &mut scene.bodies[first..] {
            limb.velocity = 3.0 * Vec3::X;
        }
    }
    Benchmark::new(scene, jointed_over(ground))
}
