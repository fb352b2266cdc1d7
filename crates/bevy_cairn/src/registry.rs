//! The one list of the plugin's components. An entry gives a component its sync, its place in
//! snapshots, and the reflection that scenes save it by.

use bevy::{prelude::*, reflect::GetTypeRegistration};

use crate::{
    AngularDamping, AngularInertia, AngularVelocity, CenterOfMass, CharacterController,
    CharacterInput, CharacterState, Collider, ColliderAabb, ColliderDensity, ColliderDisabled,
    ColliderOf, CollidingEntities, CollisionLayers, CollisionMargin, ComputedAngularInertia,
    ComputedCenterOfMass, ComputedMass, ConstantForce, ConstantTorque, ContactHook, DetectOverlaps,
    Dominance, DragCoefficient, Drivetrain, DrivetrainState, Explosion, ForceField, Friction,
    GetUp, Gravitation, Gravity, GravityScale, JointCompliance, JointDamping, JointDisabled,
    JointForces, JointStrength, Limb, LimbOf, LinearDamping, LinearVelocity, LockedAxes, Magnet,
    Mass, MaxAngularSpeed, MaxLinearSpeed, NoTransformEasing, Physics, PhysicsSettings, Position,
    Ragdoll, RagdollBones, RayCaster, RayHits, Restitution, RigidBody, RigidBodyDisabled,
    RollingResistance, Rotation, Sensor, ShapeCaster, ShapeHits, Sleeping, SleepingDisabled,
    SolverChoice, SpawnOrder, SurfaceVelocity, TransformExtrapolation, TransformInterpolation,
    Vehicle, VehicleInput, Voxels, Wheel, WheelState,
};
use crate::{
    components::{body::KnockedOut, joint::for_all_joints, pose::ShownPose},
    ragdoll::get_up::Stand,
    snapshot::kept::KeptTypes,
    sync::watch::{Finders, Part, watch},
};

/// With the feature `serialize`, a component that lacks serde fails to compile.
#[cfg(feature = "serialize")]
trait Saved: GetTypeRegistration + serde::Serialize + serde::de::DeserializeOwned {}
#[cfg(feature = "serialize")]
impl<T: GetTypeRegistration + serde::Serialize + serde::de::DeserializeOwned> Saved for T {}
#[cfg(not(feature = "serialize"))]
use GetTypeRegistration as Saved;

struct Registry<'a> {
    app: &'a mut App,
    finders: Finders,
    kept: KeptTypes,
}

impl Registry<'_> {
    fn add<T: Component + Clone + Saved>(&mut self, part: Part) {
        self.app.register_type::<T>();
        self.add_unsaved::<T>(part);
    }

    fn add_unsaved<T: Component + Clone>(&mut self, part: Part) {
        watch::<T>(self.app, part, &mut self.finders);
        self.kept.add::<T>();
    }
}

