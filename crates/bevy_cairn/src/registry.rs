//! The one list of the plugin's components. An entry gives a component its sync, its place in
//! snapshots and their files, and the reflection that scenes save it by.

use bevy::prelude::*;

use crate::{
    AngularDamping, ColliderDensity, ColliderDisabled, ColliderOf, CollidingEntities,
    CollisionLayers, CollisionMargin, ComputedMass, DetectOverlaps, Dominance, DragCoefficient,
    Drivetrain, DrivetrainState, Explosion, Friction, GetUp, Gravitation, GravityScale,
    InPhysicsWorld, JointCompliance, JointDamping, JointDisabled, JointStrength, Limb, LimbOf,
    LinearDamping, Magnet, Mass, MaxAngularSpeed, MaxLinearSpeed, NoTransformEasing, Physics,
    PhysicsSettings, PhysicsWorld, Ragdoll, RagdollBones, Restitution, RigidBody,
    RigidBodyDisabled, RollingResistance, Sensor, Sleeping, SleepingDisabled, SolverChoice,
    SpawnOrder, TransformExtrapolation, TransformInterpolation, Vehicle, VehicleInput, Wheel,
    WheelState, WorldSettings, WorldTime,
};
use crate::{
    components::{body::KnockedOut, joint::for_all_joints, pose::ShownPose},
    face::{Face, Saved},
    ragdoll::get_up::Stand,
    snapshot::{file::codecs::Codecs, keep_motion, kept::KeptTypes},
    sync::watch::{Finders, Part, watch},
};

/// What is done with each component of a list.
pub(crate) trait Visit {
    fn add_unsaved<T: Component + Clone>(&mut self, part: Part);

    fn add<T: Component + Clone + Saved>(&mut self, part: Part) {
        self.add_unsaved::<T>(part);
    }
}

pub(crate) struct Registry<'a> {
    app: &'a mut App,
    finders: Finders,
    kept: KeptTypes,
    codecs: Codecs,
}

impl Visit for Registry<'_> {
    fn add_unsaved<T: Component + Clone>(&mut self, part: Part) {
        watch::<T>(self.app, part, &mut self.finders);
        self.kept.add::<T>();
    }

    fn add<T: Component + Clone + Saved>(&mut self, part: Part) {
        self.app.register_type::<T>();
        self.codecs.add::<T>();
        self.add_unsaved::<T>(part);
    }
}

/// `own` lists those that no other face has. Returns the systems that look for edits.
pub(crate) fn register_components<F: Face>(app: &mut App, own: fn(&mut Registry)) -> Finders {
    let mut all = Registry {
        app,
        finders: default(),
        kept: default(),
        codecs: Codecs::new::<F>(),
    };
    shared(&mut all);
    of_face::<F>(&mut all);
    own(&mut all);

    // What a step moves is in the links, which are watched and copied as a whole.
    keep_motion::<F>(all.app);
    all.app
        .register_type::<F::LinearVelocity>()
        .register_type::<F::AngularVelocity>()
        .register_type::<Sleeping>()
        .register_type::<crate::StaysInPlace>()
        .register_type::<F::Gravity>()
        .register_type::<PhysicsSettings>()
        .register_type::<Time<Physics>>()
        .register_type::<WorldTime>()
        .insert_resource(all.kept)
        .insert_resource(all.codecs);
    all.finders
}

