//! What differs between the plugin in three dimensions and in two: the types that hold vectors.
//!
//! The sync is written once, for the 3D types in metres. A [`Face`] names the types that the game
//! sees, and those are lifted to the 3D ones as they are read, and lowered as they are written.

use std::borrow::Borrow;

use bevy::ecs::component::Mutable;
use bevy::ecs::event::EntityTrigger;
use bevy::ecs::query::{QueryData, QueryItem};
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::reflect::GetTypeRegistration;
use cairn_solver::ShapeError;

use crate::components::joint::Joint;
use crate::space::Space;
use crate::{
    AngularInertia, CenterOfMass, CharacterController, CharacterInput, CharacterState, Collider,
    ColliderAabb, CollisionStart, ComputedAngularInertia, ComputedCenterOfMass, ConstantForce,
    ConstantTorque, ContactHook, ForceField, JointBroken, JointForces, LockedAxes, Position,
    RayCaster, RayHits, Rotation, ShapeCaster, ShapeHits, SurfaceVelocity,
};

/// What the game gives.
pub(crate) trait Lift {
    type Lifted;

    /// In metres, but for the lengths that take their entity's scale, which holds the unit.
    fn lift(&self, space: Space) -> Self::Lifted;
}

/// What the game is given.
pub(crate) trait Lower {
    type Lifted;

    fn lower(lifted: Self::Lifted, space: Space) -> Self;
}

/// A vector that is compared with a copy of it, and so goes both ways with no rounding, in the
/// game's units.
pub(crate) trait AsVector: Copy + PartialEq {
    fn vector(&self) -> Vec3;
    fn of(vector: Vec3) -> Self;
}

/// The same, for an exact place. The default is one that has yet to be filled in.
pub(crate) trait AsExact: Default {
    fn exact(&self) -> DVec3;
    fn of(exact: DVec3) -> Self;
}

/// With the feature `serialize`, a component that lacks serde fails to compile.
#[cfg(feature = "serialize")]
pub(crate) trait Saved:
    GetTypeRegistration + FromReflect + serde::Serialize + serde::de::DeserializeOwned
{
}
#[cfg(feature = "serialize")]
impl<T: GetTypeRegistration + FromReflect + serde::Serialize + serde::de::DeserializeOwned> Saved
    for T
{
}
#[cfg(not(feature = "serialize"))]
pub(crate) trait Saved: GetTypeRegistration + FromReflect {}
#[cfg(not(feature = "serialize"))]
impl<T: GetTypeRegistration + FromReflect> Saved for T {}

/// One of the plugin's components.
pub(crate) trait Own: Component<Mutability = Mutable> + Clone + PartialEq + Saved {}
impl<T: Component<Mutability = Mutable> + Clone + PartialEq + Saved> Own for T {}

/// Both a message and an event for observers.
pub(crate) trait News:
    Message + Copy + for<'a> EntityEvent<Trigger<'a> = EntityTrigger>
{
}
impl<T: Message + Copy + for<'a> EntityEvent<Trigger<'a> = EntityTrigger>> News for T {}

/// The types that a game sees.
pub(crate) trait Face: Send + Sync + 'static {
    type Gravity: Resource<Mutability = Mutable> + Saved + AsVector;
    type WorldGravity: Own + AsVector;
    type LinearVelocity: Own + AsVector;
    type AngularVelocity: Own + AsVector;
    type Position: Own + Lift<Lifted = Position> + Lower<Lifted = Position>;
    type ExactPosition: Own + AsExact;
    type Rotation: Own + Lift<Lifted = Rotation> + Lower<Lifted = Rotation>;

    type Collider: Own + Borrow<Collider>;
    type Grid: Own;
    type ContactHook: Component + Clone + Borrow<ContactHook>;
    type SurfaceVelocity: Own + Lift<Lifted = SurfaceVelocity>;
    type CenterOfMass: Own + Lift<Lifted = CenterOfMass>;
    type AngularInertia: Own + Lift<Lifted = AngularInertia>;
    type LockedAxes: Own + Lift<Lifted = LockedAxes>;
    type ConstantForce: Own + Lift<Lifted = ConstantForce>;
    type ConstantTorque: Own + Lift<Lifted = ConstantTorque>;
    type ForceField: Own + Lift<Lifted = ForceField>;
    type CharacterController: Own + Lift<Lifted = CharacterController>;
    type CharacterInput: Own + Lift<Lifted = CharacterInput>;
    type RayCaster: Own + Lift<Lifted = RayCaster>;
    type ShapeCaster: Own + Lift<Lifted = ShapeCaster>;
    /// Any of its joints.
    type Joints: QueryData + 'static;

    type CharacterState: Own + Lower<Lifted = CharacterState>;
    type RayHits: Own + Lower<Lifted = RayHits>;
    type ShapeHits: Own + Lower<Lifted = ShapeHits>;
    type ColliderAabb: Own + Lower<Lifted = ColliderAabb>;
    type ComputedCenterOfMass: Own + Lower<Lifted = ComputedCenterOfMass>;
    type ComputedAngularInertia: Own + Lower<Lifted = ComputedAngularInertia>;
    type JointForces: Own + Lower<Lifted = JointForces>;
    type JointBroken: News + Lower<Lifted = JointBroken>;
    type CollisionStart: News + Lower<Lifted = CollisionStart>;

    /// None if no cell is filled.
    fn grid_collider(grid: &Self::Grid) -> Result<Option<Self::Collider>, ShapeError>;

    fn clear_jump(input: &mut Self::CharacterInput);

    /// Those that an entity has.
    fn joints<'a>(any: QueryItem<'a, '_, Self::Joints>)
    -> impl Iterator<Item = Mut<'a, dyn Joint>>;
}

/// The items of a [`Face`] for these joints.
macro_rules! joints_of_face {
    ($($joint:ident),*) => {
        type Joints = AnyOf<($(&'static mut $joint,)*)>;

        #[expect(non_snake_case, reason = "each binding is named after its type")]
        fn joints<'a>(
            ($($joint,)*): QueryItem<'a, '_, Self::Joints>,
        ) -> impl Iterator<Item = Mut<'a, dyn Joint>> {
            [$($joint.map(|joint| joint.map_unchanged(|joint| joint as &mut dyn Joint))),*]
                .into_iter()
                .flatten()
        }
    };
}
pub(crate) use joints_of_face;
