//! The solids that a body can have.

mod build;
mod compound;
mod def;
mod hull;
mod mass;
mod moments;
mod polytope;
mod pose;
mod ring;
mod round;
mod solid;
mod solid_of;

pub use def::{Compound, Part, Shape};
pub use moments::MassProperties;
pub(crate) use moments::{Moments, PLANE_AXES};
pub use polytope::Polytope;
pub(crate) use polytope::{Cell, farthest};
pub(crate) use pose::Pose;
pub(crate) use ring::{Core, Ring, circle};
pub(crate) use solid::{Form, Solid};
