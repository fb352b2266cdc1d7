//! A window that tunes the solver while the game runs.

#[cfg_attr(not(feature = "4d"), path = "no_four_d.rs")]
mod four_d;
mod history;
mod mouse;
mod plots;
pub(crate) mod plugin;
mod widgets;
mod window;
