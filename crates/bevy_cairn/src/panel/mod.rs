//! A window that tunes the solver while the game runs.

mod history;
mod mouse;
mod plots;
pub(crate) mod plugin;
mod window;
