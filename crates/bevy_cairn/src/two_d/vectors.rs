//! The plane's vectors among those of three dimensions.

use bevy::prelude::*;
use cairn_solver::turn_about_z;

use crate::space::Space;

pub(super) fn in_plane(vector: Vec2) -> Vec3 {
    vector.extend(0.0)
}

pub(super) fn about_z(amount: f32) -> Vec3 {
    Vec3::new(0.0, 0.0, amount)
}

/// An angle that is not finite gives a rotation that is not, so that it is refused.
pub(super) fn rotation_by(angle: f32) -> Quat {
    match angle.is_finite() {
        true => turn_about_z(angle),
        false => Quat::from_xyzw(0.0, 0.0, angle, angle),
    }
}

pub(super) fn direction_in_plane(direction: Dir2) -> Dir3 {
    Dir3::new(in_plane(*direction)).unwrap_or(Dir3::Y)
}

pub(super) fn ray_in_plane(ray: Ray2d) -> Ray3d {
    Ray3d::new(in_plane(ray.origin), direction_in_plane(ray.direction))
}

/// A point, a velocity or a force, for the engine.
pub(super) fn lift(vector: Vec2, space: Space) -> Vec3 {
    in_plane(space.metres(vector))
}

/// The same, for the game.
pub(super) fn lower(vector: Vec3, space: Space) -> Vec2 {
    space.units(vector.truncate())
}
