//! 3×3 matrices, general and symmetric.

use core::ops::Mul;

use crate::components::componentwise;
use crate::real::Real;
use crate::vector::Vector;

/// A 3×3 matrix by columns. For a rotation they are the turned axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Matrix<T = f32> {
    /// The first column.
    pub x: Vector<T>,
    /// The second column.
    pub y: Vector<T>,
    /// The third column.
    pub z: Vector<T>,
}

impl<T> Matrix<T> {
    /// The matrix with these columns.
    #[inline(always)]
    pub const fn new(x: Vector<T>, y: Vector<T>, z: Vector<T>) -> Self {
        Self { x, y, z }
    }
}

impl Matrix {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::new(Vector::X, Vector::Y, Vector::Z);

    /// This value in every lane of registers like `like`.
    #[inline(always)]
    pub fn broadcast<T: Real>(self, like: T) -> Matrix<T> {
        Matrix::new(
            self.x.broadcast(like),
            self.y.broadcast(like),
            self.z.broadcast(like),
        )
    }
}

impl<T: Real> Matrix<T> {
    /// `yes` where `mask` holds, and `no` elsewhere.
    #[inline(always)]
    pub fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self::new(
            Vector::select(mask, yes.x, no.x),
            Vector::select(mask, yes.y, no.y),
            Vector::select(mask, yes.z, no.z),
        )
    }

    /// The columns in order.
    #[inline(always)]
    pub fn columns(self) -> [Vector<T>; 3] {
        [self.x, self.y, self.z]
    }

    /// Rows for columns: a rotation's inverse.
    #[inline(always)]
    pub fn transpose(self) -> Self {
        Self::new(
            Vector::new(self.x.x, self.y.x, self.z.x),
            Vector::new(self.x.y, self.y.y, self.z.y),
            Vector::new(self.x.z, self.y.z, self.z.z),
        )
    }

    /// The magnitude of each element.
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    /// The dot product of `vector` with each column: its coordinates along a rotation's axes.
    #[inline(always)]
    pub fn project(self, vector: Vector<T>) -> Vector<T> {
        Vector::new(self.x.dot(vector), self.y.dot(vector), self.z.dot(vector))
    }
}

impl<T: Real> Mul<Vector<T>> for Matrix<T> {
    type Output = Vector<T>;

    #[inline(always)]
    fn mul(self, vector: Vector<T>) -> Vector<T> {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }
}

impl From<Matrix> for crate::glam::Mat3 {
    fn from(matrix: Matrix) -> Self {
        Self::from_cols(matrix.x.into(), matrix.y.into(), matrix.z.into())
    }
}

impl From<crate::glam::Mat3> for Matrix {
    fn from(matrix: crate::glam::Mat3) -> Self {
        Self::new(
            matrix.x_axis.into(),
            matrix.y_axis.into(),
            matrix.z_axis.into(),
        )
    }
}

/// A symmetric 3×3 matrix, by its six distinct elements.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[expect(missing_docs, reason = "each field is named for its row and column")]
pub struct Symmetric<T = f32> {
    pub xx: T,
    pub yy: T,
    pub zz: T,
    pub xy: T,
    pub xz: T,
    pub yz: T,
}

componentwise!(Symmetric {
    xx,
    yy,
    zz,
    xy,
    xz,
    yz
});

impl<T: Real> Symmetric<T> {
    /// The matrix with this diagonal and these elements off it, in the order xy, xz, yz.
    #[inline(always)]
    pub fn new(diagonal: Vector<T>, off_diagonal: Vector<T>) -> Self {
        let ([xx, yy, zz], [xy, xz, yz]) = (diagonal.to_array(), off_diagonal.to_array());
        Self {
            xx,
            yy,
            zz,
            xy,
            xz,
            yz,
        }
    }

    /// R D Rᵀ: the matrix with these eigenvalues along the columns of `axes`.
    #[inline(always)]
    pub fn from_principal(axes: Matrix<T>, values: Vector<T>) -> Self {
        let rows = axes.transpose();
        let (x, y, z) = (
            rows.x.times(values),
            rows.y.times(values),
            rows.z.times(values),
        );
        Self::new(
            Vector::new(x.dot(rows.x), y.dot(rows.y), z.dot(rows.z)),
            Vector::new(x.dot(rows.y), x.dot(rows.z), y.dot(rows.z)),
        )
    }

    /// Rᵀ S R: the same matrix, in coordinates along the columns of `axes`.
    #[inline(always)]
    pub fn in_axes(self, axes: Matrix<T>) -> Self {
        let (x, y, z) = (self * axes.x, self * axes.y, self * axes.z);
        Self::new(
            Vector::new(x.dot(axes.x), y.dot(axes.y), z.dot(axes.z)),
            Vector::new(x.dot(axes.y), x.dot(axes.z), y.dot(axes.z)),
        )
    }

    /// The elements xx, yy and zz.
    #[inline(always)]
    pub fn diagonal(self) -> Vector<T> {
        Vector::new(self.xx, self.yy, self.zz)
    }

    /// The elements xy, xz and yz.
    #[inline(always)]
    pub fn off_diagonal(self) -> Vector<T> {
        Vector::new(self.xy, self.xz, self.yz)
    }

    /// All nine elements.
    #[inline(always)]
    pub fn to_matrix(self) -> Matrix<T> {
        Matrix::new(
            Vector::new(self.xx, self.xy, self.xz),
            Vector::new(self.xy, self.yy, self.yz),
            Vector::new(self.xz, self.yz, self.zz),
        )
    }
}

impl<T: Real> Mul<Vector<T>> for Symmetric<T> {
    type Output = Vector<T>;

    #[inline(always)]
    fn mul(self, vector: Vector<T>) -> Vector<T> {
        self.to_matrix() * vector
    }
}
