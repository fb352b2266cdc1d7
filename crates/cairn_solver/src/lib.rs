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

// Each of these folders uses only those above it: `parallel`, `state`, `collide`, `graph`, `solve`,
// `features`, `world`.
mod builder;
mod collide;
mod compact;
mod error;
mod features;
mod file;
mod graph;
mod id;
mod parallel;
mod parameters;
mod picks;
mod position;
mod precision;
mod settings;
mod solve;
mod state;
mod stats;
mod table;
mod tuning;
mod world;

pub use cairn_collision::{
    Compound, Hull, MassProperties, Mesh, Polygon, Polyline, Rounded, Shape, ShapeError,
};
pub use cairn_common::{BodyKind, Motor, StageTimes};
pub use cairn_math::SimdLevel;
pub use cairn_math::glam::{BVec3, DVec3, Mat3, Quat, Vec2, Vec3};
#[doc(hidden)]
pub use cairn_math::{atan2, clone_in_place, sin_cos};
pub use collide::{InitialOverlap, PendingContact, QueryFilter, QueryHit, Ray};
pub use error::Error;
pub use features::character::{Character, CharacterState};
pub use features::fields::{Explosion, Falloff, Field, FieldKind, Region};
pub use features::slide::{Slide, SlideOutcome};
pub use features::vehicle::{Controls, Drivetrain, DrivetrainState, Vehicle, Wheel, WheelState};
pub use file::ReadError;
pub use id::{BodyId, FieldId, JointId};
pub use parallel::{Executor, SingleThread, ThreadPool};
pub use settings::Settings;
pub use state::body::{
    BodyDef, BodyState, Collider, Combine, Directed, Dynamics, Magnet, Material, Part, SolverChoice,
};
pub use state::joint::{
    Axis, BallJoint, BallMotor, BrokenJoint, Freedom, GenericJoint, JointDef, JointFrame,
    JointKind, JointRow, JointState,
};
pub use state::{ContactEvent, ContactPoint, Impact, Overlap, Push};
pub use stats::{Residual, Stats};
pub use world::{Snapshot, World};
#[doc(hidden)]
pub use {
    cairn_collision::ShapeVariant,
    cairn_collision::turn_about_z,
    collide::LoneShape,
    file::Format,
    state::joint::JointVariant,
    state::{SavedShapes, ShapeList},
    world::SavedSnapshot,
};
