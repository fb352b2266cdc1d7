//! Copies that reuse their target's memory.

/// Implements `Clone` for a struct, given all its fields. Unlike a derived one, its `clone_from`
/// keeps the buffers that it has, so that a snapshot allocates nothing.
#[doc(hidden)]
#[macro_export]
macro_rules! clone_in_place {
    ($name:ident { $($field:ident),* $(,)? }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}
