//! Scene files for the Cairn physics engine: read them, write them and run them.

mod error;
pub mod limits;
mod program;
mod progress;
mod read;
mod report;
mod run;
mod scene;
mod validate;
mod write;

pub use error::{Error, convert_all};
pub use glam::{Quat, Vec3};
pub use program::run_program;
pub use report::{BodyState, Frame, Report};
pub use run::Simulation;
pub use scene::{Body, BodyKind, Joint, JointKind, Scene, Shape, VERSION};
