//! Collision detection: from moved bodies to pairs, from pairs to contact points, CCD and queries.

mod batch;
mod broad_phase;
mod cast;
mod ccd;
mod containment;
mod crowd;
pub(crate) mod hook;
mod internal_edges;
mod lone;
mod materials;
mod meeting;
mod narrow_phase;
mod obstacles;
mod pieces;
mod query;
mod screen;
mod single;
mod sweep_ball;

pub(crate) use broad_phase::BroadPhase;
pub(crate) use cast::{Cast, Queries, checked_solid};
pub(crate) use ccd::{Ccd, PathFlags};
pub use hook::PendingContact;
pub use lone::LoneShape;
pub(crate) use materials::combine_materials;
pub(crate) use narrow_phase::NarrowPhase;
pub use query::{InitialOverlap, QueryFilter, QueryHit, Ray};
