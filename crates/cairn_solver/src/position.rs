//! Places that are as exact far from the world's centre as at it.

use core::ops::{Add, AddAssign, Sub};

use cairn_math::glam::{DVec3, Vec3};
use cairn_math::{Real, Space, Vector};
use serde::{Deserialize, Serialize};

use crate::error::{Error, checked_place, checked_vector};
use crate::precision::{narrow, wide};

/// A place as the sum of two vectors, in Dekker's double-word arithmetic. That has 48 bits, which is
/// 0.03 µm at 10,000 km, and needs only the lanes of `f32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Position<T = f32> {
    /// The nearest `f32`.
    pub high: Vector<T>,
    /// What that leaves.
    pub low: Vector<T>,
}

impl Position {
    pub const ZERO: Self = Self {
        high: Vector::ZERO,
        low: Vector::ZERO,
    };

    #[inline(always)]
    pub fn exact(self) -> DVec3 {
        wide(self.high) + wide(self.low)
    }

    #[inline(always)]
    pub fn broadcast<T: Real>(self, like: T) -> Position<T> {
        Position {
            high: self.high.broadcast(like),
            low: self.low.broadcast(like),
        }
    }

    /// `new`, but for the components that are as this one's once `show` has rounded them. A value that
    /// is read and written back then moves nothing.
    pub fn updated(self, new: DVec3, show: impl Fn(DVec3) -> DVec3) -> Self {
        let (is_same, new) = (show(self.exact()).cmpeq(show(new)), Self::from(new));
        let pick = |old, new| narrow(DVec3::select(is_same, wide(old), wide(new)));
        Self {
            high: pick(self.high, new.high),
            low: pick(self.low, new.low),
        }
    }
}

impl From<DVec3> for Position {
    #[inline(always)]
    fn from(exact: DVec3) -> Self {
        let high = narrow(exact);
        let low = narrow(exact - wide(high));
        Self { high, low }
    }
}

impl<T: Real> Position<T> {
    #[inline(always)]
    pub fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self {
            high: Vector::select(mask, yes.high, no.high),
            low: Vector::select(mask, yes.low, no.low),
        }
    }

    #[inline(always)]
    pub fn within(self, space: Space) -> Self {
        Self {
            high: space.linear(self.high),
            low: space.linear(self.low),
        }
    }

    /// The vector to here from a place that is exact in `f32`.
    #[inline(always)]
    pub fn seen_from(self, place: Vector<T>) -> Vector<T> {
        (self.high - place) + self.low
    }
}

impl<T: Real> Sub for Position<T> {
    type Output = Vector<T>;

    /// The difference of the high parts is exact when it is small.
    #[inline(always)]
    fn sub(self, other: Self) -> Vector<T> {
        (self.high - other.high) + (self.low - other.low)
    }
}

impl<T: Real> Add<Vector<T>> for Position<T> {
    type Output = Self;

    /// Knuth's two-sum finds what the sum of the high parts lost.
    #[inline(always)]
    fn add(self, shift: Vector<T>) -> Self {
        let sum = self.high + shift;
        let taken = sum - self.high;
        let rest = (self.high - (sum - taken)) + (shift - taken) + self.low;
        let high = sum + rest;
        let low = rest - (high - sum);
        Self { high, low }
    }
}

impl<T: Real> Sub<Vector<T>> for Position<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, shift: Vector<T>) -> Self {
        self + -shift
    }
}

impl<T: Real> AddAssign<Vector<T>> for Position<T> {
    #[inline(always)]
    fn add_assign(&mut self, shift: Vector<T>) {
        *self = *self + shift;
    }
}

/// What the `f32` places of the public API are measured from. No result depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin(pub DVec3);

impl Origin {
    pub fn locate(self, place: Vec3) -> DVec3 {
        self.0 + place.as_dvec3()
    }

    /// A place that a user gave: the `exact` one if there is one, and else the one from here.
    pub fn checked(
        self,
        name: &'static str,
        place: Vec3,
        exact: Option<DVec3>,
    ) -> Result<DVec3, Error> {
        checked_vector(name, place)?;
        checked_place(name, exact.unwrap_or(self.locate(place)))
    }

    #[inline(always)]
    pub fn measure(self, exact: DVec3) -> Vec3 {
        (exact - self.0).as_vec3()
    }
}
