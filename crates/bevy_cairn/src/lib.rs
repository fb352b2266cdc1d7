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
//! | Give it a shape | [`Collider`], on it or on its children; `ColliderConstructor` for a glTF scene |
//! | Move a body | [`LinearVelocity`], [`AngularVelocity`]; write its `Transform` or [`Position`] to teleport it |
//! | Push it | [`PhysicsCommands`], [`ConstantForce`], [`ConstantTorque`], [`Explosion`] |
//! | Choose what it is made of | [`PhysicsMaterial`], [`Friction`], [`Restitution`], [`ColliderDensity`], [`Mass`] |
//! | Hold it back | [`LockedAxes`], [`LinearDamping`], [`MaxLinearSpeed`], [`GravityScale`], [`RollingResistance`] |
//! | Add gravity, air, water or magnets | [`ForceField`], [`Gravitation`], [`Magnet`] |
//! | Choose what it hits | [`CollisionLayers`], [`Sensor`], [`ContactHook`] |
//! | Learn what it hit | [`CollisionStart`], [`SensorEnter`], [`DetectOverlaps`], [`CollidingEntities`], [`Collisions`] |
//! | Cast rays and shapes | [`SpatialQuery`], [`RayCaster`], [`ShapeCaster`] |
//! | Walk, drive or fall in a heap | [`CharacterController`], [`MoveAndSlide`], [`Vehicle`], [`Ragdoll`] |
//! | Go far from the origin | [`PhysicsOrigin`], [`ExactPosition`], [`StaysInPlace`], [`TransformOrigin`] |
//! | Keep rooms or matches apart | [`PhysicsWorld`], [`InPhysicsWorld`], [`PhysicsWorlds`] |
//! | Roll back, or save to a file | [`PhysicsSnapshot`], [`SavedPhysics`] |
//! | Record the last seconds | [`PhysicsRecorder`] |
//! | Join two bodies | [`SphericalJoint`], [`RevoluteJoint`], [`PrismaticJoint`], [`FixedJoint`], [`DistanceJoint`], [`SpringJoint`], [`GearJoint`], [`GenericJoint`], [`CustomJoint`] |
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
//! | `mesh` (default) | Colliders from a `Mesh`, `ColliderConstructor`, and ragdolls from skinned meshes |
//! | `decomposition` (default) | Convex decomposition, by Parry |
//! | `picking` (default) | `PhysicsPickingPlugin` |
//! | `egui` | `PhysicsPanelPlugin`, a window that tunes the solver while the game runs |
//! | `gltf` | `GltfPhysicsPlugin`, which loads bodies and joints from glTF's physics extensions |
//! | `serialize` | serde for every component but `ContactHook` |
//! | `2d` | The module `two_d`, with a prelude of its own: physics in the plane, in metres or in pixels |
//! | `4d` | The module `four_d`: rigid bodies in four dimensions |

#![allow(
    unexpected_cfgs,
    reason = "`derive(Reflect)` expands to a test for an operating system that rustc does not list"
)]

mod collisions;
mod compat;
mod components;
#[cfg(feature = "mesh")]
mod constructor;
mod controls;
mod diagnostics;
mod disabling;
mod face;
#[cfg(feature = "4d")]
pub mod four_d;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "gltf")]
mod gltf;
mod hierarchy;
mod hit;
mod interpolation;
mod membership;
mod motions;
mod move_and_slide;
mod origin;
mod overload;
#[cfg(feature = "egui")]
mod panel;
#[cfg(feature = "picking")]
mod picking;
mod plugin;
mod pose;
mod pushes;
mod queries;
mod ragdoll;
mod recording;
mod registry;
mod sets;
mod settings;
mod simulation;
mod snapshot;
mod space;
mod step;
mod sync;
mod three_d;
mod time;
#[cfg(feature = "2d")]
pub mod two_d;
#[cfg(feature = "mesh")]
mod wheel_constructor;
mod worlds;

pub use cairn_solver::{
    BodyState, JointState, ReadError, Residual, Shape, ShapeError, SimdLevel, StageTimes, Stats,
};
#[cfg(feature = "mesh")]
pub use components::collider::from_mesh::MeshColliderError;
#[cfg(feature = "mesh")]
pub use constructor::components::ConstructedCollider;
#[doc(inline)]
pub use prelude::*;
pub use recording::tracks::{PhysicsRecording, RecordedBody, RecordedPose};
pub use snapshot::file::error::LoadError;

