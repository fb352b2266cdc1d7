//! Prints how far each way of integrating a rotation has drifted after a million steps.

use cairn_benches::{advance_matrix, gram_schmidt};
use cairn_math::glam::{DMat3, DQuat, DVec3, Mat3, Vec3};
use cairn_math::{Matrix, Quaternion, Vector};

const STEPS: u32 = 1_000_000;
const SECONDS: f32 = 1.0 / 240.0;
const SPIN: Vector = Vector::new(0.3, 0.9, -0.3);

fn main() {
    let turned = |step: fn(Quaternion) -> Quaternion| {
        (0..STEPS)
            .fold(Quaternion::IDENTITY, |rotation, _| step(rotation))
            .to_matrix()
    };
    let sheared =
        |step: fn(Matrix) -> Matrix| (0..STEPS).fold(Matrix::IDENTITY, |axes, _| step(axes));
    println!("| Method | Largest element of RᵀR − I | Largest axis error, rad |\n|---|---|---|");
    report(
        "Quaternion, normalised",
        turned(|q| q.integrate(SPIN, SECONDS)),
    );
    report(
        "Quaternion, uncorrected",
        turned(|q| q.advance(SPIN, SECONDS)),
    );
    report(
        "Matrix, Gram-Schmidt",
        sheared(|m| gram_schmidt(advance_matrix(m, SPIN, SECONDS))),
    );
    report(
        "Matrix, uncorrected",
        sheared(|m| advance_matrix(m, SPIN, SECONDS)),
    );
    report(
        "Quaternion exponential, normalised (the solver's)",
        turned(|q| (Quaternion::from_rotation_vector(SPIN * SECONDS) * q).normalize()),
    );
}

fn report(method: &str, axes: Matrix) {
    let axes = Mat3::from(axes).as_dmat3();
    let turn = DVec3::from(Vec3::from(SPIN)) * f64::from(SECONDS) * f64::from(STEPS);
    let right = DMat3::from_quat(DQuat::from_scaled_axis(turn));
    let skew = (axes.transpose() * axes - DMat3::IDENTITY).to_cols_array();
    let skew = skew.into_iter().map(f64::abs).fold(0.0, f64::max);
    let angles = (0..3).map(|axis| axes.col(axis).angle_between(right.col(axis)));
    println!(
        "| {method} | {skew:.1e} | {:.1e} |",
        angles.fold(0.0, f64::max)
    );
}
