//! What all tuples of reals do alike, component by component.

/// Gives `$name` its lane-block form, `select`, sums, and scaling by a real.
macro_rules! componentwise {
    ($name:ident { $($field:ident),* }) => {
        impl $name<$crate::Lanes> {
            /// `value` in every lane.
            pub const fn splat(value: $name<f32>) -> Self {
                Self { $($field: $crate::Lanes::splat(value.$field)),* }
            }

            /// The value in one lane, of [`LANES`](crate::LANES).
            #[inline(always)]
            pub fn lane(&self, lane: usize) -> $name<f32> {
                $name { $($field: self.$field.0[lane]),* }
            }

            /// Changes the value in one lane, of [`LANES`](crate::LANES).
            #[inline(always)]
            pub fn set_lane(&mut self, lane: usize, value: $name<f32>) {
                $(self.$field.0[lane] = value.$field;)*
            }

            /// Reads one part into registers.
            #[inline(always)]
            pub fn load<S: $crate::Simd>(&self, part: $crate::Part<S>) -> $name<$crate::Wide<S>> {
                $name { $($field: self.$field.load(part)),* }
            }

            /// Writes registers to one part.
            #[inline(always)]
            pub fn store<S: $crate::Simd>(&mut self, part: $crate::Part<S>, value: $name<$crate::Wide<S>>) {
                $(self.$field.store(part, value.$field);)*
            }
        }

        impl $name<f32> {
            /// This value in every lane of registers like `like`.
            #[inline(always)]
            pub fn broadcast<T: $crate::Real>(self, like: T) -> $name<T> {
                $name { $($field: like.constant(self.$field)),* }
            }
        }

        impl<T: $crate::Real> $name<T> {
            /// `yes` where `mask` holds, and `no` elsewhere.
            #[inline(always)]
            pub fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
                Self { $($field: T::select(mask, yes.$field, no.$field)),* }
            }

            /// `self` where `mask` holds, and zero elsewhere.
            #[inline(always)]
            pub fn or_zero(self, mask: T::Mask) -> Self {
                Self { $($field: self.$field.or_zero(mask)),* }
            }

            /// Each component times a factor that all lanes share.
            #[inline(always)]
            pub fn scaled(self, factor: f32) -> Self {
                Self { $($field: self.$field * factor),* }
            }
        }

        impl<T: $crate::Real> core::ops::Add for $name<T> {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { $($field: self.$field + other.$field),* }
            }
        }

        impl<T: $crate::Real> core::ops::Sub for $name<T> {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { $($field: self.$field - other.$field),* }
            }
        }

        impl<T: $crate::Real> core::ops::Neg for $name<T> {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self { $($field: -self.$field),* }
            }
        }

        impl<T: $crate::Real> core::ops::Mul<T> for $name<T> {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: T) -> Self {
                Self { $($field: self.$field * factor),* }
            }
        }

        impl<T: $crate::Real> core::ops::AddAssign for $name<T> {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl<T: $crate::Real> core::ops::SubAssign for $name<T> {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

pub(crate) use componentwise;
