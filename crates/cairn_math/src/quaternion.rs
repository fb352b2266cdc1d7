//! Rotations as quaternions.

use core::ops::Mul;

use serde::{Deserialize, Serialize};

use crate::components::componentwise;
use crate::matrix::Matrix;
use crate::real::Real;
use crate::reciprocal::{FULL_PRECISION, reciprocal_sqrt};
use crate::transpose::Quad;
use crate::trigonometry::{atan2, sinc_cos_of_square};
use crate::vector::Vector;

/// The quaternion xi + yj + zk + w. One of floats takes 16 bytes, aligned to 16.
///
/// `Quaternion<Lanes>` is its structure-of-arrays form, and `Quaternion<Wide<S>>` a register's
/// worth of that. Methods that treat it as a rotation expect a length of 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C, align(16))]
pub struct Quaternion<T = f32> {
    /// The coefficient of i.
    pub x: T,
    /// The coefficient of j.
    pub y: T,
    /// The coefficient of k.
    pub z: T,
    /// The real part.
    pub w: T,
}

const _: () = assert!(size_of::<Quaternion>() == 16 && align_of::<Quaternion>() == 16);

componentwise!(Quaternion { x, y, z, w });

impl Quaternion {
    /// No rotation.
    pub const IDENTITY: Self = Self {
        x: 0.0,
        y: 0.0,
        z: 0.0,
        w: 1.0,
    };

    /// This quaternion as a record's quad.
    #[inline(always)]
    pub fn quad(self) -> Quad {
        Quad(self.to_array())
    }
}

impl Default for Quaternion {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Default for Quaternion<crate::Lanes> {
    fn default() -> Self {
        Self::splat(Quaternion::IDENTITY)
    }
}

impl<T: Real> Quaternion<T> {
    /// The quaternion with this imaginary and real part.
    #[inline(always)]
    pub fn new(vector: Vector<T>, w: T) -> Self {
        Self::from_array(vector.extend(w))
    }

    /// From x, y, z, w.
    #[inline(always)]
    pub fn from_array([x, y, z, w]: [T; 4]) -> Self {
        Self { x, y, z, w }
    }

    /// The turn about `turn`'s direction by its length in radians, however large.
    #[inline(always)]
    pub fn from_rotation_vector(turn: Vector<T>) -> Self {
        let half = turn.scaled(0.5);
        let square = half.length_squared();
        let (sinc, cos) = sinc_cos_of_square(square);
        Self::new(half * sinc, cos)
    }

    /// The components x, y, z, w.
    #[inline(always)]
    pub fn to_array(self) -> [T; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// The imaginary part.
    #[inline(always)]
    pub fn vector(self) -> Vector<T> {
        Vector::new(self.x, self.y, self.z)
    }

    /// The opposite rotation.
    #[inline(always)]
    pub fn conjugate(self) -> Self {
        Self::new(-self.vector(), self.w)
    }

    /// The dot product in four dimensions.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.vector().dot(other.vector()) + self.w * other.w
    }

    /// Scaled to length 1 by [`reciprocal_sqrt`] at full precision. Zero stays zero.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * reciprocal_sqrt::<FULL_PRECISION, T>(self.dot(self))
    }

    /// `vector`, turned.
    #[inline(always)]
    pub fn rotate(self, vector: Vector<T>) -> Vector<T> {
        let half = self.vector().cross(vector);
        let lever = half + half;
        vector + lever * self.w + self.vector().cross(lever)
    }

    /// `vector`, turned back.
    #[inline(always)]
    pub fn unrotate(self, vector: Vector<T>) -> Vector<T> {
        Self::new(self.vector(), -self.w).rotate(vector)
    }

    /// One Euler step of q' = ωq/2, with ω in world axes, in rad/s. The length grows a little.
    #[inline(always)]
    pub fn advance(self, angular_velocity: Vector<T>, seconds: f32) -> Self {
        let half = angular_velocity.scaled(0.5 * seconds);
        Self::new(
            self.vector() + half * self.w + half.cross(self.vector()),
            self.w - half.dot(self.vector()),
        )
    }

    /// [`advance`](Self::advance), then [`normalize`](Self::normalize).
    ///
    /// An angle θ comes out θ³/12 short. For large ones, multiply by
    /// [`from_rotation_vector`](Self::from_rotation_vector).
    #[inline(always)]
    pub fn integrate(self, angular_velocity: Vector<T>, seconds: f32) -> Self {
        self.advance(angular_velocity, seconds).normalize()
    }

    /// The same rotation as a matrix.
    #[inline(always)]
    pub fn to_matrix(self) -> Matrix<T> {
        let twice = self.vector() + self.vector();
        let one = self.w.constant(1.0);
        let [xx, yy, zz] = twice.times(self.vector()).to_array();
        let (xy, xz, yz) = (twice.x * self.y, twice.x * self.z, twice.y * self.z);
        let [wx, wy, wz] = (twice * self.w).to_array();
        Matrix::new(
            Vector::new(one - (yy + zz), xy + wz, xz - wy),
            Vector::new(xy - wz, one - (xx + zz), yz + wx),
            Vector::new(xz + wy, yz - wx, one - (xx + yy)),
        )
    }

    /// The rotation `fraction` of the way to `end`, at an even pace along the shorter arc.
    #[inline(always)]
    pub fn slerp(self, end: Self, fraction: T) -> Self {
        (Self::from_rotation_vector((end * self.conjugate()).to_rotation_vector() * fraction)
            * self)
            .normalize()
    }

    /// The axis times the angle, the shorter way round.
    #[inline(always)]
    pub fn to_rotation_vector(self) -> Vector<T> {
        let sine = self.vector().length();
        let half_angle = atan2(sine, self.w.abs());
        let scale = T::select(sine.above(0.0), half_angle / sine, sine.constant(1.0));
        self.vector() * (scale + scale).copysign(self.w)
    }
}

/// Hamilton's product: the right-hand rotation, then the left-hand one.
impl<T: Real> Mul for Quaternion<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (left, right) = (self.vector(), other.vector());
        Self::new(
            right * self.w + left * other.w + left.cross(right),
            self.w * other.w - left.dot(right),
        )
    }
}

impl From<crate::glam::Quat> for Quaternion {
    #[inline(always)]
    fn from(quaternion: crate::glam::Quat) -> Self {
        Self::from_array(quaternion.to_array())
    }
}

impl From<Quaternion> for crate::glam::Quat {
    #[inline(always)]
    fn from(quaternion: Quaternion) -> Self {
        Self::from_array(quaternion.to_array())
    }
}
