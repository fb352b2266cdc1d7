//! A triangle mesh or a polyline as thin solids, for a dynamic body.

use bevy::math::{DMat3, DVec3};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use cairn_solver::{MassProperties, Shape, ShapeError, atan2, turn_about_z};

use super::assembly::Placed;
use super::part_mass::{Sum, point_inertia};

/// As many as a compound has parts.
const MOST_TRIANGLES: usize = 65_536;

/// The shell's thickness, as a share of the mesh's longest side.
const THICKNESS: f32 = 0.01;

/// A prism for each triangle. Those of a closed mesh lie inside it, and it has the mass of all that
/// it encloses, which is returned for a density of 1.
pub(super) fn shell(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
) -> Result<(Vec<Placed>, Option<MassProperties>), ShapeError> {
    ShapeError::check_count(
        "triangles in a dynamic mesh",
        triangles.len(),
        1..=MOST_TRIANGLES,
    )?;
    let faces = Vec::from_iter(
        triangles
            .iter()
            .map(|own| own.map(|k| vertices[k as usize])),
    );
    let (min, max) = (faces.as_flattened().iter())
        .fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| {
            (min.min(at), max.max(at))
        });
    let mut thickness = THICKNESS * (max - min).max_element();
    let mut solid = enclosed(&faces);
    // Anything thinner than a thousandth of its shell is a sheet with two sides.
    let area: f64 = faces
        .iter()
        .map(|&[a, b, c]| 0.5 * f64::from((b - a).cross(c - a).length()))
        .sum();
    let mean_depth = (solid.mass.abs() / area) as f32;
    let is_solid = mean_depth > 1e-3 * thickness && is_closed(&faces, (max - min).max_element());
    let outward = solid.mass.signum();
    let levels = match is_solid {
        true => {
            // A plate's volume over its area is half its thickness.
            thickness = thickness.min(mean_depth);
            [0.0, -thickness * outward as f32]
        }
        false => [0.5 * thickness, -0.5 * thickness],
    };
    let prism = |&[a, b, c]: &[Vec3; 3]| {
        let normal = (b - a)
            .as_dvec3()
            .cross((c - a).as_dvec3())
            .try_normalize()?
            .as_vec3();
        let corners = levels.map(|level| [a, b, c].map(|corner| corner + normal * level));
        Some((
            Shape::hull(corners.as_flattened()).ok()?,
            Vec3::ZERO,
            Quat::IDENTITY,
        ))
    };
    let parts = Vec::from_iter(faces.iter().filter_map(prism));
    if parts.is_empty() {
        return Err(ShapeError::NoArea);
    }
    (solid.mass, solid.moment, solid.inertia) = (
        solid.mass * outward,
        solid.moment * outward,
        solid.inertia * outward,
    );
    Ok((parts, is_solid.then(|| solid.properties())))
}

/// A thin capsule for each segment. They weigh what they cover, and nothing for what they enclose.
pub(super) fn outline_shell(vertices: &[Vec2], segments: &[[u32; 2]]) -> Vec<Placed> {
    let lines = segments
        .iter()
        .map(|ends| ends.map(|k| vertices[k as usize]));
    let (min, max) = (lines.clone().flatten()).fold((Vec2::MAX, Vec2::MIN), |(min, max), at| {
        (min.min(at), max.max(at))
    });
    let radius = 0.5 * THICKNESS * (max - min).max_element();
    Vec::from_iter(lines.map(|[from, to]| {
        let along = to - from;
        (
            Shape::stadium(radius, along.length()),
            from.midpoint(to).extend(0.0),
            turn_about_z(atan2(-along.x, along.y)),
        )
    }))
}

/// Whether each edge is run along as often in one way as in the other. Corners that differ only by
/// rounding, as at a model's seams, count as one.
fn is_closed(faces: &[[Vec3; 3]], size: f32) -> bool {
    let mut balances = HashMap::<_, i32>::new();
    for face in faces {
        let [a, b, c] =
            face.map(|corner| (corner * (16_381.0 / size)).round().as_ivec3().to_array());
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balances.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
    }
    balances.values().all(|&balance| balance == 0)
}

/// The sum of the signed tetrahedra from the origin to each face.
fn enclosed(faces: &[[Vec3; 3]]) -> Sum {
    let mut sum = Sum::ZERO;
    for face in faces {
        let [a, b, c] = face.map(|corner| corner.as_dvec3());
        let (volume, all): (f64, DVec3) = (a.dot(b.cross(c)) / 6.0, a + b + c);
        sum.mass += volume;
        sum.moment += all * (volume / 4.0);
        sum.inertia +=
            [a, b, c, all].map(point_inertia).into_iter().sum::<DMat3>() * (volume / 20.0);
    }
    sum
}
