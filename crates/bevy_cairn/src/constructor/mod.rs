//! Makes colliders from meshes as they load.

pub(crate) mod components;
mod construct;
mod cook;
mod kitchen;
pub(crate) mod plugin;
mod scenery;
mod skin;
