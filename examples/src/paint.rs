//! Draws colliders as they are.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    platform::collections::HashMap,
    prelude::*,
};
use bevy_cairn::{Shape, prelude::*};

use crate::{bevelled_box, hex, matte};

/// Colours that go together.
pub const PALETTE: [u32; 7] = [
    0xe8503a, 0xf5a524, 0xf7d64a, 0x3fb57a, 0x2f8fdd, 0x7a5be0, 0xe86aa6,
];

/// Gives a collider a mesh of its shape, in the colour `0xRRGGBB`.
#[derive(Component, Clone, Copy)]
pub struct Paint(pub u32);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, paint);
}

/// The meshes of the latest shapes, so that bodies of one shape are drawn together.
const KEPT_MESHES: usize = 64;

fn paint(
    bodies: Query<(Entity, &Paint, &Collider, Has<Mesh3d>), Changed<Paint>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut models: Local<Vec<(Collider, Handle<Mesh>)>>,
    mut colors: Local<HashMap<u32, Handle<StandardMaterial>>>,
    mut commands: Commands,
) {
    for (entity, paint, collider, has_mesh) in &bodies {
        let material = colors
            .entry(paint.0)
            .or_insert_with(|| materials.add(matte(hex(paint.0))));
        commands
            .entity(entity)
            .try_insert(MeshMaterial3d(material.clone()));
        if has_mesh {
            continue;
        }
        let known = models
            .iter()
            .find(|(own, _)| own == collider)
            .map(|(_, mesh)| mesh.clone());
        let mesh = known.unwrap_or_else(|| {
            let mesh = meshes.add(mesh_of(&collider.shape()));
            models.insert(0, (collider.clone(), mesh.clone()));
            models.truncate(KEPT_MESHES);
            mesh
        });
        commands.entity(entity).try_insert_if_new(Mesh3d(mesh));
    }
}

/// A mesh of a shape, with positions and normals.
pub fn mesh_of(shape: &Shape) -> Mesh {
    let mesh = match *shape {
        Shape::Cuboid { size } => bevelled_box(size, (0.06 * size.min_element()).min(0.03)),
        Shape::Sphere { radius } => Sphere::new(radius).mesh().uv(24, 14),
        Shape::Capsule { radius, length } => Capsule3d::new(radius, length)
            .mesh()
            .longitudes(16)
            .latitudes(10)
            .build(),
        Shape::Cylinder { radius, height } => Cylinder::new(radius, height).into(),
        Shape::Cone { radius, height } => Cone::new(radius, height).into(),
        Shape::HalfSpace { normal } => Plane3d::new(normal, Vec2::splat(2000.0)).into(),
        Shape::Hull(ref hull) => facets(
            hull.triangles()
                .iter()
                .map(|corners| corners.map(|k| hull.vertices()[k as usize])),
        ),
        Shape::Mesh(ref mesh) => facets(
            mesh.triangles()
                .flat_map(|[a, b, c]| [[a, b, c], [a, c, b]]),
        ),
        Shape::Compound(ref compound) => {
            let mut whole = facets(std::iter::empty());
            for (part, position, rotation) in compound.parts() {
                let part = mesh_of(part)
                    .rotated_by(rotation.normalize())
                    .translated_by(*position);
                whole.merge(&part).expect("all have the same attributes");
            }
            whole
        }
        Shape::Rounded(ref rounded) => mesh_of(rounded.core()),
        _ => facets(std::iter::empty()),
    };
    mesh.with_removed_attribute(Mesh::ATTRIBUTE_UV_0)
}

fn facets(triangles: impl Iterator<Item = [Vec3; 3]>) -> Mesh {
    let triangles = Vec::from_iter(triangles);
    let normals = triangles
        .iter()
        .flat_map(|&[a, b, c]| [(b - a).cross(c - a).normalize_or(Vec3::Y); 3]);
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, Vec::from_iter(normals))
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, triangles.concat())
    .with_inserted_indices(Indices::U32((0..3 * triangles.len() as u32).collect()))
}
