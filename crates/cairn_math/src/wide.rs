//! One SIMD register of floats.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use core::arch::wasm32::{self, v128};
use core::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

use fearless_simd::prelude::*;

use crate::real::{Mask, Real, Sealed};

pub(crate) type Floats<S> = <S as Simd>::f32s;
type Bits<S> = <Floats<S> as SimdFloat<S>>::Bits;

/// As many floats as one register of the instruction set `S` holds: 4, 8 or 16.
///
/// Code that uses it must be inlined into [`dispatch!`](crate::dispatch), or each operation
/// becomes a call. Mark such functions and closures `#[inline(always)]`.
#[derive(Clone, Copy, Debug)]
pub struct Wide<S: Simd>(pub(crate) Floats<S>);

/// One truth value for each lane of a [`Wide`].
#[derive(Clone, Copy)]
pub struct WideMask<S: Simd>(<Floats<S> as SimdBase<S>>::Mask);

impl<S: Simd> Wide<S> {
    /// The number of lanes.
    pub const WIDTH: usize = Floats::<S>::LEN;
}

macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($operator::$method(self.0, other.0))
            }
        }

        impl<S: Simd> $operator<f32> for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                $operator::$method(self, self.constant(other))
            }
        }
    )*};
}

arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Neg for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> AddAssign for Wide<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd> SubAssign for Wide<S> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<S: Simd> Sealed for Wide<S> {}

impl<S: Simd> Real for Wide<S> {
    type Mask = WideMask<S>;

    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        Self(Floats::<S>::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn copysign(self, sign: Self) -> Self {
        Self(self.0.copysign(sign.0))
    }

    #[inline(always)]
    fn less(self, other: Self) -> WideMask<S> {
        WideMask(self.0.simd_lt(other.0))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> WideMask<S> {
        WideMask(self.0.simd_le(other.0))
    }

    #[inline(always)]
    fn select(mask: WideMask<S>, yes: Self, no: Self) -> Self {
        Self(mask.0.select(yes.0, no.0))
    }

    #[inline(always)]
    fn bits_subtracted_from(self, magic: u32, shift: u32) -> Self {
        let magic = Bits::<S>::splat(self.0.token(), magic);
        Self(Floats::<S>::from_bits(magic - (self.0.to_bits() >> shift)))
    }

    // Only x86's own minimum and maximum, and wasm's pseudo ones, treat NaN and signed zeros as
    // compare-and-select does.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        other.by_instruction(self, wasm32::f32x4_pmin)
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        other.by_instruction(self, wasm32::f32x4_pmax)
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl<S: Simd> Wide<S> {
    #[inline(always)]
    fn by_instruction(self, other: Self, instruction: fn(v128, v128) -> v128) -> Self {
        let simd = self.0.token();
        let first = fearless_simd::f32x4::from_slice(simd, self.0.as_slice());
        let second = fearless_simd::f32x4::from_slice(simd, other.0.as_slice());
        let result =
            fearless_simd::f32x4::simd_from(simd, instruction(first.into(), second.into()));
        Self(Floats::<S>::from_slice(simd, result.as_slice()))
    }
}

impl<S: Simd> Sealed for WideMask<S> {}

impl<S: Simd> Mask for WideMask<S> {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.0.to_bitmask() as u32
    }
}

impl<S: Simd> BitAnd for WideMask<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: Simd> BitOr for WideMask<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<S: Simd> Not for WideMask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
