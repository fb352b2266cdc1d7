//! Small jointed figures on a mesh.

use cairn_scene::{Body, BodyKind, Joint, JointKind, Quat, Scene, Shape, Vec3};
use fastrand::Rng;

use super::figures::{Figure, dynamic, joint_gap};
use super::{Benchmark, jitter, lattice, random_rotation, sleepless};

/// Squares along each edge of the terrain.
const CELLS: u16 = 100;

/// A square's edge, in m.
const CELL: f32 = 0.7;

/// The indices of a figure's shapes.
#[derive(Clone, Copy)]
struct Parts {
    trunk: usize,
    head: usize,
    limb: usize,
}

/// 400 ragdolls of 11 bodies fall in heaps of four onto a mesh of 20,000 triangles.
pub fn ragdolls(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(300);
    let terrain = scene.add_shape(terrain());
    scene.add_body(Body::new(terrain, Vec3::ZERO).with_kind(BodyKind::Static));
    let (size, radius, length) = (Vec3::new(0.4, 0.3, 0.22), 0.07, 0.26);
    let parts = Parts {
        trunk: scene.add_shape(Shape::Cuboid { size }),
        head: scene.add_shape(Shape::Sphere { radius: 0.12 }),
        limb: scene.add_shape(Shape::Capsule { radius, length }),
    };
    for site in lattice([10, 1, 10]) {
        for level in lattice([1, 4, 1]) {
            let feet = 5.0 * site + 2.2 * level + Vec3::new(-22.0, 1.5, -22.0);
            let tilt =
                Quat::from_axis_angle(random_rotation(rng) * Vec3::X, 0.55 + jitter(rng, 0.35));
            add_figure(&mut scene, parts, feet, tilt);
        }
    }
    Benchmark::new(scene, |scene, states| {
        let places = dynamic(scene, states).map(|(_, state)| state.position);
        let fallen = places.filter(|&place| place.y < height(place) - 0.05);
        vec![
            Figure::count("fallen bodies", fallen),
            joint_gap(scene, states),
        ]
    })
}

fn height(place: Vec3) -> f32 {
    0.5 * (0.5 * place.x).sin() * (0.4 * place.z).cos()
}

fn terrain() -> Shape {
    let vertex = |cell: Vec3| {
        let place = CELL * (cell - f32::from(CELLS / 2));
        place.with_y(height(place))
    };
    let row = u32::from(CELLS) + 1;
    let halves = |cell: Vec3| {
        let near = cell.x as u32 * row + cell.z as u32;
        [
            [near, near + 1, near + row],
            [near + 1, near + row + 1, near + row],
        ]
    };
    Shape::Mesh {
        vertices: lattice([CELLS + 1, 1, CELLS + 1]).map(vertex).collect(),
        triangles: lattice([CELLS, 1, CELLS]).flat_map(halves).collect(),
    }
}

fn add_figure(scene: &mut Scene, parts: Parts, feet: Vec3, tilt: Quat) {
    let place = |x, y| feet + tilt * Vec3::new(x, y, 0.0);
    let hinge = |low, high| JointKind::hinge(tilt * Vec3::X, Some([low, high]));
    let mut add = |shape, center, joint: Option<(usize, JointKind, Vec3)>| {
        let mut body = Body::new(shape, center);
        body.rotation = tilt;
        let index = scene.add_body(body);
        let join = |(parent, kind, anchor)| Joint::new(kind, [parent, index], anchor);
        scene.joints.extend(joint.map(join));
        index
    };
    let hips = add(parts.trunk, place(0.0, 1.05), None);
    let waist = (hips, hinge(-0.5, 0.5), place(0.0, 1.22));
    let chest = add(parts.trunk, place(0.0, 1.4), Some(waist));
    let neck = (chest, hinge(-0.6, 0.6), place(0.0, 1.6));
    add(parts.head, place(0.0, 1.75), Some(neck));
    for side in [-1.0, 1.0] {
        for (root, x, top) in [(hips, 0.11 * side, 0.88), (chest, 0.3 * side, 1.55)] {
            let socket = (root, JointKind::Ball, place(x, top));
            let upper = add(parts.limb, place(x, top - 0.21), Some(socket));
            let bend = (upper, hinge(0.0, 2.2), place(x, top - 0.42));
            add(parts.limb, place(x, top - 0.63), Some(bend));
        }
    }
}
