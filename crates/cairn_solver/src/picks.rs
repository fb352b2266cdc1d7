//! The record of each lane, with one bounds check for a whole register.
//!
//! A check for each lane takes more instructions than the arithmetic of an iteration does.

#![expect(unsafe_code, reason = "the indices are checked all at once")]

use core::marker::PhantomData;
use core::ops::Index;

use cairn_math::{LANES, Part, Simd, Wide};

/// Indexed by a block's lane, which must be in the part.
pub(crate) struct Picks<'a, S, T> {
    records: &'a [T],
    /// Its first `WIDTH` are in bounds.
    indices: &'a [u32],
    simd: PhantomData<S>,
}

impl<'a, S: Simd, T> Picks<'a, S, T> {
    /// None if an index of this part is out of bounds.
    #[inline(always)]
    pub fn checked(part: Part<S>, records: &'a [T], indices: &'a [u32; LANES]) -> Option<Self> {
        let inside = lanes_inside(part, records, indices);
        (inside == (1 << Wide::<S>::WIDTH) - 1).then_some(Self {
            records,
            indices: &indices[part.first()..][..Wide::<S>::WIDTH],
            simd: PhantomData,
        })
    }
}

/// A bit for each of the part's indices that is in bounds.
#[inline(always)]
pub(crate) fn lanes_inside<S: Simd, T>(
    part: Part<S>,
    records: &[T],
    indices: &[u32; LANES],
) -> u32 {
    // Hidden, or LLVM would take each index out of the register, which is slower than to load it again.
    // A length that wraps only makes the check stricter.
    part.indices_below(core::hint::black_box(indices), records.len() as u32)
}

#[inline(always)]
pub(crate) fn pick<'a, S: Simd, T>(
    part: Part<S>,
    records: &'a [T],
    indices: &'a [u32; LANES],
) -> Picks<'a, S, T> {
    Picks::checked(part, records, indices).expect("each lane names a record")
}

impl<S: Simd, T> Index<usize> for Picks<'_, S, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, lane: usize) -> &T {
        let index = self.indices[lane % Wide::<S>::WIDTH];
        // SAFETY: `checked` found each of these indices to be in bounds.
        unsafe { self.records.get_unchecked(index as usize) }
    }
}

#[cfg(test)]
mod tests {
    use cairn_math::{SimdLevel, dispatch, each_part};

    use super::*;

    #[test]
    fn an_index_out_of_bounds_is_refused_in_any_lane() {
        let records = [7, 8, 9];
        for (level, lane) in
            SimdLevel::supported().flat_map(|own| (0..LANES).map(move |lane| (own, lane)))
        {
            for index in [2, 3, 1 << 31, u32::MAX] {
                let (mut indices, mut found) = ([0; LANES], None);
                indices[lane] = index;
                dispatch!(level, simd => {
                    let part = each_part(simd, LANES).take_while(|part| part.first() <= lane).last();
                    found = part.and_then(|part| Picks::checked(part, &records, &indices)).map(|own| own[lane]);
                });
                assert_eq!(found, records.get(index as usize).copied());
            }
        }
    }
}
