//! Amounts of turning in the six coordinate planes.

use core::fmt;

use crate::glam::Vec3;

use super::Vector4;
use crate::components::componentwise;
use crate::real::Real;
use crate::vector::Vector;

/// An angle, angular velocity or torque in four dimensions: one number for each coordinate plane.
///
/// A positive `xy` turns the x axis toward the y axis, and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[expect(missing_docs, reason = "each field is named for its plane")]
pub struct Bivector<T = f32> {
    pub xy: T,
    pub xz: T,
    pub xw: T,
    pub yz: T,
    pub yw: T,
    pub zw: T,
}

componentwise!(Bivector {
    xy,
    xz,
    xw,
    yz,
    yw,
    zw
});

impl Bivector {
    /// No turning.
    pub const ZERO: Self = Self::from_array([0.0; 6]);
    /// Turns x toward y.
    pub const XY: Self = Self {
        xy: 1.0,
        ..Self::ZERO
    };
    /// Turns x toward z.
    pub const XZ: Self = Self {
        xz: 1.0,
        ..Self::ZERO
    };
    /// Turns x toward w.
    pub const XW: Self = Self {
        xw: 1.0,
        ..Self::ZERO
    };
    /// Turns y toward z.
    pub const YZ: Self = Self {
        yz: 1.0,
        ..Self::ZERO
    };
    /// Turns y toward w.
    pub const YW: Self = Self {
        yw: 1.0,
        ..Self::ZERO
    };
    /// Turns z toward w.
    pub const ZW: Self = Self {
        zw: 1.0,
        ..Self::ZERO
    };
    /// The six planes, in the order of the fields.
    pub const PLANES: [Self; 6] = [Self::XY, Self::XZ, Self::XW, Self::YZ, Self::YW, Self::ZW];

    /// The turning that a 3D angular velocity describes. It leaves w alone.
    pub fn from_axis(axis: Vec3) -> Self {
        Self::from_halves([axis.into(); 2])
    }
}

impl<T: Real> Bivector<T> {
    /// From xy, xz, xw, yz, yw, zw.
    #[inline(always)]
    pub const fn from_array([xy, xz, xw, yz, yw, zw]: [T; 6]) -> Self {
        Self {
            xy,
            xz,
            xw,
            yz,
            yw,
            zw,
        }
    }

    /// The components in order.
    #[inline(always)]
    pub fn to_array(self) -> [T; 6] {
        [self.xy, self.xz, self.xw, self.yz, self.yw, self.zw]
    }

    /// a∧b, which turns `a` toward `b`. The torque of a force at an arm is arm∧force.
    #[inline(always)]
    pub fn wedge(a: Vector4<T>, b: Vector4<T>) -> Self {
        Self {
            xy: a.x * b.y - a.y * b.x,
            xz: a.x * b.z - a.z * b.x,
            xw: a.x * b.w - a.w * b.x,
            yz: a.y * b.z - a.z * b.y,
            yw: a.y * b.w - a.w * b.y,
            zw: a.z * b.w - a.w * b.z,
        }
    }

    /// The velocity of the point at `arm` from the centre, for this angular velocity.
    #[inline(always)]
    pub fn at(self, arm: Vector4<T>) -> Vector4<T> {
        Vector4::new(
            -(arm.y * self.xy + arm.z * self.xz + arm.w * self.xw),
            arm.x * self.xy - arm.z * self.yz - arm.w * self.yw,
            arm.x * self.xz + arm.y * self.yz - arm.w * self.zw,
            arm.x * self.xw + arm.y * self.yw + arm.z * self.zw,
        )
    }

    /// The sum of the products of matching components.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        (self.xy * other.xy + self.xz * other.xz + self.xw * other.xw)
            + (self.yz * other.yz + self.yw * other.yw + self.zw * other.zw)
    }

    /// The length. No point at unit distance from the centre moves faster.
    #[inline(always)]
    pub fn length(self) -> T {
        self.dot(self).sqrt()
    }

    /// The left and right halves: the 3D rotation vectors of a [`Rotor`](super::Rotor)'s two
    /// quaternions.
    #[inline(always)]
    pub fn halves(self) -> [Vector<T>; 2] {
        let within = Vector::new(self.yz, -self.xz, self.xy);
        let toward_w = Vector::new(self.xw, self.yw, self.zw);
        [within - toward_w, within + toward_w]
    }

    /// The reverse of [`halves`](Self::halves).
    #[inline(always)]
    pub fn from_halves([left, right]: [Vector<T>; 2]) -> Self {
        let (within, toward_w) = ((left + right).scaled(0.5), (right - left).scaled(0.5));
        Self {
            xy: within.z,
            xz: -within.y,
            xw: toward_w.x,
            yz: within.x,
            yw: toward_w.y,
            zw: toward_w.z,
        }
    }

    /// The rate at which this angular velocity changes `other`, as the cross product does in 3D.
    #[inline(always)]
    pub fn commutator(self, other: Self) -> Self {
        let (a, b) = (self.halves(), other.halves());
        Self::from_halves([a[0].cross(b[0]), a[1].cross(b[1])])
    }
}

impl fmt::Display for Bivector {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}", self.to_array())
    }
}
