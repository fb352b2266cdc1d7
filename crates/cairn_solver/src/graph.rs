//! The graph of bodies and constraints: its islands, their solvers, their layout in lanes, and sleep.

mod choice;
mod elimination;
mod handover;
mod islands;
mod morton;
mod plan;
mod planner;
mod schedule;
mod sleep;
mod validate;

pub(crate) use choice::note_torn;
pub(crate) use elimination::Elimination;
pub(crate) use islands::{Island, Islands};
pub(crate) use morton::MortonSort;
pub(crate) use plan::{BodyLanes, Group, Plan};
pub(crate) use planner::Planner;
pub(crate) use schedule::{Members, Schedule};
pub(crate) use sleep::put_resting_islands_to_sleep;
