//! Contacts as they last from step to step: pairs, their manifolds, and how long those hold.

mod manifold;
mod pairs;
mod placement;

pub(crate) use manifold::{Finish, Patch, Points, StoredManifold};
pub(crate) use pairs::{Finding, Link, Pair, Pairs, Route, key};
pub(crate) use placement::{Anchor, Encounter, Placement, coming_motion};
