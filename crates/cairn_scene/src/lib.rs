//! Scene files for the Cairn physics engine: read them, write them and run them.
//!
//! A scene file is JSON that any engine can run. The `cairn-run` program of this package runs one
//! on Cairn, with no Bevy. The same from Rust:
//!
//! ```
//! # #[cfg(feature = "engine")] {
//! use cairn_scene::{Body, CairnSimulation, Scene, Shape, Vec3};
//!
//! let mut scene = Scene::new(60);
//! let ball = scene.add_shape(Shape::Sphere { radius: 0.5 });
//! scene.add_body(Body::new(ball, Vec3::new(0.0, 10.0, 0.0)));
//! assert_eq!(Scene::from_json(scene.to_json()?)?, scene);
//!
//! let report = scene.run(&mut CairnSimulation::new(&scene)?, |_steps_done| {})?;
//! let height = report.frames[0].bodies[0].position.y;
//! assert!((height - (10.0 - 9.81 / 2.0)).abs() < 0.05);
//! # }
//! # Ok::<(), cairn_scene::Error>(())
//! ```
//!
//! For two dimensions, start from [`Scene::planar`].
//!
//! To run scene files on another engine, implement [`Simulation`] and call [`run_program`].
//!
//! | Feature, on by default | Adds |
//! |---|---|
//! | `engine` | `CairnSimulation`, and the dependency on `cairn_solver` |
//! | `cli` | The `cairn-run` program |

#[cfg(feature = "engine")]
mod engine;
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

pub use cairn_math::glam::{Quat, Vec2, Vec3};
#[cfg(feature = "engine")]
pub use engine::CairnSimulation;
pub use error::{Error, convert_all};
pub use program::run_program;
pub use report::{BodyState, Frame, Report};
pub use run::Simulation;
pub use scene::{Body, BodyKind, Joint, JointKind, Scene, Shape, VERSION};
