//! From moved bodies to pairs, and from pairs to contact points.

mod batch;
mod broad_phase;
mod crowd;
mod meeting;
mod narrow_phase;
mod pairs;
mod pieces;
mod placement;
mod seams;
mod single;
mod stored;

pub(crate) use broad_phase::{BroadPhase, may_meet};
pub(crate) use narrow_phase::NarrowPhase;
pub(crate) use pairs::{Finding, Link, Pair, Pairs, Route, key};
pub(crate) use placement::{Anchor, Encounter, Placement};
pub(crate) use stored::{Finish, Patch, Points, StoredManifold};
