//! Fast, deterministic rigid-body physics for Bevy.
//!
//! Add [`PhysicsPlugin`], then spawn entities with a [`RigidBody`] and a [`Collider`]:
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_cairn::prelude::*;
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn((RigidBody::Static, Collider::cuboid(20.0, 1.0, 20.0)));
//!     commands.spawn((
//!         RigidBody::Dynamic,
//!         Collider::sphere(0.5),
//!         Transform::from_xyz(0.0, 4.0, 0.0),
//!     ));
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugin::default()))
//!     .add_systems(Startup, spawn)
//!     .update();
//! ```
//!
//! Units are metres, kilograms, seconds and radians. Lengths are full lengths.
//!
//! | To | Use |
//! |---|---|
//! | Move a body | [`LinearVelocity`], [`AngularVelocity`]; write its `Transform` to teleport it |
//! | Choose what it is made of | [`Friction`], [`Restitution`], [`ColliderDensity`] |
//! | Choose what it hits | [`CollisionLayers`] |
//! | Join two bodies | [`SphericalJoint`], [`RevoluteJoint`], [`PrismaticJoint`], [`FixedJoint`], [`DistanceJoint`], [`SpringJoint`], [`GearJoint`], [`GenericJoint`] |
//! | Drive a joint | [`JointMotor`], [`SphericalMotor`] |
//! | Read a joint's load, or let it break | [`JointForces`], [`JointStrength`], [`JointBroken`] |
//! | Tune the solver | [`Gravity`], [`PhysicsSettings`] |
//! | Pause, step or slow down | [`PhysicsTime`] |
//! | Read masses, joint angles and timings | [`Simulation`] |
//! | Order your systems | [`PhysicsSystems`] |
//!
//! # Cargo features
//!
//! | Feature | Adds |
//! |---|---|
//! | `gizmos` (default) | `PhysicsDebugPlugin`, which draws colliders, contacts, joints, sleep and what is solved directly |
//! | `egui` | `PhysicsPanelPlugin`, a window that tunes the solver while the game runs |

#![allow(
    unexpected_cfgs,
    reason = "`derive(Reflect)` expands to a test for an operating system that rustc does not list"
)]

mod components;
mod diagnostics;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hierarchy;
mod interpolation;
#[cfg(feature = "egui")]
mod panel;
mod plugin;
mod pose;
mod settings;
mod simulation;
mod step;
mod sync;
mod time;

pub use cairn_solver::{BodyState, JointState, Residual, Shape, SimdLevel, StageTimes, Stats};
#[doc(inline)]
pub use prelude::*;

/// All that a game needs: `use bevy_cairn::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "gizmos")]
    pub use crate::gizmos::{PhysicsDebugPlugin, PhysicsGizmos};
    #[cfg(feature = "egui")]
    pub use crate::panel::plugin::{PhysicsPanel, PhysicsPanelPlugin};
    pub use crate::{
        components::{
            body::{AngularVelocity, LinearVelocity, RigidBody, Sleeping, SleepingDisabled},
            collider::{Collider, CollisionLayers},
            joint::{
                axis::JointAxis,
                generic::{FixedJoint, GenericJoint},
                load::{JointBroken, JointDisabled, JointForces, JointStrength},
                motor::{JointMotor, SphericalMotor},
                sliding::{DistanceJoint, PrismaticJoint, SpringJoint},
                turning::{GearJoint, RevoluteJoint, SphericalJoint},
            },
            material::{ColliderDensity, Friction, Restitution},
        },
        diagnostics::PhysicsDiagnosticsPlugin,
        plugin::{PhysicsPlugin, PhysicsSystems},
        settings::{Gravity, PhysicsSettings},
        simulation::Simulation,
        time::{Physics, PhysicsTime},
    };
}
