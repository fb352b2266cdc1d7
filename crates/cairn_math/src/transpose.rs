//! Moves between records, one for each item, and registers, one for each field.
//!
//! All shuffles are here: between a gather and a scatter, arithmetic is lane by lane.

use fearless_simd::{f32x4, f32x8, f32x16, prelude::*};
use serde::{Deserialize, Serialize};

use crate::lanes::{LANES, Part};
use crate::wide::{Floats, Wide};

/// Four floats of a record: the unit that is gathered and scattered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C, align(16))]
pub struct Quad(pub [f32; 4]);

/// These do what `map` does, but are sure to be inlined.
#[doc(hidden)]
impl Quad {
    #[inline(always)]
    pub fn pack<const N: usize>(fields: [[f32; 4]; N]) -> [Self; N] {
        let mut quads = [Self::default(); N];
        for (quad, &field) in quads.iter_mut().zip(&fields) {
            quad.0 = field;
        }
        quads
    }

    #[inline(always)]
    pub fn unpack<const N: usize>(quads: [Self; N]) -> [[f32; 4]; N] {
        let mut fields = [[0.0; 4]; N];
        for (field, quad) in fields.iter_mut().zip(&quads) {
            *field = quad.0;
        }
        fields
    }
}

/// A loop of up to [`LANES`] turns that is sure to be unrolled. Otherwise each record goes through the
/// stack, written in quads and read back whole, which stalls the CPU: it cannot forward such stores.
macro_rules! unroll {
    ($offset:ident < $width:expr => $body:expr) => {
        unroll!($offset < $width => $body; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($offset:ident < $width:expr => $body:expr; $($lane:literal)*) => {$(
        if const { $lane < $width } {
            let $offset: usize = $lane;
            $body
        }
    )*};
}

impl<S: Simd> Part<S> {
    /// Reads `quad(lane)` for each lane of this part. Register `k` holds every quad's float `k`.
    #[inline(always)]
    pub fn gather(self, quad: impl Fn(usize) -> Quad) -> [Wide<S>; 4] {
        let mut quads = [f32x4::splat(self.simd, 0.0); LANES];
        unroll!(offset < Wide::<S>::WIDTH => {
            quads[offset] = f32x4::load_array(self.simd, quad(self.first() + offset).0);
        });
        let [x, y, z, w] = to_fields(self.simd, &quads);
        [Wide(x), Wide(y), Wide(z), Wide(w)]
    }

    /// Reads one float for each lane of this part.
    #[doc(hidden)]
    #[inline(always)]
    pub fn gather_float(self, float: impl Fn(usize) -> f32) -> Wide<S> {
        let mut floats = [0.0; LANES];
        unroll!(offset < Wide::<S>::WIDTH => floats[offset] = float(self.first() + offset));
        Wide(Floats::<S>::from_slice(
            self.simd,
            &floats[..Wide::<S>::WIDTH],
        ))
    }

    /// [`gather`](Self::gather) for each of a record's `N` quads.
    #[inline(always)]
    pub fn gather_record<const N: usize>(
        self,
        record: impl Fn(usize) -> [Quad; N],
    ) -> [[Wide<S>; 4]; N] {
        const { assert!(N <= LANES) };
        let mut quads = [[f32x4::splat(self.simd, 0.0); LANES]; N];
        unroll!(offset < Wide::<S>::WIDTH => {
            let record = record(self.first() + offset);
            for (lanes, quad) in quads.iter_mut().zip(&record) {
                lanes[offset] = f32x4::load_array(self.simd, quad.0);
            }
        });
        let mut fields = [[self.splat(0.0); 4]; N];
        unroll!(k < N => {
            let [x, y, z, w] = to_fields(self.simd, &quads[k]);
            fields[k] = [Wide(x), Wide(y), Wide(z), Wide(w)];
        });
        fields
    }

    /// [`gather`](Self::gather) from quads that lie side by side.
    #[doc(hidden)]
    #[inline(always)]
    pub fn gather_run(self, quad: impl Fn(usize) -> Quad) -> [Wide<S>; 4] {
        if Wide::<S>::WIDTH < LANES {
            return self.gather(quad);
        }
        let mut floats = [[0.0; 4]; LANES];
        unroll!(lane < LANES => floats[lane] = quad(lane).0);
        let mut rows = [Floats::<S>::splat(self.simd, 0.0); 4];
        for (row, floats) in rows.iter_mut().zip(floats.as_chunks::<4>().0) {
            *row = Floats::<S>::from_slice(self.simd, floats.as_flattened());
        }
        let [x, y, z, w] = deinterleave::<S>(rows);
        [Wide(x), Wide(y), Wide(z), Wide(w)]
    }

    /// The reverse of [`gather_run`](Self::gather_run).
    #[doc(hidden)]
    #[inline(always)]
    pub fn scatter_run(self, fields: [Wide<S>; 4], mut write: impl FnMut(usize, Quad)) {
        if Wide::<S>::WIDTH < LANES {
            return self.scatter(
                [fields],
                #[inline(always)]
                |lane, [quad]| write(lane, quad),
            );
        }
        let [x, y, z, w] = fields;
        let rows = interleave::<S>([x.0, y.0, z.0, w.0]);
        unroll!(lane < LANES => write(lane, Quad(rows[lane / 4].as_slice().as_chunks().0[lane % 4])));
    }

    /// The reverse of [`gather_record`](Self::gather_record): hands `write` each lane's record of `N` quads.
    #[inline(always)]
    pub fn scatter<const N: usize>(
        self,
        fields: [[Wide<S>; 4]; N],
        mut write: impl FnMut(usize, [Quad; N]),
    ) {
        let mut quads = [[f32x4::splat(self.simd, 0.0); LANES]; N];
        for (quads, &fields) in quads.iter_mut().zip(&fields) {
            to_quads(self.simd, Transposed::new(self, fields), quads);
        }
        unroll!(offset < Wide::<S>::WIDTH => {
            let mut record = [Quad::default(); N];
            for (quad, lanes) in record.iter_mut().zip(&quads) {
                quad.0 = lanes[offset].to_array();
            }
            write(self.first() + offset, record);
        });
    }
}

/// A quad for each lane of a part, in whatever order is quickest to write.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Transposed<S: Simd>([Floats<S>; 4]);

impl<S: Simd> Transposed<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([Floats::<S>::splat(simd, 0.0); 4])
    }

    #[inline(always)]
    pub fn new(part: Part<S>, [x, y, z, w]: [Wide<S>; 4]) -> Self {
        Self(match Wide::<S>::WIDTH {
            4 => interleave::<S>([x.0, y.0, z.0, w.0]),
            _ => transpose_quads(part.simd, [x.0, y.0, z.0, w.0]),
        })
    }

    /// By a lane of the block, or of the part.
    #[inline(always)]
    pub fn quad(&self, lane: usize) -> Quad {
        Quad(self.0[lane % 4].as_slice().as_chunks().0[lane % Wide::<S>::WIDTH / 4])
    }
}

