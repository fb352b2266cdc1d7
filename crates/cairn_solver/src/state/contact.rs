//! Contacts as they last from step to step: pairs, their manifolds, and how long those hold.

mod datum;
mod manifold;
mod pairs;
mod placement;

pub(crate) use manifold::{Patch, Points, StoredManifold, Surface};
pub(crate) use pairs::{Finding, Link, Pair, Pairs, Route, key};
pub(crate) use placement::{ContactCache, Encounter, Placement, coming_motion};
