//! Manifolds in the plane, one pair to a lane.
//!
//! Each shape is a convex core with a border. The edge that the other core is farthest above is the
//! reference, and the other's edge that faces it most squarely is cut to fit.

mod edges;
mod polygons;
mod rectangles;

use super::Form;
pub use crate::planar::Nearby;
pub use polygons::{Polygons, Ring, collide_polygons};
pub use rectangles::{collide_circle, collide_rectangles};

/// The kernel for a pair of planar forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanarKind {
    Rectangles,
    /// A rectangle or a circle, and a circle.
    Circle,
    /// A polygon, and any of the three.
    Polygons,
}

impl PlanarKind {
    pub const ALL: [Self; 3] = [Self::Rectangles, Self::Circle, Self::Polygons];

    /// The kernel for two forms, if they have one, by the one that sorts last.
    pub fn of(last: Form) -> Option<Self> {
        match last {
            Form::Rectangle => Some(Self::Rectangles),
            Form::Circle => Some(Self::Circle),
            Form::Polygon => Some(Self::Polygons),
            _ => None,
        }
    }
}
