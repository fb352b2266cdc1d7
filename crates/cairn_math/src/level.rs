//! The choice of instruction set, made at run time.

use core::fmt;

use fearless_simd::Level;

/// An instruction set for the wide kernels. Every level gives the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// What every CPU of the target has: SSE2, NEON, wasm SIMD, or else plain floats. 4 lanes.
    Baseline,
    /// x86 with AVX2. 8 lanes.
    Avx2,
    /// x86 with AVX-512, from Ice Lake and Zen 4 on. 16 lanes.
    Avx512,
}

impl SimdLevel {
    /// The widest level that this CPU runs.
    pub fn detect() -> Self {
        Self::supported().last().unwrap_or(Self::Baseline)
    }

    /// The levels that this CPU runs, narrowest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        [Self::Baseline, Self::Avx2, Self::Avx512]
            .into_iter()
            .filter(|level| level.is_supported())
    }

    /// Whether this CPU runs the level.
    pub fn is_supported(self) -> bool {
        self == Self::Baseline || !matches!(self.token(), SimdToken::Baseline(_))
    }

    /// Proof that the CPU has this level, or else the baseline's. For [`dispatch!`](crate::dispatch).
    #[doc(hidden)]
    #[inline]
    pub fn token(self) -> SimdToken {
        let cpu = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        match (self, cpu.as_avx2(), cpu.as_avx512()) {
            (Self::Avx2, Some(avx2), _) => return SimdToken::Avx2(avx2),
            (Self::Avx512, _, Some(avx512)) => return SimdToken::Avx512(avx512),
            _ => {}
        }
        SimdToken::Baseline(baseline::token(cpu))
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Baseline => baseline::NAME,
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        })
    }
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum SimdToken {
    Baseline(baseline::Token),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::x86::Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(fearless_simd::x86::Avx512),
}

/// Defines `baseline` for the target: the first row whose condition holds, or else plain floats.
macro_rules! baselines {
    ($($target:meta => $name:literal, $token:ident, $getter:ident;)*) => {
        $(#[cfg($target)]
        mod baseline {
            pub use fearless_simd::$token as Token;
            pub const NAME: &str = $name;

            #[inline]
            pub fn token(cpu: fearless_simd::Level) -> Token {
                cpu.$getter().expect("the program was built for this instruction set")
            }
        })*

        #[cfg(not(any($($target),*)))]
        mod baseline {
            pub use fearless_simd::Fallback as Token;
            pub const NAME: &str = "scalar";

            #[inline]
            pub fn token(_: fearless_simd::Level) -> Token {
                Token::new()
            }
        }
    };
}

baselines! {
    target_feature = "sse2" => "SSE2", Sse2, as_sse2;
    all(target_arch = "aarch64", target_feature = "neon") => "NEON", Neon, as_neon;
    all(target_arch = "wasm32", target_feature = "simd128") => "wasm SIMD", WasmSimd128, as_wasm_simd128;
}

/// Compiles an expression once for each [`SimdLevel`], and runs the one for `level`.
///
/// A level that the CPU lacks runs as the baseline. See the crate's front page for an example.
#[macro_export]
macro_rules! dispatch {
    (@with $simd:ident => $body:expr) => {
        $crate::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
    ($level:expr, $simd:ident => $body:expr) => {
        match $crate::SimdLevel::token($level) {
            $crate::SimdToken::Baseline($simd) => $crate::dispatch!(@with $simd => $body),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::SimdToken::Avx2($simd) => $crate::dispatch!(@with $simd => $body),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::SimdToken::Avx512($simd) => $crate::dispatch!(@with $simd => $body),
        }
    };
}
