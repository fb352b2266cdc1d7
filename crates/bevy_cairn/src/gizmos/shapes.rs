//! The outline of each shape.

use bevy::prelude::*;
use cairn_solver::{Shape, ShapeVariant};

use super::PhysicsGizmos;
use crate::space::Space;

/// The most triangles of one mesh that are drawn. A larger mesh shows an even share of them.
const MOST_TRIANGLES: usize = 20_000;

/// A half-space is drawn as a grid of so many cells of 1 m each way.
const GRID_CELLS: u32 = 40;

/// `shape` and `place` are in metres.
pub(super) fn outline(
    gizmos: &mut Gizmos<PhysicsGizmos>,
    shape: &Shape,
    place: Isometry3d,
    space: Space,
    color: Srgba,
) {
    let mut triangle =
        |[a, b, c]: [Vec3; 3]| gizmos.linestrip([a, b, c, a].map(|corner| place * corner), color);
    let drawn = |at: Vec2| space.units(Vec3::from(place.transform_point(at.extend(0.0))));
    match shape.into() {
        ShapeVariant::Hull(hull) => hull
            .triangles()
            .iter()
            .for_each(|corners| triangle(corners.map(|k| hull.vertices()[k as usize]))),
        ShapeVariant::Mesh(mesh) => mesh
            .triangles()
            .step_by(mesh.indices().len().div_ceil(MOST_TRIANGLES))
            .for_each(triangle),
        ShapeVariant::Sphere { radius } => _ = gizmos.sphere(place, radius, color),
        ShapeVariant::Cuboid { size } => {
            gizmos.primitive_3d(&Cuboid::from_size(size), place, color)
        }
        ShapeVariant::Capsule { radius, length } => {
            _ = gizmos.primitive_3d(&Capsule3d::new(radius, length), place, color)
        }
        ShapeVariant::Cylinder { radius, height } => {
            _ = gizmos
                .primitive_3d(&Cylinder::new(radius, height), place, color)
                .resolution(16)
        }
        ShapeVariant::Cone { radius, height } => {
            _ = gizmos
                .primitive_3d(&Cone::new(radius, height), place, color)
                .resolution(16)
        }
        ShapeVariant::HalfSpace { normal } => {
            let facing =
                Isometry3d::from_rotation(Quat::from_rotation_arc(Vec3::Z, normal.normalize()));
            gizmos.grid(place * facing, UVec2::splat(GRID_CELLS), Vec2::ONE, color);
        }
        ShapeVariant::Rectangle { .. } | ShapeVariant::Polygon(_) => {
            let rim = shape.rim();
            // A spoke shows how a circle is turned.
            let hub = matches!(
                shape,
                Shape::Rectangle {
                    size: Vec2::ZERO,
                    ..
                }
            )
            .then_some(Vec2::ZERO);
            let points = hub.iter().chain(&rim).chain(rim.first());
            gizmos.linestrip(points.copied().map(drawn), color);
        }
        ShapeVariant::Polyline(line) => {
            for ends in line.indices() {
                let [from, to] = ends.map(|k| drawn(line.vertices()[k as usize]));
                gizmos.line(from, to, color);
            }
        }
        // The core at the limit of the border along each axis.
        ShapeVariant::Rounded(rounded) => {
            for shift in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                let place = place * Isometry3d::from_translation(shift * rounded.radius());
                outline(gizmos, rounded.core(), place, space, color);
            }
        }
        ShapeVariant::Compound(compound) => {
            for (part, position, rotation) in compound.parts() {
                outline(
                    gizmos,
                    part,
                    place * Isometry3d::new(*position, rotation.normalize()),
                    space,
                    color,
                );
            }
        }
    }
}
