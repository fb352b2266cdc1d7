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