/// Those that hold no vector.
fn shared(all: &mut impl Visit) {
    all.add::<Friction>(Part::Inherited);
    all.add::<Restitution>(Part::Inherited);
    all.add::<RollingResistance>(Part::Inherited);
    all.add::<ColliderDensity>(Part::Inherited);
    all.add::<CollisionLayers>(Part::Inherited);
    all.add::<Sensor>(Part::Inherited);
    all.add::<DetectOverlaps>(Part::Inherited);
    all.add::<ColliderDisabled>(Part::Inherited);
    all.add::<RigidBodyDisabled>(Part::Inherited);
    all.add::<CollisionMargin>(Part::Inherited);
    all.add::<Mass>(Part::Inherited);

    all.add::<RigidBody>(Part::Body);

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
    all.add::<DragCoefficient>(Part::Own);
    all.add::<Gravitation>(Part::Own);
    all.add::<SolverChoice>(Part::Own);
    all.add::<JointStrength>(Part::Own);
    all.add::<JointDamping>(Part::Own);
    all.add::<JointCompliance>(Part::Own);
    all.add::<JointDisabled>(Part::Own);

    all.add::<Explosion>(Part::Field);

    // `route` watches these two.
    all.add::<PhysicsWorld>(Part::Unwatched);
    all.add::<InPhysicsWorld>(Part::Unwatched);

    all.add::<WorldSettings>(Part::Unwatched);
    all.add::<SpawnOrder>(Part::Unwatched);
    all.add::<CollidingEntities>(Part::Unwatched);
    all.add::<ColliderOf>(Part::Unwatched);
    all.add::<ComputedMass>(Part::Unwatched);
    all.add::<ShownPose>(Part::Unwatched);
    all.add::<crate::components::far::ShownExactPosition>(Part::Unwatched);
    all.add::<crate::components::far::Unrounded>(Part::Unwatched);
    all.add::<crate::TransformOrigin>(Part::Unwatched);
}

/// Those that each face has a form of.
pub(crate) fn of_face<F: Face>(all: &mut impl Visit) {
    all.add::<F::SurfaceVelocity>(Part::Inherited);
    all.add::<F::CenterOfMass>(Part::Inherited);
    all.add::<F::AngularInertia>(Part::Inherited);
    all.add_unsaved::<F::ContactHook>(Part::Inherited);
    all.add::<F::Collider>(Part::Body);
    all.add::<F::Grid>(Part::Body);
    all.add::<F::LockedAxes>(Part::Own);
    all.add::<F::ConstantForce>(Part::Own);
    all.add::<F::ConstantTorque>(Part::Own);
    all.add::<F::CharacterController>(Part::Own);
    all.add::<F::ForceField>(Part::Field);
    all.add::<F::WorldGravity>(Part::Unwatched);
    all.add::<F::CharacterInput>(Part::Unwatched);
    all.add::<F::CharacterState>(Part::Unwatched);
    all.add::<F::JointForces>(Part::Unwatched);
    all.add::<F::Position>(Part::Unwatched);
    all.add::<F::ExactPosition>(Part::Unwatched);
    all.add::<F::Rotation>(Part::Unwatched);
    all.add::<F::ColliderAabb>(Part::Unwatched);
    all.add::<F::ComputedCenterOfMass>(Part::Unwatched);
    all.add::<F::ComputedAngularInertia>(Part::Unwatched);
    all.add::<F::RayCaster>(Part::Unwatched);
    all.add::<F::RayHits>(Part::Unwatched);
    all.add::<F::ShapeCaster>(Part::Unwatched);
    all.add::<F::ShapeHits>(Part::Unwatched);
}

pub(crate) fn only_in_3d(all: &mut impl Visit) {
    all.add::<KnockedOut>(Part::Body);
    all.add::<Magnet>(Part::Own);
    all.add::<Vehicle>(Part::Own);
    all.add::<VehicleInput>(Part::Unwatched);
    all.add::<Wheel>(Part::Unwatched);
    all.add::<WheelState>(Part::Unwatched);
    all.add::<Drivetrain>(Part::Unwatched);
    all.add::<DrivetrainState>(Part::Unwatched);
    all.add::<Ragdoll>(Part::Unwatched);
    all.add::<RagdollBones>(Part::Unwatched);
    all.add::<GetUp>(Part::Unwatched);
    all.add::<Stand>(Part::Unwatched);
    all.add::<Limb>(Part::Unwatched);
    all.add::<LimbOf>(Part::Unwatched);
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
}
