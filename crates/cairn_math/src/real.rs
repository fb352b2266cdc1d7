//! The operations that one float and a register of floats have in common.

use core::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

pub(crate) trait Sealed {}

/// The outcome of comparing [`Real`]s: one truth value for each lane.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait Mask:
    Sealed + Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// Bit `i` is set when lane `i` is true.
    fn bits(self) -> u32;

    /// Whether some lane is true.
    ///
    /// Branch on this only to skip work whose result no lane would select. Otherwise a lane's
    /// result depends on its neighbours, and so on the register's width.
    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }
}

/// An `f32`, or a register of them. Every operation works lane by lane.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait Real:
    Sealed
    + Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + AddAssign
    + SubAssign
{
    /// What comparisons give.
    type Mask: Mask;

    /// `value` in every lane. `self` only proves that the CPU has this kind of register.
    fn constant(self, value: f32) -> Self;

    /// The exactly rounded square root.
    fn sqrt(self) -> Self;

    /// The magnitude.
    fn abs(self) -> Self;

    /// The magnitude of `self` with the sign bit of `sign`.
    fn copysign(self, sign: Self) -> Self;

    /// `self < other`; false for NaN.
    fn less(self, other: Self) -> Self::Mask;

    /// `self <= other`; false for NaN.
    fn at_most(self, other: Self) -> Self::Mask;

    /// `yes` where `mask` holds, and `no` elsewhere.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// The float whose bits are `magic - (self's bits >> shift)`, wrapping.
    fn bits_subtracted_from(self, magic: u32, shift: u32) -> Self;

    /// The smaller of the two; `other` if they are equal or either is NaN.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self::select(self.less(other), self, other)
    }

    /// The larger of the two; `other` if they are equal or either is NaN.
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self::select(other.less(self), self, other)
    }

    /// `self` held within `low..=high`; NaN gives `low`.
    #[inline(always)]
    fn clamped(self, low: Self, high: Self) -> Self {
        self.greater(low).lesser(high)
    }

    /// `self > limit`.
    #[inline(always)]
    fn above(self, limit: f32) -> Self::Mask {
        self.constant(limit).less(self)
    }

    /// `self < limit`.
    #[inline(always)]
    fn below(self, limit: f32) -> Self::Mask {
        self.less(self.constant(limit))
    }

    /// `self` where it is above zero, and zero elsewhere.
    #[inline(always)]
    fn positive_part(self) -> Self {
        self.greater(self.constant(0.0))
    }

    /// `self` where `mask` holds, and zero elsewhere.
    #[inline(always)]
    fn or_zero(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, self.constant(0.0))
    }

    /// 1 or -1, by the sign bit.
    #[inline(always)]
    fn sign(self) -> Self {
        self.constant(1.0).copysign(self)
    }

    /// `1 / self` where `self` is positive and normal, and zero elsewhere.
    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        (self.constant(1.0) / self).or_zero(self.above(f32::MIN_POSITIVE))
    }
}

impl Sealed for bool {}

impl Mask for bool {
    #[inline(always)]
    fn bits(self) -> u32 {
        u32::from(self)
    }
}

impl Sealed for f32 {}

impl Real for f32 {
    type Mask = bool;

    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f32::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    #[inline(always)]
    fn copysign(self, sign: Self) -> Self {
        f32::copysign(self, sign)
    }

    #[inline(always)]
    fn less(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn bits_subtracted_from(self, magic: u32, shift: u32) -> Self {
        f32::from_bits(magic.wrapping_sub(self.to_bits() >> shift))
    }
}
