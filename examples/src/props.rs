//! Things to drop into a scene.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use fastrand::Rng;

use crate::{PALETTE, Paint};

/// A lawn with its top at y = 0.
pub fn ground() -> impl Bundle {
    (
        RigidBody::Static,
        Collider::half_space(Vec3::Y),
        Paint(0x8fb562),
    )
}

/// A lumpy hull of about this radius.
pub fn rock(rng: &mut Rng, radius: f32) -> Collider {
    let mut point = |()| {
        (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize_or_zero()
            * vec3(1.2, 0.8, 1.0)
            * radius
    };
    Collider::convex_hull(&[(); 20].map(&mut point)).unwrap_or(Collider::sphere(radius))
}

/// A wooden body about `size` m across. Each of the seven kinds has its shape and colour.
pub fn prop(rng: &mut Rng, kind: usize, size: f32, position: Vec3) -> impl Bundle + use<> {
    let (kind, radius) = (kind % PALETTE.len(), 0.5 * size);
    let shape = match kind {
        0 => Collider::cuboid(0.85 * size, 0.85 * size, 0.85 * size),
        1 => Collider::cone(radius, 1.3 * size),
        2 => Collider::sphere(radius),
        3 => Collider::capsule(0.6 * radius, size),
        4 => Collider::cylinder(0.9 * radius, 1.2 * size),
        5 => rock(rng, 1.2 * radius),
        _ => Torus::new(0.5 * radius, 1.3 * radius)
            .try_into()
            .unwrap_or_default(),
    };
    let turn = Quat::from_scaled_axis(4.0 * (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5));
    let place = Transform::from_translation(position).with_rotation(turn);
    (
        RigidBody::Dynamic,
        shape,
        PhysicsMaterial::WOOD,
        place,
        Paint(PALETTE[kind]),
    )
}

/// A can, a stick, a board or a carton, lying at this place.
pub fn litter(rng: &mut Rng, position: Vec3) -> impl Bundle + use<> {
    let kind = rng.usize(0..4);
    let (shape, mass) = match kind {
        0 => (Collider::cylinder(0.07, 0.24), 0.4),
        1 => (Collider::cuboid(0.05, 1.1, 0.05), 0.8),
        2 => (Collider::cuboid(0.04, 0.8, 0.3), 3.0),
        _ => (Collider::cuboid(0.3, 0.4, 0.3), 1.0),
    };
    let turn = Quat::from_rotation_y(6.0 * rng.f32()) * Quat::from_rotation_arc(Vec3::Y, Vec3::X);
    let place = Transform::from_translation(position + Vec3::Y * 0.2).with_rotation(turn);
    (
        RigidBody::Dynamic,
        shape,
        Mass(mass),
        RollingResistance::new(0.03),
        place,
        Paint(PALETTE[kind]),
    )
}
