//! A constraint as the graph sees it.

use cairn_common::Color;

use super::contact::Points;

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
