//! Solids on gentle meshes, against where a cast puts them.

use cairn_collision::query::Sweep;
use cairn_collision::{Mesh, Placed};
use cairn_math::SimdLevel;
use cairn_math::glam::{DVec3, Vec3};

use super::general::{approach, manifolds};
use super::solids::*;
use super::*;

/// The mesh with its vertices unshared.
fn loosened(mesh: &Mesh) -> Shape {
    let vertices = Vec::from_iter(mesh.triangles().flatten());
    let triangles =
        Vec::from_iter((0..vertices.len() as u32 / 3).map(|k| [3 * k, 3 * k + 1, 3 * k + 2]));
    Shape::mesh(&vertices, &triangles).unwrap()
}

#[test]
fn a_solid_lowered_onto_hills_has_its_true_gap_from_either_side_and_at_any_scale() {
    let mut rng = Rng::with_seed(13);
    for round in 0..150 {
        let (cell, steepness) = ([0.1, 0.3, 1.0][round % 3], [0.0, 0.03, 0.1, 0.2][round % 4]);
        let heights = Vec::from_iter((0..41 * 41).map(|_| steepness * cell * rng.f32()));
        let scale = [
            Vec3::ONE,
            Vec3::new(-1.0, 1.0, 1.0),
            Vec3::new(1.5, 0.8, 1.0),
        ][round / 3 % 3];
        let mesh = Mesh::height_field(&heights, 41, Vec3::new(cell, 1.0, cell)).unwrap();
        let mesh = mesh.scaled(scale).unwrap();
        let grounds = [loosened(&mesh), Shape::Mesh(mesh)];
        for _ in 0..20 {
            let (shape, up) = (
                random_core(&mut rng),
                DVec3::Y * [1.0, -1.0][rng.usize(0..2)],
            );
            if is_curved(&shape) {
                continue;
            }
            let mut solid = Placed {
                shape: &shape,
                pose: random_pose(&mut rng, 0.5),
            };
            if rng.bool() {
                solid.pose.axes = cairn_math::glam::DMat3::from_rotation_y(rng.f64());
            }
            solid.pose.origin += up * 4.0;
            let sweep = Sweep {
                direction: -up,
                limit: 10.0,
                clearance: 0.0,
            };
            let hit = at(&grounds[0], Vec3::ZERO)
                .cast_shape(SimdLevel::Baseline, &solid, sweep, &|_| true)
                .unwrap();
            let lift = [0.005, 0.0, -0.002][rng.usize(0..3)];
            solid.pose.origin += up * (lift - hit.distance);
            for ground in &grounds {
                let all = manifolds(&approach(at(ground, Vec3::ZERO), solid));
                let gap = all.iter().map(|own| own.gap).fold(f32::MAX, f32::min);
                assert!(
                    (f64::from(gap) - lift).abs() < 3e-4,
                    "round {round}: {gap}, not {lift}, for {shape:?}"
                );
                assert!(
                    all.iter().all(|own| f64::from(own.normal.y) * up.y > 0.8),
                    "round {round}"
                );
            }
        }
    }
}
