//! Rotations of four-dimensional space.

use core::fmt;
use core::ops::Mul;

use crate::glam::{DMat3, DQuat, Mat4, Quat, Vec4};

use super::{Bivector, Vector4};
use crate::quaternion::Quaternion;
use crate::trigonometry::atan2;
use crate::vector::Vector;

/// A rotation in four dimensions, as two unit quaternions. It takes v, read as a quaternion whose
/// real part is w, to `left`·v·conj(`right`).
///
/// Negating both gives the same rotation, but negating one also turns v to −v.
///
/// ```
/// use cairn_math::four::{Bivector, Rotor};
/// use cairn_math::glam::Vec4;
///
/// let quarter = Rotor::from_plane_angles(Bivector::XW * std::f32::consts::FRAC_PI_2);
/// assert!((quarter * Vec4::X).abs_diff_eq(Vec4::W, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rotor {
    /// The factor on the left.
    pub left: Quaternion,
    /// The factor whose conjugate is on the right.
    pub right: Quaternion,
}

impl Rotor {
    /// No rotation.
    pub const IDENTITY: Self = Self::new(Quaternion::IDENTITY, Quaternion::IDENTITY);

    /// From its two quaternions.
    #[inline]
    pub const fn new(left: Quaternion, right: Quaternion) -> Self {
        Self { left, right }
    }

    /// A 3D rotation, which leaves w alone.
    pub fn from_quat(rotation: Quat) -> Self {
        Self::new(rotation.into(), rotation.into())
    }

    /// The turn by these angles in radians, all at once: the bivector's exponential.
    #[inline]
    pub fn from_plane_angles(angles: Bivector) -> Self {
        let [left, right] = angles.halves();
        Self::new(
            Quaternion::from_rotation_vector(left),
            Quaternion::from_rotation_vector(right),
        )
    }

    /// The smallest angles that [`from_plane_angles`](Self::from_plane_angles) takes to this rotation.
    pub fn to_plane_angles(self) -> Bivector {
        // Each quaternion alone may have to go the long way round.
        let sign = 1f32.copysign(self.left.w + self.right.w);
        Bivector::from_halves([self.left, self.right].map(|half| {
            let vector = half.vector() * sign;
            vector.normalize_or(Vector::X) * (2.0 * atan2(vector.length(), half.w * sign))
        }))
    }

    /// From a matrix whose columns are unit, square to each other and right-handed.
    pub fn from_matrix(matrix: Mat4) -> Self {
        // The w axis goes to left·conj(right). Taking that off leaves the 3D rotation by `left`.
        let column = |index| DQuat::from_vec4(matrix.col(index).as_dvec4());
        let undo = column(3).conjugate();
        let product = |a: DQuat, b: DQuat| {
            let vector = b.xyz() * a.w + a.xyz() * b.w + a.xyz().cross(b.xyz());
            DQuat::from_vec4(vector.extend(a.w * b.w - a.xyz().dot(b.xyz())))
        };
        let [x, y, z] = [0, 1, 2].map(|index| product(column(index), undo).xyz());
        let left = DQuat::from_mat3(&DMat3::from_cols(x, y, z));
        Self::new(left.as_quat().into(), product(undo, left).as_quat().into()).normalize()
    }

    /// The same rotation as a matrix.
    #[inline]
    pub fn to_matrix(self) -> Mat4 {
        let [x, y, z, w] = self.axes().map(Vec4::from);
        Mat4::from_cols(x, y, z, w)
    }

    /// Where it takes the four axes.
    #[inline]
    pub fn axes(self) -> [Vector4; 4] {
        let undo = Vector4::from_array(self.right.conjugate().to_array());
        let [x, y, z] = undo.tangents();
        [x, y, z, undo].map(|axis| Vector4::from_array((self.left * axis.quaternion()).to_array()))
    }

    /// The opposite rotation.
    #[inline]
    pub fn inverse(self) -> Self {
        Self::new(self.left.conjugate(), self.right.conjugate())
    }

    /// With both quaternions scaled to length 1.
    #[inline]
    pub fn normalize(self) -> Self {
        Self::new(self.left.normalize(), self.right.normalize())
    }

    /// The rotation `fraction` of the way to `end`, at an even pace along the shortest path.
    pub fn slerp(self, end: Self, fraction: f32) -> Self {
        let angles = (end * self.inverse()).to_plane_angles();
        (Self::from_plane_angles(angles * fraction) * self).normalize()
    }
}

/// The right-hand rotation, then the left-hand one.
impl Mul for Rotor {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.left * other.left, self.right * other.right)
    }
}

impl Mul<Vector4> for Rotor {
    type Output = Vector4;

    #[inline]
    fn mul(self, vector: Vector4) -> Vector4 {
        Vector4::from_array((self.left * vector.quaternion() * self.right.conjugate()).to_array())
    }
}

impl Mul<Vec4> for Rotor {
    type Output = Vec4;

    #[inline]
    fn mul(self, vector: Vec4) -> Vec4 {
        (self * Vector4::from(vector)).into()
    }
}

impl Mul<Bivector> for Rotor {
    type Output = Bivector;

    #[inline]
    fn mul(self, bivector: Bivector) -> Bivector {
        let [left, right] = bivector.halves();
        Bivector::from_halves([self.left.rotate(left), self.right.rotate(right)])
    }
}

impl fmt::Display for Rotor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, right] = [self.left, self.right].map(Quaternion::to_array);
        write!(formatter, "({left:?}, {right:?})")
    }
}
