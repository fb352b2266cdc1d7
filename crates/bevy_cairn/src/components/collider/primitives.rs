//! Colliders from `bevy_math`'s shapes. Those that may be flat convert with `try_from`.

use std::f32::consts::TAU;

use bevy::prelude::*;
use cairn_solver::{ShapeError, sin_cos};

use super::Collider;

/// The corners around a frustum, and the capsules around a torus.
const FRUSTUM_SIDES: usize = 32;
const TORUS_LINKS: usize = 24;

fn around(count: usize, radius: f32, y: f32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |k| {
        let (sine, cosine) = sin_cos(TAU * k as f32 / count as f32);
        Vec3::new(radius * cosine, y, radius * sine)
    })
}

impl From<Sphere> for Collider {
    fn from(sphere: Sphere) -> Self {
        Self::sphere(sphere.radius)
    }
}

impl From<Cuboid> for Collider {
    fn from(cuboid: Cuboid) -> Self {
        let size = cuboid.size();
        Self::cuboid(size.x, size.y, size.z)
    }
}

impl From<Capsule3d> for Collider {
    fn from(capsule: Capsule3d) -> Self {
        Self::capsule(capsule.radius, 2.0 * capsule.half_length)
    }
}

impl From<Cylinder> for Collider {
    fn from(cylinder: Cylinder) -> Self {
        Self::cylinder(cylinder.radius, 2.0 * cylinder.half_height)
    }
}

impl From<Cone> for Collider {
    fn from(cone: Cone) -> Self {
        Self::cone(cone.radius, cone.height)
    }
}

impl From<InfinitePlane3d> for Collider {
    fn from(plane: InfinitePlane3d) -> Self {
        Self::half_space(*plane.normal)
    }
}

impl TryFrom<Plane3d> for Collider {
    type Error = ShapeError;

    /// Two triangles.
    fn try_from(plane: Plane3d) -> Result<Self, ShapeError> {
        let turn = bevy::math::DQuat::from_rotation_arc(
            bevy::math::DVec3::Y,
            plane.normal.as_dvec3().normalize(),
        );
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|(x, z)| {
            (turn * Vec3::new(x * plane.half_size.x, 0.0, z * plane.half_size.y).as_dvec3())
                .as_vec3()
        });
        Self::trimesh(&corners, &[[0, 1, 2], [0, 2, 3]])
    }
}

impl TryFrom<Triangle3d> for Collider {
    type Error = ShapeError;

    fn try_from(triangle: Triangle3d) -> Result<Self, ShapeError> {
        Self::trimesh(&triangle.vertices, &[[0, 1, 2]])
    }
}

impl TryFrom<Tetrahedron> for Collider {
    type Error = ShapeError;

    fn try_from(tetrahedron: Tetrahedron) -> Result<Self, ShapeError> {
        Self::convex_hull(&tetrahedron.vertices)
    }
}

impl TryFrom<ConicalFrustum> for Collider {
    type Error = ShapeError;

    /// A hull of 32 sides.
    fn try_from(frustum: ConicalFrustum) -> Result<Self, ShapeError> {
        let top = around(FRUSTUM_SIDES, frustum.radius_top, 0.5 * frustum.height);
        let bottom = around(FRUSTUM_SIDES, frustum.radius_bottom, -0.5 * frustum.height);
        Self::convex_hull(&Vec::from_iter(top.chain(bottom)))
    }
}

impl TryFrom<Torus> for Collider {
    type Error = ShapeError;

    /// A ring of 24 capsules. They overlap, so it weighs more than the torus would.
    fn try_from(torus: Torus) -> Result<Self, ShapeError> {
        let corners = Vec::from_iter(around(TORUS_LINKS, torus.major_radius, 0.0));
        Self::compound(
            corners
                .iter()
                .zip(corners.iter().cycle().skip(1))
                .map(|(&from, &to)| {
                    // A quarter turn that takes y along the link.
                    let along = (to - from).normalize_or(Vec3::X);
                    let turn = Quat::from_xyzw(along.z, 0.0, -along.x, 1.0);
                    let place = Transform::from_translation(from.midpoint(to)).with_rotation(turn);
                    (place, Self::capsule(torus.minor_radius, from.distance(to)))
                }),
        )
    }
}
