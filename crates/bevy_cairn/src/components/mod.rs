//! The components that a game puts on its entities.

pub(crate) mod body;
pub(crate) mod character;
pub(crate) mod collider;
pub(crate) mod dynamics;
pub(crate) mod field;
pub(crate) mod filter;
pub(crate) mod joint;
pub(crate) mod mass;
pub(crate) mod material;
pub(crate) mod vehicle;

/// Calls a macro with the components that a collider takes from its nearest ancestor that has them.
macro_rules! for_all_inherited {
    ($apply:ident) => {
        $apply! { Friction, Restitution, RollingResistance, SurfaceVelocity, ColliderDensity, CollisionLayers, Sensor, ContactHook }
    };
}
pub(crate) use for_all_inherited;

/// Calls a macro with the components that only count on a body's own entity.
macro_rules! for_all_traits {
    ($apply:ident) => {
        $apply! {
            Mass, CenterOfMass, AngularInertia, GravityScale, LinearDamping, AngularDamping, LockedAxes,
            ConstantForce, ConstantTorque, DragCoefficient, Gravitation, Magnet, SolverChoice,
            CharacterController, Vehicle
        }
    };
}
pub(crate) use for_all_traits;

/// Calls a macro with the rest that the plugin reads or writes, but for joints and what moves.
macro_rules! for_all_others {
    ($apply:ident) => {
        $apply! {
            RigidBody, Collider, SleepingDisabled, SpawnOrder, ForceField, Explosion, CharacterInput,
            CharacterState, VehicleInput, Wheel, WheelState, JointForces, JointStrength, JointDisabled
        }
    };
}
pub(crate) use for_all_others;
