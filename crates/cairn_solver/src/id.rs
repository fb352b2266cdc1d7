//! Handles to bodies and joints, and the slots behind them.

use core::fmt;

/// A slot, and which of its tenants is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub index: u32,
    generation: u32,
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $noun:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) Key);

        impl $name {
            /// A small number for side tables. It is used again after a removal.
            pub fn index(self) -> usize {
                self.0.index as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{} {}v{}", $noun, self.0.index, self.0.generation / 2)
            }
        }
    };
}

handle!(
    /// Names a body. After the body's removal it names nothing.
    BodyId, "body"
);
handle!(
    /// Names a joint. After the joint's removal it names nothing.
    JointId, "joint"
);

impl BodyId {
    /// The world itself, as an end of a joint. It is at the origin, and no other call takes it.
    pub const WORLD: Self = Self(Key {
        index: crate::body::WORLD,
        generation: 0,
    });
}

/// Hands out slots. A slot's generation is odd while it is in use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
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

    pub fn take(&mut self) -> Key {
        let index = self.free.pop().unwrap_or_else(|| {
            self.generations.push(0);
            self.generations.len() as u32 - 1
        });
        self.advance(index);
        self.key(index)
    }

    pub fn retire(&mut self, index: u32) {
        self.advance(index);
        self.retired.push(index);
    }

    pub fn reuse_retired(&mut self) {
        self.free.append(&mut self.retired);
    }

    pub fn key(&self, index: u32) -> Key {
        let generation = self.generations[index as usize];
        Key { index, generation }
    }

    pub fn is_used(&self, index: u32) -> bool {
        self.generations[index as usize] % 2 == 1
    }

    pub fn index_of(&self, key: Key) -> Option<u32> {
        (self.generations.get(key.index as usize) == Some(&key.generation)).then_some(key.index)
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let indices = 0..self.generations.len() as u32;
        indices.filter(|&i| self.is_used(i)).map(|i| self.key(i))
    }

    fn advance(&mut self, index: u32) {
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
    }
}

/// Writes `value` to a slot that is in `items`, or just past its end.
pub(crate) fn put<T>(items: &mut Vec<T>, index: u32, value: T) {
    match items.get_mut(index as usize) {
        Some(item) => *item = value,
        None => items.push(value),
    }
}
