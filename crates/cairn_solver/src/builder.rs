//! Setters for the public definitions, which may grow and so cannot be written as literals.

/// Gives a struct a method for each field named, which takes the value or what converts to it.
#[doc(hidden)]
#[macro_export]
macro_rules! builders {
    ($name:ty { $($method:ident($field:ident: $type:ty)),* $(,)? }) => {
        impl $name {$(
            #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $method(self, $field: $type) -> Self {
                Self { $field: $field.into(), ..self }
            }
        )*}
    };
}
