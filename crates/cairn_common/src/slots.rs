//! Handles, and the slots behind them.

use core::fmt;

use serde::{Deserialize, Serialize};

/// A slot, and which of its tenants is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key {
    /// The slot.
    pub index: u32,
    generation: u32,
}

impl Key {
    /// Names a slot that is never handed out.
    pub const fn reserved(index: u32) -> Self {
        Self {
            index,
            generation: 0,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}v{}", self.index, self.generation / 2)
    }
}

/// Defines a public handle around a [`Key`], shown with `$noun` before it.
#[macro_export]
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $noun:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) $crate::Key);

        impl $name {
            /// A small number for side tables. It is used again after a removal.
            pub fn index(self) -> usize {
                self.0.index as usize
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(formatter, "{} {}", $noun, self.0)
            }
        }
    };
}

/// Hands out slots. A slot's generation is odd while it is in use.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Slots {
    generations: Vec<u32>,
    free: Vec<u32>,
    /// Freed since the last step. Pairs and the plan may still name these.
    retired: Vec<u32>,
}

impl Slots {
    /// Slots whose first is never handed out.
    pub fn with_first_reserved() -> Self {
        Self {
            generations: vec![0],
            ..Self::default()
        }
    }

    /// A free slot, for a new tenant.
    #[inline]
    pub fn take(&mut self) -> Key {
        let index = self.free.pop().unwrap_or_else(|| {
            self.generations.push(0);
            self.generations.len() as u32 - 1
        });
        self.advance(index);
        self.key(index)
    }

    /// Ends a tenancy. The slot stays empty until [`reuse_retired`](Self::reuse_retired).
    #[inline]
    pub fn retire(&mut self, index: u32) {
        self.advance(index);
        self.retired.push(index);
    }

    /// Frees the retired slots, once nothing names them.
    #[inline]
    pub fn reuse_retired(&mut self) {
        self.free.append(&mut self.retired);
    }

    /// The key of a slot's present tenant.
    #[inline]
    pub fn key(&self, index: u32) -> Key {
        let generation = self.generations[index as usize];
        Key { index, generation }
    }

    /// Whether a slot has a tenant.
    #[inline]
    pub fn is_used(&self, index: u32) -> bool {
        self.generations[index as usize] % 2 == 1
    }

    /// The slot of `key`, unless its tenant has gone.
    #[inline]
    pub fn index_of(&self, key: Key) -> Option<u32> {
        (self.generations.get(key.index as usize) == Some(&key.generation)).then_some(key.index)
    }

    /// Every tenant, by index.
    #[inline]
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let indices = 0..self.generations.len() as u32;
        indices.filter(|&i| self.is_used(i)).map(|i| self.key(i))
    }

    /// How many there are, used or not.
    pub fn count(&self) -> usize {
        self.generations.len()
    }

    /// Whether each slot, but the first so many that are `reserved`, is either used, free or retired.
    pub fn is_sound(&self, reserved: usize) -> bool {
        let mut listed = [&self.free[..], &self.retired].concat();
        listed.sort_unstable();
        let unused = (reserved as u32..self.count() as u32).filter(|&index| !self.is_used(index));
        let first = self.generations.get(..reserved);
        first.is_some_and(|first| first.iter().all(|&own| own == 0)) && unused.eq(listed)
    }

    fn advance(&mut self, index: u32) {
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
    }
}

/// Writes `value` to a slot that is in `items`, or just past its end.
pub fn put<T>(items: &mut Vec<T>, index: u32, value: T) {
    match items.get_mut(index as usize) {
        Some(item) => *item = value,
        None => {
            // These arrays are much of a world, so they grow by an eighth.
            if items.len() == items.capacity() {
                items.reserve_exact((items.len() / 8).max(8));
            }
            items.push(value);
        }
    }
}
