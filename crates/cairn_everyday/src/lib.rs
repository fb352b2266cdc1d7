//! Random everyday scenes, and what must be true of any of them.
//!
//! ```
//! use cairn_everyday::{Scene, Trial};
//!
//! let scene = Scene::generate(7);
//! assert_eq!(Trial::new(&scene)?.run(), Ok(()));
//! # Ok::<(), cairn_solver::Error>(())
//! ```

mod build;
mod energy;
mod generate;
mod scene;
mod trial;

pub use scene::{Family, Scene};
pub use trial::{Fault, Trial};
