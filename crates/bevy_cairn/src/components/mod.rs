//! The components that a game puts on its entities.

pub(crate) mod body;
pub(crate) mod collider;
pub(crate) mod joint;
pub(crate) mod material;
