//! Why a file cannot be used.

use cairn_solver::ReadError;

/// Why [`SavedPhysics::from_bytes`](crate::SavedPhysics::from_bytes) refused a file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It is cut short, corrupt, newer, or another kind of file.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// It is of a 2D game and this is a 3D one, or the other way round.
    #[error("the file is of {file}D physics, but this app has the {app}D `PhysicsPlugin`")]
    #[non_exhaustive]
    Dimensions {
        /// The file's.
        file: u8,
        /// This app's.
        app: u8,
    },
    /// It counts lengths in another unit.
    #[error("the file's length unit is {file} to a metre, but this app's is {app}")]
    #[non_exhaustive]
    LengthUnit {
        /// The file's.
        file: f32,
        /// This app's.
        app: f32,
    },
    /// It holds a component, named by its type path, that this build of the plugin lacks.
    #[error("the file holds a `{0}`, which needs a later release of Cairn or another feature")]
    UnknownComponent(String),
    /// It was written from a snapshot of no world.
    #[error("the file holds no world, since its snapshot was empty")]
    Empty,
    /// The app has no `PhysicsPlugin`.
    #[error("this app has no `PhysicsPlugin` to load a file into")]
    NoPlugin,
}

pub(super) fn corrupt(cause: impl ToString) -> LoadError {
    ReadError::Corrupt(cause.to_string()).into()
}

pub(super) fn ensure(holds: bool, rule: &str) -> Result<(), LoadError> {
    (holds.then_some(())).ok_or_else(|| corrupt(format!("it breaks the rule that {rule}")))
}
