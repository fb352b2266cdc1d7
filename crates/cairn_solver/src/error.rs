//! Why a call was refused, and the checks that refuse it.

use core::fmt::Display;

use cairn_collision::ShapeError;
use cairn_common::BadValue;
pub(crate) use cairn_common::LARGEST;
use cairn_math::glam::{DVec3, Quat, Vec3};
use cairn_math::{Quaternion, SimdLevel, Vector};

use crate::{BodyId, FieldId, JointId};

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its range, or is not a number.
    #[error("{name} must be {requirement}, but is {value}")]
    #[non_exhaustive]
    Value {
        /// Which quantity.
        name: &'static str,
        /// What it may be.
        requirement: &'static str,
        /// What was given.
        value: String,
    },
    /// A shape cannot be used.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// The body was removed, or belongs to another world.
    #[error("{0} is not in this world")]
    NoSuchBody(BodyId),
    /// The joint was removed, or belongs to another world.
    #[error("{0} is not in this world")]
    NoSuchJoint(JointId),
    /// The field was removed, or belongs to another world.
    #[error("{0} is not in this world")]
    NoSuchField(FieldId),
    /// The body has not been made a character.
    #[error("{0} is not a character")]
    NotACharacter(BodyId),
    /// The body has not been made a vehicle.
    #[error("{0} is not a vehicle")]
    NotAVehicle(BodyId),
    /// Both ends of a joint are on one body.
    #[error("a joint needs two bodies, but both its ends are on one")]
    JoinedToItself(BodyId),
    /// The CPU lacks an instruction set.
    #[error("this CPU does not have {0}")]
    UnsupportedSimd(SimdLevel),
    /// [`World::validate`](crate::World::validate) found a fault in Cairn.
    #[error("Cairn broke its own rule that {rule}, at index {index}")]
    #[non_exhaustive]
    Inconsistent {
        /// What should hold.
        rule: &'static str,
        /// Of the body or constraint that breaks it.
        index: usize,
    },
}

/// One rule of [`World::validate`](crate::World::validate).
pub(crate) fn ensure(holds: bool, rule: &'static str, index: u32) -> Result<(), Error> {
    let index = index as usize;
    holds
        .then_some(())
        .ok_or(Error::Inconsistent { rule, index })
}

impl From<BadValue> for Error {
    fn from(bad: BadValue) -> Self {
        Self::Value {
            name: bad.name,
            requirement: bad.requirement,
            value: bad.value,
        }
    }
}

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    requirement: &'static str,
    value: impl Display,
) -> Result<(), Error> {
    Ok(cairn_common::require(holds, name, requirement, value)?)
}

pub(crate) fn require_amount(name: &'static str, value: f32) -> Result<(), Error> {
    Ok(cairn_common::require_amount(name, value)?)
}

pub(crate) fn checked_vector(name: &'static str, value: Vec3) -> Result<Vector, Error> {
    let holds = value.abs().cmple(Vec3::splat(LARGEST)).all();
    require(holds, name, "finite and within ±1e12", value)?;
    Ok(value.into())
}

pub(crate) fn checked_place(name: &'static str, value: DVec3) -> Result<DVec3, Error> {
    let holds = value.abs().cmple(DVec3::splat(1e12)).all();
    require(holds, name, "finite and within ±1e12", value)?;
    Ok(value)
}

/// Normalises `value`, but keeps the bits of one that is a unit already.
pub(crate) fn checked_rotation(name: &'static str, value: Quat) -> Result<Quaternion, Error> {
    let rotation = Quaternion::from(value);
    let square = rotation.dot(rotation);
    require(
        square.is_normal(),
        name,
        "a finite quaternion other than zero",
        value,
    )?;
    let is_unit = (square - 1.0).abs() < 1e-6;
    Ok(if is_unit {
        rotation
    } else {
        rotation.normalize()
    })
}

pub(crate) fn require_positive(name: &'static str, value: f32) -> Result<(), Error> {
    require(
        (1e-12..=LARGEST).contains(&value),
        name,
        "from 1e-12 to 1e12",
        value,
    )
}
