//! Filtering with no branch, for tests that a CPU cannot foresee.

use cairn_math::set_bits;

/// Visits in order the indices of the items that pass `test`.
#[inline(always)]
pub(crate) fn each_where<T>(items: &[T], test: impl Fn(&T) -> bool, mut visit: impl FnMut(usize)) {
    const WIDTH: usize = u32::BITS as usize;
    for (chunk, items) in items.chunks(WIDTH).enumerate() {
        let passed = (items.iter().rev()).fold(0, |bits, item| 2 * bits + u32::from(test(item)));
        for bit in set_bits(passed) {
            visit(chunk * WIDTH + bit);
        }
    }
}

/// Copies the items that pass `test` to the front, in order, and returns how many they are.
#[inline(always)]
pub(crate) fn move_to_front<T: Copy>(items: &mut [T], test: impl Fn(T) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(test(item));
    }
    kept
}
