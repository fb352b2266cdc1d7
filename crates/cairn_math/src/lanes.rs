//! Structure-of-arrays storage, laid out alike on every CPU.

use core::ops::Range;

use fearless_simd::prelude::*;

use crate::real::Mask;
use crate::space::Space;
use crate::wide::{Floats, Wide, WideMask};

/// Lanes in a block: the widest register, and one cache line of floats.
pub const LANES: usize = 16;

/// One float for each of [`LANES`] items, on a cache line of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

const _: () = assert!(size_of::<Lanes>() == 64);

/// The lanes of a block that one register covers: all of them with AVX-512, half with AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Part<S: Simd> {
    pub(crate) simd: S,
    first: usize,
    space: Space,
}

/// The parts that cover a block's first `count` lanes.
#[inline(always)]
pub fn each_part<S: Simd>(simd: S, count: usize) -> impl Iterator<Item = Part<S>> {
    each_part_in(Space::Volume, simd, count)
}

/// [`each_part`], for a kernel that is compiled for each space.
#[doc(hidden)]
#[inline(always)]
pub fn each_part_in<S: Simd>(space: Space, simd: S, count: usize) -> impl Iterator<Item = Part<S>> {
    let width = Wide::<S>::WIDTH;
    (0..count.min(LANES).div_ceil(width)).map(move |index| Part {
        simd,
        first: index * width,
        space,
    })
}

impl<S: Simd> Part<S> {
    /// What its kernel is compiled for.
    #[doc(hidden)]
    #[inline(always)]
    pub fn space(self) -> Space {
        self.space
    }

    /// Proof that the CPU has its instructions.
    #[doc(hidden)]
    #[inline(always)]
    pub fn simd(self) -> S {
        self.simd
    }

    /// The block's lane at which this part begins.
    #[inline(always)]
    pub fn first(self) -> usize {
        // The mask changes nothing, but lets the compiler drop bounds checks.
        self.first & (LANES - Wide::<S>::WIDTH)
    }

    /// The same block, to be used for this part alone.
    ///
    /// For wasm, LLVM would work out each field's address before the loop over parts, and all of them
    /// would be spilled. Hidden from it, the block's address takes the field's offset in each load.
    #[doc(hidden)]
    #[inline(always)]
    pub fn of<T>(self, block: &mut T) -> &mut T {
        match cfg!(target_arch = "wasm32") {
            true => core::hint::black_box(block),
            false => block,
        }
    }

    /// `value` in every lane of a register.
    #[inline(always)]
    pub fn splat(self, value: f32) -> Wide<S> {
        Wide(Floats::<S>::splat(self.simd, value))
    }

    /// Asks the CPU to fetch this part's share of these `bytes` of the block after `block`.
    ///
    /// A kernel reads a block's lines in no order that the CPU could foresee by itself.
    #[inline(always)]
    pub fn prefetch_next<T>(self, block: &T, bytes: Range<usize>) {
        let lines = bytes.len().div_ceil(size_of::<Lanes>());
        let share = (lines * Wide::<S>::WIDTH).div_ceil(LANES);
        let next = core::ptr::from_ref(block).wrapping_add(1).cast::<Lanes>();
        let next = next.wrapping_byte_add(bytes.start);
        let first = next.wrapping_add(self.first() / Wide::<S>::WIDTH * share);
        for line in 0..share {
            prefetch(self.simd, first.wrapping_add(line));
        }
    }

    /// Asks the CPU to fetch the same `fields` of the block after `block`, for all parts when this is the first.
    #[doc(hidden)]
    #[inline(always)]
    pub fn prefetch_next_fields<T, const N: usize>(self, block: &T, fields: [&Lanes; N]) {
        if self.first() == 0 {
            for field in fields {
                prefetch(
                    self.simd,
                    core::ptr::from_ref(field).wrapping_byte_add(size_of_val(block)),
                );
            }
        }
    }

