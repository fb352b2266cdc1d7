//! What the benchmarks compare Cairn's quaternions with: integrating a rotation matrix.

use cairn_math::{FULL_PRECISION, Matrix, Real, Vector, reciprocal_sqrt};

/// One Euler step of R' = ω × R. The axes grow and shear a little.
#[inline(always)]
pub fn advance_matrix<T: Real>(axes: Matrix<T>, spin: Vector<T>, seconds: f32) -> Matrix<T> {
    let turn = spin.scaled(seconds);
    Matrix::new(
        axes.x + turn.cross(axes.x),
        axes.y + turn.cross(axes.y),
        axes.z + turn.cross(axes.z),
    )
}

/// Makes the axes unit and square to each other again.
#[inline(always)]
pub fn gram_schmidt<T: Real>(axes: Matrix<T>) -> Matrix<T> {
    let x = normalize(axes.x);
    let y = normalize(axes.y - x * x.dot(axes.y));
    let z = normalize(axes.z - x * x.dot(axes.z) - y * y.dot(axes.z));
    Matrix::new(x, y, z)
}

#[inline(always)]
fn normalize<T: Real>(vector: Vector<T>) -> Vector<T> {
    vector * reciprocal_sqrt::<FULL_PRECISION, T>(vector.length_squared())
}
