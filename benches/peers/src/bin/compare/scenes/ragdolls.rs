//! Small jointed figures on a mesh.

use cairn_scene::{Body, Joint, JointKind, Quat, Scene, Vec3};
use fastrand::Rng;

use super::figures::jointed_over;
use super::parts::{Relief, add_capsule, add_cuboid, add_sphere, add_terrain};
use super::{Benchmark, jitter, lattice, random_direction, sleepless};

/// The indices of a figure's shapes.
#[derive(Clone, Copy)]
pub struct Parts {
    trunk: usize,
    head: usize,
    limb: usize,
}

impl Parts {
    pub fn add(scene: &mut Scene) -> Self {
        Self {
            trunk: add_cuboid(scene, [0.4, 0.3, 0.22]),
            head: add_sphere(scene, 0.12),
            limb: add_capsule(scene, 0.07, 0.26),
        }
    }
}

/// 400 ragdolls of 11 bodies fall in heaps of four onto a mesh of 20,000 triangles.
pub fn ragdolls(rng: &mut Rng) -> Benchmark {
    let ground: Relief = |at| 0.5 * (0.5 * at.x).sin() * (0.4 * at.z).cos();
    let mut scene = sleepless(300);
    add_terrain(&mut scene, 100, 0.7, ground);
    let parts = Parts::add(&mut scene);
    for site in lattice([10, 1, 10]) {
        for level in lattice([1, 4, 1]) {
            let feet = 5.0 * site + 2.2 * level + Vec3::new(-22.0, 1.5, -22.0);
            let tilt = Quat::from_axis_angle(random_direction(rng), 0.55 + jitter(rng, 0.35));
            add_figure(&mut scene, parts, feet, tilt);
        }
    }
    Benchmark::new(scene, jointed_over(ground))
}

/// 11 bodies and 10 joints.
pub fn add_figure(scene: &mut Scene, parts: Parts, feet: Vec3, tilt: Quat) {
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
