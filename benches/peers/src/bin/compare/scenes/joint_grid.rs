//! Joints and nothing else.

use cairn_scene::{Body, BodyKind, Joint, JointKind, Shape, Vec3};
use fastrand::Rng;

use super::figures::joint_gap;
use super::{Benchmark, jitter, lattice, sleepless};

/// Spheres along each edge of the net.
const SIDE: u16 = 100;

/// A swinging net of 10,000 spheres and 19,701 ball joints, hung by its top row.
pub fn joint_grid(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(100);
    let sphere = scene.add_shape(Shape::Sphere { radius: 0.4 });
    let hem_speed = 0.75 + jitter(rng, 0.25);
    for column in 0..SIDE {
        for down in lattice([1, SIDE, 1]) {
            let mut body = Body::new(sphere, Vec3::X * f32::from(column) - down);
            // Not in its own mask, so the net has no contacts.
            (body.layers, body.mask) = (2, 1);
            if down == Vec3::ZERO {
                scene.add_body(body.with_kind(BodyKind::Static));
                continue;
            }
            body.velocity = Vec3::Z * hem_speed * down.y / f32::from(SIDE);
            let index = scene.add_body(body);
            let (above, left) = (index - 1, index.checked_sub(SIDE.into()));
            for neighbour in [above].into_iter().chain(left) {
                let bodies = [neighbour, index];
                let [start, end] = bodies.map(|body| scene.bodies[body].position);
                let joint = Joint::new(JointKind::Ball, bodies, start.midpoint(end));
                scene.joints.push(joint);
            }
        }
    }
    Benchmark::new(scene, |scene, states| vec![joint_gap(scene, states)])
}
