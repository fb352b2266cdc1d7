//! The graph of bodies and constraints: its colours, its islands, and its layout in lanes.

mod choice;
mod elimination;
mod islands;
mod plan;
mod schedule;
mod validate;

pub(crate) use cairn_core::{Color, Coloring, root};
pub(crate) use choice::{Chooser, Review};
pub(crate) use elimination::Elimination;
pub(crate) use islands::{Island, Islands};
pub(crate) use plan::{BodyLanes, Group, Plan};
pub(crate) use schedule::{Members, Schedule};

use crate::collide::Points;

/// An awake contact or joint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// Its index among the pairs or the joints.
    pub item: u32,
    pub bodies: [u32; 2],
    pub color: Color,
    /// Only constraints of one variant share a block.
    pub variant: u16,
    /// Contacts with as many points are kept together. A joint counts as one.
    pub points: Points,
}
