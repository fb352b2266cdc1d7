//! Joints. Each is a component that names two bodies, and may sit on any entity.

pub(crate) mod attachment;
pub(crate) mod axis;
pub(crate) mod custom;
pub(crate) mod ends;
pub(crate) mod generic;
pub(crate) mod load;
pub(crate) mod motor;
pub(crate) mod sliding;
pub(crate) mod softness;
pub(crate) mod turning;

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use cairn_solver::JointKind;

use self::attachment::Attached;
use crate::space::Space;
use crate::sync::refusals::Refused;

/// Calls a macro with every joint component.
macro_rules! for_all_joints {
    ($apply:ident) => {
        $apply! {
            FixedJoint, RevoluteJoint, SphericalJoint, PrismaticJoint,
            DistanceJoint, SpringJoint, GearJoint, GenericJoint, CustomJoint
        }
    };
}
pub(crate) use for_all_joints;

/// A joint component, as the engine is told of it.
pub(crate) trait Joint: Attached {
    /// What it allows, and the turn from the engine's axes, whose main one is x, to its own.
    /// `scale` is the first body's, whose mirrors apply.
    fn kind_and_turn(&self, scale: Vec3, space: Space) -> Result<(JointKind, DQuat), Refused>;
}

/// The turn that takes x to `axis`.
fn turn_to(name: &str, axis: DVec3) -> Result<DQuat, Refused> {
    match axis.try_normalize() {
        Some(axis) => Ok(DQuat::from_rotation_arc(DVec3::X, axis)),
        None => Err(format!("the {name} axis must be a direction, but is {axis}").into()),
    }
}
