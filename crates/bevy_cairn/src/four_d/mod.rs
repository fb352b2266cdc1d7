//! Rigid bodies in four dimensions, seen through a 3D slice.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_cairn::four_d::*;
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn(Collider4d::new(Shape4d::half_space(Vec4::Y)));
//!     commands.spawn((
//!         RigidBody4d::Dynamic,
//!         Collider4d::new(Shape4d::tesseract(Vec4::ONE)),
//!         Pose4d::from_xyzw(0.0, 4.0, 0.0, 0.2),
//!         AngularVelocity4d(Bivector::XW * 2.0),
//!     ));
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, Physics4dPlugin::default()))
//!     .add_systems(Startup, spawn)
//!     .update();
//! ```
//!
//! What has no dimension is shared with 3D: [`Friction`](crate::Friction),
//! [`Restitution`](crate::Restitution), [`ColliderDensity`](crate::ColliderDensity) (in kg/m⁴),
//! [`CollisionLayers`](crate::CollisionLayers), [`Sleeping`](crate::Sleeping),
//! [`SleepingDisabled`](crate::SleepingDisabled), [`JointMotor`](crate::JointMotor),
//! [`PhysicsSettings`](crate::PhysicsSettings), [`PhysicsTime`](crate::PhysicsTime) and
//! [`PhysicsSystems`](crate::PhysicsSystems). 3D and 4D bodies never touch each other.

mod components;
mod joint;
mod plugin;
mod saved;
mod section;
mod simulation;
mod slice;
mod sync;
mod watch;

pub use cairn_4d::{
    Bivector, BodyState as BodyState4d, Error as Error4d, JointState as JointState4d,
    MassProperties as MassProperties4d, Part as Part4d, Ray as Ray4d, Rotor, Shape as Shape4d,
    Stats as Stats4d,
};
pub use components::{
    AngularVelocity4d, Collider4d, ConstantForce4d, ConstantTorque4d, Gravity4d, LinearVelocity4d,
    Pose4d, RigidBody4d,
};
pub use joint::Joint4d;
pub use plugin::Physics4dPlugin;
pub use section::{CrossSection, CrossSectionPlugin};
pub use simulation::{RayHit4d, Simulation4d};
pub use slice::Slice4d;
