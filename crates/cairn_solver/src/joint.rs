//! Joints: how users describe them, the rows that they are made of, and how they are stored.

mod def;
mod layout;
mod measure;
mod store;

pub use def::{BallJoint, HingeJoint, JointDef, JointFrame, JointKind, JointState};
pub(crate) use layout::{Layout, MAX_ROWS, Measure};
pub(crate) use measure::{Frames, Jacobian};
pub(crate) use store::{Joint, Joints, Memory, Mounts};
