//! Concave solids as compounds of hulls, by Parry's V-HACD.

use bevy::prelude::*;
use cairn_solver::{Shape, ShapeError};
use parry3d::{
    math::Vector,
    transformation::vhacd::{VHACD, VHACDParameters},
};

use super::Collider;

/// The most triangles that are decomposed.
const MOST_TRIANGLES: usize = 1_000_000;

/// Voxels along the longest side.
const RESOLUTION: u32 = 64;

impl Collider {
    /// Hulls that together follow a concave model of up to 1,000,000 triangles, for a dynamic
    /// body. Detail under 1/64 of its length is lost. It takes a good part of a second, so make
    /// it while loading.
    pub fn convex_decomposition(
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
    ) -> Result<Self, ShapeError> {
        ShapeError::check_count(
            "triangles to decompose",
            triangles.len(),
            1..=MOST_TRIANGLES,
        )?;
        // These refuse all that Parry might panic on.
        Shape::mesh(vertices, triangles)?;
        let corners = Vec::from_iter(
            triangles
                .as_flattened()
                .iter()
                .map(|&index| vertices[index as usize]),
        );
        let (min, max) = corners
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| {
                (min.min(at), max.max(at))
            });
        let size = (max - min).max_element();
        let points = Vec::from_iter(
            corners
                .iter()
                .map(|&at| Vector::from_array(((at - min) / size).into())),
        );
        let indices =
            Vec::from_iter((0..triangles.len() as u32).map(|k| [3 * k, 3 * k + 1, 3 * k + 2]));

        let parameters = VHACDParameters {
            resolution: RESOLUTION,
            max_convex_hulls: 32,
            ..default()
        };
        let pieces = VHACD::decompose(&parameters, &points, &indices, true)
            .compute_primitive_intersections(&points, &indices);
        let hulls = pieces.iter().filter_map(|piece| {
            let points = Vec::from_iter(
                piece
                    .iter()
                    .map(|at| Vec3::from(at.to_array()) * size + min),
            );
            // A piece of a thin shell is flat, and gets a little depth.
            let depth = 0.25 * size / RESOLUTION as f32;
            let thickened = || {
                points
                    .iter()
                    .flat_map(|&at| Vec3::AXES.map(|axis| [at - axis * depth, at + axis * depth]))
            };
            Shape::hull(&points)
                .or_else(|_| Shape::hull(&Vec::from_iter(thickened().flatten())))
                .ok()
        });
        match &Vec::from_iter(hulls.map(|hull| (hull, Vec3::ZERO, Quat::IDENTITY)))[..] {
            [] => Err(ShapeError::Flat),
            [(hull, ..)] => Ok(hull.clone().into()),
            parts => Shape::compound(parts).map(Self::from),
        }
    }
}
