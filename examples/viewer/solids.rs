//! Meshes for the shapes of a recording. Those of the plane are cut from a slab.

use bevy::{asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*};
use bevy_cairn::Shape;
use cairn_examples::mesh_of;

/// How far a half-plane is drawn from its origin, in m.
const FAR: f32 = 1000.0;

/// `depth` is the slab's, in m, for a recording of the plane.
pub fn solid_of(shape: &Shape, depth: Option<f32>) -> Mesh {
    let Some(depth) = depth else {
        return mesh_of(shape);
    };
    let mut corners = Vec::new();
    for rim in rims(shape, 0.05 * depth) {
        let [front, back] = [0.5, -0.5].map(|side| move |at: Vec2| at.extend(side * depth));
        for (index, &a) in rim.iter().enumerate() {
            let b = rim[(index + 1) % rim.len()];
            corners.extend([front(rim[0]), front(a), front(b)]);
            corners.extend([back(rim[0]), back(b), back(a)]);
            corners.extend([front(a), back(a), back(b), front(a), back(b), front(b)]);
        }
    }
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
    .with_computed_flat_normals()
}

/// Convex outlines, counter-clockwise. A line is drawn `width` wide.
fn rims(shape: &Shape, width: f32) -> Vec<Vec<Vec2>> {
    match shape {
        Shape::Rectangle { .. } | Shape::Polygon(_) => vec![shape.rim()],
        Shape::Polyline(line) => Vec::from_iter(line.indices().iter().map(|ends| {
            let [a, b] = ends.map(|end| line.vertices()[end as usize]);
            let side = 0.5 * width * (b - a).normalize_or_zero().perp();
            vec![a - side, b - side, b + side, a + side]
        })),
        Shape::HalfSpace { normal } => {
            let up = FAR * normal.xy().normalize_or_zero();
            vec![vec![-up.perp(), up.perp(), up.perp() - up, -up.perp() - up]]
        }
        Shape::Compound(compound) => {
            let parts = compound
                .parts()
                .iter()
                .flat_map(|(part, position, rotation)| {
                    let place =
                        move |at: Vec2| (position + rotation.normalize() * at.extend(0.0)).xy();
                    let rims = rims(part, width).into_iter();
                    rims.map(move |rim| rim.into_iter().map(place).collect())
                });
            parts.collect()
        }
        _ => Vec::new(),
    }
}
