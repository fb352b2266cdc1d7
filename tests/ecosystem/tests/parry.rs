//! A game's own Parry, with `simd8`, beside the one that Cairn decomposes with.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use parry3d::{math::Vector, shape::Cuboid};

#[test]
fn decomposition_works_beside_parry_with_eight_lanes() {
    assert_eq!(parry3d::math::SIMD_WIDTH, 8);

    // Two cubes of 1 m, with 2 m of air between them.
    let (corners, faces) = Cuboid::new(Vector::splat(0.5)).to_trimesh();
    let cube = |x| (corners.iter()).map(move |at| Vec3::from(at.to_array()) + Vec3::X * x);
    let vertices = Vec::from_iter(cube(-1.5).chain(cube(1.5)));
    let second = faces.iter().map(|face| face.map(|index| index + 8));
    let triangles = Vec::from_iter(faces.iter().copied().chain(second));

    let collider = Collider::convex_decomposition(&vertices, &triangles).unwrap();
    let holds = |x| collider.contains_point(&Transform::IDENTITY, Vec3::X * x);
    assert_eq!([-1.5, 0.0, 1.5].map(holds), [true, false, true]);
}
