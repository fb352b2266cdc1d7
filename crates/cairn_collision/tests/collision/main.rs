//! Seeded property tests of `cairn_collision` against brute force.

mod bvh;
mod contact;
mod cooking;
mod general;
mod mass;
mod path;
mod polytopes;
mod solids;
mod terrain;

use cairn_collision::Shape;
use cairn_collision::contact::Primitive;
use cairn_math::{Quaternion, Vector};
use fastrand::Rng;

fn random_vector(rng: &mut Rng) -> Vector {
    Vector::new(rng.f32() - 0.5, rng.f32() - 0.5, rng.f32() - 0.5) * 2.0
}

fn random_rotation(rng: &mut Rng) -> Quaternion {
    Quaternion::from_rotation_vector(random_vector(rng) * 4.0)
}

fn random_shape(rng: &mut Rng) -> Shape {
    let form = rng.u8(0..4);
    let mut length = || 0.2 + 1.5 * rng.f32();
    match form {
        0 => Shape::sphere(0.5 * length()),
        1 => Shape::capsule(0.3 * length(), length()),
        _ => Shape::cuboid(length(), length(), length()),
    }
}

/// The distance from a shape's surface; negative inside.
fn signed_distance(shape: Primitive, point: Vector) -> f32 {
    let excess = point.abs() - shape.half_size;
    let inside = excess.x.max(excess.y).max(excess.z).min(0.0);
    excess.greater(Vector::ZERO).length() + inside - shape.radius
}
