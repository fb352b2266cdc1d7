//! A window that tunes the solver while the game runs.

mod camera;
pub(crate) mod choice;
#[cfg_attr(not(feature = "4d"), path = "no_four_d.rs")]
mod four_d;
mod gravity;
mod history;
mod mouse;
#[cfg(feature = "picking")]
mod picking;
mod plots;
pub(crate) mod plugin;
mod recording;
mod widgets;
mod window;
