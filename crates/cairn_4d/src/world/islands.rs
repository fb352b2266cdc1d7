//! Scratch for finding the islands that may sleep.

/// What becomes of an island, as its root records it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fate {
    Rested,
    Restless,
    Asleep(u32),
}

/// What an island's contacts and joints tie it to, as its root records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hold {
    Nothing,
    Itself,
    /// A body that does not move.
    Anchor,
}

/// By body, and only for awake ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Islands {
    pub parents: Vec<u32>,
    pub fates: Vec<Fate>,
    pub holds: Vec<Hold>,
}
