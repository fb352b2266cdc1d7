//! Joints: how users describe them, the rows that they are made of, and how they are stored.

mod def;
mod kind;
mod layout;
mod measure;
mod motor;
mod row;
mod store;
mod variant;

pub(crate) use cairn_common::{Drive, Motor};
pub use def::{BrokenJoint, JointDef, JointFrame, JointState};
pub use kind::{Axis, BallJoint, Freedom, GenericJoint, JointKind};
pub(crate) use layout::{Layout, MAX_ROWS, Measure, Parameters, Role};
pub(crate) use measure::{Frames, Jacobian};
pub use motor::BallMotor;
pub use row::JointRow;
pub(crate) use store::{Joint, Joints, Mounts, SavedJoints, WarmStart};
pub use variant::JointVariant;
