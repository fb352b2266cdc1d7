//! The Cairn rigid-body engine, with no game framework.
//!
//! Units are metres, kilograms, seconds and radians. The same calls in the same order give the
//! same bits on every CPU, [`SimdLevel`] and number of threads.
//!
//! ```
//! use cairn_solver::{BodyDef, BodyKind, Collider, Shape, Vec3, World};
//!
//! let mut world = World::new();
//! let floor = Collider::new(Shape::cuboid(20.0, 1.0, 20.0));
//! world.add_body(&BodyDef::new(BodyKind::Static).with_collider(floor))?;
//! let ball = world.add_body(
//!     &BodyDef::new(BodyKind::Dynamic)
//!         .with_collider(Collider::new(Shape::sphere(0.5)))
//!         .with_position(Vec3::new(0.0, 4.0, 0.0)),
//! )?;
//!
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//! }
//! let height = world.body(ball).unwrap().position.y;
//! assert!((height - 1.0).abs() < 0.001);
//! # Ok::<(), cairn_solver::Error>(())
//! ```

mod body;
mod builder;
mod character;
mod collide;
mod error;
mod force;
mod graph;
mod id;
mod joint;
mod parallel;
mod precision;
mod query;
mod settings;
mod sift;
mod solve;
mod stats;
mod table;
mod tuning;
mod vehicle;
mod world;

pub use body::{
    BodyDef, BodyState, Collider, Combine, Directed, Dynamics, Material, Part, SolverChoice,
};
pub use cairn_collision::{Compound, Hull, MassProperties, Mesh, Shape, ShapeError};
pub use cairn_core::{BodyKind, Motor, StageTimes};
pub use cairn_math::SimdLevel;
pub use cairn_math::glam::{BVec3, Mat3, Quat, Vec3};
#[doc(hidden)]
pub use cairn_math::{atan2, clone_in_place, sin_cos};
pub use character::{Character, CharacterState};
pub use error::Error;
pub use force::{Explosion, Falloff, Field, FieldKind, Magnet, Push, Region};
pub use id::{BodyId, FieldId, JointId};
pub use joint::{
    Axis, BallJoint, BallMotor, BrokenJoint, Freedom, GenericJoint, JointDef, JointFrame,
    JointKind, JointState,
};
pub use parallel::{Executor, SingleThread, ThreadPool};
pub use query::{QueryFilter, QueryHit, Ray};
pub use settings::Settings;
pub use stats::{Residual, Stats};
pub use vehicle::{Controls, Vehicle, Wheel, WheelState};
pub use world::{ContactEvent, ContactPoint, Impact, PendingContact, Snapshot, World};
