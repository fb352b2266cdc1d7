//! The components that a game puts on its entities.

pub(crate) mod body;
pub(crate) mod character;
pub(crate) mod collider;
pub(crate) mod drivetrain;
pub(crate) mod dynamics;
pub(crate) mod field;
pub(crate) mod filter;
pub(crate) mod joint;
pub(crate) mod mass;
pub(crate) mod material;
pub(crate) mod vehicle;
