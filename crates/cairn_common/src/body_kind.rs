//! What moves a body.

use serde::{Deserialize, Serialize};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BodyKind {
    /// Gravity, contacts and joints move it.
    #[default]
    Dynamic,
    /// Nothing moves it.
    Static,
    /// It keeps the velocity that it is given, and pushes dynamic bodies aside.
    Kinematic,
}
