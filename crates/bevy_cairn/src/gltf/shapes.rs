//! Colliders from implicit shapes and from nodes' meshes.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use cairn_solver::sin_cos;

use super::document::{Document, Triangles};
use super::schema::{Geometry, Plane, Shape, Tapered};
use crate::Collider;
use crate::sync::refusals::Refused;

/// The corners of a ring of a tapered shape's hull, and the rings of a capsule's two ends together.
const SIDES: u8 = 20;
const RINGS: u8 = 11;

/// The size in m of a plane that has no end, and that cannot be a half-space.
const ENDLESS: f32 = 1e4;

pub(super) fn collider(document: &Document, geometry: Geometry) -> Result<Collider, Refused> {
    match (geometry.shape, geometry.node) {
        (Some(shape), None) => implicit(document.entry("shapes", shape)?),
        (None, Some(node)) => {
            let Triangles { vertices, indices } = triangles(document, node)?;
            Ok(match geometry.convex_hull {
                true => Collider::convex_hull(&vertices)?,
                false => Collider::trimesh(&vertices, &indices)?,
            })
        }
        _ => Err("its geometry must have either a `shape` or a `node`".into()),
    }
}

/// Of a node and all below it, in its own axes.
fn triangles(document: &Document, node: usize) -> Result<Triangles, Refused> {
    (document.nodes.get(node)).ok_or(format!("the file has no node {node}"))?;
    let mut all = Triangles::default();
    for (member, map) in document.family(node) {
        if let Some(mesh) = document.nodes[member].mesh {
            let own = document.meshes.get(&mesh).and_then(Option::as_ref);
            let cause = || format!("the positions of mesh {mesh} are not plain floats");
            all.append(own.ok_or_else(cause)?, map);
        }
    }
    Ok(all)
}

fn implicit(shape: Shape) -> Result<Collider, Refused> {
    let collider = match shape {
        Shape::Sphere { sphere } => Collider::sphere(sphere.radius.unwrap_or(0.5)),
        Shape::Box { cuboid } => {
            let [x, y, z] = cuboid.size.unwrap_or([1.0; 3]);
            Collider::cuboid(x, y, z)
        }
        Shape::Capsule { capsule } if capsule.radius_top == capsule.radius_bottom => {
            Collider::capsule(capsule.radius_top, capsule.height)
        }
        Shape::Capsule { capsule } => hull_of_rings((0..RINGS).map(|ring| {
            // Of the two balls, the one that reaches further this way.
            let (across, up) = sin_cos(PI * f32::from(ring) / f32::from(RINGS - 1));
            let [bottom, top] = ends(&capsule);
            let reach = |(y, radius): (f32, f32)| y * up + radius;
            let (y, radius) = if reach(top) > reach(bottom) {
                top
            } else {
                bottom
            };
            (y + radius * up, radius * across)
        }))?,
        Shape::Cylinder { cylinder } => match ends(&cylinder) {
            [(_, bottom), (_, top)] if bottom == top => Collider::cylinder(top, cylinder.height),
            [(_, radius), (_, 0.0)] => Collider::cone(radius, cylinder.height),
            rings => hull_of_rings(rings.into_iter())?,
        },
        Shape::Plane { plane } => flat(&plane)?,
    };
    collider.shape().validate()?;
    Ok(collider)
}

/// The height and the radius of the bottom, and of the top.
fn ends(shape: &Tapered) -> [(f32, f32); 2] {
    [
        (-0.5 * shape.height, shape.radius_bottom),
        (0.5 * shape.height, shape.radius_top),
    ]
}

fn hull_of_rings(rings: impl Iterator<Item = (f32, f32)>) -> Result<Collider, Refused> {
    let ring = |(y, radius): (f32, f32)| {
        (0..SIDES).map(move |side| {
            let (x, z) = sin_cos(TAU * f32::from(side) / f32::from(SIDES));
            Vec3::new(radius * x, y, radius * z)
        })
    };
    Ok(Collider::convex_hull(&Vec::from_iter(
        rings.flat_map(ring),
    ))?)
}

fn flat(plane: &Plane) -> Result<Collider, Refused> {
    if (plane.size_x, plane.size_z, plane.double_sided) == (None, None, false) {
        return Ok(Collider::half_space(Vec3::Y));
    }
    let [x, z] = [plane.size_x, plane.size_z].map(|size| 0.5 * size.unwrap_or(ENDLESS));
    let corners = [(-x, -z), (-x, z), (x, z), (x, -z)].map(|(x, z)| Vec3::new(x, 0.0, z));
    Ok(Collider::trimesh(&corners, &[[0, 1, 2], [0, 2, 3]])?)
}
