use cairn_math::glam::Mat3;
use cairn_math::{Matrix, Symmetric};

use super::*;

#[test]
fn mass_and_inertia_match_sampling() {
    const SAMPLES: usize = 300_000;
    let mut rng = Rng::with_seed(1);
    for _ in 0..12 {
        let shape = random_shape(&mut rng);
        let solid = shape.envelope();
        let half = solid.extent(Matrix::IDENTITY);
        let cell = f64::from(7.0 * 8.0 * half.x * half.y * half.z) / SAMPLES as f64;
        let (mut mass, mut moments) = (0.0, [0.0; 3]);
        for _ in 0..SAMPLES {
            let point = random_vector(&mut rng).times(half);
            if signed_distance(solid, point) <= 0.0 {
                mass += cell;
                for (moment, along) in moments.iter_mut().zip(point.to_array()) {
                    *moment += cell * f64::from(point.length_squared() - along * along);
                }
            }
        }
        let stated = shape.mass_properties(7.0);
        assert!((mass as f32 / stated.mass - 1.0).abs() < 0.01, "{shape:?}");
        for (axis, moment) in moments.into_iter().enumerate() {
            let ratio = moment as f32 / stated.inertia.col(axis)[axis];
            assert!((ratio - 1.0).abs() < 0.015, "{shape:?}");
        }
    }
}

#[test]
fn principal_axes_rebuild_any_inertia() {
    let mut rng = Rng::with_seed(2);
    for round in 0..2000 {
        let mut properties = random_shape(&mut rng).mass_properties(1.0);
        if round % 2 == 0 {
            let turn = Mat3::from(random_rotation(&mut rng).to_matrix());
            properties.inertia = turn * properties.inertia * turn.transpose();
        }
        let (moments, axes) = properties.principal();
        assert!((moments.y - moments.x) * (moments.y - moments.z) <= 0.0);
        let rebuilt = Mat3::from(Symmetric::from_principal(axes.to_matrix(), moments).to_matrix());
        assert!(rebuilt.abs_diff_eq(properties.inertia, 1e-5 * moments.length()));
    }
}

#[test]
fn bad_sizes_are_named() {
    let message = |shape: Shape| shape.validate().unwrap_err().to_string();
    assert_eq!(
        message(Shape::cuboid(1.0, -2.0, 1.0)),
        "a cuboid's size along y must be from 0.00001 to 1000000 m, but is -2"
    );
    assert!(message(Shape::sphere(f32::NAN)).contains("radius"));
    assert!(message(Shape::capsule(1.0, f32::INFINITY)).contains("length"));
    assert_eq!(Shape::capsule(1.0, 0.0).validate(), Ok(()));
}