#[inline(always)]
fn to_fields<S: Simd>(simd: S, quads: &[f32x4<S>; LANES]) -> [Floats<S>; 4] {
    let mut rows = [Floats::<S>::splat(simd, 0.0); 4];
    for (k, row) in rows.iter_mut().enumerate() {
        *row = match Wide::<S>::WIDTH {
            4 => Floats::<S>::from_slice(simd, quads[k].as_slice()),
            8 => Floats::<S>::from_slice(simd, quads[k].combine(quads[k + 4]).as_slice()),
            _ => {
                let low = quads[k].combine(quads[k + 4]);
                let high = quads[k + 8].combine(quads[k + 12]);
                Floats::<S>::from_slice(simd, low.combine(high).as_slice())
            }
        };
    }
    if Wide::<S>::WIDTH > 4 {
        return transpose_quads(simd, rows);
    }
    // A 4×4 transpose is its own inverse, and V8 takes three instructions to pick the odd lanes.
    if cfg!(target_arch = "wasm32") {
        return interleave::<S>(rows);
    }
    deinterleave::<S>(rows)
}

#[inline(always)]
fn deinterleave<S: Simd>(rows: [Floats<S>; 4]) -> [Floats<S>; 4] {
    let (xz_low, yw_low) = rows[0].deinterleave(rows[1]);
    let (xz_high, yw_high) = rows[2].deinterleave(rows[3]);
    let (x, z) = xz_low.deinterleave(xz_high);
    let (y, w) = yw_low.deinterleave(yw_high);
    [x, y, z, w]
}

