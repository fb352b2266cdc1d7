//! Filtering with no branch, for tests that a CPU cannot foresee.

/// Items that are compacted on the stack before they are copied.
const BATCH: usize = 64;

/// Adds to `kept` the items that come with `true`.
#[inline(always)]
pub(crate) fn compact<T: Copy>(kept: &mut Vec<T>, mut items: impl Iterator<Item = (T, bool)>) {
    while let Some((first, is_kept)) = items.next() {
        let (mut batch, mut len) = ([first; BATCH], usize::from(is_kept));
        for (item, is_kept) in items.by_ref().take(BATCH - 1) {
            batch[len % BATCH] = item;
            len += usize::from(is_kept);
        }
        kept.extend_from_slice(&batch[..len]);
    }
}