/// All that a game needs: `use bevy_cairn::prelude::*;`.
pub mod prelude {
    pub use bevy_cairn_derive::PhysicsLayer;

    #[cfg(feature = "gizmos")]
    pub use crate::gizmos::{PhysicsDebugPlugin, config::PhysicsGizmos};
    #[cfg(feature = "gltf")]
    pub use crate::gltf::GltfPhysicsPlugin;
    #[cfg(feature = "egui")]
    pub use crate::panel::{choice::PhysicsPanel, plugin::PhysicsPanelPlugin};
    #[cfg(feature = "picking")]
    pub use crate::picking::{PhysicsPicking, PhysicsPickingPlugin};
    pub use crate::{
        collisions::{
            CollisionEnd, CollisionStart, Collisions, ContactPoint, SensorEnter, SensorExit,
        },
        components::{
            body::{
                AngularVelocity, LinearVelocity, RigidBody, RigidBodyDisabled, Sleeping,
                SleepingDisabled, SpawnOrder,
            },
            caster::{RayCaster, RayHits, ShapeCaster, ShapeHits},
            character::{CharacterController, CharacterInput, CharacterState},
            collider::{Collider, queries::ColliderHit},
            computed::{
                ColliderAabb, ColliderOf, CollidingEntities, ComputedAngularInertia,
                ComputedCenterOfMass, ComputedMass,
            },
            drivetrain::{Drivetrain, DrivetrainState},
            dynamics::{
                AngularDamping, ConstantForce, ConstantTorque, Dominance, DragCoefficient,
                Gravitation, GravityScale, LinearDamping, LockedAxes, Magnet, MaxAngularSpeed,
                MaxLinearSpeed, SolverChoice,
            },
            far::{ExactPosition, StaysInPlace, TransformOrigin},
            field::{Explosion, Falloff, FieldKind, FieldRegion, ForceField},
            filter::{
                ColliderDisabled, CollisionLayers, CollisionMargin, ContactHook, DetectOverlaps,
                PendingContact, PhysicsLayer, Sensor,
            },
            joint::{
                axis::JointAxis,
                custom::{CustomJoint, JointRow},
                generic::{FixedJoint, GenericJoint},
                load::{JointBroken, JointDisabled, JointForces, JointStrength},
                motor::{JointMotor, SphericalMotor},
                sliding::{DistanceJoint, PrismaticJoint, SpringJoint},
                softness::{JointCompliance, JointDamping},
                turning::{GearJoint, RevoluteJoint, SphericalJoint},
            },
            mass::{AngularInertia, CenterOfMass, Mass, MassPropertiesBundle},
            material::{
                ColliderDensity, CombineRule, Friction, PhysicsMaterial, Restitution,
                RollingResistance, SurfaceVelocity,
            },
            pose::{
                NoTransformEasing, Position, Rotation, TransformExtrapolation,
                TransformInterpolation,
            },
            vehicle::{Vehicle, VehicleInput, Wheel, WheelState},
            voxels::Voxels,
            world::{InPhysicsWorld, PhysicsWorld, WorldGravity, WorldSettings, WorldTime},
        },
        diagnostics::PhysicsDiagnosticsPlugin,
        hit::{InitialOverlap, SpatialHit},
        move_and_slide::{MoveAndSlide, MoveAndSlideConfig, MoveAndSlideOutput},
        origin::{OriginCommands, OriginMoved, PhysicsOrigin},
        plugin::PhysicsPlugin,
        pushes::PhysicsCommands,
        queries::{SpatialFilter, SpatialQuery},
        ragdoll::{
            Limb, LimbOf, Limbs, Ragdoll,
            bones::{BoneSettings, LimbJoint, RagdollBones},
            get_up::GetUp,
        },
        recording::recorder::PhysicsRecorder,
        sets::PhysicsSystems,
        settings::{Gravity, PhysicsSettings},
        simulation::Simulation,
        snapshot::{PhysicsSnapshot, file::read::SavedPhysics},
        time::{Physics, PhysicsTime},
        worlds::PhysicsWorlds,
    };
    #[cfg(feature = "mesh")]
    pub use crate::{
        constructor::components::{
            ColliderConstructor, ColliderConstructorReady, ConstructorSettings, Cooking,
        },
        wheel_constructor::WheelConstructor,
    };
}
