use cairn_math::glam::{Mat3, Quat, Vec3};
use cairn_math::{Quaternion, Symmetric, Vector};
use fastrand::Rng;

pub fn random_vector(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

pub fn random_rotation(rng: &mut Rng) -> Quat {
    Quat::from_scaled_axis(random_vector(rng) * 4.0)
}

fn same_rotation(ours: Quaternion, theirs: Quat, tolerance: f32) -> bool {
    let ours = Quat::from(ours);
    ours.abs_diff_eq(theirs, tolerance) || ours.abs_diff_eq(-theirs, tolerance)
}

#[test]
fn product_rotation_and_matrix_agree_with_glam() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..10_000 {
        let (a, b) = (random_rotation(&mut rng), random_rotation(&mut rng));
        let vector = random_vector(&mut rng);
        let ours = Quaternion::from(a);
        assert_eq!(Quat::from(ours), a);
        assert!(Quat::from(ours * Quaternion::from(b)).abs_diff_eq(a * b, 1e-6));
        assert!(Vec3::from(ours.rotate(vector.into())).abs_diff_eq(a * vector, 2e-6));
        assert!(Vec3::from(ours.unrotate((a * vector).into())).abs_diff_eq(vector, 3e-6));
        assert!(Mat3::from(ours.to_matrix()).abs_diff_eq(Mat3::from_quat(a), 1e-6));
    }
}

#[test]
fn rotation_vectors_of_any_length_are_exact_turns() {
    let mut rng = Rng::with_seed(3);
    for scale in [0.0, 1e-4, 1.0, 3.0, 20.0] {
        for _ in 0..1000 {
            let turn = random_vector(&mut rng) * scale;
            let ours = Quaternion::from_rotation_vector(turn.into());
            assert!(Quat::from(ours).abs_diff_eq(Quat::from_scaled_axis(turn), 1e-5));
            let shortest = ours.to_rotation_vector();
            assert!(shortest.length() < std::f32::consts::PI + 1e-5);
            let again = Quaternion::from_rotation_vector(shortest);
            assert!(same_rotation(again, ours.into(), 1e-5));
        }
    }
}

#[test]
fn slerp_covers_the_shorter_arc_at_an_even_pace() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..10_000 {
        let start = random_rotation(&mut rng);
        let turn = random_vector(&mut rng) * 1.7 * rng.f32().powi(8);
        let end = Quat::from_scaled_axis(turn) * start * if rng.bool() { 1.0 } else { -1.0 };
        let fraction = rng.f32();
        let ours = Quaternion::from(start).slerp(end.into(), fraction);
        let right = Quat::from_scaled_axis(turn * fraction) * start;
        assert!(same_rotation(ours, right, 3e-6));
    }
}

#[test]
fn integration_follows_a_steady_spin_and_keeps_unit_length() {
    let spin = Vec3::new(1.0, -2.0, 0.5);
    let start = Quat::from_rotation_x(1.0);
    let mut rotation = Quaternion::from(start);
    for _ in 0..2400 {
        rotation = rotation.integrate(spin.into(), 1.0 / 240.0);
    }
    let right = Quat::from_scaled_axis(spin * 10.0) * start;
    assert!(same_rotation(rotation, right, 2e-4));
    assert!((rotation.dot(rotation) - 1.0).abs() < 4e-7);
}

#[test]
fn a_symmetric_matrix_scales_its_principal_axes() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..1000 {
        let axes = Quaternion::from(random_rotation(&mut rng)).to_matrix();
        let values = Vector::from(random_vector(&mut rng));
        let matrix = Symmetric::from_principal(axes, values);
        for (axis, value) in axes.columns().into_iter().zip(values.to_array()) {
            assert!((matrix * axis - axis * value).length() < 3e-6);
            assert!(axis.perpendicular().dot(axis).abs() < 2e-6);
            assert!((axis.perpendicular().length() - 1.0).abs() < 2e-6);
        }
    }
}
