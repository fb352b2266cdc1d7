//! Colours, materials and meshes.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

/// The sRGB colour `0xRRGGBB`.
pub fn hex(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::srgb_u8(red, green, blue)
}

/// A material with little shine.
pub fn matte(base_color: Color) -> StandardMaterial {
    StandardMaterial {
        base_color,
        perceptual_roughness: 0.8,
        reflectance: 0.25,
        ..default()
    }
}

/// A box whose edges are cut back by `bevel`, so that boxes which touch can be told apart.
pub fn bevelled_box(size: Vec3, bevel: f32) -> Mesh {
    // A corner's three bits are its sides along x, y and z. It has a vertex on each of its faces.
    let vertex = |corner: u32, axis: u32| 3 * corner + axis % 3;
    let (mut positions, mut normals, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for corner in 0..8 {
        let side = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
        triangles.push([0, 1, 2].map(|axis| vertex(corner, axis)));
        for (axis, direction) in (0..).zip(Vec3::AXES) {
            positions.push(side * (size / 2.0 - bevel + direction * bevel));
            normals.push(side * direction);

            let [along, u, v] = [0, 1, 2].map(|offset| 1 << ((axis + offset) % 3));
            let mut quad = |[a, b, c, d]: [u32; 4]| triangles.extend([[a, b, c], [a, c, d]]);
            if corner & (u | v) == 0 {
                quad([0, u, u | v, v].map(|step| vertex(corner | step, axis)));
            }
            if corner & along == 0 {
                let edge = [(0, 1), (0, 2), (along, 2), (along, 1)];
                quad(edge.map(|(step, face)| vertex(corner | step, axis + face)));
            }
        }
    }
    for triangle in &mut triangles {
        let [a, b, c] = triangle.map(|index| positions[index as usize]);
        let faces_inwards = (b - a).cross(c - a).dot(a) < 0.0;
        if faces_inwards {
            triangle.reverse();
        }
    }
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
    .with_inserted_indices(Indices::U32(triangles.concat()))
}
