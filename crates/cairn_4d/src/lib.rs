//! Rigid bodies in four dimensions, with no game framework.
//!
//! Up is +y, and the ground is the 3D space of x, z and w. A body turns in planes, not about axes:
//! its attitude is a [`Rotor`], and its spin a [`Bivector`]. Units are metres, kilograms, seconds
//! and radians. The same calls in the same order give the same bits on every CPU, [`SimdLevel`]
//! and number of threads.
//!
//! ```
//! use cairn_4d::{BodyDef, BodyKind, Collider, Shape, Vec4, World};
//!
//! let mut world = World::new();
//! let floor = Collider::new(Shape::half_space(Vec4::Y));
//! world.add_body(&BodyDef::new(BodyKind::Static).with_collider(floor))?;
//! let ball = world.add_body(
//!     &BodyDef::new(BodyKind::Dynamic)
//!         .with_collider(Collider::new(Shape::hypersphere(0.5)))
//!         .with_position(Vec4::new(0.0, 0.5, 0.0, 0.0))
//!         .with_linear_velocity(Vec4::W * 4.0),
//! )?;
//!
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//! }
//! // It has stopped skidding, and rolls along w at three quarters of its first speed.
//! let speed = world.body(ball).unwrap().linear_velocity.w;
//! assert!((speed - 3.0).abs() < 0.01);
//! # Ok::<(), cairn_4d::Error>(())
//! ```

mod body;
mod collide;
mod collider;
mod error;
mod id;
mod joint;
mod outline;
mod settings;
mod shape;
mod solve;
mod store;
mod world;

pub use body::{BodyDef, BodyState};
pub use cairn_common::{BodyKind, Executor, Motor, SingleThread, StageTimes, ThreadPool};
pub use cairn_math::SimdLevel;
pub use cairn_math::four::{Bivector, Rotor};
pub use cairn_math::glam::{Mat4, Vec4};
pub use collider::Collider;
pub use error::Error;
pub use id::{BodyId, JointId};
pub use joint::{JointDef, JointFrame, JointKind, JointState};
pub use outline::{Outline, SectionVertex};
pub use settings::{Settings, Stats};
pub use shape::{Compound, MassProperties, Part, Polytope, Shape};
pub use world::{ContactPoint, Ray, RayHit, World};
