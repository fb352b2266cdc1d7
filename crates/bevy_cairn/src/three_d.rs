//! The plugin's face in three dimensions, whose types are those of the sync itself.

use bevy::ecs::query::QueryItem;
use bevy::math::DVec3;
use bevy::prelude::*;
use cairn_solver::ShapeError;

use crate::components::joint::{Joint, for_all_joints};
use crate::face::{AsExact, AsVector, Face, Lift, Lower, joints_of_face};
use crate::space::Space;
use crate::{
    AngularInertia, AngularVelocity, CenterOfMass, CharacterController, CharacterInput,
    CharacterState, Collider, ColliderAabb, CollisionEnd, CollisionStart, ComputedAngularInertia,
    ComputedCenterOfMass, ConstantForce, ConstantTorque, ContactHook, CustomJoint, DistanceJoint,
    ExactPosition, FixedJoint, ForceField, GearJoint, GenericJoint, Gravity, JointBroken,
    JointForces, LinearVelocity, LockedAxes, Position, PrismaticJoint, RayCaster, RayHits,
    RevoluteJoint, Rotation, SensorEnter, SensorExit, ShapeCaster, ShapeHits, SphericalJoint,
    SpringJoint, SurfaceVelocity, Voxels, WorldGravity,
};

pub(crate) struct ThreeD;

impl Face for ThreeD {
    type Gravity = Gravity;
    type WorldGravity = WorldGravity;
    type LinearVelocity = LinearVelocity;
    type AngularVelocity = AngularVelocity;
    type Position = Position;
    type ExactPosition = ExactPosition;
    type Rotation = Rotation;
    type Collider = Collider;
    type Grid = Voxels;
    type ContactHook = ContactHook;
    type SurfaceVelocity = SurfaceVelocity;
    type CenterOfMass = CenterOfMass;
    type AngularInertia = AngularInertia;
    type LockedAxes = LockedAxes;
    type ConstantForce = ConstantForce;
    type ConstantTorque = ConstantTorque;
    type ForceField = ForceField;
    type CharacterController = CharacterController;
    type CharacterInput = CharacterInput;
    type RayCaster = RayCaster;
    type ShapeCaster = ShapeCaster;
    type CharacterState = CharacterState;
    type RayHits = RayHits;
    type ShapeHits = ShapeHits;
    type ColliderAabb = ColliderAabb;
    type ComputedCenterOfMass = ComputedCenterOfMass;
    type ComputedAngularInertia = ComputedAngularInertia;
    type JointForces = JointForces;
    type JointBroken = JointBroken;
    type CollisionStart = CollisionStart;

    for_all_joints!(joints_of_face);

    fn grid_collider(voxels: &Voxels) -> Result<Option<Collider>, ShapeError> {
        voxels.collider()
    }

    fn clear_jump(input: &mut CharacterInput) {
        input.jump = None;
    }
}

macro_rules! as_they_are {
    (Lift: $($name:ty),*) => {$(
        impl Lift for $name {
            type Lifted = Self;

            fn lift(&self, _: Space) -> Self {
                self.clone()
            }
        }
    )*};
    (Lower: $($name:ty),*) => {$(
        impl Lower for $name {
            type Lifted = Self;

            fn lower(lifted: Self, _: Space) -> Self {
                lifted
            }
        }
    )*};
    (AsVector: $($name:ty),*) => {$(
        impl AsVector for $name {
            #[inline]
            fn vector(&self) -> Vec3 {
                self.0
            }

            #[inline]
            fn of(vector: Vec3) -> Self {
                Self(vector)
            }
        }
    )*};
}

as_they_are!(AsVector: Gravity, WorldGravity, LinearVelocity, AngularVelocity);
as_they_are! {
    Lift: Position, Rotation, SurfaceVelocity, CenterOfMass, AngularInertia, LockedAxes,
    ConstantForce, ConstantTorque, ForceField, CharacterController, CharacterInput, RayCaster,
    ShapeCaster
}
as_they_are! {
    Lower: Position, Rotation, CharacterState, RayHits, ShapeHits, ColliderAabb,
    ComputedCenterOfMass, ComputedAngularInertia, JointForces, JointBroken, CollisionStart,
    CollisionEnd, SensorEnter, SensorExit
}

impl AsExact for ExactPosition {
    fn exact(&self) -> DVec3 {
        self.0
    }

    fn of(exact: DVec3) -> Self {
        Self(exact)
    }
}
