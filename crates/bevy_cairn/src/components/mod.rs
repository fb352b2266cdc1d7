//! The components that a game puts on its entities.

pub(crate) mod body;
pub(crate) mod caster;
pub(crate) mod character;
pub(crate) mod collider;
pub(crate) mod computed;
pub(crate) mod drivetrain;
pub(crate) mod dynamics;
pub(crate) mod far;
pub(crate) mod field;
pub(crate) mod filter;
pub(crate) mod joint;
pub(crate) mod mass;
pub(crate) mod material;
pub(crate) mod pose;
pub(crate) mod vehicle;
pub(crate) mod voxels;
pub(crate) mod world;