#[inline(always)]
fn to_quads<S: Simd>(simd: S, Transposed(rows): Transposed<S>, quads: &mut [f32x4<S>; LANES]) {
    for (k, row) in rows.iter().enumerate() {
        match Wide::<S>::WIDTH {
            4 => quads[k] = f32x4::from_slice(simd, row.as_slice()),
            8 => (quads[k], quads[k + 4]) = f32x8::from_slice(simd, row.as_slice()).split(),
            _ => {
                let (low, high) = f32x16::from_slice(simd, row.as_slice()).split();
                (quads[k], quads[k + 4]) = low.split();
                (quads[k + 8], quads[k + 12]) = high.split();
            }
        }
    }
}

#[inline(always)]
fn interleave<S: Simd>([x, y, z, w]: [Floats<S>; 4]) -> [Floats<S>; 4] {
    let (xz_low, xz_high) = x.interleave(z);
    let (yw_low, yw_high) = y.interleave(w);
    let (first, second) = xz_low.interleave(yw_low);
    let (third, fourth) = xz_high.interleave(yw_high);
    [first, second, third, fourth]
}

/// Transposes the 4×4 matrix in each 128 bits of four wide registers. x86 shuffles cheaply only
/// within those, which the portable `deinterleave` does not keep to.
#[inline(always)]
fn transpose_quads<S: Simd>(simd: S, mut rows: [Floats<S>; 4]) -> [Floats<S>; 4] {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    macro_rules! by_instructions {
        ($width:literal, $level:ident, $floats:ident, $transpose:ident) => {
            if let ($width, Some(level)) = (Wide::<S>::WIDTH, simd.level().$level()) {
                let mut registers = [$floats::splat(level, 0.0).into(); 4];
                for (register, row) in registers.iter_mut().zip(&rows) {
                    *register = $floats::from_slice(level, row.as_slice()).into();
                }
                for (row, register) in rows.iter_mut().zip(x86::$transpose(level, registers)) {
                    *row = Floats::<S>::from_slice(
                        simd,
                        $floats::simd_from(level, register).as_slice(),
                    );
                }
                return rows;
            }
        };
    }
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        by_instructions!(8, as_avx2, f32x8, transpose_halves);
        by_instructions!(16, as_avx512, f32x16, transpose_quarters);
    }
    let source = rows;
    for (k, row) in rows.iter_mut().enumerate() {
        *row = Floats::<S>::from_fn(simd, |lane| source[lane % 4][lane / 4 * 4 + k]);
    }
    rows
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use core::arch::x86::{__m256, __m512, _mm256_shuffle_ps, _mm512_shuffle_ps};
    #[cfg(target_arch = "x86_64")]
    use core::arch::x86_64::{__m256, __m512, _mm256_shuffle_ps, _mm512_shuffle_ps};

    const EVEN: i32 = 0b10_00_10_00;
    const ODD: i32 = 0b11_01_11_01;

    macro_rules! transpose {
        ($name:ident, $level:ident, $register:ty, $shuffle:ident) => {
            fearless_simd::kernel!(
                #[inline(always)]
                pub(super) fn $name(level: $level, rows: [$register; 4]) -> [$register; 4] {
                    let xz_low = $shuffle::<EVEN>(rows[0], rows[1]);
                    let yw_low = $shuffle::<ODD>(rows[0], rows[1]);
                    let xz_high = $shuffle::<EVEN>(rows[2], rows[3]);
                    let yw_high = $shuffle::<ODD>(rows[2], rows[3]);
                    [
                        $shuffle::<EVEN>(xz_low, xz_high),
                        $shuffle::<EVEN>(yw_low, yw_high),
                        $shuffle::<ODD>(xz_low, xz_high),
                        $shuffle::<ODD>(yw_low, yw_high),
                    ]
                }
            );
        };
    }

    transpose!(transpose_halves, Avx2, __m256, _mm256_shuffle_ps);
    transpose!(transpose_quarters, Avx512, __m512, _mm512_shuffle_ps);
}
