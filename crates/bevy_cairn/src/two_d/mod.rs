//! Physics in the plane. Import this module's [`prelude`] in place of the crate's.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_cairn::two_d::prelude::*;
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn((RigidBody::Static, Collider::rectangle(800.0, 20.0)));
//!     commands.spawn((
//!         RigidBody::Dynamic,
//!         Collider::circle(16.0),
//!         LinearVelocity(Vec2::new(120.0, 0.0)),
//!         Transform::from_xyz(0.0, 200.0, 1.0),
//!     ));
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, PhysicsPlugin::default().with_length_unit(32.0)))
//!     .add_systems(Startup, spawn)
//!     .update();
//! ```
//!
//! Bodies move in x and y, and turn counter-clockwise about z. A `Transform`'s z is left alone.
//!
//! # Units
//!
//! Lengths are in the game's [unit](PhysicsPlugin::with_length_unit), and so is all that is made of
//! them: wherever the docs say m, read that unit, and for N read kg·unit/s². So an impulse is a mass
//! times a change of [`LinearVelocity`], whatever the unit. Only densities, in kg/m², and
//! [`Simulation`] keep to true metres.
//!
//! What holds no vector, such as [`RigidBody`] and [`Friction`], is the same type as in 3D.

mod body;
mod casters;
mod character;
mod collider;
mod collisions;
mod computed;
#[cfg(feature = "mesh")]
mod constructor;
mod dynamics;
mod face;
mod field;
mod hit;
mod hook;
mod joint;
mod move_and_slide;
mod plugin;
mod pushes;
mod queries;
pub(crate) mod strays;
mod tiles;
mod vectors;

pub use collider::concave::PolygonError;
#[doc(inline)]
pub use prelude::*;

/// All that a 2D game needs: `use bevy_cairn::two_d::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "mesh")]
    pub use super::constructor::ColliderConstructor;
    pub use super::{
        body::{
            AngularVelocity, ExactPosition, Gravity, LinearVelocity, Position, Rotation,
            WorldGravity,
        },
        casters::{RayCaster, RayHits, ShapeCaster, ShapeHits},
        character::{CharacterController, CharacterInput, CharacterState},
        collider::{Collider, queries::ColliderHit},
        collisions::{CollisionStart, Collisions, ContactPoint},
        computed::{ColliderAabb, ComputedAngularInertia, ComputedCenterOfMass},
        dynamics::{
            AngularInertia, CenterOfMass, ConstantForce, ConstantTorque, LockedAxes,
            SurfaceVelocity,
        },
        field::{FieldKind, FieldRegion, ForceField},
        hit::SpatialHit,
        hook::{ContactHook, PendingContact},
        joint::{
            load::{JointBroken, JointForces},
            sliding::{DistanceJoint, PrismaticJoint, SpringJoint, WheelJoint},
            turning::{FixedJoint, GearJoint, RevoluteJoint},
        },
        move_and_slide::{MoveAndSlide, MoveAndSlideConfig, MoveAndSlideOutput},
        plugin::PhysicsPlugin,
        pushes::PhysicsCommands,
        queries::SpatialQuery,
        tiles::Tiles,
    };
    pub use crate::{
        AngularDamping, ColliderDensity, ColliderDisabled, ColliderOf, CollidingEntities,
        CollisionEnd, CollisionLayers, CollisionMargin, CombineRule, ComputedMass, DetectOverlaps,
        Dominance, DragCoefficient, Explosion, Falloff, Friction, Gravitation, GravityScale,
        InPhysicsWorld, InitialOverlap, JointCompliance, JointDamping, JointDisabled, JointMotor,
        JointStrength, LinearDamping, Mass, MaxAngularSpeed, MaxLinearSpeed, NoTransformEasing,
        OriginCommands, OriginMoved, Physics, PhysicsDiagnosticsPlugin, PhysicsLayer,
        PhysicsMaterial, PhysicsOrigin, PhysicsRecorder, PhysicsSettings, PhysicsSnapshot,
        PhysicsSystems, PhysicsTime, PhysicsWorld, PhysicsWorlds, Restitution, RigidBody,
        RigidBodyDisabled, RollingResistance, SavedPhysics, Sensor, SensorEnter, SensorExit,
        Simulation, Sleeping, SleepingDisabled, SolverChoice, SpatialFilter, SpawnOrder,
        StaysInPlace, TransformExtrapolation, TransformInterpolation, TransformOrigin,
        WorldSettings, WorldTime,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{PhysicsDebugPlugin, PhysicsGizmos};
    #[cfg(feature = "egui")]
    pub use crate::{PhysicsPanel, PhysicsPanelPlugin};
    #[cfg(feature = "picking")]
    pub use crate::{PhysicsPicking, PhysicsPickingPlugin};
}