    /// Asks the CPU to fetch `lanes`, for all parts when this is the first.
    #[inline(always)]
    pub fn prefetch<'a>(self, lanes: impl IntoIterator<Item = &'a Lanes>) {
        if self.first() == 0 {
            for line in lanes {
                prefetch(self.simd, line);
            }
        }
    }

    /// Asks the CPU to fetch the record that each of this part's lanes will gather.
    #[inline(always)]
    pub fn prefetch_records<T>(self, records: &[T], index: impl Fn(usize) -> usize) {
        for lane in self.first()..self.first() + Wide::<S>::WIDTH {
            let record = records.as_ptr().wrapping_add(index(lane));
            for offset in (0..size_of::<T>()).step_by(size_of::<Lanes>()) {
                prefetch(self.simd, record.wrapping_byte_add(offset).cast());
            }
            if align_of::<T>() < align_of::<Lanes>() {
                let last = record.wrapping_add(1).wrapping_byte_sub(1);
                prefetch(self.simd, last.cast());
            }
        }
    }

    /// Asks the CPU to fetch so many cache `lines` from each lane's `place` on.
    #[doc(hidden)]
    #[inline(always)]
    pub fn prefetch_lines<T>(self, lines: usize, place: impl Fn(usize) -> *const T) {
        for lane in self.first()..self.first() + Wide::<S>::WIDTH {
            let first = place(lane).cast::<Lanes>();
            (0..lines).for_each(|line| prefetch(self.simd, first.wrapping_add(line)));
        }
    }

    /// A bit for each lane of this part whose index is below `limit`, numbered from the part's first.
    #[doc(hidden)]
    #[inline(always)]
    pub fn indices_below(self, indices: &[u32; LANES], limit: u32) -> u32 {
        let own = S::u32s::from_slice(self.simd, &indices[self.first()..][..Wide::<S>::WIDTH]);
        own.simd_lt(S::u32s::splat(self.simd, limit)).to_bitmask() as u32
    }

    /// Copies the items of this part that are among the block's `lanes` to the start of `kept`, which
    /// must have room for a whole part. Returns how many they are.
    #[doc(hidden)]
    #[inline(always)]
    pub fn compress(self, items: &[u32; LANES], lanes: u32, kept: &mut [u32]) -> usize {
        let width = Wide::<S>::WIDTH;
        let own = lanes >> self.first() & ((1 << width) - 1);
        let items = S::u32s::from_slice(self.simd, &items[self.first()..][..width]);
        let mask = <S::u32s as SimdBase<S>>::Mask::from_bitmask(self.simd, own.into());
        items.compress(mask).store_slice(&mut kept[..width]);
        own.count_ones() as usize
    }

    /// The true lanes of `mask`, as bits numbered by the block's lanes.
    #[inline(always)]
    pub fn block_bits(self, mask: WideMask<S>) -> u32 {
        mask.bits() << self.first()
    }
}

impl Lanes {
    /// `value` in every lane.
    pub const fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    /// Reads one part into a register.
    #[inline(always)]
    pub fn load<S: Simd>(&self, part: Part<S>) -> Wide<S> {
        let floats = &self.0[part.first()..][..Wide::<S>::WIDTH];
        Wide(Floats::<S>::from_slice(part.simd, floats))
    }

    /// Writes a register to one part.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, part: Part<S>, value: Wide<S>) {
        let floats = &mut self.0[part.first()..][..Wide::<S>::WIDTH];
        value.0.store_slice(floats);
    }
}

/// The positions of the set bits, lowest first: the lanes of a mask.
#[inline(always)]
pub fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch<S: Simd>(simd: S, line: *const Lanes) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(sse2: Sse2, line: *const Lanes) {
            _mm_prefetch::<_MM_HINT_T0>(line.cast());
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        hint(sse2, line);
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch<S: Simd>(_: S, _: *const Lanes) {}