/// Returns the systems that look for edits.
pub(crate) fn register_components(app: &mut App) -> Finders {
    let mut all = Registry {
        app,
        finders: default(),
        kept: default(),
    };
    all.add::<Friction>(Part::Inherited);
    all.add::<Restitution>(Part::Inherited);
    all.add::<RollingResistance>(Part::Inherited);
    all.add::<SurfaceVelocity>(Part::Inherited);
    all.add::<ColliderDensity>(Part::Inherited);
    all.add::<CollisionLayers>(Part::Inherited);
    all.add::<Sensor>(Part::Inherited);
    all.add::<DetectOverlaps>(Part::Inherited);
    all.add::<ColliderDisabled>(Part::Inherited);
    all.add::<RigidBodyDisabled>(Part::Inherited);
    all.add::<CollisionMargin>(Part::Inherited);
    all.add::<Mass>(Part::Inherited);
    all.add::<CenterOfMass>(Part::Inherited);
    all.add::<AngularInertia>(Part::Inherited);
    all.add_unsaved::<ContactHook>(Part::Inherited);

    all.add::<RigidBody>(Part::Body);
    all.add::<Collider>(Part::Body);
    all.add::<Voxels>(Part::Body);
    all.add::<KnockedOut>(Part::Body);

    all.add::<SleepingDisabled>(Part::Own);
    all.add::<MaxLinearSpeed>(Part::Own);
    all.add::<MaxAngularSpeed>(Part::Own);
    all.add::<Dominance>(Part::Own);
    all.add::<TransformInterpolation>(Part::Own);
    all.add::<TransformExtrapolation>(Part::Own);
    all.add::<NoTransformEasing>(Part::Own);
    all.add::<GravityScale>(Part::Own);
    all.add::<LinearDamping>(Part::Own);
    all.add::<AngularDamping>(Part::Own);
    all.add::<LockedAxes>(Part::Own);
    all.add::<ConstantForce>(Part::Own);
    all.add::<ConstantTorque>(Part::Own);
    all.add::<DragCoefficient>(Part::Own);
    all.add::<Gravitation>(Part::Own);
    all.add::<Magnet>(Part::Own);
    all.add::<SolverChoice>(Part::Own);
    all.add::<CharacterController>(Part::Own);
    all.add::<Vehicle>(Part::Own);
    all.add::<JointStrength>(Part::Own);
    all.add::<JointDamping>(Part::Own);
    all.add::<JointCompliance>(Part::Own);
    all.add::<JointDisabled>(Part::Own);

    all.add::<ForceField>(Part::Field);
    all.add::<Explosion>(Part::Field);

    all.add::<SpawnOrder>(Part::Unwatched);
    all.add::<CharacterInput>(Part::Unwatched);
    all.add::<CharacterState>(Part::Unwatched);
    all.add::<VehicleInput>(Part::Unwatched);
    all.add::<Wheel>(Part::Unwatched);
    all.add::<WheelState>(Part::Unwatched);
    all.add::<JointForces>(Part::Unwatched);
    all.add::<Drivetrain>(Part::Unwatched);
    all.add::<DrivetrainState>(Part::Unwatched);
    all.add::<Ragdoll>(Part::Unwatched);
    all.add::<RagdollBones>(Part::Unwatched);
    all.add::<GetUp>(Part::Unwatched);
    all.add::<Stand>(Part::Unwatched);
    all.add::<Limb>(Part::Unwatched);
    all.add::<LimbOf>(Part::Unwatched);
    all.add::<Position>(Part::Unwatched);
    all.add::<Rotation>(Part::Unwatched);
    all.add::<CollidingEntities>(Part::Unwatched);
    all.add::<ColliderOf>(Part::Unwatched);
    all.add::<ColliderAabb>(Part::Unwatched);
    all.add::<ComputedMass>(Part::Unwatched);
    all.add::<ComputedCenterOfMass>(Part::Unwatched);
    all.add::<ComputedAngularInertia>(Part::Unwatched);
    all.add::<RayCaster>(Part::Unwatched);
    all.add::<RayHits>(Part::Unwatched);
    all.add::<ShapeCaster>(Part::Unwatched);
    all.add::<ShapeHits>(Part::Unwatched);
    all.add::<ShownPose>(Part::Unwatched);
    #[cfg(feature = "mesh")]
    {
        all.add::<crate::ColliderConstructor>(Part::Own);
        all.add::<crate::ConstructorSettings>(Part::Unwatched);
        all.add::<crate::ConstructedCollider>(Part::Unwatched);
    }

    macro_rules! add_joints {
        ($($joint:ident),*) => { $(all.add::<crate::$joint>(Part::Joint);)* };
    }
    for_all_joints!(add_joints);

    // What a step moves is in the links, which are watched and copied as a whole.
    all.app
        .register_type::<LinearVelocity>()
        .register_type::<AngularVelocity>()
        .register_type::<Sleeping>()
        .register_type::<Gravity>()
        .register_type::<PhysicsSettings>()
        .register_type::<Time<Physics>>()
        .insert_resource(all.kept);
    all.finders
}
