//! A body's ten freedoms.

use core::ops::{AddAssign, Mul};

use cairn_math::four::{Bivector, Vector4};
use cairn_math::{LANES, Part, Quad, Real, Simd, Wide};

/// A [`Twist`] as it is stored and gathered.
pub(crate) type TwistRecord = [Quad; 3];

/// A linear and an angular part: a velocity, an impulse, or a constraint's row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Twist<T = f32> {
    pub linear: Vector4<T>,
    pub angular: Bivector<T>,
}

impl<T: Real> Twist<T> {
    /// What `push` does to a body when it acts at `arm` from the centre of mass.
    #[inline(always)]
    pub fn of_push(arm: Vector4<T>, push: Vector4<T>) -> Self {
        Self {
            linear: push,
            angular: Bivector::wedge(arm, push),
        }
    }

    /// The motion of the point at `arm` from the centre of mass.
    #[inline(always)]
    pub fn at(self, arm: Vector4<T>) -> Vector4<T> {
        self.linear + self.angular.at(arm)
    }

    #[inline(always)]
    pub fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self {
            linear: Vector4::select(mask, yes.linear, no.linear),
            angular: Bivector::select(mask, yes.angular, no.angular),
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }

    /// A bound on the speed of points within `radius` of the centre of mass.
    #[inline(always)]
    pub fn fastest(self, radius: T) -> T {
        self.linear.length() + self.angular.length() * radius
    }

    #[inline(always)]
    fn from_fields([linear, [xy, xz, xw, yz], [yw, zw, ..]]: [[T; 4]; 3]) -> Self {
        Self {
            linear: Vector4::from_array(linear),
            angular: Bivector {
                xy,
                xz,
                xw,
                yz,
                yw,
                zw,
            },
        }
    }

    #[inline(always)]
    fn fields(self) -> [[T; 4]; 3] {
        let [xy, xz, xw, yz, yw, zw] = self.angular.to_array();
        [self.linear.to_array(), [xy, xz, xw, yz], [yw, zw, yw, zw]]
    }
}

impl Twist {
    #[inline(always)]
    pub fn from_record([a, b, c]: TwistRecord) -> Self {
        Self::from_fields([a.0, b.0, c.0])
    }

    #[inline(always)]
    pub fn record(self) -> TwistRecord {
        self.fields().map(Quad)
    }
}

impl<S: Simd> Twist<Wide<S>> {
    #[inline(always)]
    pub fn gather(part: Part<S>, records: &[TwistRecord], bodies: &[u32; LANES]) -> Self {
        Self::from_fields(part.gather_record(
            #[inline(always)]
            |lane| records[bodies[lane] as usize],
        ))
    }

    /// Writes only the lanes whose bits are in `lanes`.
    #[inline(always)]
    pub fn scatter(
        self,
        part: Part<S>,
        records: &mut [TwistRecord],
        bodies: &[u32; LANES],
        lanes: u32,
    ) {
        part.scatter(
            self.fields(),
            #[inline(always)]
            |lane, record| {
                if lanes >> lane & 1 == 1 {
                    records[bodies[lane] as usize] = record;
                }
            },
        );
    }
}

impl<T: Real> AddAssign for Twist<T> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.linear += other.linear;
        self.angular += other.angular;
    }
}

impl<T: Real> Mul<T> for Twist<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self {
            linear: self.linear * factor,
            angular: self.angular * factor,
        }
    }
}
