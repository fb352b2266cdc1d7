//! The types that a 2D game sees.

use bevy::ecs::query::QueryItem;
use bevy::prelude::*;
use cairn_solver::ShapeError;

use super::joint::for_all_joints;
use super::{
    AngularInertia, AngularVelocity, CenterOfMass, CharacterController, CharacterInput,
    CharacterState, Collider, ColliderAabb, CollisionStart, ComputedAngularInertia,
    ComputedCenterOfMass, ConstantForce, ConstantTorque, ContactHook, DistanceJoint, FixedJoint,
    ForceField, GearJoint, Gravity, JointBroken, JointForces, LinearVelocity, LockedAxes, Position,
    PrismaticJoint, RayCaster, RayHits, RevoluteJoint, Rotation, ShapeCaster, ShapeHits,
    SpringJoint, SurfaceVelocity, Tiles, WheelJoint,
};
use crate::components::joint::Joint;
use crate::face::{Face, joints_of_face};
use crate::registry::Visit;
use crate::sync::watch::Part;

pub(super) struct TwoD;

impl Face for TwoD {
    type Gravity = Gravity;
    type WorldGravity = super::WorldGravity;
    type LinearVelocity = LinearVelocity;
    type AngularVelocity = AngularVelocity;
    type Position = Position;
    type ExactPosition = super::ExactPosition;
    type Rotation = Rotation;
    type Collider = Collider;
    type Grid = Tiles;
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

    fn grid_collider(tiles: &Tiles) -> Result<Option<Collider>, ShapeError> {
        tiles.collider()
    }

    fn clear_jump(input: &mut CharacterInput) {
        input.jump = None;
    }
}

pub(super) fn only_in_2d(all: &mut impl Visit) {
    #[cfg(feature = "mesh")]
    all.add::<super::ColliderConstructor>(Part::Own);

    macro_rules! add_joints {
        ($($joint:ident),*) => { $(all.add::<$joint>(Part::Joint);)* };
    }
    for_all_joints!(add_joints);
}
