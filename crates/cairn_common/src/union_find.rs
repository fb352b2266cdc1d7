//! Disjoint sets, from which islands are found.

/// The root of `place` in a union-find forest. It halves the path on the way.
#[inline]
pub fn root(parents: &mut [u32], mut place: u32) -> u32 {
    while parents[place as usize] != place {
        let grandparent = parents[parents[place as usize] as usize];
        parents[place as usize] = grandparent;
        place = grandparent;
    }
    place
}
