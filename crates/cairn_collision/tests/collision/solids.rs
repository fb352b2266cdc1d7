//! Random convex solids, and their extents worked out from their definitions.

use cairn_collision::contact::Form;
use cairn_collision::{Placed, Pose};
use cairn_math::glam::{DVec3, Quat, Vec3};

use super::*;

pub fn random_point(rng: &mut Rng) -> Vec3 {
    random_vector(rng).into()
}

pub fn random_pose(rng: &mut Rng, spread: f32) -> Pose {
    Pose::new(random_point(rng) * spread, random_rotation(rng).into())
}

pub fn corners(size: Vec3) -> Vec<Vec3> {
    let sign = |bit: u32| if bit == 0 { -0.5 } else { 0.5 };
    let corner = |k: u32| Vec3::new(sign(k & 1), sign(k & 2), sign(k & 4)) * size;
    (0..8).map(corner).collect()
}

/// One in eight has a border.
pub fn random_solid(rng: &mut Rng) -> Shape {
    let core = random_core(rng);
    let border = 0.3 * core.thickness();
    core.rounded(border * f32::from(border.to_bits().is_multiple_of(8)))
        .unwrap()
}

pub fn random_core(rng: &mut Rng) -> Shape {
    let (radius, height) = (0.2 + 0.5 * rng.f32(), 0.3 + rng.f32());
    match rng.u8(0..7) {
        0 => Shape::cylinder(radius, height),
        1 => Shape::cone(radius, height),
        2 | 3 => {
            let (count, shift) = (rng.usize(6..40), random_point(rng) * 0.2);
            let points = (0..count).map(|_| random_point(rng).normalize() * radius + shift);
            Shape::hull(&points.collect::<Vec<_>>()).unwrap()
        }
        _ => random_shape(rng),
    }
}

/// Whether no kernel in lanes takes it.
pub fn is_curved(shape: &Shape) -> bool {
    Form::of(shape) == Form::Convex
}

/// How far a convex solid reaches along a unit vector.
pub fn level(placed: &Placed, direction: DVec3) -> f64 {
    let way = placed.pose.local_direction(direction).as_vec3();
    let (across, along) = (way.with_y(0.0).length(), way.y);
    let own = match *placed.shape {
        Shape::Sphere { radius } => radius,
        Shape::Capsule { radius, length } => radius + 0.5 * length * along.abs(),
        Shape::Cuboid { size } => 0.5 * size.dot(way.abs()),
        Shape::Cylinder { radius, height } => radius * across + 0.5 * height * along.abs(),
        Shape::Cone { radius, height } => {
            (radius * across - 0.5 * height * along).max(0.5 * height * along)
        }
        Shape::Hull(ref hull) => {
            (hull.vertices().iter().map(|at| at.dot(way))).fold(f32::MIN, f32::max)
        }
        Shape::Rounded(ref rounded) => {
            let core = Placed {
                shape: rounded.core(),
                ..*placed
            };
            return level(&core, direction) + f64::from(rounded.radius());
        }
        _ => unreachable!(),
    };
    f64::from(own) + placed.pose.origin.dot(direction)
}

pub fn at(shape: &Shape, position: impl Into<Vec3>) -> Placed<'_> {
    let pose = Pose::new(position.into(), Quat::IDENTITY);
    Placed { shape, pose }
}
